//! Times listings beside the usual tools, and counts the requests to S3.
//!
//! Every connection goes through a proxy on loopback that adds 20 ms to a round trip. Each run
//! starts with a new lister, so it connects and signs in as the tools do. Run it in release mode,
//! under `RCLONE_DIR_CACHE_TIME=1h tools/with-servers`. With a shorter cache, most of the time is
//! rclone's server reading its folder again.

use std::error::Error;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use fileselect::{FileSelector, PathPattern, Selector};
use fileselect_remote::RemoteLister;
use url::Url;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ONE_WAY: Duration = Duration::from_millis(10);
const RUNS: usize = 3;
const FILES: usize = 20_000;
/// The tree has 20 folders with 24 subfolders each, and 4 files in each of those.
const TREE_FILES: usize = 20 * 24 * 4;
const KEYS_IN_A_PAGE: usize = 1000;

/// How many listings of keys the proxies have passed on.
static S3_REQUESTS: AtomicUsize = AtomicUsize::new(0);

fn main() -> Result<()> {
    // All before the first request, which fills rclone's cache.
    let root = Path::new(&variable("SERVED")?).join("timed");
    create(&root, FILES, |at| format!("flat/SALES_{at:08}.csv"))?;
    create(&root, TREE_FILES, |at| format!("tree/m{}/d{}/{}.csv", at / 96, at / 4 % 24, at % 4))?;
    create(&root, FILES, |at| format!("lake/m{}/d{}/{}.csv", at / 1000, at / 100 % 10, at % 100))?;

    let [sftp, smb, dav, http, s3] = ["SFTP", "SMB", "WEBDAV", "HTTP", "S3"].map(delayed);
    let [sftp, smb, dav, http, s3] = [sftp?, smb?, dav?, http?, s3?];
    let key = format!("{}/user_ed25519", variable("SSH")?);
    let known_hosts = format!("{}/known_hosts", variable("SSH")?);
    let builder = RemoteLister::builder()
        .read_environment(false)
        .option("sftp://", "private_key", &key)
        .option("sftp://", "known_hosts", &known_hosts)
        .option("s3://", "endpoint", s3.as_str())
        .option("s3://", "access_key_id", variable("S3_KEY")?)
        .option("s3://", "secret_access_key", variable("S3_SECRET")?)
        .option("s3://", "allow_http", "true");
    let select = |root: &str, folder: &str, glob: &str| -> Result<usize> {
        let selector = Selector::builder(format!("{}/timed/{folder}", root.trim_suffix('/')));
        let selector = selector.include_path(PathPattern::glob(glob)?).build()?;
        Ok(selector.select(&builder.clone().build()?)?.len())
    };

    let port = |url: &Url| url.port().unwrap_or_default().to_string();
    let user = sftp.username();
    let password = sftp.password().unwrap_or_default();
    let own_sftp = || {
        let mut sftp_command = Command::new("sftp");
        sftp_command.args(["-q", "-F", "none", "-b", "-", "-i", &key, "-P", &port(&sftp)]);
        sftp_command.args([
            "-o",
            &format!("UserKnownHostsFile={known_hosts}"),
            &format!("{user}@127.0.0.1"),
        ]);
        count_files(&mut sftp_command, "ls -1f timed/flat")
    };
    let smbclient = || {
        let mut smbclient = Command::new("smbclient");
        smbclient.args(["-s", "/dev/null", "//127.0.0.1/served", "-p", &port(&smb)]);
        count_files(
            smbclient.args(["-U", &format!("{user}%{password}"), "-c", "ls timed/flat/*"]),
            "",
        )
    };
    let rclone = |remote: &str| {
        let mut rclone = Command::new(variable("RCLONE")?);
        count_files(
            rclone.args(["--config", "/dev/null", "--log-level", "ERROR", "lsf", "-R", remote]),
            "",
        )
    };
    let rclone_sftp =
        format!(":sftp,host=127.0.0.1,port={},user={user},key_file={key}:timed/tree", port(&sftp));
    let rclone_dav =
        format!(":webdav,url='{}':timed/tree", dav.as_str().replacen("dav", "http", 1));

    println!("{:<24}{:>12}{:>12}", "listing", "fileselect", "tool");
    let compare = |name: &str, files, ours: &dyn Fn() -> _, tool: &str, theirs: &dyn Fn() -> _| {
        let ours = median(files, ours)?;
        println!("{name:<24}{ours:>9} ms{:>9} ms  {tool}", median(files, theirs)?);
        Result::Ok(())
    };
    compare(
        "SFTP, 20,000 files",
        FILES,
        &|| select(sftp.as_str(), "flat", "*"),
        "sftp",
        &own_sftp,
    )?;
    compare(
        "SMB, 20,000 files",
        FILES,
        &|| select(smb.as_str(), "flat", "*"),
        "smbclient",
        &smbclient,
    )?;
    for (name, url, remote) in
        [("SFTP, 500 folders", &sftp, rclone_sftp), ("WebDAV, 500 folders", &dav, rclone_dav)]
    {
        let ours = || select(url.as_str(), "tree", "**/*");
        compare(name, TREE_FILES, &ours, "rclone lsf -R", &|| rclone(&remote))?;
    }
    for (name, root) in [("S3", "s3://"), ("WebDAV", dav.as_str()), ("HTML", http.as_str())] {
        let time = median(FILES, &|| select(root, "flat", "*"))?;
        println!("{:<24}{time:>9} ms", format!("{name}, 20,000 files"));
    }

    println!("\n{:<24}{:>12}{:>12}{:>12}", "requests to S3", "fileselect", "flat", "pruned walk");
    // A pruned walk takes one request for each folder that could hold a match.
    for (folder, keys, glob, files, walk) in [
        ("tree", TREE_FILES, "**/*.csv", TREE_FILES, 501),
        ("tree", TREE_FILES, "*/*/*.csv", TREE_FILES, 501),
        ("lake", FILES, "*/*/*.csv", FILES, 221),
        ("lake", FILES, "*/d[3]/*.csv", 2000, 41),
        ("lake", FILES, "m[9]/d[12]/*.csv", 200, 4),
        ("lake", FILES, "m[89]/**/*.csv", 2000, 23),
    ] {
        S3_REQUESTS.store(0, Ordering::Relaxed);
        assert_eq!(select("s3://", folder, glob)?, files);
        let requests = S3_REQUESTS.load(Ordering::Relaxed);
        let flat = keys.div_ceil(KEYS_IN_A_PAGE);
        println!("{:<24}{requests:>12}{flat:>12}{walk:>12}", format!("{folder}/{glob}"));
    }
    Ok(())
}

