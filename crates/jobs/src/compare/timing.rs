//! Timing the strategies as `bench` does.
//!
//! The pass that counts guesses is no fair race: it is run once, on threads that disturb each other.
//! So the strategies then take turns on one thread, in short samples of the same random puzzles.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use engine::{SolveOptions, Solver};
use formats::records::Batch;
use model::{Method, Outcome, Puzzle, Result, Status};
use vector::Backend;

use super::comparison::StrategyResult;
use super::lowest::Lowest;
use super::options::CompareOptions;

const MOST_PUZZLES: usize = 1 << 12;
/// The kernel needs so many puzzles to keep its vectors full.
const FEWEST_ON_KERNEL: usize = 1 << 10;
const FEWEST_ON_GENERAL: usize = 1 << 6;
/// Short samples fit between bursts of noise. One may be longer to have the fewest puzzles, up to a limit.
const SAMPLE_NANOS: f64 = 2e6;
const LONGEST_SAMPLE_NANOS: f64 = 1e8;
const MOST_ROUNDS: usize = 15;
/// So many are taken even when the time is up.
const FEWEST_ROUNDS: usize = 3;
const TIME: Duration = Duration::from_millis(500);

/// A random sample of the puzzles, each with its line.
pub(super) struct TimedPuzzles(Mutex<Lowest<u64, (u64, Puzzle)>>);

/// One strategy in the race.
struct Entrant<'a> {
    result: &'a mut StrategyResult,
    solver: Solver,
    /// How many of the puzzles it solves in a sample.
    size: usize,
    /// The nanoseconds per puzzle in each sample.
    times: Vec<f64>,
}

impl TimedPuzzles {
    pub fn new() -> Self {
        Self(Mutex::new(Lowest::new(MOST_PUZZLES)))
    }

    pub fn offer(&self, batch: &Batch) {
        let mut lowest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for record in batch.records() {
            let Ok(puzzle) = record.puzzle() else { continue };
            lowest.offer(record.stream(0), || (record.line(), puzzle.clone()));
        }
    }

    /// Replaces the times in `results`, which are those of the pass that counted.
    pub fn measure(self, options: &CompareOptions, results: &mut [StrategyResult]) -> Result<()> {
        let lowest = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (lines, puzzles): (Vec<u64>, Vec<Puzzle>) = lowest.into_items().unzip();
        let mut entrants = Vec::new();
        for (solve, result) in options.for_each_strategy().zip(results) {
            entrants.extend(Entrant::new(&solve, result, puzzles.len())?);
        }
        let start = Instant::now();
        for round in 0..MOST_ROUNDS {
            if round >= FEWEST_ROUNDS && start.elapsed() > TIME {
                break;
            }
            for entrant in &mut entrants {
                let outcomes =
                    entrant.solver.solve_from(&puzzles[..entrant.size], &|at| lines[at])?;
                entrant.times.extend(time_per_puzzle(outcomes, entrant.result));
            }
        }
        for Entrant { result, mut times, .. } in entrants {
            times.sort_unstable_by(f64::total_cmp);
            result.mean_nanos = times.first().copied();
            result.mean_nanos_high = times.get(times.len() / 2).copied();
        }
        Ok(())
    }
}

impl<'a> Entrant<'a> {
    /// `None` if the strategy finished no puzzle, and so has no time.
    fn new(
        solve: &SolveOptions,
        result: &'a mut StrategyResult,
        puzzles: usize,
    ) -> Result<Option<Self>> {
        let Some(nanos) = result.mean_nanos else { return Ok(None) };
        let fewest =
            if result.backend == Backend::General { FEWEST_ON_GENERAL } else { FEWEST_ON_KERNEL };
        let fitting = |sample_nanos: f64| (sample_nanos / nanos.max(1.0)) as usize;
        let size = fitting(SAMPLE_NANOS).max(fewest).min(fitting(LONGEST_SAMPLE_NANOS));
        // Rounded, the size seldom differs between runs.
        let size = size.next_power_of_two().min(puzzles);
        Ok(Some(Self { result, solver: Solver::new(solve)?, size, times: Vec::new() }))
    }
}

/// The mean time of the `outcomes` that count. A sample may be easier or harder than its corpus, so
/// its time is scaled to the fills of the whole.
fn time_per_puzzle(outcomes: &[Outcome], whole: &StrategyResult) -> Option<f64> {
    let is_sat = whole.strategy.method == Method::Sat;
    let counts =
        |outcome: &&Outcome| outcome.status != Status::GaveUp && outcome.handed_over == is_sat;
    let mut puzzles = 0;
    let mut nanos = 0;
    let mut fills = 0;
    for outcome in outcomes.iter().filter(counts) {
        puzzles += 1;
        nanos += outcome.nanos;
        fills += outcome.counters.fills;
    }
    match whole.mean_fills {
        _ if puzzles == 0 => None,
        Some(mean_fills) if fills > 0 => Some(nanos as f64 * mean_fills / fills as f64),
        _ => Some(nanos as f64 / f64::from(puzzles)),
    }
}
