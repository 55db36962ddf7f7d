//! Checking a page of keys, and rewriting it for `object_store`.
//!
//! To that crate any XML, a proxy's login page included, is a last page without keys, and it
//! ignores `IsTruncated`. It also refuses some legal keys, so each is replaced by its
//! [escaped](escape) form.

use std::io;
use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::answer::xml::{Element, for_each_element};
use crate::error::invalid_data;
use crate::store::escape;

/// What a page says about itself, and what is to be replaced in it.
#[derive(Default)]
struct Outline {
    is_listing: bool,
    is_truncated: bool,
    has_token: bool,
    has_encoded_keys: bool,
    /// The name of the blob that is being read, and where it stands.
    blob: Option<(Range<usize>, String)>,
    blob_is_folder: bool,
    replacements: Vec<(Range<usize>, String)>,
}

/// `xml` with its keys escaped, or an error unless it is a sound page.
pub(super) fn rewrite(xml: &str) -> io::Result<String> {
    let mut outline = Outline::default();
    for_each_element(xml, |element| outline.add(element))?;
    outline.check()?;
    outline.replacements.sort_by_key(|(range, _)| range.start);
    let mut page = String::with_capacity(xml.len());
    let mut copied = 0;
    for (range, text) in &outline.replacements {
        page.extend([&xml[copied..range.start], text]);
        copied = range.end;
    }
    Ok(page + &xml[copied..])
}

/// The short reason in the body of a refusal, such as `NoSuchBucket`.
pub(super) fn error_code(xml: &str) -> Option<String> {
    let mut code = None;
    let read = for_each_element(xml, |element| {
        if let [.., "Code"] = element.path {
            code = Some(element.text.trim().to_owned());
        }
        Ok(())
    });
    read.ok().and(code)
}

impl Outline {
    fn add(&mut self, element: Element<'_>) -> io::Result<()> {
        let text = element.text.trim();
        match element.path {
            ["ListBucketResult" | "EnumerationResults"] => self.is_listing = true,
            [_, "IsTruncated"] => self.is_truncated = text.eq_ignore_ascii_case("true"),
            [_, "NextContinuationToken"] => self.has_token = !text.is_empty(),
            [_, "EncodingType"] => self.has_encoded_keys = text == "url",
            [_, "Contents", "Key"] => {
                self.replacements.push((element.content, escape(element.text, false)));
            }
            [_, "CommonPrefixes", "Prefix"] | [_, "Blobs", "BlobPrefix", "Name"] => {
                let prefix = key(&element)?;
                let folder = escape(prefix.trim_suffix('/'), true);
                self.replacements.push((element.content, folder));
            }
            [_, "Blobs", "Blob", "Name"] => {
                self.blob = Some((element.content.clone(), key(&element)?))
            }
            [_, "Blobs", "Blob", "Metadata", name] if name.eq_ignore_ascii_case("hdi_isfolder") => {
                self.blob_is_folder = text.eq_ignore_ascii_case("true");
            }
            // The rest of it is of no use, and may hold what `object_store` can't read.
            [_, "Blobs", "Blob", "Metadata"] => {
                self.replacements.push((element.content, String::new()))
            }
            [_, "Blobs", "Blob"] => {
                let is_folder = std::mem::take(&mut self.blob_is_folder);
                self.replacements.extend(
                    self.blob.take().map(|(range, key)| {
                        (range, escape(&key, is_folder && !key.ends_with('/')))
                    }),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn check(&self) -> io::Result<()> {
        Err(invalid_data(if !self.is_listing {
            "the answer is no list of keys"
        } else if self.is_truncated && !self.has_token {
            "the store has more keys, but gives no token for them"
        } else if self.has_encoded_keys {
            "the store lists its keys in encoded form"
        } else {
            return Ok(());
        }))
    }
}

/// Azure percent-encodes a name that XML can't hold, and says so.
fn key(element: &Element<'_>) -> io::Result<String> {
    if !element.attributes.contains("Encoded=\"true") {
        return Ok(element.text.to_owned());
    }
    Ok(percent_decode_str(element.text).decode_utf8().map_err(invalid_data)?.into_owned())
}
