//! Trees in object stores: which files, and how many requests.

use std::collections::BTreeSet;

use fileselect::PathPattern;

use crate::bucket::{BUCKETS, page, paged_bucket, s3_item, s3_page};
use crate::mock::{Mock, answer, status};
use crate::support::{clouds_at, selected};

const PAGE_LENGTH: usize = 10;

/// `in/{year}/{day}/{file}.csv`, in so many years, days and files.
fn lake(years: usize, days: usize, files: usize) -> Vec<String> {
    let key = |at| format!("in/y{}/d{}/{}.csv", at / files / days, at / files % days, at % files);
    (0..years * days * files).map(key).collect()
}

/// Checks that `glob` selects what it matches, and returns the number of requests.
fn requests(bucket: &str, keys: &[String], glob: &str) -> usize {
    let mock = paged_bucket(keys, PAGE_LENGTH);
    let lister = clouds_at(&mock.url("")).build().unwrap();
    let mut paths = selected(&lister, format!("{bucket}/in"), glob).unwrap();
    paths.sort();
    let pattern = PathPattern::glob(glob).unwrap();
    let below = keys.iter().filter_map(|key| key.strip_prefix("in/"));
    let expected: BTreeSet<_> =
        below.filter(|it| !it.is_empty() && !it.ends_with('/') && pattern.is_match(it)).collect();
    assert!(!paths.is_empty() && paths.iter().eq(expected), "{bucket} {glob}: {paths:?}");
    mock.requests().len()
}

#[test]
fn a_pattern_takes_at_most_twice_the_requests_of_the_cheaper_way() {
    // The last number is that of the requests of a pruned walk.
    for (keys, glob, walk) in [
        (lake(10, 30, 1), "*/*/*.csv", 1 + 10 * 3 + 300),
        (lake(5, 4, 50), "*/d2*/*.csv", 1 + 5 + 5 * 5),
        (lake(10, 10, 10), "y9*/d9*/*.csv", 3),
        (lake(10, 10, 10), "y[89]/**/*.csv", 1 + 2 + 20),
        (lake(1, 2, 200), "*/*/*.csv", 1 + 1 + 40),
        (lake(2, 2, 2), "*/*/*.csv", 7),
    ] {
        let flat = keys.len().div_ceil(PAGE_LENGTH);
        for bucket in BUCKETS {
            let made = requests(bucket, &keys, glob);
            assert!(made <= 2 * flat.min(walk), "{glob}: {made}, for {flat} flat or {walk}");
        }
    }
}

#[test]
fn a_tree_that_is_wanted_whole_is_listed_flat() {
    assert_eq!(requests("s3://bucket", &lake(10, 10, 1), "**/*.csv"), 10);
}

#[test]
fn placeholders_and_folders_with_alike_names_are_told_apart() {
    let names = ["", "a", "a-b/", "a-b/x", "a.csv", "a/", "a/a/a/x", "a/x", "a0/x", "b/", "é/x"];
    let keys =
        [names.map(|name| format!("in/{name}")).to_vec(), lake(3, 3, 3), vec!["inbox/x".into()]]
            .concat();
    for bucket in BUCKETS {
        for glob in ["**/*", "*/*", "*/*/*", "a*/**/x"] {
            requests(bucket, &keys, glob);
        }
    }
}

#[test]
fn a_missing_tree_is_an_error() {
    let lister = clouds_at(&paged_bucket(&lake(1, 1, 1), PAGE_LENGTH).url("")).build().unwrap();
    for glob in ["**/*", "*/*"] {
        assert!(selected(&lister, "s3://bucket/out", glob).is_err());
    }
}

#[test]
fn a_store_that_refuses_a_flat_listing_is_walked() {
    let keys = lake(3, 3, 3);
    let mock = Mock::new(move |request| match request.parameter("delimiter") {
        Some(_) => answer(200, "", &page(&keys, PAGE_LENGTH, request)),
        None => status(403),
    });
    let lister = clouds_at(&mock.url("")).build().unwrap();
    for glob in ["**/*", "*/*/*"] {
        assert_eq!(selected(&lister, "s3://bucket/in", glob).unwrap().len(), 27);
    }
}

#[test]
fn a_flat_listing_in_no_order_serves_no_folder_before_its_end() {
    let pages = [&["in/a/1", "in/b/1", "in/a/2"][..], &["in/c/1"], &["in/b/2", "in/c/2", "in/a/3"]];
    let keys: Vec<_> = pages.concat().into_iter().map(String::from).collect();
    let mock = Mock::new(move |request| {
        if request.parameter("delimiter").is_some() {
            return answer(200, "", &page(&keys, PAGE_LENGTH, request));
        }
        let at = request.parameter("continuation-token").map_or(0, |token| token.parse().unwrap());
        let items: String = pages[at].iter().map(|key| s3_item(key, false)).collect();
        let token = if at < 2 { (at + 1).to_string() } else { String::new() };
        answer(
            200,
            "",
            &s3_page(&format!("{items}<NextContinuationToken>{token}</NextContinuationToken>")),
        )
    });
    let lister = clouds_at(&mock.url("")).build().unwrap();
    for glob in ["**/*", "*/*"] {
        assert_eq!(selected(&lister, "s3://bucket/in", glob).unwrap().len(), 7);
    }
}
