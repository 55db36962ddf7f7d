//! Keeping secrets out of errors.

use std::cmp::Reverse;
use std::io;

use fileselect::Location;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::error::with_causes;
use crate::place::{Place, Scheme};

/// Texts that no error may show.
pub(crate) struct Secrets(Vec<String>);

impl Secrets {
    /// The password or token and the query of `url`, and those values of `options` whose keys sound
    /// secret.
    pub fn new(url: &Url, options: impl Iterator<Item = (String, String)>) -> Self {
        let is_web = matches!(Place::of(url).scheme, Scheme::Dav { .. } | Scheme::Http { .. });
        let token = is_web.then(|| url.username());
        let of_url = [url.password().or(token), url.query()].into_iter().flatten();
        let mut texts: Vec<_> = options
            .filter_map(|(key, value)| is_secret(&key).then_some(value))
            .chain(of_url.map(str::to_owned))
            .flat_map(|text| [percent_decode_str(&text).decode_utf8_lossy().into_owned(), text])
            .filter(|text| !text.is_empty())
            .collect();
        // One secret may hold another.
        texts.sort_by_key(|text| Reverse(text.len()));
        Secrets(texts)
    }

    /// `error` and its causes as one line. The causes themselves are dropped, since they hold
    /// requests' URLs and whatever a server chose to echo.
    pub fn redact(&self, error: &io::Error) -> io::Error {
        let text = self.0.iter().fold(with_causes(error), |text, secret| hide(&text, secret));
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).map(public_word).collect();
        io::Error::new(error.kind(), words.join(" "))
    }
}

/// A short word such as the user name `me` is hidden only where it stands alone, or it would garble
/// the words that hold its letters.
fn hide(text: &str, secret: &str) -> String {
    if secret.len() > 5 || !secret.chars().all(char::is_alphanumeric) {
        return text.replace(secret, "***");
    }
    let is_gap = |c: char| !c.is_alphanumeric();
    let hidden = text.split_inclusive(is_gap).map(|word| match word.trim_end_matches(is_gap) {
        bare if bare == secret => word.replacen(secret, "***", 1),
        _ => word.to_owned(),
    });
    hidden.collect()
}

fn is_secret(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    ["key", "secret", "token", "pass", "sas", "connection"].iter().any(|s| key.contains(s))
}

/// `word` without the credentials and query of a URL in it.
fn public_word(word: &str) -> String {
    let Some((before, _)) = word.split_once("://") else { return word.to_owned() };
    let lead = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    format!("{lead}{}", Location::from(&word[lead.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_secret_is_hidden_without_garbling_other_words() {
        assert_eq!(hide("the name of me, `me`", "me"), "the name of ***, `***`");
        assert_eq!(hide("xhunter2x", "hunter2"), "x***x");
    }
}
