//! Which part of a name each step took.

use fearless_simd::{Level, Simd, dispatch};

use super::positions::Positions;
use super::step::{Step, Unit};
use super::text::{Decoded, Text};
use super::walk::Walker;

/// The position, in units, at which each step starts, and then the name's length; `None` unless
/// the steps match. Where there is a choice, later steps start as late as they can.
pub(crate) fn trace(steps: &[Step], name: &[u8], unit: Unit) -> Option<Vec<usize>> {
    let mut decoded = Decoded::default();
    let text = decoded.read(name, unit);
    dispatch!(Level::new(), simd => match text.len {
        ..256 => trace_with::<_, [u64; 4]>(simd, steps, text),
        _ => trace_with::<_, Vec<u64>>(simd, steps, text),
    })
}

#[inline(always)]
fn trace_with<S: Simd, W: super::Words>(
    simd: S,
    steps: &[Step],
    text: Text<'_>,
) -> Option<Vec<usize>> {
    let walker = Walker::<S, W>::new(simd, text);
    let mut reached = Vec::with_capacity(steps.len() + 1);
    let mut at = walker.only(0);
    for step in steps.chunks(1) {
        reached.push(at.clone());
        at = walker.walk(step, at);
    }
    let mut end = at.and(&walker.only(text.len)).last()?;
    let mut edges = vec![end; steps.len() + 1];
    for (index, starts) in reached.into_iter().enumerate().rev() {
        let mut starts = starts.and(&Positions::up_to(end, text.len));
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
