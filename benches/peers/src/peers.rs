//! Each peer, set up as well as we know how, for the patterns that it can express.

use std::hint::black_box;

use arrow_array::StringArray;
use fileselect::{Case, Pattern, Syntax};

use crate::names::Names;

type Filter = Box<dyn Fn(&Names) -> Vec<u64>>;

pub struct Peer {
    pub name: &'static str,
    /// False for Arrow, which takes only whole columns.
    pub one_at_a_time: bool,
    /// A bit for each name.
    pub filter: Filter,
}

/// A loop in which `is_match` is inlined, and which has no branch of its own to mispredict.
pub fn name_by_name(is_match: impl Fn(&str) -> bool + 'static) -> Filter {
    Box::new(move |names| {
        let word = |start: usize| {
            let block = start..names.len().min(start + 64);
            block.fold(0, |word, index| {
                word | u64::from(is_match(names.column.value(index))) << (index % 64)
            })
        };
        (0..names.len()).step_by(64).map(word).collect()
    })
}

pub fn peers(pattern: &Pattern) -> Vec<Peer> {
    let (text, any_case) = (pattern.as_str().to_owned(), pattern.case() == Case::Insensitive);
    let mut peers = Vec::new();
    let mut add = |name, filter| peers.push(Peer { name, one_at_a_time: name != "Arrow", filter });

    let regex = if pattern.syntax() == Syntax::Regex { text.clone() } else { glob_as_regex(&text) };
    for regex in [format!("^(?:{regex})$"), unanchored(&regex)] {
        let unicode = regex::RegexBuilder::new(&regex).case_insensitive(any_case).build().unwrap();
        add("regex", name_by_name(move |name| unicode.is_match(name)));
        if let Ok(bytes) = regex::bytes::RegexBuilder::new(&regex)
            .case_insensitive(any_case)
            .unicode(false)
            .build()
        {
            add("regex (bytes)", name_by_name(move |name| bytes.is_match(name.as_bytes())));
        }
    }
    if pattern.syntax() == Syntax::Regex {
        return peers;
    }

    let glob = globset::GlobBuilder::new(&text).case_insensitive(any_case).build().unwrap();
    let (matcher, set) = (glob.compile_matcher(), globset::GlobSet::new([glob]).unwrap());
    add("globset", name_by_name(move |name| matcher.is_match(name)));
    add("GlobSet", name_by_name(move |name| set.is_match(name)));
    if !any_case {
        let text = text.clone();
        add("fast-glob", name_by_name(move |name| fast_glob::glob_match(black_box(&text), name)));
    }
    if text.contains('{') {
        return peers;
    }
    let glob = glob::Pattern::new(&text).unwrap();
    let options = glob::MatchOptions { case_sensitive: !any_case, ..Default::default() };
    add("glob", name_by_name(move |name| glob.matches_with(name, options)));
    if text.contains('[') {
        return peers;
    }

    let wildcard = wildcard::WildcardBuilder::from_owned(text.clone().into_bytes());
    let wildcard = wildcard.case_insensitive(any_case).build().unwrap();
    add("wildcard", name_by_name(move |name| wildcard.is_match(name.as_bytes())));
    let wildmatch = if any_case {
        wildmatch::WildMatch::new_case_insensitive
    } else {
        wildmatch::WildMatch::new
    }(&text);
    add("wildmatch", name_by_name(move |name| wildmatch.matches(name)));
    let like =
        StringArray::new_scalar(text.replace('_', r"\_").replace('*', "%").replace('?', "_"));
    let kernel = if any_case { arrow_string::like::ilike } else { arrow_string::like::like };
    add(
        "Arrow",
        Box::new(move |names| {
            let matches = kernel(&names.column, &like).unwrap();
            matches.values().bit_chunks().iter_padded().take(names.len().div_ceil(64)).collect()
        }),
    );
    peers
}

/// Enough for the globs of these races.
pub fn glob_as_regex(glob: &str) -> String {
    let pieces = glob.chars().map(|c| match c {
        '*' => ".*".into(),
        '?' => ".".into(),
        '{' => "(?:".into(),
        ',' => "|".into(),
        '}' => ")".into(),
        '!' => "^".into(),
        '[' | ']' | '-' => c.into(),
        _ => regex::escape(c.encode_utf8(&mut [0; 4])),
    });
    pieces.collect()
}

/// Without a `.*` at either end, as someone who tunes a regex would write it.
pub fn unanchored(regex: &str) -> String {
    let regex = regex.strip_prefix(".*").map_or(format!("^{regex}"), String::from);
    regex.strip_suffix(".*").map_or(format!("{regex}$"), String::from)
}
