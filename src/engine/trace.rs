//! Which part of a name each step took.

use fearless_simd::{Level, Simd, dispatch, u8x64};

use super::class::Unit;
use super::positions::Positions;
use super::step::Step;
use super::text::Text;
use super::walk::Walker;

/// The byte at which each step starts, and then the name's length; `None` unless the steps match.
/// Where there is a choice, later steps start as late as they can.
pub(crate) fn trace(steps: &[Step], name: &str, unit: Unit) -> Option<Vec<usize>> {
    dispatch!(Level::new(), simd => match name.len() {
        ..128 => trace_with(&Walker::<_, [u8x64<_>; 2]>::by_unit(simd, name.as_bytes(), unit), steps, name.len()),
        _ => trace_with(&Walker::<_, Vec<u8x64<_>>>::by_unit(simd, name.as_bytes(), unit), steps, name.len()),
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn trace_with<S: Simd, T: Text<S>>(
    walker: &Walker<S, T>,
    steps: &[Step],
    len: usize,
) -> Option<Vec<usize>> {
    let mut reached = Vec::with_capacity(steps.len());
    let mut at = walker.only(0);
    for step in steps.chunks(1) {
        reached.push(at.clone());
        at = walker.walk(step, at);
    }
    let mut end = at.and(&walker.only(len)).last()?;
    let mut edges = vec![end; steps.len() + 1];
    for (index, starts) in reached.into_iter().enumerate().rev() {
        let mut starts = starts.and(&Positions::up_to(end, len));
        end = loop {
            let start = starts.last()?;
            let only = walker.only(start);
            if !walker.walk(&steps[index..=index], only.clone()).and(&walker.only(end)).is_empty() {
                break start;
            }
            starts = starts.without(&only);
        };
        edges[index] = end;
    }
    Some(edges)
}
