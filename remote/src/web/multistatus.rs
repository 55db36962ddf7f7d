//! WebDAV's answer to `PROPFIND`, as RFC 4918 section 14 lays it out.
//!
//! Each `response` is about one `href`. It has either a status, or `propstat`s that each hold some
//! properties and a status for them.

use std::io;
use std::mem::take;

use chrono::NaiveDateTime;
use fileselect::EntryKind;
use http::StatusCode;
use percent_encoding::percent_encode_byte;

use crate::answer::xml::for_each_element;
use crate::error::invalid_data;
use crate::examine::Facts;

pub(super) struct Response {
    pub href: String,
    /// The facts, or the status that the server gave instead.
    pub facts: Result<Facts, StatusCode>,
}

#[derive(Default)]
struct Properties {
    has_type: bool,
    is_collection: bool,
    facts: Facts,
}

/// A `response` whose end has not been read yet.
#[derive(Default)]
struct Draft {
    hrefs: Vec<String>,
    /// Those of the current `propstat`, until its status is known.
    pending: Properties,
    pending_status: Option<StatusCode>,
    found: Option<Properties>,
    /// The status of the whole response, or else of a `propstat` that failed.
    refusal: Option<StatusCode>,
    has_own_status: bool,
}

pub(super) fn parse(xml: &[u8]) -> io::Result<Vec<Response>> {
    let mut responses = Vec::new();
    let mut draft = Draft::default();
    for_each_element(&as_text(xml), |element| {
        let text = element.text.trim();
        match element.path {
            ["multistatus", "response", "propstat", "prop", property @ ..] => {
                draft.pending.set(property, element.text);
            }
            ["multistatus", "response", "propstat", "status"] => {
                draft.pending_status = Some(status(text)?);
            }
            ["multistatus", "response", "propstat"] => draft.end_propstat()?,
            ["multistatus", "response", "href"] => draft.hrefs.push(text.to_owned()),
            ["multistatus", "response", "status"] => {
                draft.refusal = Some(status(text)?).filter(|status| !status.is_success());
                draft.has_own_status = draft.refusal.is_some();
            }
            ["multistatus", "response"] => take(&mut draft).finish(&mut responses)?,
            _ => {}
        }
        Ok(())
    })?;
    // Even an empty collection has a response, about itself.
    if responses.is_empty() {
        return Err(io::Error::other("the answer is no WebDAV listing"));
    }
    Ok(responses)
}

/// Servers copy a name that isn't UTF-8 into their XML. In an `href`, its bytes survive this.
fn as_text(xml: &[u8]) -> String {
    let mut text = String::with_capacity(xml.len());
    for chunk in xml.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| percent_encode_byte(byte)));
    }
    text
}

/// The code of a line such as `HTTP/1.1 200 OK`, whose last part may be missing.
fn status(line: &str) -> io::Result<StatusCode> {
    let code = line.split_ascii_whitespace().find_map(|word| word.parse().ok());
    code.ok_or_else(|| invalid_data(format!("`{line}` is no status")))
}

impl Properties {
    /// A value that can't be read stays unknown, and is asked for again if it is needed.
    fn set(&mut self, property: &[&str], text: &str) {
        match property {
            ["resourcetype"] => self.has_type = true,
            ["resourcetype", "collection"] => self.is_collection = true,
            ["getcontentlength"] => self.facts.size = text.trim().parse().ok(),
            ["getlastmodified"] => {
                let time = NaiveDateTime::parse_from_str(text.trim(), "%a, %d %h %Y %T GMT");
                self.facts.modified = time.ok().map(|time| time.and_utc().into());
            }
            // Receipts hold it, so it stays exactly as it was sent.
            ["getetag"] => self.facts.etag = Some(text.to_owned()),
            _ => {}
        }
    }

    fn add(&mut self, more: Properties) {
        self.has_type |= more.has_type;
        self.is_collection |= more.is_collection;
        self.facts.size = self.facts.size.or(more.facts.size);
        self.facts.modified = self.facts.modified.or(more.facts.modified);
        self.facts.etag = self.facts.etag.take().or(more.facts.etag);
    }
}

impl Draft {
    fn end_propstat(&mut self) -> io::Result<()> {
        let properties = take(&mut self.pending);
        match self
            .pending_status
            .take()
            .ok_or_else(|| invalid_data("a `propstat` has no status"))?
        {
            status if status.is_success() => self.found.get_or_insert_default().add(properties),
            // The entry is there, and lacks these properties.
            StatusCode::NOT_FOUND => {}
            status => self.refusal = self.refusal.or(Some(status)),
        }
        Ok(())
    }

    fn finish(self, responses: &mut Vec<Response>) -> io::Result<()> {
        if self.hrefs.is_empty() {
            return Err(invalid_data("a `response` has no `href`"));
        }
        let refusal = self.refusal.filter(|_| self.has_own_status || self.found.is_none());
        let found = self.found.unwrap_or_default();
        for href in self.hrefs {
            let kind = match found {
                Properties { is_collection: true, .. } => EntryKind::Folder,
                Properties { has_type: true, .. } => EntryKind::File,
                _ if href.ends_with('/') => EntryKind::Folder,
                _ if found.facts.size.is_some() => EntryKind::File,
                _ => EntryKind::Unknown,
            };
            let facts = refusal.map_or_else(|| Ok(Facts { kind, ..found.facts.clone() }), Err);
            responses.push(Response { href, facts });
        }
        Ok(())
    }
}
