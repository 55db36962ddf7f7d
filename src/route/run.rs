//! What holds for a whole run.

use crate::collect::Keeping;
use crate::filter::Moment;
use crate::listing::Fields;
use crate::plan::Source;

pub(crate) struct Run<'r> {
    pub sources: &'r [Source],
    pub moment: Moment,
    /// Whether to report the files that several sources want, or none.
    pub is_set: bool,
    pub longest_name_wins: bool,
    pub explains: bool,
    pub keeping: Keeping,
}

impl Run<'_> {
    /// Whether the result says something about entries that no source wants.
    pub fn reports_all(&self) -> bool {
        self.is_set || self.explains
    }

    /// What to ask the lister for, where the rules read `fields`. A receipt from an earlier run may
    /// hold more than today's identity does, so receipts ask for everything.
    pub fn fields_to_ask(&self, fields: Fields) -> Fields {
        if self.keeping.receipts { Fields::CURRENT } else { fields }
    }

    /// What the lister has to give of a source's files.
    pub fn fields_needed(&self, source: usize) -> Fields {
        let rules = &self.sources[source].rules;
        if self.keeping.receipts { rules.fields | rules.identity.fields() } else { rules.fields }
    }
}
