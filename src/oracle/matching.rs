//! Step 1, whose file is it? The entries that a query's patterns match, under every path.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::disk::Way;
use super::short_name::Folder;
use super::{Disk, File, Matcher, NamedValues, Query, candidates, compare, nt_match};
use crate::{Case, Collation, EntryRef, ShortNames, Syntax};

/// What the patterns of one clause, of which any will do, make of a file.
struct Match {
    values: NamedValues,
    is_by_short_name: bool,
    longest_head: usize,
}

impl Query {
    /// The entries of any kind that match, once for each part and each path that leads to them.
    pub(super) fn matching<'d>(&self, disk: &'d Disk) -> Vec<File<'d>> {
        // A circle of links can help a path pattern to match, but only with a lap for each level.
        let laps = self.requires.iter().chain(&self.includes).map(Matcher::levels).max();
        let mut files = Vec::new();
        for (part, settings) in self.parts.iter().enumerate() {
            let ways = disk.ways(&settings.folder, laps.unwrap_or(1));
            for way in ways.iter().filter(|way| self.reaches(way)) {
                for (entry, short_names) in self.with_short_names(disk.entries(&way.real)) {
                    let file = File::new(entry, part, way.clone());
                    files.extend(self.matched(file, &short_names));
                }
            }
        }
        files
    }

    fn reaches(&self, way: &Way) -> bool {
        let is_too_deep = self.max_depth.is_some_and(|most| way.levels.len() > most);
        let has_paths = self.requires.iter().chain(&self.includes).any(Matcher::is_path);
        let is_recursive = self.recursive || self.max_depth.is_some();
        !is_too_deep && (has_paths || self.names_reach(way, is_recursive))
    }

    /// Whether name patterns, with no path pattern to lead them, get to the end of `way`.
    fn names_reach(&self, way: &Way, is_recursive: bool) -> bool {
        way.levels.iter().all(|(_, is_link)| is_recursive && (self.follow_links || !is_link))
    }

    fn matched<'d>(&self, mut file: File<'d>, short_names: &[String]) -> Option<File<'d>> {
        if let Some(prefix) = &self.prefix {
            let start = format!("{}*", self.in_form(prefix));
            nt_match(&start, &*self.in_form(&file.entry.name()), Case::Insensitive).then_some(())?;
        }
        let own_patterns = self.parts[file.part].pattern.iter().chain(&self.requires);
        let mut clauses: Vec<Vec<&Matcher>> = own_patterns.map(|pattern| vec![pattern]).collect();
        if !self.includes.is_empty() {
            let names_apply = !self.includes.iter().any(Matcher::is_path)
                || self.names_reach(&file.way, self.recursive);
            clauses.push(self.includes.iter().filter(|it| it.is_path() || names_apply).collect());
        }
        for clause in clauses {
            let found = self.match_any(&clause, &file, short_names)?;
            file.values.extend(found.values);
            file.name_length = file.name_length.max(found.longest_head);
            if found.is_by_short_name {
                file.short_name = short_names.first().cloned();
            }
        }
        if let Some(prefix) = &self.prefix {
            file.name_length = self.in_form(prefix).chars().count();
        }
        Some(file)
    }

    /// The first pattern that matches the long name gives the values.
    fn match_any(&self, clause: &[&Matcher], file: &File<'_>, shorts: &[String]) -> Option<Match> {
        let is_barred = |level: usize| !self.follow_links && file.way.levels[level].1;
        let mut values = None;
        let mut heads = Vec::new();
        for pattern in clause {
            let pattern = self.pattern_in_form(pattern);
            let text = self.text_for(&pattern, file);
            let by_long_name = pattern.values_through_links(&text, is_barred);
            let by_short_names = pattern.syntax() == Syntax::Dir
                && !shorts.is_empty()
                && shorts.iter().all(|short| pattern.is_match(short));
            if by_long_name.is_some() || by_short_names {
                heads.push(pattern.plain_head(&text));
            }
            values = values.or(by_long_name);
        }
        Some(Match {
            longest_head: heads.into_iter().max()?,
            is_by_short_name: values.is_none(),
            values: values.unwrap_or_default(),
        })
    }

    /// Whether `pattern` matches the file's long name or its path, links or not.
    pub(super) fn is_match(&self, pattern: &Matcher, file: &File<'_>) -> bool {
        self.pattern_in_form(pattern).is_match(self.text_for(pattern, file))
    }

    fn text_for(&self, pattern: &Matcher, file: &File<'_>) -> String {
        let text = if pattern.is_path() { &file.relative_path() } else { file.entry.name_bytes() };
        self.in_form(&String::from_utf8_lossy(text))
    }

    fn in_form(&self, text: &str) -> String {
        if self.normalize_unicode { text.nfc().collect() } else { text.into() }
    }

    fn pattern_in_form<'m>(&self, pattern: &'m Matcher) -> Cow<'m, Matcher> {
        if self.normalize_unicode { pattern.composed() } else { Cow::Borrowed(pattern) }
    }

    /// Each entry, with the short names that must all match for it to be taken by them.
    fn with_short_names<'a>(
        &self,
        mut entries: Vec<EntryRef<'a>>,
    ) -> Vec<(EntryRef<'a>, Vec<String>)> {
        if self.short_names == ShortNames::Replay {
            entries.sort_by(|a, b| compare(Collation::Ntfs, a.name_bytes(), b.name_bytes()));
        }
        let in_use = entries.iter().flat_map(|it| [Some(it.name_bytes()), it.short_name()]);
        let mut folder = Folder::holding(in_use.flatten());
        let mut short_names = |entry: EntryRef<'_>| match (self.short_names, entry.short_name()) {
            (ShortNames::Ignore, _) | (_, Some([])) | (ShortNames::Reported, None) => vec![],
            (_, Some(reported)) => vec![String::from_utf8_lossy(reported).into_owned()],
            (ShortNames::Emulate, None) => candidates(entry.name_bytes()).take(4).collect(),
            (ShortNames::Replay, None) => Vec::from_iter(folder.create(entry.name_bytes())),
        };
        entries.into_iter().map(|entry| (entry, short_names(entry))).collect()
    }
}
