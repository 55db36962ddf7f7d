//! Timing contenders side by side.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const ROUNDS: usize = 7;
/// A quick job is repeated until one sample takes this long.
const SAMPLE: Duration = Duration::from_millis(2);
/// A job that takes longer than this is timed only once.
const SLOW: Duration = Duration::from_secs(2);

pub type Job<'a> = Box<dyn FnMut() + 'a>;

pub fn job<'a, T>(mut run: impl FnMut() -> T + 'a) -> Job<'a> {
    Box::new(move || _ = black_box(run()))
}

/// The time since some fixed moment.
fn now() -> Duration {
    #[cfg(target_os = "linux")]
    {
        use rustix::time::{ClockId, clock_gettime};
        static BY_CPU: LazyLock<bool> =
            LazyLock::new(|| std::env::var("FILESELECT_CLOCK").is_ok_and(|clock| clock == "cpu"));
        if *BY_CPU {
            return clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap();
        }
    }
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn sample(job: &mut Job<'_>, repeats: u32) -> Duration {
    let start = now();
    (0..repeats).for_each(|_| job());
    now() - start
}

/// The median time of each job in nanoseconds. They take turns, so that noise hits all alike.
pub fn race(jobs: &mut [Job<'_>]) -> Vec<f64> {
    let first: Vec<_> = jobs.iter_mut().map(|job| sample(job, 1)).collect();
    let mut samples = vec![Vec::new(); jobs.len()];
    for _ in 0..ROUNDS {
        for ((job, first), samples) in jobs.iter_mut().zip(&first).zip(&mut samples) {
            let repeats = (SAMPLE.as_nanos() / first.as_nanos().max(1)).max(1) as u32;
            let time = if *first > SLOW { *first } else { sample(job, repeats) };
            samples.push(time.as_nanos() as f64 / f64::from(repeats));
        }
    }
    samples
        .iter_mut()
        .map(|samples| *samples.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1)
        .collect()
}

/// [`race`], for each of `items`.
pub fn each<const N: usize>(items: usize, mut jobs: [Job<'_>; N]) -> [f64; N] {
    let times = race(&mut jobs);
    std::array::from_fn(|index| times[index] / items as f64)
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
