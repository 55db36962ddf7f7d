//! What one worker has found. Findings merge in any order.

use std::sync::Arc;

use super::job::{RealPath, Visit};
use crate::collect::Collector;
use crate::error::Error;
use crate::explain::Explainer;
use crate::route::{Leftovers, Readers, Run};

/// Makes an explainer for each worker of a run that explains.
pub(crate) type Explaining = fn() -> Box<Explainer>;

pub(super) struct Findings<'r> {
    /// One for each source.
    pub collectors: Vec<Collector<'r>>,
    pub leftovers: Vec<Leftovers>,
    pub explainer: Option<Box<Explainer>>,
    /// The visits that go through a link. They wait for the next round.
    pub links: Vec<Visit>,
    /// The visits on which a subfolder or a file that was listed had gone when its turn came.
    pub vanished: Vec<Visit>,
    /// The folders that were read, if the run tracks real paths.
    pub read: Vec<(RealPath, Arc<Readers>)>,
    /// Whether a link has led a new reader into a folder of an earlier round.
    pub has_reread: bool,
}

impl<'r> Findings<'r> {
    pub fn new(run: &Run<'r>, explaining: Option<Explaining>) -> Self {
        Findings {
            collectors: run
                .sources
                .iter()
                .map(|source| Collector::new(source, run.keeping))
                .collect(),
            leftovers: Vec::new(),
            explainer: explaining.map(|new_explainer| new_explainer()),
            links: Vec::new(),
            vanished: Vec::new(),
            read: Vec::new(),
            has_reread: false,
        }
    }

    pub fn merge(&mut self, other: Findings<'r>) {
        self.collectors.iter_mut().zip(other.collectors).for_each(|(own, other)| own.merge(other));
        self.leftovers.extend(other.leftovers);
        self.explainer.iter_mut().zip(other.explainer).for_each(|(own, other)| own.merge(*other));
        self.links.extend(other.links);
        self.vanished.extend(other.vanished);
        self.read.extend(other.read);
        self.has_reread |= other.has_reread;
    }

    /// Fails the sources that want something on this visit.
    pub fn fail(&mut self, visit: &Visit, error: &Error) {
        for reader in visit.readers.open() {
            self.collectors[reader.source].fail(reader.part, &visit.folder, error.clone());
        }
    }
}
