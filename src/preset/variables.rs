//! Lobster's `@NAME@` variables, whose values stay literal text.

use std::collections::BTreeMap;
use std::fmt;

use percent_encoding::percent_encode;

use crate::error::{Error, ErrorKind};
use crate::location::{URL_ESCAPES, is_url};
use crate::pattern::Stretch;

#[derive(Clone, Default)]
pub(crate) struct Variables(pub BTreeMap<String, String>);

impl Variables {
    /// `text` with each variable's value as a literal stretch.
    pub fn expand(&self, text: &str) -> Result<Vec<Stretch>, Error> {
        let mut stretches = Vec::new();
        let (mut typed_from, mut at) = (0, 0);
        while let Some(open) = text[at..].find('@').map(|found| at + found) {
            let name = text[open + 1..]
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .next()
                .unwrap_or("");
            at = open + 1 + name.len();
            if name.is_empty() || !text[at..].starts_with('@') {
                continue;
            }
            let value =
                self.0.get(name).ok_or_else(|| ErrorKind::UnknownVariable { name: name.into() })?;
            stretches.push(Stretch { text: text[typed_from..open].into(), literal: false });
            stretches.push(Stretch { text: value.clone(), literal: true });
            at += 1;
            typed_from = at;
        }
        stretches.push(Stretch { text: text[typed_from..].into(), literal: false });
        stretches.retain(|stretch| stretch.literal || !stretch.text.is_empty());
        Ok(stretches)
    }
}

/// A value may be a password.
impl fmt::Debug for Variables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Joins stretches, each with whether it is literal, into a path or URL. In a URL that has already
/// begun, a literal one is percent-encoded, but for the separators that its place calls for.
pub(super) fn join_address(stretches: &[(&[u8], bool)]) -> Vec<u8> {
    let mut address = Vec::new();
    for (index, &(text, literal)) in stretches.iter().enumerate() {
        let so_far = String::from_utf8_lossy(&address);
        if !literal || !is_url(&so_far) {
            address.extend_from_slice(text);
            continue;
        }
        let in_authority = so_far.matches('/').count() == 2;
        let typed_after =
            stretches[index + 1..].iter().filter(|next| !next.1).flat_map(|next| next.0);
        let in_credentials =
            in_authority && typed_after.take_while(|&&byte| byte != b'/').any(|&byte| byte == b'@');
        let kept: &[u8] = if in_credentials || so_far.contains('?') {
            b""
        } else if in_authority {
            b"/:[]"
        } else {
            b"/"
        };
        for byte in text.chunks(1) {
            if kept.contains(&byte[0]) {
                address.push(byte[0]);
            } else {
                address.extend(percent_encode(byte, URL_ESCAPES).flat_map(str::bytes));
            }
        }
    }
    address
}
