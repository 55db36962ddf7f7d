//! S3, GCS and Azure, against mocks of their listing calls.

use std::io::ErrorKind;
use std::time::{Duration, UNIX_EPOCH};

use fileselect::testkit::check_lister;
use fileselect::{DirectoryLister, Entry, Fields, FileSelector, ListRequest, Location, Selector};
use fileselect_remote::RemoteLister;

use crate::bucket::{BUCKETS, bucket, page, s3_item, s3_page};
use crate::mock::{Mock, answer, html, status};
use crate::support::{ODD_NAMES, assert_says, builder, clouds_at, failure, list, select, selected};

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
fn a_key_that_is_no_path_fails_only_a_source_that_could_want_it() {
    for (key, glob) in [("in//a", "**/*"), ("in/../a", "**/*"), ("in/.", "*")] {
        let lister = lister_of(&bucket(&["in/a.csv", key]));
        for folder in inboxes() {
            assert_eq!(selected(&lister, &folder, "*.csv").unwrap(), ["a.csv"], "{key}");
            assert!(selected(&lister, &folder, glob).is_err(), "{key}");
        }
    }
}

#[test]
fn a_control_character_is_part_of_a_name() {
    let lister = lister_of(&bucket(&["in/a\tb", "in/c\u{1}d/e"]));
    for folder in inboxes() {
        assert_eq!(selected(&lister, &folder, "**/*").unwrap(), ["a\tb", "c\u{1}d/e"]);
        assert_eq!(list(&lister, &format!("{folder}/c%01d")).unwrap(), ["e"]);
    }
    let encoded = "<EnumerationResults><Blobs><BlobPrefix><Name Encoded=\"true\">in%2Fa%EF%BF%BF%2F\
                   </Name></BlobPrefix></Blobs></EnumerationResults>";
    let lister = lister_of(&Mock::always(answer(200, "", encoded)));
    assert_eq!(list(&lister, "az://bucket/in").unwrap(), ["a\u{FFFF}/"]);
}

#[test]
fn an_empty_blob_that_stands_for_a_folder_is_no_file() {
    // The folder `empty.csv` shows a page later than its blob.
    let names = ["empty", "empty.csv", "empty.csv.1", "empty.csv.2", "empty.csv/a", "marked.csv"];
    let lister = lister_of(&bucket(&names.map(|name| format!("in/{name}"))));
    let files = ["empty", "empty.csv.1", "empty.csv.2"];
    assert_eq!(selected(&lister, "az://bucket/in", "*").unwrap(), files);
    let tree = selected(&lister, "az://bucket/in", "**/*").unwrap();
    assert_eq!(tree, [&files[..], &["empty.csv/a"]].concat());
    assert_eq!(list(&lister, "az://bucket/in/marked.csv").unwrap(), [""; 0]);
    assert_eq!(selected(&lister, "s3://bucket/in", "*.csv").unwrap(), ["empty.csv", "marked.csv"]);
}

#[test]
fn azure_takes_hadoops_scheme_and_the_hosts_of_other_clouds() {
    let mock = bucket(&["in/a"]);
    let lister = lister_of(&mock);
    for root in [
        "wasbs://box@other.blob.core.windows.net",
        "wasb://box@other.blob.core.windows.net",
        "abfss://box@other.dfs.core.chinacloudapi.cn",
        "az://box@other.blob.stack.invalid",
    ] {
        assert_eq!(list(&lister, &format!("{root}/in")).unwrap(), ["a"]);
        let request = mock.requests().pop().unwrap();
        assert_eq!(
            (request.url.path(), request.headers.matches("SharedKey other:").count()),
            ("/box", 1)
        );
    }
    let without_endpoint = builder().option("az://", "account_key", "ZHVtbXk=").build().unwrap();
    assert_says(list(&without_endpoint, "az://box@other.localhost/in"), "`endpoint`");
}

#[test]
fn a_directory_bucket_is_asked_only_for_whole_folders() {
    let keys = ["in/a", "in/b1", "in/b2", "in/c"].map(String::from);
    let mock = Mock::new(move |request| {
        let is_folder = request.parameter("prefix").is_none_or(|prefix| prefix.ends_with('/'));
        let is_allowed = is_folder && request.parameter("start-after").is_none();
        if is_allowed { answer(200, "", &page(&keys, 3, request)) } else { status(400) }
    });
    let folder = "s3://bucket--use1-az4--x-s3/in";
    let lister = clouds_at(&mock.url("")).key_prefix(folder, "b").start_after(folder, "b1");
    let lister = lister.build().unwrap();
    let selection = select(&lister, folder, "*").unwrap();
    assert!(selection.names().eq(["b2"]));
    assert!(selection.first().unwrap().is_unchanged(&lister).unwrap());
    assert_eq!(failure(&lister, &format!("{folder}box")), ErrorKind::NotFound);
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
    let first = answer(200, "", &s3_page(&format!("{}{token}", s3_item("in/a", false))));
    let last = s3_page(&s3_item("in/b", false));
    for second in [
        String::new(),
        status(200),
        status(500),
        first.clone(),
        html("<html><body>Sign in</body></html>"),
        answer(200, "", "<Error><Code>InternalError</Code></Error>"),
        answer(200, "", &s3_page("<IsTruncated>true</IsTruncated><NextMarker>b</NextMarker>")),
        answer(200, "", &s3_page("<EncodingType>url</EncodingType>")),
        answer(200, "", &s3_page(&s3_item("elsewhere/b", false))),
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
    let last = answer(200, "", &s3_page(&s3_item("in/a", false)));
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
