//! Sizes, times and ETags from `HEAD` requests.
//!
//! RFC 9110 section 8.8.2.1 has a server send a time in the future as the present. Such a file
//! would get a new receipt on every run. So a file whose time is the server's own is asked about
//! again a second later: a real time stands still, and a false one has moved on.

use std::io::{self, ErrorKind};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use fileselect::{EntryKind, Fields};
use http::header::{CONTENT_LENGTH, DATE, ETAG, LAST_MODIFIED};
use http::{HeaderMap, Method};

use super::links::Target;
use super::site::{Site, header, is_html};
use crate::error::{about, invalid_data};
use crate::examine::{Facts, Question, ask_each, check_name};

/// The precision of HTTP's times.
const SECOND: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Head {
    /// Their kind is `Vanished` if the server has no such file.
    pub facts: Facts,
    pub is_html: bool,
    /// Whether the file's time is the server's present.
    is_now: bool,
}

/// What `HEAD` says about each of `questions`.
pub(super) async fn ask(
    site: &Site,
    questions: Vec<Question>,
    want: Fields,
) -> io::Result<Vec<(Question, Head)>> {
    let ask_all =
        |questions| ask_each(questions, site.settings.head_requests, |it| head(site, it.name));
    let answers = ask_all(questions).await?;
    let (mut recent, mut answers): (Vec<_>, Vec<_>) =
        answers.into_iter().partition(|(_, head)| head.is_now);
    if !want.modified {
        recent.iter_mut().for_each(|(_, head)| head.facts.modified = None);
        answers.append(&mut recent);
    }
    if recent.is_empty() {
        return Ok(answers);
    }
    tokio::time::sleep(SECOND).await;
    let mut again = ask_all(recent.iter().map(|(question, _)| question.clone()).collect()).await?;
    recent.sort_by_key(|(question, _)| question.index);
    again.sort_by_key(|(question, _)| question.index);
    for ((_, Head { facts: earlier, .. }), (question, mut later)) in recent.into_iter().zip(again) {
        let facts = &mut later.facts;
        let is_same_file = facts.etag == earlier.etag && facts.size == earlier.size;
        if is_same_file && later.is_now && facts.modified != earlier.modified {
            let hidden =
                || invalid_data("its time lies in the future, and the server won't tell it");
            facts.modified =
                Some(time_in_etag(facts).ok_or_else(|| about(&question.name, hidden()))?);
        }
        answers.push((question, later));
    }
    Ok(answers)
}

async fn head(site: &Site, name: Vec<u8>) -> io::Result<Head> {
    check_name(&name)?;
    let response = match site.send(Method::HEAD, site.file(&name)?, HeaderMap::new()).await {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Head { facts: Facts::of_kind(EntryKind::Vanished), ..Head::default() });
        }
        response => response?,
    };
    let is_html = is_html(&response);
    if is_html && Target::of(response.url()).is_none_or(|target| target.name != name) {
        return Err(invalid_data("the server redirects to a web page"));
    }
    // A link to a folder needn't end with a slash, but its server then redirects to one.
    if is_html && response.url().path().ends_with('/') {
        return Ok(Head { facts: Facts::of_kind(EntryKind::Folder), is_html, is_now: false });
    }
    // Apache leaves out a length of 0, but only from the answer to `HEAD`. The body is not read.
    let response = match header(&response, CONTENT_LENGTH) {
        None => site.send(Method::GET, site.file(&name)?, HeaderMap::new()).await?,
        Some(_) => response,
    };
    let time = |name| httpdate::parse_http_date(header(&response, name)?).ok();
    let facts = Facts {
        kind: EntryKind::File,
        size: header(&response, CONTENT_LENGTH).and_then(|size| size.parse().ok()),
        modified: time(LAST_MODIFIED),
        etag: header(&response, ETAG).map(str::to_owned),
    };
    // The server reads its clock once for each of the two headers.
    let is_now = (facts.modified.zip(time(DATE)))
        .is_some_and(|(modified, now)| modified <= now + SECOND && now <= modified + SECOND);
    Ok(Head { facts, is_html, is_now })
}

/// Apache's ETag ends with the size and the real time in microseconds, both in hex.
fn time_in_etag(facts: &Facts) -> Option<SystemTime> {
    let etag = facts.etag.as_deref()?.trim_start_matches("W/").trim_matches('"');
    let mut numbers = etag.rsplit('-').map(|number| u64::from_str_radix(number, 16).ok());
    let microseconds = numbers.next()??;
    let time = UNIX_EPOCH.checked_add(Duration::from_secs(microseconds / 1_000_000))?;
    (numbers.next()? == facts.size && Some(time) >= facts.modified).then_some(time)
}
