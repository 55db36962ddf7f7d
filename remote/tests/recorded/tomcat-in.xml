<?xml version="1.0" encoding="utf-8" ?>
<D:multistatus xmlns:D="DAV:">
<D:response>
<D:href>/in/</D:href>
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
<D:response>
<D:href>/in/%C3%A9&amp;%2541;x.csv</D:href>
<D:propstat>
<D:prop>
<D:creationdate>2027-01-02T19:13:14Z</D:creationdate>
<D:getlastmodified>Thu, 01 Jan 1970 00:01:00 GMT</D:getlastmodified>
<D:getcontentlength>7</D:getcontentlength>
<D:getetag>W/&quot;7-60000&quot;</D:getetag>
<D:resourcetype/>
<D:supportedlock>
  <D:lockentry><D:lockscope><D:exclusive/></D:lockscope><D:locktype><D:write/></D:locktype></D:lockentry>
  <D:lockentry><D:lockscope><D:shared/></D:lockscope><D:locktype><D:write/></D:locktype></D:lockentry>
</D:supportedlock>
<D:lockdiscovery></D:lockdiscovery>
</D:prop>
<D:status>HTTP/1.1 200 </D:status>
</D:propstat>
</D:response>
<D:response>
<D:href>/in/sub.csv/</D:href>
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
<D:response>
<D:href>/in/a%20b.csv</D:href>
<D:propstat>
<D:prop>
<D:creationdate>2027-01-02T19:13:14Z</D:creationdate>
<D:getlastmodified>Thu, 01 Jan 1970 00:01:00 GMT</D:getlastmodified>
<D:getcontentlength>7</D:getcontentlength>
<D:getetag>W/&quot;7-60000&quot;</D:getetag>
<D:resourcetype/>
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
