//! A receipt as one line of text.
//!
//! Version 1 is `size:nanoseconds since 1970:ETag:path`. Version 2 is written only for a receipt
//! that doesn't fit that. It puts `v2:identity:@source:` in front, and escapes the path.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Receipt;
use super::receipt::is_line_break;
use crate::error::Error;
use crate::listing::Nanos;
use crate::location::URL_ESCAPES;
use crate::plan::Identity;

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_version_1 = self.source.is_none()
            && self.identity == Identity::ALL
            && (self.shows_line_breaks || !self.has_line_break());
        if !is_version_1 {
            let words: Vec<_> =
                self.identity.words().filter(|_| self.identity != Identity::ALL).collect();
            write!(f, "v2:{}:", words.join("+"))?;
            if let Some(source) = &self.source {
                write!(f, "@{}", utf8_percent_encode(source, URL_ESCAPES))?;
            }
            f.write_str(":")?;
        }
        let etag = utf8_percent_encode(self.etag().unwrap_or(""), NON_ALPHANUMERIC);
        write!(f, "{}:{}:{etag}:", self.size, Nanos::from(self.modified).0)?;
        if is_version_1 {
            return f.write_str(&self.path);
        }
        self.path.chars().try_for_each(|c| match c == '%' || is_line_break(c) {
            true => utf8_percent_encode(c.encode_utf8(&mut [0; 4]), NON_ALPHANUMERIC).fmt(f),
            false => fmt::Write::write_char(f, c),
        })
    }
}

/// Reads the line that a receipt displays as, in this release or an earlier one.
impl FromStr for Receipt {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let problem = "it is not a line that a receipt displays as";
        parse(line).ok_or_else(|| Error::setting("receipt", line, problem))
    }
}

fn parse(line: &str) -> Option<Receipt> {
    let Some(rest) = line.strip_prefix("v2:") else { return parse_version_1(line) };
    let (words, rest) = rest.split_once(':')?;
    let (source, rest) = rest.split_once(':')?;
    let receipt = parse_version_1(rest)?;
    Some(Receipt {
        path: decode(&receipt.path)?,
        source: if source.is_empty() { None } else { Some(decode(source.strip_prefix('@')?)?) },
        identity: if words.is_empty() {
            Identity::ALL
        } else {
            Identity::from_words(words.split('+'))?
        },
        ..receipt
    })
}

fn parse_version_1(line: &str) -> Option<Receipt> {
    let mut fields = line.splitn(4, ':');
    Some(Receipt {
        size: fields.next()?.parse().ok()?,
        modified: Nanos(fields.next()?.parse().ok()?).to_time()?,
        etag: Some(decode(fields.next()?)?).filter(|etag| !etag.is_empty()),
        path: fields.next()?.into(),
        source: None,
        identity: Identity::ALL,
        shows_line_breaks: false,
    })
}

fn decode(text: &str) -> Option<String> {
    Some(percent_decode_str(text).decode_utf8().ok()?.into_owned())
}
