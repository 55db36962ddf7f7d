//! S3, GCS and Azure, against mocks of their listing calls.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::time::{Duration, UNIX_EPOCH};

use fileselect::testkit::check_lister;
use fileselect::{DirectoryLister, Entry, Fields, FileSelector, ListRequest, Location, Selector};
use fileselect_remote::RemoteLister;
use quick_xml::escape::escape;

use crate::mock::{Mock, Request, answer, html, status};
use crate::support::{ODD_NAMES, clouds_at, failure, list};

const BUCKETS: [&str; 3] = ["s3://bucket", "gs://bucket", "az://bucket"];
const PAGE_LENGTH: usize = 3;

/// A bucket that speaks S3's dialect, which is also GCS's, or Azure's, as it is asked.
fn bucket(keys: &[impl ToString]) -> Mock {
    let keys: Vec<_> = keys.iter().map(ToString::to_string).collect();
    Mock::new(move |request| answer(200, "", &page(&keys, request)))
}

fn page(keys: &[String], request: &Request) -> String {
    let parameter = |names: &[&str]| names.iter().find_map(|name| request.parameter(name));
    let prefix = parameter(&["prefix"]).unwrap_or_default();
    let after = parameter(&["continuation-token", "marker", "start-after"]).unwrap_or_default();
    let from = parameter(&["startFrom"]).unwrap_or_default();
    let rolled_up = keys.iter().filter_map(|key| match key.strip_prefix(&prefix)?.find('/') {
        Some(slash) => Some((&key[..=prefix.len() + slash], true)),
        None => Some((&key[..], false)),
    });
    let rest: BTreeSet<_> = rolled_up.filter(|(key, _)| **key > *after && **key >= *from).collect();
    let token = rest.iter().nth(PAGE_LENGTH - 1).map_or("", |(key, _)| key);
    let (token, is_azure) = (escape(token), request.parameter("comp").is_some());
    let items: String = (rest.iter().take(PAGE_LENGTH))
        .map(|&(key, is_folder)| item(&escape(key), is_folder, is_azure))
        .collect();
    if is_azure {
        format!(
            "<EnumerationResults><Blobs>{items}</Blobs>\
             <NextMarker>{token}</NextMarker></EnumerationResults>"
        )
    } else {
        s3_page(&format!("{items}<NextContinuationToken>{token}</NextContinuationToken>"))
    }
}

fn item(key: &str, is_folder: bool, is_azure: bool) -> String {
    match (is_folder, is_azure) {
        (true, false) => format!("<CommonPrefixes><Prefix>{key}</Prefix></CommonPrefixes>"),
        (true, true) => format!("<BlobPrefix><Name>{key}</Name></BlobPrefix>"),
        (false, false) => format!(
            "<Contents><Key>{key}</Key><Size>7</Size><ETag>v1</ETag>\
             <LastModified>1970-01-01T00:01:00Z</LastModified></Contents>"
        ),
        (false, true) => format!(
            "<Blob><Name>{key}</Name><Properties><Content-Length>7</Content-Length><Etag>v1</Etag>\
             <Last-Modified>Thu, 01 Jan 1970 00:01:00 GMT</Last-Modified>\
             <Content-Type>text/csv</Content-Type></Properties></Blob>"
        ),
    }
}

fn s3_page(content: &str) -> String {
    format!("<ListBucketResult>{content}</ListBucketResult>")
}

fn lister_of(mock: &Mock) -> RemoteLister {
    clouds_at(&mock.url("")).build().unwrap()
}

fn inboxes() -> [String; 3] {
    BUCKETS.map(|bucket| format!("{bucket}/in"))
}

#[test]
fn odd_names_of_files_and_folders_survive() {
    let keys = ODD_NAMES.map(|name| [format!("in/{name}"), format!("{name}/a")]);
    let lister = lister_of(&bucket(keys.as_flattened()));
    for bucket in BUCKETS {
        assert_eq!(list(&lister, &format!("{bucket}/in")).unwrap(), ODD_NAMES);
        for name in ODD_NAMES {
            let folder = Location::from(bucket).join(name);
            assert_eq!(list(&lister, folder.as_url().unwrap()).unwrap(), ["a"], "{folder}");
        }
    }
}

