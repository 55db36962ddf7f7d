//! The side of a [`Pattern`] that is about values: reading them, and refusing names with bad ones.
//!
//! A name goes through the pattern's [prefilter](Pattern::prefilter), and is then
//! [read](Pattern::read). For most templates the prefilter looks only for their plain text,
//! since reading tests the rest of its shape along the way.

use std::sync::Arc;

use super::template::Template;
use super::{Captures, Pattern, Syntax, captures};
use crate::engine::Engine;
use crate::listing::{Listing, Matches};
use crate::value::{BadValue, Cells, ValueType, Values};

impl Pattern {
    /// The values in `name`, or `None` if it doesn't match. A regex's named groups are text values.
    pub fn values(&self, name: impl AsRef<[u8]>) -> Option<Values> {
        let name = name.as_ref();
        let mut cells = Cells::default();
        let matches =
            self.prefilter().is_match(name) && self.read(name, Cells::NONE, &mut cells) == Ok(true);
        matches.then(|| Values::decode(self.value_types(), |index| cells.get(index)))
    }

    /// The name and type of each value that the pattern reads.
    pub fn value_types(&self) -> &[(Arc<str>, ValueType)] {
        if let Some(template) = &self.0.template {
            return &template.reader.types;
        }
        self.0.groups.get_or_init(|| {
            let may_have_names = self.syntax() == Syntax::Regex && self.as_str().contains('<');
            let regex = may_have_names.then(|| self.0.engine.regex()).flatten();
            regex.map(|regex| captures::value_types(regex.capture_names())).unwrap_or_default()
        })
    }

    /// An engine that takes every name that matches, and maybe others that reading turns down.
    #[inline]
    pub(crate) fn prefilter(&self) -> &Engine {
        self.0.template.as_ref().map_or(&self.0.engine, |it| it.prefilter(&self.0.engine))
    }

    /// Whether `name`, which the prefilter takes, has the pattern's shape. If so, its values are
    /// read on top of those of the folders `above`.
    #[inline]
    pub(super) fn read(
        &self,
        name: &[u8],
        above: &Cells,
        into: &mut Cells,
    ) -> Result<bool, BadValue> {
        if let Some(template) = &self.0.template {
            return template.reader.read(&self.0.engine, name, above, Some(into));
        }
        let groups = || Captures::of_regex(self.0.engine.regex()?, String::from_utf8_lossy(name));
        captures::read_values(self.value_types(), groups, into);
        Ok(true)
    }

    /// The template, if it refuses some names that the engine takes.
    #[inline]
    pub(super) fn checker(&self) -> Option<&Template> {
        self.0.template.as_deref().filter(|template| template.reader.can_refuse)
    }

    /// The engine whose matches [`checked`](Self::checked) takes.
    pub(super) fn first_test(&self) -> &Engine {
        if self.checker().is_some() { self.prefilter() } else { &self.0.engine }
    }

    /// Whether `name` has the shape of `template`, and no bad value.
    pub(super) fn is_sound(&self, template: &Template, name: &[u8]) -> bool {
        matches!(template.reader.read(&self.0.engine, name, Cells::NONE, None), Ok(true))
    }

    pub(super) fn matches_among(&self, listing: &Listing, among: Matches) -> Matches {
        let passed = self.first_test().matches_among(listing.names(), among);
        self.checked(passed, |row| listing.name(row))
    }

    /// Those that match, of the names that have `passed` the first test.
    pub(super) fn checked<'n>(
        &self,
        mut passed: Matches,
        name: impl Fn(usize) -> &'n [u8],
    ) -> Matches {
        if let Some(template) = self.checker() {
            passed.retain(|row| self.is_sound(template, name(row)));
        }
        passed
    }
}
