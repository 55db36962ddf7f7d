//! SMB, against Samba.

use std::io::{self, ErrorKind};

use fileselect::{
    DirectoryLister, Fields, FileSelector, ListRequest, MultiFlatFile, Pattern, Selector,
    ShortNames,
};
use url::Url;

use super::relay::{Fault, relay};
use super::served::Served;
use crate::support::{builder, failure, list, select, selected};

#[test]
#[ignore = "needs tools/with-servers"]
fn short_names_and_hidden_attributes_are_the_servers() {
    let served = Served::new("short", ["report one.csv", "A.CSV", "hidden.csv"]);
    let url = served.url("smb:");
    let mut facts = Vec::new();
    for batch in served.lister.list(&ListRequest::new(&url, Fields::ALL)).unwrap() {
        facts.extend(batch.unwrap().iter().map(|entry| {
            let short_name = String::from_utf8_lossy(entry.short_name().unwrap());
            format!("{} {short_name} {}", entry.name(), entry.is_hidden())
        }));
    }
    facts.sort();
    assert_eq!(facts, ["A.CSV  false", "hidden.csv  true", "report one.csv R8T1MY~J.CSV false"]);

    let by_short_name = Selector::builder(&url).include(Pattern::dir("R8T*").unwrap());
    let selection = by_short_name.short_names(ShortNames::Reported).build().unwrap();
    assert!(selection.select(&served.lister).unwrap().names().eq(["report one.csv"]));
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_pasted_unc_path_is_mapped_to_its_share() {
    let served = Served::new("pasted", ["In Box/a.csv"]);
    for (root, below) in [(r"\\files\served", "/pasted"), (r"\\files", "/served/pasted")] {
        let source = MultiFlatFile::builder(r"\\files\served\PASTED\in box\*.CSV");
        let source = source.map_root(root, served.url("smb:").replace(below, "")).build().unwrap();
        assert!(source.select(&served.lister).unwrap().names().eq(["a.csv"]), "{root}");
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn the_account_may_be_in_the_url_or_in_options() {
    let mut url = Url::parse(&Served::new("account", ["a"]).url("smb:")).unwrap();
    let password = url.password().unwrap().to_owned();
    url.set_password(None).unwrap();
    let builder =
        builder().option("smb://", "password", password).option("smb://", "user", "tester");
    let lister = builder.build().unwrap();
    for user in ["", "tester", "WORKGROUP;tester", r"WORKGROUP\tester"] {
        url.set_username(user).unwrap();
        assert_eq!(list(&lister, url.as_str()).unwrap(), ["a"], "{user}");
    }
    for (path, kind) in [
        ("/locked", ErrorKind::PermissionDenied),
        ("/none", ErrorKind::NotFound),
        ("", ErrorKind::PermissionDenied),
    ] {
        url.set_path(path);
        assert_eq!(failure(&lister, url.as_str()), kind, "{path}");
    }
}

#[test]
#[ignore = "needs tools/with-servers"]
fn requests_are_signed_or_encrypted() {
    let served = Served::new("protected", ["empty", "a"]);
    // The flags of each request that opens something, out of MS-SMB2's header.
    let flags_sent = |share| {
        let relay = relay(&served.url("smb:").replace("/served/", share), Fault::None);
        let selection = select(&served.lister, &relay.url, "a").unwrap();
        let file = served.lister.open(selection.first().unwrap()).unwrap();
        assert_eq!(io::read_to_string(file).unwrap(), "\0");
        let sent = relay.sent.lock().unwrap();
        let opening = sent.windows(17).filter(|it| it.starts_with(b"\xFESMB") && it[12] == 5);
        Vec::from_iter(opening.map(|header| header[16]))
    };
    const SIGNED: u8 = 0x8;
    let flags = flags_sent("/served/");
    assert!(!flags.is_empty() && flags.iter().all(|flags| flags & SIGNED != 0), "{flags:?}");
    assert_eq!(flags_sent("/encrypted/"), [0; 0]);
}

#[test]
#[ignore = "needs tools/with-servers"]
fn a_dfs_link_is_followed() {
    let served = Served::new("linked", ["a", "sub/b"]);
    let url = served.url("smb:").replace("/served/", "/dfs/link/");
    assert_eq!(selected(&served.lister, &url, "**/*").unwrap(), ["a", "sub/b"]);
    let root = url.replace("/link/linked", "");
    assert_eq!(selected(&served.lister, root, "l*/linked/a").unwrap(), ["link/linked/a"]);
    let identity = |url: &str| served.lister.resolve(&url.into()).unwrap();
    assert_eq!(identity(&format!("{url}/SUB")), identity(&format!("{}/sub", served.url("smb:"))));
}
