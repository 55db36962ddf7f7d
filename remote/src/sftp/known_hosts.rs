//! Checking a server's key against a `known_hosts` file, by the rules of sshd(8).
//!
//! `russh` has a check of its own, but it accepts a revoked key, and refuses wildcards and a host
//! that has both an old and a new key.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hmac::{Hmac, KeyInit, Mac};
use russh::keys::ssh_key::known_hosts::{Entry, HostPatterns, Marker};
use russh::keys::{Algorithm, HashAlg, PublicKey};
use sha1::Sha1;
use wildmatch::WildMatch;

use crate::error::denied;

/// What the file says about one host.
pub(super) struct KnownKeys {
    /// The host as the file spells it.
    host: String,
    file: PathBuf,
    trusted: Vec<PublicKey>,
    revoked: Vec<PublicKey>,
}

impl KnownKeys {
    /// A missing file knows no host, so that the error shows the key to add.
    pub fn read(file: &Path, host: &str, port: &str) -> io::Result<Self> {
        let text = match fs::read(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(denied(format!("cannot read `{}`: {error}", file.display()))),
            Ok(text) => text,
        };
        let host = if port == "22" { host.to_owned() } else { format!("[{host}]:{port}") };
        let mut keys =
            KnownKeys { host, file: file.into(), trusted: Vec::new(), revoked: Vec::new() };
        let text = String::from_utf8_lossy(&text);
        let lines = text.trim_start_matches('\u{FEFF}').lines();
        let lines = lines.filter(|line| !line.trim_start().starts_with('#'));
        // As OpenSSH does, this skips a line that it can't read.
        for entry in lines.filter_map(|line| line.parse::<Entry>().ok()) {
            match entry.marker() {
                _ if !matches(entry.host_patterns(), &keys.host) => {}
                None => keys.trusted.push(entry.into()),
                Some(Marker::Revoked) => keys.revoked.push(entry.into()),
                Some(Marker::CertAuthority) => {}
            }
        }
        Ok(keys)
    }

    /// Whether a trusted key signs with `algorithm`.
    pub fn has(&self, algorithm: &Algorithm) -> bool {
        self.trusted.iter().any(|key| match (key.algorithm(), algorithm) {
            (Algorithm::Rsa { .. }, Algorithm::Rsa { .. }) => true,
            (own, algorithm) => own == *algorithm,
        })
    }

    pub fn check(&self, key: &PublicKey) -> io::Result<()> {
        let is_among = |keys: &[PublicKey]| keys.iter().any(|it| it.key_data() == key.key_data());
        let problem = if is_among(&self.revoked) {
            "is revoked in"
        } else if is_among(&self.trusted) {
            return Ok(());
        } else if self.trusted.is_empty() {
            "is unknown: check its fingerprint with the server's owner, and add the key to"
        } else {
            "has changed, or someone is posing as the server: it is not the one in"
        };
        Err(denied(format!(
            "the host key of {}, {} {}, {problem} `{}`",
            self.host,
            key.algorithm(),
            key.fingerprint(HashAlg::Sha256),
            self.file.display()
        )))
    }
}

fn matches(hosts: &HostPatterns, host: &str) -> bool {
    match hosts {
        HostPatterns::HashedName { salt, hash } => Hmac::<Sha1>::new_from_slice(salt)
            .is_ok_and(|mac| mac.chain_update(host).verify_slice(hash).is_ok()),
        HostPatterns::Patterns(patterns) => {
            let fits = |pattern: &str| WildMatch::new(&pattern.to_ascii_lowercase()).matches(host);
            patterns.iter().any(|pattern| fits(pattern))
                && !patterns.iter().filter_map(|pattern| pattern.strip_prefix('!')).any(fits)
        }
    }
}
