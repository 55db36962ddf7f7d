//! A path pattern as one engine, for paths that are already in memory.
//!
//! The steps of the levels are joined by slashes, and changed so that none takes a slash itself.
//! The result takes every path that the pattern does. Where it may take more, the levels confirm.

use super::levels::{Level, Route};
use crate::engine::{Class, Engine, Probe, Step, Unit, Wide, push};

#[derive(Debug)]
pub(super) struct Whole {
    pub engine: Engine,
    /// A path that the engine takes may still not match.
    takes_more: bool,
    /// The same, but only for a path beyond ASCII.
    takes_more_beyond_ascii: bool,
}

#[derive(Default)]
struct Joiner {
    takes_more: bool,
    takes_more_beyond_ascii: bool,
}

impl Whole {
    pub fn new(routes: &[Route]) -> Whole {
        let mut joiner = Joiner::default();
        // What all routes start and end with is tested once, and by the engine's quickest tests.
        let first = &routes[0];
        let shortest = routes.iter().map(Vec::len).min().unwrap_or(0);
        let tail = (1..=shortest)
            .take_while(|back| {
                routes.iter().all(|it| is_same(&it[it.len() - back], &first[first.len() - back]))
            })
            .count();
        let head = (0..(shortest - tail).min(shortest - 1))
            .take_while(|&at| routes.iter().all(|route| is_same(&route[at], &first[at])))
            .count();
        let mut steps = Vec::new();
        joiner.join(&first[..head], false, &mut steps);
        if routes.iter().any(|route| route.len() > head + tail) {
            let branches = routes.iter().map(|route| {
                let mut branch = Vec::new();
                joiner.join(&route[head..route.len() - tail], tail == 0, &mut branch);
                branch
            });
            push(&mut steps, Step::Either(branches.collect()));
        }
        joiner.join(&first[first.len() - tail..], true, &mut steps);
        let Joiner { takes_more, takes_more_beyond_ascii } = joiner;
        Whole { engine: Engine::new(steps, Unit::Char, 0), takes_more, takes_more_beyond_ascii }
    }

    /// Whether the engine's word is enough for every path.
    pub fn is_exact(&self) -> bool {
        !(self.takes_more || self.takes_more_beyond_ascii)
    }

    /// Whether the engine's word is enough for `path`.
    #[inline]
    pub fn decides(&self, path: &[u8]) -> bool {
        !self.takes_more && (!self.takes_more_beyond_ascii || path.is_ascii())
    }
}

fn is_same(a: &Level, b: &Level) -> bool {
    match (a, b) {
        (Level::Name(a), Level::Name(b)) => a.filter.pattern == b.filter.pattern,
        _ => matches!((a, b), (Level::AnyFolders, Level::AnyFolders)),
    }
}

impl Joiner {
    /// Appends `levels`, each followed by a slash unless it is the file's.
    fn join(&mut self, levels: &[Level], ends_in_file: bool, steps: &mut Vec<Step>) {
        let mut after_any_folders = false;
        for (index, level) in levels.iter().enumerate() {
            let Level::Name(name) = level else {
                after_any_folders = true;
                continue;
            };
            let engine = name.filter.pattern.engine();
            self.takes_more |= !engine.is_exact();
            let mut own = engine.steps();
            if std::mem::take(&mut after_any_folders) {
                // `**/*` is any text at all.
                match own {
                    [Step::Star, rest @ ..] => {
                        push(steps, Step::Star);
                        own = rest;
                    }
                    _ => push(steps, any_folders()),
                }
            }
            own.iter().for_each(|step| push(steps, self.within_level(step)));
            if !ends_in_file || index + 1 < levels.len() {
                push(steps, Step::char('/'));
            }
        }
        if after_any_folders {
            push(steps, any_folders());
        }
    }

    fn within_level(&mut self, step: &Step) -> Step {
        let takes_slash = |probe: &Probe| b'/' & probe.mask == probe.value;
        let mut each = |steps: &[Step]| steps.iter().map(|step| self.within_level(step)).collect();
        match step {
            Step::Star => Step::Repeat { class: without_slash(Class::ANY), min: 0, max: None },
            Step::Either(branches) => Step::Either(branches.iter().map(|it| each(it)).collect()),
            &Step::Repeat { mut class, min, max } => {
                if class.wide == Wide::Some {
                    class.wide = Wide::All;
                    self.takes_more_beyond_ascii = true;
                }
                Step::Repeat { class: without_slash(class), min, max }
            }
            Step::Literal(probes) => {
                self.takes_more |= probes.iter().any(takes_slash);
                step.clone()
            }
            Step::OneOf(literals) => {
                self.takes_more |= literals.iter().flatten().any(takes_slash);
                step.clone()
            }
            Step::Replacement => step.clone(),
            // Globs and templates have no other steps. Any text stands in for whatever they take.
            _ => {
                self.takes_more = true;
                Step::Star
            }
        }
    }
}

fn any_folders() -> Step {
    Step::Either(vec![Vec::new(), vec![Step::Star, Step::char('/')]])
}

fn without_slash(mut class: Class) -> Class {
    class.ascii[usize::from(b'/' & 15)] &= !(1 << (b'/' >> 4));
    class
}
