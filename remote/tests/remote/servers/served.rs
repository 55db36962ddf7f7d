//! One test's files, and their URL on each server.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use fileselect::{FileSelector, Location, Selection};
use fileselect_remote::{RemoteLister, RemoteListerBuilder};

use crate::support::{clouds_at, select_async};

pub fn variable(name: &str) -> String {
    env::var(format!("FILESELECT_{name}")).expect("run this under tools/with-servers")
}

/// A builder that can reach every server.
pub fn builder_with_s3_at(endpoint: &str) -> RemoteListerBuilder {
    clouds_at(endpoint)
        .option("s3://", "access_key_id", variable("S3_KEY"))
        .option("s3://", "secret_access_key", variable("S3_SECRET"))
        .option("sftp://", "known_hosts", format!("{}/known_hosts", variable("SSH")))
        .root_certificates(&fs::read(variable("CERTIFICATE")).unwrap())
}

/// Until rclone's cache of folders has run out.
pub fn wait_for_caches() {
    thread::sleep(Duration::from_secs(2));
}

pub fn many_files() -> impl Iterator<Item = String> {
    (0..2500).map(|number| format!("in/ITEM_{number}.{}", ["csv", "txt"][number % 2]))
}

/// One test's bucket.
pub struct Served {
    pub path: PathBuf,
    /// The bucket on each server.
    pub urls: Vec<String>,
    pub lister: RemoteLister,
}

impl Served {
    /// Each file is one byte longer, and one second older, than the one before.
    pub fn new(bucket: &str, files: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let path = PathBuf::from(variable("SERVED")).join(bucket);
        for (file, number) in files.into_iter().zip(0..) {
            let file = path.join(file.as_ref());
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            let file = fs::File::create(file).unwrap();
            file.set_len(number).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000 - number);
            file.set_modified(time).unwrap();
        }
        wait_for_caches();
        let tls = variable("TLS");
        let davs = format!(
            "{}@{tls}",
            variable("WEBDAV").rsplit_once('@').unwrap().0.replacen("dav", "davs", 1)
        );
        let apache_dav = variable("APACHE").replacen("http", "dav", 1);
        let roots = ["HTTP", "WEBDAV", "APACHE", "CADDY", "SFTP", "SMB"].map(variable).into_iter();
        let roots = roots.chain(["s3:/".to_owned(), format!("https://{tls}"), davs, apache_dav]);
        let urls = roots.map(|root| format!("{root}/{bucket}")).collect();
        Served { path, urls, lister: builder_with_s3_at(&variable("S3")).build().unwrap() }
    }

    /// The first of its URLs that starts so.
    pub fn url(&self, start: &str) -> String {
        self.urls.iter().find(|url| url.starts_with(start)).unwrap().clone()
    }

    /// Checks that every server gives the `count` files that the disk gives.
    pub fn assert_same<S: FileSelector>(&self, count: usize, selector: impl Fn(Location) -> S) {
        let facts = |selection: Selection| -> Vec<_> {
            let files = selection.iter();
            files
                .map(|file| (file.relative_path().to_string(), file.size(), file.modified()))
                .collect()
        };
        let on_disk = facts(selector(Location::from(&self.path)).select(&self.lister).unwrap());
        assert_eq!(on_disk.len(), count);
        for url in self.urls.iter().map(Location::from) {
            let selector = selector(url.clone());
            assert_eq!(facts(selector.select(&self.lister).unwrap()), on_disk, "{url}");
            let selection = select_async(&selector, &self.lister);
            assert_eq!(facts(selection.unwrap()), on_disk, "{url}");
        }
    }
}
