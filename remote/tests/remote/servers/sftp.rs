//! SFTP, against OpenSSH.

use std::io::ErrorKind;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::{env, fs};

use fileselect::{FileSelector, Selector};
use fileselect_remote::RemoteListerBuilder;
use url::Url;

use super::relay::{Fault, relay};
use super::served::{Served, variable};
use crate::support::{assert_says, builder, failure, list, select, selected};

fn ssh_file(name: &str) -> String {
    format!("{}/{name}", variable("SSH"))
}

fn trusting() -> RemoteListerBuilder {
    builder().option("sftp://", "known_hosts", ssh_file("known_hosts"))
}

fn ssh_keygen(arguments: &[&str]) -> String {
    let output = Command::new("ssh-keygen").args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn with_login(url: &str, user: &str, password: Option<&str>) -> String {
    let mut url = Url::parse(url).unwrap();
    url.set_username(user).and(url.set_password(password)).unwrap();
    url.into()
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_password_a_key_or_an_agent_signs_in() {
    let url = Served::new("ssh-login", ["a"]).url("sftp:");
    let password = Url::parse(&url).unwrap().password().unwrap().to_owned();
    let url = with_login(&url, "tester", None);
    let folder = tempfile::tempdir().unwrap();
    let locked_key = folder.path().join("key").to_str().unwrap().to_owned();
    fs::copy(ssh_file("user_ed25519"), &locked_key).unwrap();
    ssh_keygen(&["-p", "-a", "1", "-N", "open sesame", "-f", &locked_key]);
    let with = |key, value: &str| trusting().option(&url, key, value);
    let key = |name| with("private_key", &ssh_file(name));

    for builder in [
        with("password", &password),
        key("user_ed25519"),
        key("user_ecdsa"),
        key("user_rsa"),
        with("private_key", &locked_key).option("sftp://", "passphrase", "open sesame"),
        with("agent", &ssh_file("agent")),
        key("host_ed25519").option("sftp://", "password", &password),
    ] {
        assert_eq!(list(&builder.build().unwrap(), &url).unwrap(), ["a"]);
    }
    let for_another_user =
        trusting().option(&with_login(&url, "other", None), "password", &password);
    for (builder, words) in [
        (for_another_user, "no password"),
        (with("password", "hunter2"), "refused the password"),
        (key("host_ed25519"), "refused the key"),
        (key("missing"), "`private_key`"),
        (with("private_key", &locked_key), "`passphrase`"),
    ] {
        let lister = builder.build().unwrap();
        assert_says(list(&lister, &url), words);
        assert!(!format!("{lister:?} {:?}", list(&lister, &url)).contains("hunter2"));
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn the_host_key_is_checked_as_openssh_checks_it() {
    let url = Served::new("ssh-hosts", ["a"]).url("sftp:");
    let host = format!("[127.0.0.1]:{}", Url::parse(&url).unwrap().port().unwrap());
    let [own, ecdsa, rsa, other] = ["host_ed25519", "host_ecdsa", "host_rsa", "user_ed25519"]
        .map(|name| fs::read_to_string(ssh_file(&format!("{name}.pub"))).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("known_hosts").to_str().unwrap().to_owned();
    let list_with = |lines: &str, url: &str| {
        fs::write(&file, lines).unwrap();
        list(&builder().option("sftp://", "known_hosts", &file).build().unwrap(), url)
    };

    fs::write(&file, format!("{host} {own}")).unwrap();
    ssh_keygen(&["-H", "-f", &file]);
    for lines in [
        fs::read_to_string(&file).unwrap(),
        format!("# comment\r\nnonsense\r\nother,{host} {}\r\n", own.trim()),
        format!("[127.0.0.?]:* {own}"),
        format!("{host} {other}{host} {own}"),
        format!("{host} {ecdsa}"),
        format!("{host} {rsa}"),
    ] {
        assert_eq!(list_with(&lines, &url).unwrap(), ["a"], "{lines}");
    }

    let fingerprint = ssh_keygen(&["-l", "-f", &ssh_file("host_ed25519.pub")]);
    let fingerprint = fingerprint.split(' ').nth(1).unwrap();
    let url = with_login(&url, "distrustful", Some("hunter2"));
    for (lines, words) in [
        (String::new(), "is unknown"),
        (format!("127.0.0.1 {own}"), "is unknown"),
        (format!("*,!{host} {own}"), "is unknown"),
        (format!("@cert-authority {host} {own}"), "is unknown"),
        (format!("{host} {other}"), "has changed"),
        (format!("{host} {own}@revoked * {own}"), "is revoked"),
    ] {
        assert_says(list_with(&lines, &url), &format!("{fingerprint}, {words}"));
    }
    // The server logs an unknown user at the first attempt to sign in.
    let has_seen_user = || fs::read_to_string(ssh_file("log")).unwrap().contains("distrustful");
    assert!(!has_seen_user());
    assert_says(list_with(&format!("{host} {own}"), &url), "refused the password");
    assert!(has_seen_user());
}

#[test]
#[ignore = "needs tools/with-servers"]
fn links_count_as_they_do_on_disk() {
    let mut served = Served::new("ssh-links", ["in/a", "out/b"]);
    for (target, link) in
        [("a", "file"), ("../out", "folder"), (".", "circle"), ("nothing", "dangling")]
    {
        symlink(target, served.path.join("in").join(link)).unwrap();
    }
    served.urls = vec![served.url("sftp:")];
    let tree =
        |root: fileselect::Location| Selector::builder(root.join("in")).recursive().with_metadata();
    served.assert_same(2, |root| tree(root).build().unwrap());
    served.assert_same(3, |root| tree(root).follow_links().build().unwrap());
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_path_may_start_at_home() {
    let served = Served::new("ssh-home", ["a", "b\\c"]);
    let url = served.url("sftp:").replace(&variable("SERVED"), "/~");
    assert_eq!(selected(&served.lister, &url, "a").unwrap(), ["a"]);
    assert_says(selected(&served.lister, &url, "*"), "backslash");
}

#[test]
#[ignore = "needs tools/with-servers"]
fn one_connection_serves_a_tree_and_is_replaced_when_it_breaks() {
    let served = Served::new("pooled", (0..200).map(|number| format!("{number}/a")));
    for scheme in ["sftp:", "smb:"] {
        let relay = relay(&served.url(scheme), Fault::None);
        let selector = Selector::builder(&relay.url).recursive().build().unwrap();
        let count = || (selector.select(&served.lister).unwrap().len(), relay.connection_count());
        assert_eq!([count(), count()], [(200, 1); 2]);
        relay.cut();
        assert_eq!(count(), (200, 2));
        let wrong = with_login(&relay.url, "tester", Some("hunter2"));
        assert_eq!(failure(&served.lister, &wrong), ErrorKind::PermissionDenied);
        assert_eq!(relay.connection_count(), 3);
    }
}

/// OpenSSH's handles are numbers in binary, which aren't UTF-8 from 128 on.
#[test]
#[ignore = "needs tools/with-servers"]
fn many_files_can_be_open_at_once() {
    let served = Served::new("ssh-handles", (0..150).map(|number| format!("{number:03}")));
    let selection = select(&served.lister, served.url("sftp:"), "*").unwrap();
    let readers: Vec<_> = selection.iter().map(|file| served.lister.open(file).unwrap()).collect();
    assert!(readers.into_iter().map(|it| std::io::read_to_string(it).unwrap().len()).eq(0..150));
}

/// Variables can't be set safely in a running test, so it runs itself again with them.
#[test]
#[ignore = "needs tools/with-servers"]
fn the_users_own_known_hosts_and_agent_are_the_default() {
    if let Ok(url) = env::var("SFTP_FOLDER") {
        let lister = builder().read_environment(true).build().unwrap();
        assert_eq!(list(&lister, &url).unwrap(), ["a"]);
        return assert_says(list(&builder().build().unwrap(), &url), "no password");
    }
    let url = with_login(&Served::new("ssh-defaults", ["a"]).url("sftp:"), "tester", None);
    let home = tempfile::tempdir().unwrap();
    symlink(variable("SSH"), home.path().join(".ssh")).unwrap();
    let test = "servers::sftp::the_users_own_known_hosts_and_agent_are_the_default";
    let child = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", test])
        .env("HOME", home.path())
        .envs([("SSH_AUTH_SOCK", ssh_file("agent")), ("SFTP_FOLDER", url)])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&child.stdout).contains(" 1 passed"), "{child:?}");
}