fn variable(name: &str) -> Result<String> {
    Ok(env::var(format!("FILESELECT_{name}")).or(Err("run this under tools/with-servers"))?)
}

fn create(root: &Path, files: usize, path: impl Fn(usize) -> String) -> Result<()> {
    for file in (0..files).map(|at| root.join(path(at))) {
        fs::create_dir_all(file.parent().unwrap_or(root))?;
        fs::write(file, "")?;
    }
    Ok(())
}

/// How many files a tool prints.
fn count_files(command: &mut Command, input: &str) -> Result<usize> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no input")?.write_all(input.as_bytes())?;
    Ok(String::from_utf8(child.wait_with_output()?.stdout)?.matches(".csv").count())
}

/// In milliseconds.
fn median(files: usize, count: &dyn Fn() -> Result<usize>) -> Result<u128> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        assert_eq!(count()?, files);
        times.push(start.elapsed().as_millis());
    }
    times.sort();
    Ok(times[RUNS / 2])
}

/// The URL of a server, by way of a new proxy.
fn delayed(server: &str) -> Result<Url> {
    let mut url = Url::parse(&variable(server)?)?;
    let server_port = url.port().ok_or("no port")?;
    let listener = TcpListener::bind("127.0.0.1:0")?;
    url.set_port(Some(listener.local_addr()?.port())).or(Err("no host"))?;
    thread::spawn(move || {
        for client in listener.incoming() {
            let client = client?;
            let server = TcpStream::connect(("127.0.0.1", server_port))?;
            pass_on(client.try_clone()?, server.try_clone()?)?;
            pass_on(server, client)?;
        }
        std::io::Result::Ok(())
    });
    Ok(url)
}

/// Copies one direction, each piece `ONE_WAY` after it came, without holding up the next.
fn pass_on(mut from: TcpStream, mut to: TcpStream) -> std::io::Result<()> {
    to.set_nodelay(true)?;
    let (sender, pieces) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = vec![0; 256 << 10];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if buffer.starts_with(b"GET /timed?") {
                S3_REQUESTS.fetch_add(1, Ordering::Relaxed);
            }
            _ = sender.send((Instant::now() + ONE_WAY, buffer[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, piece) in pieces {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            _ = to.write_all(&piece);
        }
        _ = to.shutdown(Shutdown::Write);
    });
    Ok(())
}
