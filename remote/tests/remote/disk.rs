//! Paths and `file://`.

use std::fs;
use std::io::ErrorKind;

use fileselect::{FileSelector, Selector, SelectorSet};
use url::Url;

use crate::registered::in_memory;
use crate::support::{builder, failure, lister, select_async};

#[test]
fn a_path_and_its_url_list_alike_blocking_and_async() {
    let (root, lister) = (tempfile::tempdir().unwrap(), lister());
    let path = root.path().join("50% #1");
    fs::create_dir(&path).unwrap();
    (0..3000).for_each(|number| fs::write(path.join(format!("{number:040}")), "1,2").unwrap());
    for folder in [path.to_str().unwrap(), Url::from_file_path(&path).unwrap().as_str()] {
        let selector = Selector::builder(folder).with_metadata().build().unwrap();
        for selection in [selector.select(&lister), select_async(&selector, &lister)] {
            let sizes = selection.unwrap().iter().map(|file| file.size()).collect::<Vec<_>>();
            assert_eq!(sizes, [Some(3); 3000]);
        }
        let missing = format!("{folder}/missing");
        assert_eq!(failure(&lister, &missing), ErrorKind::NotFound);
        let selector = Selector::builder(missing).build().unwrap();
        assert!(select_async(&selector, &lister).is_err());
    }
}

#[test]
fn a_tree_behind_a_url_is_walked_blocking_and_async() {
    let (root, lister) = (tempfile::tempdir().unwrap(), lister());
    let paths = ["a", "50% #1/b", "50% #1/deep/c"];
    fs::create_dir_all(root.path().join("50% #1/deep")).unwrap();
    paths.iter().for_each(|path| fs::write(root.path().join(path), "1,2").unwrap());
    let url = Url::from_file_path(root.path()).unwrap();
    let selector = Selector::builder(url.as_str()).recursive().min_size(1).build().unwrap();
    for selection in [selector.select(&lister), select_async(&selector, &lister)] {
        let mut names = selection.unwrap().names().map(String::from).collect::<Vec<_>>();
        names.sort();
        assert_eq!(names, ["a", "b", "c"]);
    }
}

#[test]
fn a_set_mixes_disk_and_urls() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("near"), "").unwrap();
    let lister = builder().store("mem://box", in_memory(&["far"])).build().unwrap();
    let set = SelectorSet::builder()
        .add("near", Selector::builder(root.path()).build().unwrap())
        .add("far", Selector::builder("mem://box").build().unwrap());
    let routing = set.build().unwrap().route(&lister).unwrap();
    for name in ["near", "far"] {
        assert!(routing.selection(name).unwrap().names().eq([name]));
    }
}
