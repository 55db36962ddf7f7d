//! Finds which part of a name each step took, for the captures of Windows patterns.

use fearless_simd::Level;

use super::positions::{Positions, Words};
use super::run::Run;
use super::text::{Text, padded};
use crate::engine::program::{Step, Unit};

/// The byte at which each step starts, and then the name's length; `None` unless the steps match.
/// Where there is a choice, later steps start as late as they can.
pub(crate) fn trace(steps: &[Step], name: &str, unit: Unit) -> Option<Vec<usize>> {
    let len = name.len();
    if len >= 128 {
        return edges::<Vec<u64>>(&padded(name.as_bytes()), len, steps, unit);
    }
    let mut text = [[0; 64]; 2];
    text.as_flattened_mut()[..len].copy_from_slice(name.as_bytes());
    edges::<[u64; 2]>(&text, len, steps, unit)
}

fn edges<W: Words>(text: &Text, len: usize, steps: &[Step], unit: Unit) -> Option<Vec<usize>> {
    let level = Level::new();
    let only = |position| Positions::<W>::only(position, len);
    let mut run = Run::new(level, text, len, only(len));
    run.count_in(unit);
    let mut reached = vec![only(0)];
    for (index, step) in steps.chunks(1).enumerate() {
        reached.push(run.advance(level, step, reached[index].clone()));
    }
    reached.pop().filter(|at| at.contains(len))?;
    let mut edges = vec![len; steps.len() + 1];
    for (index, starts) in reached.iter().enumerate().rev() {
        let end = edges[index + 1];
        let leads_on = |start| run.advance(level, &steps[index..=index], only(start)).contains(end);
        edges[index] = (0..=end).rfind(|&start| starts.contains(start) && leads_on(start))?;
    }
    Some(edges)
}
