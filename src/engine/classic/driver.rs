//! Slots, stacks and counters: the scalar part of the kernel.
//!
//! A slot never waits for another. When its search ends it takes the next puzzle, and whichever
//! slots need the same work are gathered until they fill a vector.

use super::board::Digits;
use super::branching;
use super::lanes::{self, Passes};
use super::position::Position;
use super::sliced::{self, GROUPS, Planes, SlotSet};
use super::vector::{MAX_LANES, Vector};
use super::{Kernel, Run, Slot, Verdicts, subsets};
use crate::engine::tally::{End, Tally};
use crate::model::{BuiltInRule, Grid, RuleSet};

/// A copy on a stack keeps, in this spare word, how many cells its parent had fixed.
const FIXED_WORD: usize = 31;
const MAX_SLOTS: usize = GROUPS * MAX_LANES;

pub(super) struct Driver<V> {
    /// The position that each slot is working on.
    tops: Vec<Position>,
    searches: Vec<Search>,
    busy: SlotSet,
    busy_count: usize,
    /// Made when first needed, so that solving one puzzle does not pay for it.
    planes: Option<Box<Planes<V>>>,
    /// The next puzzle to start.
    next: usize,
    steps: u64,
}

/// One puzzle's search, apart from the position on top.
#[derive(Default)]
struct Search {
    puzzle: usize,
    tally: Tally,
    /// The cells fixed in the top position's parent, or the clues.
    fixed: u32,
    first_step: u64,
    copies: Vec<Position>,
}

impl<V: Vector> Kernel for Driver<V> {
    fn solve(&mut self, mut run: Run<'_>) -> u64 {
        V::with_features(
            #[inline(always)]
            || self.run(&mut run),
        )
    }
}

impl<V: Vector> Driver<V> {
    const SLOTS: usize = GROUPS * V::LANES;
    /// Below this many busy slots, the lanes are cheaper than the planes.
    const WORTH_SLICING: usize = Self::SLOTS * 3 / 8;

    pub fn boxed() -> Box<dyn Kernel> {
        let (tops, searches, busy) = Default::default();
        Box::new(Self { tops, searches, busy, busy_count: 0, planes: None, next: 0, steps: 0 })
    }

    #[inline(always)]
    fn run(&mut self, run: &mut Run<'_>) -> u64 {
        let slots =
            if run.puzzles.len() < Self::WORTH_SLICING { run.puzzles.len() } else { Self::SLOTS };
        if self.tops.len() < slots {
            self.tops.resize(slots, Position::default());
            self.searches.resize_with(slots, Search::default);
        }
        (self.busy, self.busy_count, self.next) = Default::default();
        for slot in 0..slots {
            self.flip_busy(slot);
            self.busy_count += 1;
            self.start_next(slot, run);
        }

        let passes = Passes::of(run.plan.rules);
        let (mut verdicts, mut scratch) = (Verdicts::default(), Vec::new());
        let mut slot_steps = 0;
        while self.busy_count > 0 && !run.limits.cancel.is_set() {
            self.steps += 1;
            slot_steps += self.busy_count as u64;
            self.propagate(passes, &mut verdicts, &mut scratch);
            self.prune_subsets(run, &mut verdicts.stalled, &mut scratch);
            V::with_features(
                #[inline(always)]
                || {
                    for slots in verdicts.stalled.chunks(V::LANES) {
                        self.guess(slots, run);
                    }
                },
            );
            for &slot in &verdicts.solved {
                self.count_solution(slot.into(), run);
            }
            for &slot in &verdicts.dead {
                self.searches[usize::from(slot)].tally.dead_end();
                self.resume(slot.into(), run);
            }
        }
        slot_steps
    }

    #[inline(always)]
    fn propagate(&mut self, passes: Passes, verdicts: &mut Verdicts, busy: &mut Vec<Slot>) {
        verdicts.dead.clear();
        verdicts.solved.clear();
        verdicts.stalled.clear();
        if passes.hidden_singles
            && passes.locked_candidates
            && self.busy_count >= Self::WORTH_SLICING
        {
            let planes = self.planes.get_or_insert_with(Planes::new);
            planes.propagate(&mut self.tops, &self.busy, passes.locked_subsets, verdicts);
        } else {
            busy.clear();
            sliced::list::<V>(&self.busy, busy);
            for slots in busy.chunks(V::LANES) {
                V::with_features(
                    #[inline(always)]
                    || lanes::propagate::<V>(&mut self.tops, slots, passes, verdicts),
                );
            }
        }
    }

    /// Applies the naked subsets that are due, and drops from `stalled` the slots that changed.
    #[inline(always)]
    fn prune_subsets(&mut self, run: &Run<'_>, stalled: &mut Vec<Slot>, due: &mut Vec<Slot>) {
        let has_pairs = |rules: RuleSet| {
            rules.has(BuiltInRule::NakedPairs) || rules.has(BuiltInRule::NakedSubsets)
        };
        if !has_pairs(run.plan.root_rules) {
            return;
        }
        due.clear();
        if has_pairs(run.plan.rules) {
            std::mem::swap(due, stalled);
        } else {
            let is_root = |slot: Slot| self.searches[usize::from(slot)].tally.counters.guesses == 0;
            let mut roots = [0; MAX_SLOTS];
            let count = split_off(stalled, &mut roots, |_, slot| is_root(slot));
            due.extend_from_slice(&roots[..count]);
        }
        // Triples and quads cost ten times as much, and wait until pairs find nothing.
        self.keep_unchanged::<2>(due);
        if run.plan.rules.has(BuiltInRule::NakedSubsets) {
            self.keep_unchanged::<4>(due);
        }
        stalled.append(due);
    }

