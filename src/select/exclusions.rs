//! What a name must not match.

use std::sync::LazyLock;

use super::candidates::Candidates;
use super::normal_form::{Names, normalized};
use super::options::Options;
use super::verdict::Rule;
use crate::case::Case;
use crate::error::Error;
use crate::pattern::{NameFilter, Pattern, Syntax};

#[derive(Clone, Debug)]
pub(super) struct Exclusions {
    filters: Vec<(NameFilter, Rule)>,
    normalize: bool,
}

/// As two patterns, one for each end, so that their guards turn nearly every name away.
static TEMPORARY: LazyLock<[Pattern; 2]> = LazyLock::new(|| {
    [
        r"(?:~\$|\._)(?s:.)*|\.(?s:.)*\.crc|\.~lock\.(?s:.)*#",
        r"(?s:.)*\.(?:tmp|part|partial|filepart|crdownload)",
    ]
    .map(|regex| Pattern::builder(Syntax::Regex, regex).case(Case::Insensitive).build())
    .map(|pattern| pattern.expect("these regexes are sound"))
});

impl Exclusions {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let normalize = options.normalize_unicode;
        let mut filters = Vec::new();
        for pattern in &options.excludes {
            let filter = NameFilter::from(pattern.clone());
            let rule = Rule::Excluded { pattern: filter.label().into() };
            filters.push((if normalize { normalized(&filter)? } else { filter }, rule));
        }
        if options.skip_temporary {
            filters
                .extend(TEMPORARY.iter().map(|pattern| (pattern.clone().into(), Rule::Temporary)));
        }
        if let Some(marker) = &options.done_marker {
            filters.push((marker.pattern()?.clone().into(), Rule::IsMarker));
        }
        Ok(Exclusions { filters, normalize })
    }

    pub fn apply(&self, files: &mut Candidates<'_>) -> Result<(), Error> {
        let names = Names::new(files, self.normalize && !self.filters.is_empty());
        for (filter, rule) in &self.filters {
            files.drop(&names.matching(filter, &files.entries, &files.alive)?, || rule.clone());
        }
        Ok(())
    }
}