#[test]
fn the_lister_keeps_its_contract() {
    let keys: Vec<_> =
        ODD_NAMES.iter().chain(&["", "sub/a"]).map(|name| format!("in/{name}")).collect();
    let file = |name| Entry::file(name).size(7).modified(UNIX_EPOCH + Duration::from_secs(60));
    let contents = ODD_NAMES.map(file).into_iter().chain([Entry::folder("sub")]).collect();
    let lister = lister_of(&bucket(&keys));
    for bucket in BUCKETS.map(Location::from) {
        check_lister(&lister, bucket.join("in"), &contents, bucket.join("missing")).unwrap();
    }
}

#[test]
fn every_spelling_lists_the_direct_children() {
    let lister = lister_of(&bucket(&["in/", "in/a", "in/in", "in/sub/", "in/sub/b", "inbox/c"]));
    for scheme in ["s3", "S3", "s3a", "gs", "az", "azure", "adl", "abfs", "abfss"] {
        assert_eq!(list(&lister, &format!("{scheme}://bucket/in/")).unwrap(), ["a", "in", "sub/"]);
        assert_eq!(list(&lister, &format!("{scheme}://bucket")).unwrap(), ["in/", "inbox/"]);
    }
}

#[test]
fn a_file_beside_a_folder_of_its_name_is_selected_with_its_metadata() {
    let lister = lister_of(&bucket(&["in/a", "in/a/b"]));
    for folder in inboxes() {
        let selection = Selector::builder(&folder).build().unwrap().select(&lister).unwrap();
        let receipts = selection.iter().map(|file| file.receipt().unwrap().to_string());
        assert_eq!(receipts.collect::<Vec<_>>(), [format!("7:60000000000:v1:{folder}/a")]);
    }
}

#[test]
fn a_page_is_fetched_when_it_is_pulled() {
    let mock = bucket(&["a", "b", "c", "d", "e", "f", "g"]);
    let lister = lister_of(&mock);
    let batches = lister.list(&ListRequest::new("s3://bucket", Fields::ALL)).unwrap();
    let seen = batches.map(|batch| (batch.unwrap().len(), mock.requests().len()));
    assert_eq!(seen.collect::<Vec<_>>(), [(3, 1), (3, 2), (1, 3)]);
}

#[test]
fn a_prefix_without_keys_is_missing_unless_it_is_assumed_to_exist() {
    let mock = bucket(&["empty/", "file", "inbox/a"]);
    for bucket in BUCKETS {
        let lister = clouds_at(&mock.url("")).assume_exists(&format!("{bucket}/drop"));
        let lister = lister.build().unwrap();
        for missing in ["in", "file", "dropped"] {
            assert_eq!(failure(&lister, &format!("{bucket}/{missing}")), ErrorKind::NotFound);
        }
        for empty in ["empty", "drop", "drop/2024"] {
            assert_eq!(list(&lister, &format!("{bucket}/{empty}")).unwrap(), [""; 0]);
        }
    }
}

#[test]
fn a_refusal_keeps_its_kind_even_where_a_folder_is_assumed() {
    for (code, kind) in [(404, ErrorKind::NotFound), (403, ErrorKind::PermissionDenied)] {
        let mock = Mock::always(answer(code, "", "<Error><Code>Reason</Code></Error>"));
        for folder in inboxes() {
            let lister = clouds_at(&mock.url("")).assume_exists(&folder).build().unwrap();
            let error = list(&lister, &folder).unwrap_err();
            assert_eq!((error.kind(), error.to_string().contains("(Reason)")), (kind, true));
        }
    }
}

#[test]
fn a_key_prefix_and_a_start_narrow_only_their_folder() {
    let mock = bucket(&["in/a1", "in/b1", "in/b12", "in/b13", "in/c", "in/sub/a", "out/a"]);
    for (bucket, folder) in BUCKETS.into_iter().zip(inboxes()) {
        let builder = clouds_at(&mock.url(""));
        let by_prefix = builder.clone().key_prefix(&folder, "b1").build().unwrap();
        assert_eq!(list(&by_prefix, &folder).unwrap(), ["b1", "b12", "b13"]);
        assert!(mock.requests().pop().unwrap().parameter("prefix").unwrap().starts_with("in/b"));
        assert_eq!(list(&by_prefix, &format!("{folder}/sub")).unwrap(), ["a"]);

        let by_start = builder.clone().start_after(&folder, "b12").build().unwrap();
        let earlier = mock.requests().len();
        assert_eq!(list(&by_start, &folder).unwrap(), ["b13", "c", "sub/"]);
        assert!(mock.requests()[earlier].url.query().unwrap().contains("=in%2Fb12"));

        let missing = format!("{bucket}/missing");
        let to_nothing = builder.key_prefix(&folder, "zz").key_prefix(&missing, "zz");
        let to_nothing = to_nothing.build().unwrap();
        assert_eq!(list(&to_nothing, &folder).unwrap(), [""; 0]);
        assert_eq!(failure(&to_nothing, &missing), ErrorKind::NotFound);
    }
}

