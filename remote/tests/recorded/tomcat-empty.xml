<?xml version="1.0" encoding="utf-8" ?>
<D:multistatus xmlns:D="DAV:">
<D:response>
<D:href>/empty/</D:href>
<D:propstat>
<D:prop>
<D:creationdate>2027-01-02T19:13:14Z</D:creationdate>
<D:getlastmodified>Thu, 01 Jan 1970 00:01:00 GMT</D:getlastmodified>
<D:resourcetype>
<D:collection/>
</D:resourcetype>
<D:supportedlock>
  <D:lockentry><D:lockscope><D:exclusive/></D:lockscope><D:locktype><D:write/></D:locktype></D:lockentry>
  <D:lockentry><D:lockscope><D:shared/></D:lockscope><D:locktype><D:write/></D:locktype></D:lockentry>
</D:supportedlock>
<D:lockdiscovery></D:lockdiscovery>
</D:prop>
<D:status>HTTP/1.1 200 </D:status>
</D:propstat>
</D:response>
</D:multistatus>
