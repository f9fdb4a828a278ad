//! From the reports of finished slots to columns of outcomes.
//!
//! Puzzles finish in any order, so a slot only leaves its counters, still packed. One pass in row
//! order then unpacks them all, many to a vector.

use model::{Counters, Outcome, Status, as_range, those};

use super::kernel::{Run, SharedTime, rounded};
use super::record::{Format, counter, read};
use super::slot_table::Reports;

#[derive(Default)]
pub(super) struct Results {
    /// For each word of [`Reports::packed`], a column.
    packed: [Vec<u32>; 4],
    /// The outcomes of the searches that spread, with their times in steps.
    spread: Vec<(u32, Outcome)>,
    pub steps: u64,
    /// Where puzzles are followed up: the rows that have just finished, with status and guesses.
    pub answered: Vec<(u32, Status, u64)>,
}

#[inline(always)]
fn unpack(words: &[u32; 4], limit: u64, nanos_per_step: f64) -> Outcome {
    let solutions = read(words, counter::SOLUTIONS);
    let is_cut = read(words, counter::AT_GUESS) == 1;
    Outcome {
        status: if is_cut { Status::GaveUp } else { Status::of_finished(solutions, limit) },
        solutions,
        counters: Counters {
            guesses: read(words, counter::GUESSES),
            backtracks: read(words, counter::BACKTRACKS),
            // A first position that is dead fills nothing.
            fills: read(words, counter::FILLS).saturating_sub(read(words, counter::CLUES)),
            depth: read(words, counter::DEPTH),
        },
        nanos: rounded(f64::from(words[3] as i32) * nanos_per_step),
        ..Outcome::INVALID
    }
}

impl Results {
    /// Starts on a run, in the buffers of the last.
    pub fn reset(&mut self, run: &Run<'_>) {
        self.packed
            .iter_mut()
            .for_each(|words| words.resize(words.len().max(run.puzzles.len()), 0));
        self.spread.clear();
        self.answered.clear();
        self.steps = 0;
    }

    /// Takes the reports of `slots`, each of which did a whole search.
    #[inline(always)]
    pub fn take(&mut self, reports: Reports<'_>, slots: &[u16], format: Format, run: &mut Run<'_>) {
        let (rows, slots) = (run.puzzles.len(), slots.iter().map(|&slot| usize::from(slot)));
        let [a, b, c, d] = &mut self.packed;
        let (a, b, c, d) = (&mut a[..rows], &mut b[..rows], &mut c[..rows], &mut d[..rows]);
        let grids = run.outcomes.keeps_grids.then(|| run.outcomes.grids.tail_mut(0));
        let (grids, mut steps) = (grids.unwrap_or_default(), 0);
        for slot in slots.clone() {
            let (row, words) = (reports.row(slot) as usize, reports.packed(slot, format));
            [a[row], b[row], c[row], d[row]] = words;
            steps += u64::from(words[3]);
            if let Some(grid) = grids.get_mut(row * format.cells..(row + 1) * format.cells) {
                format.unpack(reports.grid(slot), &mut grid[..format.cells]);
            }
        }
        self.steps += steps;
        if run.follow_up.is_some() {
            // Moved in, the format stays a constant for the loop above.
            let limit = run.budget.solutions;
            self.answered.extend(slots.map(move |slot| {
                let outcome = unpack(&reports.packed(slot, format), limit, 0.0);
                (reports.row(slot), outcome.status, outcome.counters.guesses)
            }));
        }
    }

    pub fn add_spread(&mut self, row: u32, outcome: Outcome, run: &Run<'_>) {
        self.steps += outcome.nanos;
        if run.follow_up.is_some() {
            self.answered.push((row, outcome.status, outcome.counters.guesses));
        } else {
            self.spread.push((row, outcome));
        }
    }

    /// Writes the outcomes, which share `time` by their steps. Returns the unsettled rows.
    #[inline(always)]
    pub fn finish(&mut self, run: &mut Run<'_>, time: SharedTime) -> Vec<u32> {
        let (limit, nanos_per_step) = (run.budget.solutions, time.per_step());
        if let Some(rows) = as_range(run.rows) {
            let [a, b, c, d] = self.packed.each_ref().map(|words| &words[rows.clone()]);
            run.outcomes.set_run(
                rows,
                #[inline(always)]
                |at| unpack(&[a[at], b[at], c[at], d[at]], limit, nanos_per_step),
            );
        } else {
            for row in run.rows.iter().map(|&row| row as usize) {
                let outcome =
                    unpack(&self.packed.each_ref().map(|words| words[row]), limit, nanos_per_step);
                run.outcomes.set_counts(row, &outcome);
            }
        }
        for (row, outcome) in self.spread.drain(..) {
            let nanos = rounded(outcome.nanos as f64 * nanos_per_step);
            run.outcomes.set(row as usize, &Outcome { nanos, ..outcome });
        }
        let is_unsettled = |&status: &Status| matches!(status, Status::GaveUp | Status::Unsolvable);
        let statuses = &run.outcomes.statuses;
        match as_range(run.rows) {
            Some(rows)
                if !statuses[rows.clone()].iter().fold(false, |any, at| any | is_unsettled(at)) =>
            {
                Vec::new()
            }
            _ => those(run.rows, |row| is_unsettled(&statuses[row])),
        }
    }
}
