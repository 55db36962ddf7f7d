//! Which part of a name each step took.

use fearless_simd::{Level, Simd, dispatch, u8x64};

use super::positions::Positions;
use super::run::Automaton;
use super::text::Text;
use crate::engine::program::{Step, Unit};

/// The byte at which each step starts, and then the name's length; `None` unless the steps match.
/// Where there is a choice, later steps start as late as they can.
pub(crate) fn trace(steps: &[Step], name: &str, unit: Unit) -> Option<Vec<usize>> {
    dispatch!(Level::new(), simd => match name.len() {
        ..128 => trace_with(&Automaton::<_, [u8x64<_>; 2]>::by_unit(simd, name.as_bytes(), unit), steps, name.len()),
        _ => trace_with(&Automaton::<_, Vec<u8x64<_>>>::by_unit(simd, name.as_bytes(), unit), steps, name.len()),
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn trace_with<S: Simd, T: Text<S>>(
    automaton: &Automaton<S, T>,
    steps: &[Step],
    len: usize,
) -> Option<Vec<usize>> {
    let mut reached = Vec::with_capacity(steps.len());
    let mut at = automaton.only(0);
    for step in steps.chunks(1) {
        reached.push(at.clone());
        at = automaton.walk(step, at);
    }
    let mut end = at.and(&automaton.only(len)).last()?;
    let mut edges = vec![end; steps.len() + 1];
    for (index, starts) in reached.into_iter().enumerate().rev() {
        let mut starts = starts.and(&Positions::up_to(end, len));
        end = loop {
            let start = starts.last()?;
            let only = automaton.only(start);
            if !automaton
                .walk(&steps[index..=index], only.clone())
                .and(&automaton.only(end))
                .is_empty()
            {
                break start;
            }
            starts = starts.without(&only);
        };
        edges[index] = end;
    }
    Some(edges)
}
