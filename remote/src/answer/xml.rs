//! An XML document as a sequence of elements, each reported when it closes.
//!
//! WebDAV's answers and pages of keys are both read this way, without building a tree.

use std::io;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::error::invalid_data;

pub(crate) struct Element<'a> {
    /// The names from the root down to this element, without their namespace prefixes.
    pub path: &'a [&'a str],
    /// What the opening tag holds after the name.
    pub attributes: &'a str,
    /// The text after the last child, unescaped.
    pub text: &'a str,
    /// Where all that lies between the two tags is in the document.
    pub content: Range<usize>,
}

/// Calls `visit` for each element, children first. A document that breaks off is an error.
pub(crate) fn for_each_element(
    xml: &str,
    mut visit: impl FnMut(Element<'_>) -> io::Result<()>,
) -> io::Result<()> {
    // The reader doesn't count a byte order mark in its positions.
    let unmarked = xml.trim_start_matches('\u{FEFF}');
    let position =
        |reader: &Reader<_>| xml.len() - unmarked.len() + reader.buffer_position() as usize;
    let mut reader = Reader::from_str(unmarked);
    reader.config_mut().expand_empty_elements = true;
    let mut path = Vec::new();
    let mut open_tags = Vec::new();
    let mut text = String::new();
    loop {
        let before = position(&reader);
        match reader.read_event().map_err(invalid_data)? {
            Event::Start(tag) => {
                let name_end = before + "<".len() + tag.name().as_ref().len();
                path.push(&xml[name_end - tag.local_name().as_ref().len()..name_end]);
                open_tags.push(name_end..position(&reader));
                text.clear();
            }
            Event::End(_) => {
                let tag = open_tags.pop().ok_or_else(|| invalid_data("a tag closes nothing"))?;
                let content = tag.end..before;
                visit(Element { path: &path, attributes: &xml[tag], text: &text, content })?;
                path.pop();
                text.clear();
            }
            Event::Text(part) => text.push_str(&part.xml10_content()),
            Event::CData(part) => text.push_str(&part.xml10_content()),
            Event::GeneralRef(_) => {
                text.push_str(&unescape(&xml[before..position(&reader)]).map_err(invalid_data)?);
            }
            Event::Eof if path.is_empty() => return Ok(()),
            Event::Eof => return Err(io::Error::other("the answer ends in the middle of its XML")),
            _ => {}
        }
    }
}
