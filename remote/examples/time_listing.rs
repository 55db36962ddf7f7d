//! Times a listing through each server, beside the bare call that it is built on.
//!
//! Run it in release mode, under `RCLONE_DIR_CACHE_TIME=1h tools/with-servers`. With a shorter
//! cache, most of the time is rclone reading its folder again.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use fileselect::{FileSelector, Selector};
use fileselect_remote::RemoteLister;
use fileselect_remote::object_store::aws::AmazonS3Builder;
use fileselect_remote::object_store::http::HttpBuilder;
use fileselect_remote::object_store::{ClientOptions, ObjectStore};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SIZES: [usize; 2] = [2_000, 20_000];
const RUNS: usize = 5;

fn main() -> Result<()> {
    let variable = |name| env::var(format!("FILESELECT_{name}")).or(Err("use tools/with-servers"));
    let (http, dav) = (variable("HTTP")?, variable("WEBDAV")?);
    let mut lister = RemoteLister::builder().read_environment(false);
    let mut s3 = AmazonS3Builder::new().with_bucket_name("timed");
    for (key, value) in [
        ("endpoint", variable("S3")?),
        ("access_key_id", variable("S3_KEY")?),
        ("secret_access_key", variable("S3_SECRET")?),
        ("allow_http", "true".to_owned()),
    ] {
        lister = lister.option("s3://", key, &value);
        s3 = s3.with_config(key.parse()?, value);
    }
    let (lister, s3, client) = (lister.build()?, s3.build()?, reqwest::Client::new());
    // To build a request moves the URL's credentials into a header.
    let signed = client.get(format!("{}/timed", dav.replacen("dav", "http", 1))).build()?;
    let options = ClientOptions::new().with_default_headers(signed.headers().clone());
    let webdav = HttpBuilder::new()
        .with_url(signed.url().as_str())
        .with_client_options(options.with_allow_http(true))
        .build()?;
    let runtime = tokio::runtime::Runtime::new()?;

    // All before the first request, which fills rclone's cache.
    for files in SIZES {
        let folder = Path::new(&variable("SERVED")?).join(format!("timed/{files}"));
        fs::create_dir_all(&folder)?;
        (0..files).try_for_each(|at| fs::write(folder.join(format!("SALES_{at:08}.csv")), ""))?;
    }

    println!("{:<8}{:>8}{:>12}{:>12}", "server", "files", "selected", "bare");
    for files in SIZES {
        let list = |store: &dyn ObjectStore| {
            let page = runtime.block_on(store.list_with_delimiter(Some(&files.to_string().into())));
            Ok(page?.objects.len())
        };
        let get = || {
            let request = client.get(format!("{http}/timed/{files}/"));
            let page = runtime.block_on(async { request.send().await?.text().await })?;
            Ok(page.matches(".csv\"").count())
        };
        let servers: [(_, _, &dyn Fn() -> Result<usize>); 3] = [
            ("S3", "s3:/", &|| list(&s3)),
            ("WebDAV", &dav, &|| list(&webdav)),
            ("HTML", &http, &get),
        ];
        for (server, root, bare) in servers {
            let selector = Selector::builder(format!("{root}/timed/{files}")).build()?;
            let ours = median(files, &|| Ok(selector.select(&lister)?.len()))?;
            println!("{server:<8}{files:>8}{ours:>12.1?}{:>12.1?}", median(files, bare)?);
        }
    }
    Ok(())
}

fn median(files: usize, count: &dyn Fn() -> Result<usize>) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        assert_eq!(count()?, files);
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[RUNS / 2])
}
