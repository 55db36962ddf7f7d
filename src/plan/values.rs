//! The values that a source's patterns read from names. Each has a *slot*: its column in a listing.

use std::sync::Arc;

use super::Clause;
use crate::error::{Error, ErrorKind};
use crate::listing::EntryRef;
use crate::value::{Value, ValueType};

#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub name: Arc<str>,
    pub kind: ValueType,
    /// An include that doesn't read the value, unless every file gets it from somewhere.
    lacked_by: Option<Arc<str>>,
}

impl Values {
    /// The values of `clauses`, which a file must all match.
    pub fn of(clauses: &[Arc<Clause>]) -> Result<Values, Error> {
        let mut values = Values::default();
        let alternatives = clauses.iter().flat_map(|clause| &clause.alternatives);
        for (name, kind) in alternatives.flat_map(|alternative| alternative.value_types()) {
            match values.slot_of(name) {
                Some(slot) if values.slots[slot].kind == *kind => {}
                Some(_) => {
                    return Err(Error::setting(
                        "value",
                        name,
                        "two patterns give it different types",
                    ));
                }
                None => {
                    let lacking = clauses.iter().rev().map(|clause| {
                        let mut alternatives = clause.alternatives.iter();
                        alternatives.find(|it| it.value_types().iter().all(|it| it.0 != *name))
                    });
                    let lacking: Option<Vec<_>> = lacking.collect();
                    let lacked_by = lacking.map(|lacking| lacking[0].label.clone());
                    values.slots.push(Slot { name: name.clone(), kind: *kind, lacked_by });
                }
            }
        }
        Ok(values)
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| *slot.name == *name)
    }

    /// The slot of a value that a rule names. Building the plan has made sure that there is one.
    pub fn checked_slot(&self, name: &str) -> usize {
        self.slot_of(name).expect("the plan has checked the names of values")
    }

    pub(super) fn type_in_every_file(&self, name: &str) -> Result<ValueType, Error> {
        match self.slot_of(name).map(|slot| &self.slots[slot]) {
            Some(Slot { kind, lacked_by: None, .. }) => Ok(*kind),
            Some(Slot { lacked_by: Some(pattern), .. }) => Err(ErrorKind::ValueNotInEveryFile {
                name: name.into(),
                pattern: pattern.to_string(),
            }
            .into()),
            None => {
                let known = self.slots.iter().map(|slot| slot.name.to_string()).collect();
                Err(ErrorKind::UnknownValue { name: name.into(), known }.into())
            }
        }
    }

    pub fn get(&self, file: EntryRef<'_>, slot: usize) -> Option<Value> {
        self.slots[slot].kind.decode(file.cell(slot))
    }
}