    #[inline(always)]
    fn keep_unchanged<const LARGEST: usize>(&mut self, slots: &mut Vec<Slot>) {
        let mut changed = [0; GROUPS];
        for (group, changed) in slots.chunks(V::LANES).zip(&mut changed) {
            V::with_features(
                #[inline(always)]
                || {
                    let mut digits = Digits::<V>::gather(&self.tops, group);
                    *changed = subsets::apply::<V, LARGEST>(&mut digits).nonzero_lanes();
                    if *changed != 0 {
                        digits.scatter(&mut self.tops, group);
                    }
                },
            );
        }
        split_off(slots, &mut [0; MAX_SLOTS], |index, _| {
            changed[index / V::LANES] >> (index % V::LANES) & 1 == 1
        });
    }

    /// Copy-on-guess, for at most a vector of stalled slots.
    #[inline(always)]
    fn guess(&mut self, slots: &[Slot], run: &mut Run<'_>) {
        let guesses = branching::choose(&Digits::<V>::gather(&self.tops, slots), run.plan.choice);
        for (lane, &slot) in slots.iter().enumerate() {
            let slot = usize::from(slot);
            let (top, search) = (&mut self.tops[slot], &mut self.searches[slot]);
            search.settle(81 - guesses.open[lane]);
            let waiting = search.copies.len();
            if let Err(end) = search.tally.guess(waiting + 1, run.plan.patience, &run.limits) {
                self.finish(slot, end, run);
                continue;
            }
            let (band, digit) = (guesses.band[lane] as usize, guesses.digit[lane] as usize);
            search.copies.push(*top);
            let copy = &mut search.copies[waiting];
            copy.words[9 * band + digit] = top.words[9 * band + digit] & !guesses.bit[lane];
            copy.words[FIXED_WORD] = search.fixed;
            top.fix(band, digit, guesses.bit[lane]);
        }
    }

    #[inline(always)]
    fn count_solution(&mut self, slot: usize, run: &mut Run<'_>) {
        let (top, search) = (&self.tops[slot], &mut self.searches[slot]);
        search.settle(81);
        if search.tally.solutions == 0 {
            let first = run.outcomes[search.puzzle].solution.insert(Grid::of_81([0; 81]));
            V::pack(top, first.as_81_mut().expect("81 cells"));
        }
        let mut is_refused = false;
        if let Some(each) = &mut run.on_solution {
            let mut values = [0; 81];
            V::pack(top, &mut values);
            is_refused = each(Grid::of_81(values), search.tally.counters).is_break();
        }
        if !search.tally.solution(&run.limits) {
            self.finish(slot, End::Finished, run);
        } else if is_refused {
            self.finish(slot, End::GaveUp, run);
        } else {
            self.resume(slot, run);
        }
    }

    /// Goes on with the slot's newest copy.
    #[inline(always)]
    fn resume(&mut self, slot: usize, run: &mut Run<'_>) {
        let search = &mut self.searches[slot];
        if let Some(copy) = search.copies.last() {
            // Copied straight from the stack: by way of `pop`, it would be stored in odd pieces.
            self.tops[slot] = *copy;
            search.fixed = copy.words[FIXED_WORD];
            search.copies.pop();
        } else {
            self.finish(slot, End::Finished, run);
        }
    }

    #[inline(always)]
    fn finish(&mut self, slot: usize, end: End, run: &mut Run<'_>) {
        let search = &self.searches[slot];
        let outcome = &mut run.outcomes[search.puzzle];
        search.tally.record(end, &run.limits, outcome);
        outcome.nanos = self.steps - search.first_step;
        self.start_next(slot, run);
    }

    /// Gives a busy slot the next classic puzzle, or leaves it idle if there is none.
    #[inline(always)]
    fn start_next(&mut self, slot: usize, run: &Run<'_>) {
        while let Some(puzzle) = run.puzzles.get(self.next) {
            self.next += 1;
            let Some(clues) = puzzle.as_classic() else { continue };
            let (top, search) = (&mut self.tops[slot], &mut self.searches[slot]);
            V::unpack(clues, top);
            puzzle.for_each_mark(|cell, values| top.remove(cell, values));
            search.puzzle = self.next - 1;
            search.tally = Tally::default();
            search.fixed = puzzle.clue_count() as u32;
            search.first_step = self.steps;
            search.copies.clear();
            return;
        }
        self.flip_busy(slot);
        self.busy_count -= 1;
    }

    #[inline(always)]
    fn flip_busy(&mut self, slot: usize) {
        self.busy[slot % V::LANES] ^= 1 << (slot / V::LANES);
    }
}

/// Moves the slots that leave to `out` and counts them, without a branch to mispredict.
#[inline(always)]
fn split_off(
    slots: &mut Vec<Slot>,
    out: &mut [Slot; MAX_SLOTS],
    leaves: impl Fn(usize, Slot) -> bool,
) -> usize {
    let (from, mut moved) = (&mut slots[..], 0);
    for index in 0..from.len() {
        let slot = from[index];
        (from[index - moved], out[moved]) = (slot, slot);
        moved += usize::from(leaves(index, slot));
    }
    slots.truncate(slots.len() - moved);
    moved
}

impl Search {
    /// Counts the fills of a position that is at a fixpoint and not dead.
    #[inline(always)]
    fn settle(&mut self, fixed: u32) {
        self.tally.counters.fills += u64::from(fixed - self.fixed);
        self.fixed = fixed;
    }
}
