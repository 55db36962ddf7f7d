//! A mock of a bucket. It speaks S3's dialect, which is also GCS's, or Azure's, as it is asked.
//!
//! A blob holds `1234567`, unless its name starts with `empty` or `marked`. The latter have the
//! metadata with which Azure's clients mark a folder.

use std::collections::BTreeSet;

use quick_xml::escape::escape;

use crate::mock::{Mock, Request, answer};

pub const BUCKETS: [&str; 3] = ["s3://bucket", "gs://bucket", "az://bucket"];

/// A bucket with three keys to a page.
pub fn bucket(keys: &[impl ToString]) -> Mock {
    paged_bucket(keys, 3)
}

pub fn paged_bucket(keys: &[impl ToString], page_length: usize) -> Mock {
    let keys: Vec<_> = keys.iter().map(ToString::to_string).collect();
    Mock::new(move |request| match request.url.query() {
        Some(_) => answer(200, "", &page(&keys, page_length, request)),
        None => answer(
            200,
            "ETag: \"v1\"\r\nLast-Modified: Thu, 01 Jan 1970 00:01:00 GMT\r\n",
            "1234567",
        ),
    })
}

pub fn page(keys: &[String], page_length: usize, request: &Request) -> String {
    let parameter = |names: &[&str]| names.iter().find_map(|name| request.parameter(name));
    let prefix = parameter(&["prefix"]).unwrap_or_default();
    let after = parameter(&["continuation-token", "marker", "start-after"]).unwrap_or_default();
    let from = parameter(&["startFrom"]).unwrap_or_default();
    let is_delimited = request.parameter("delimiter").is_some();
    let rolled_up = keys.iter().filter_map(|key| match key.strip_prefix(&prefix)?.find('/') {
        Some(slash) if is_delimited => Some((&key[..=prefix.len() + slash], true)),
        _ => Some((&key[..], false)),
    });
    let rest: BTreeSet<_> = rolled_up.filter(|(key, _)| **key > *after && **key >= *from).collect();
    let last = rest.iter().nth(page_length - 1).filter(|_| rest.len() > page_length);
    let token = escape(last.map_or("", |(key, _)| key));
    let items = rest.iter().take(page_length);
    if request.parameter("comp").is_none() {
        let items: String =
            items.map(|&(key, is_folder)| s3_item(&escape(key), is_folder)).collect();
        return s3_page(&format!("{items}<NextContinuationToken>{token}</NextContinuationToken>"));
    }
    let has_metadata = request.parameter("include").is_some_and(|it| it == "metadata");
    let items: String =
        items.map(|&(key, is_folder)| blob(&escape(key), is_folder, has_metadata)).collect();
    format!(
        "<EnumerationResults><Blobs>{items}</Blobs>\
         <NextMarker>{token}</NextMarker></EnumerationResults>"
    )
}

fn is_named(key: &str, start: &str) -> bool {
    key.rsplit('/').next().unwrap().starts_with(start)
}

fn size(key: &str) -> usize {
    if is_named(key, "empty") || is_named(key, "marked") { 0 } else { 7 }
}

pub fn s3_item(key: &str, is_folder: bool) -> String {
    if is_folder {
        return format!("<CommonPrefixes><Prefix>{key}</Prefix></CommonPrefixes>");
    }
    format!(
        "<Contents><Key>{key}</Key><Size>{}</Size><ETag>v1</ETag>\
         <LastModified>1970-01-01T00:01:00Z</LastModified></Contents>",
        size(key)
    )
}

fn blob(key: &str, is_folder: bool, has_metadata: bool) -> String {
    if is_folder {
        return format!("<BlobPrefix><Name>{key}</Name></BlobPrefix>");
    }
    let metadata = match (has_metadata, is_named(key, "marked")) {
        (true, true) => "<Metadata><hdi_isfolder>true</hdi_isfolder></Metadata>",
        (true, false) => "<Metadata/>",
        (false, _) => "",
    };
    format!(
        "<Blob><Name>{key}</Name><Properties><Content-Length>{}</Content-Length><Etag>v1</Etag>\
         <Last-Modified>Thu, 01 Jan 1970 00:01:00 GMT</Last-Modified>\
         <Content-Type>text/csv</Content-Type></Properties>{metadata}</Blob>",
        size(key)
    )
}

pub fn s3_page(content: &str) -> String {
    format!("<ListBucketResult>{content}</ListBucketResult>")
}