#[test]
fn a_key_that_object_store_refuses_fails_its_folder() {
    for key in ["in//a", "in/../a", "in/.", "in/tab\tbed"] {
        let lister = lister_of(&bucket(&["in/a", key]));
        for folder in inboxes() {
            assert_eq!(failure(&lister, &folder), ErrorKind::InvalidData, "{key}");
        }
    }
}

#[test]
fn a_url_that_could_name_another_folder_is_refused() {
    let lister = lister_of(&bucket(&["in/a"]));
    for path in ["/in#1", "/in?1", "//in", "/in//a", "/in%2F", "/%FF"] {
        assert_eq!(failure(&lister, &format!("s3://bucket{path}")), ErrorKind::InvalidInput);
    }
}

#[test]
fn a_bad_second_page_is_an_error() {
    let token = "<NextContinuationToken>next</NextContinuationToken>";
    let first = answer(200, "", &s3_page(&format!("{}{token}", item("in/a", false, false))));
    let last = s3_page(&item("in/b", false, false));
    for second in [
        String::new(),
        status(200),
        status(500),
        first.clone(),
        html("<html><body>Sign in</body></html>"),
        answer(200, "", "<Error><Code>InternalError</Code></Error>"),
        answer(200, "", &s3_page("<IsTruncated>true</IsTruncated><NextMarker>b</NextMarker>")),
        answer(200, "", &s3_page("<EncodingType>url</EncodingType>")),
        answer(200, "", &s3_page(&item("elsewhere/b", false, false))),
        answer(200, "", last.trim_end_matches("</ListBucketResult>")),
        answer(200, "", &last).replace("</ListBucketResult>", ""),
    ] {
        let (first, answer) = (first.clone(), second.clone());
        let lister = lister_of(&Mock::new(move |request| {
            if request.parameter("continuation-token").is_some() { &answer } else { &first }.clone()
        }));
        for folder in ["s3://bucket/in", "gs://bucket/in"] {
            assert!(list(&lister, folder).is_err(), "{folder} took {second:?}");
        }
    }
}

#[test]
fn an_empty_page_is_not_the_end_and_a_busy_server_is_asked_again() {
    let last = answer(200, "", &s3_page(&item("in/a", false, false)));
    let empty = answer(200, "", &s3_page("<NextContinuationToken>t</NextContinuationToken>"));
    let answers = std::sync::Mutex::new(vec![last, status(503), empty]);
    let mock = Mock::new(move |_| answers.lock().unwrap().pop().unwrap());
    let lister = clouds_at(&mock.url("")).retries(1).build().unwrap();
    assert_eq!(list(&lister, "s3://bucket/in").unwrap(), ["a"]);
}

#[test]
fn a_page_is_limited_in_time_and_size() {
    let silent = clouds_at(&Mock::silent().url("")).timeout(Duration::from_millis(50));
    let small = clouds_at(&bucket(&["in/a"]).url("")).max_page_bytes(10);
    let (silent, small) = (silent.build().unwrap(), small.build().unwrap());
    for folder in inboxes() {
        assert_eq!(failure(&silent, &folder), ErrorKind::TimedOut);
        assert_eq!(failure(&small, &folder), ErrorKind::FileTooLarge);
    }
}

#[test]
fn a_buckets_option_overrides_its_schemes_in_any_order() {
    let (usual, special) = (bucket(&["usual"]), bucket(&["special"]));
    let builder = clouds_at(&usual.url("")).option("s3a://special", "ENDPOINT", special.url(""));
    let lister = builder.option("s3://", "endpoint", usual.url("")).build().unwrap();
    assert_eq!(list(&lister, "s3://special").unwrap(), ["special"]);
    assert_eq!(list(&lister, "s3://special2").unwrap(), ["usual"]);
}
