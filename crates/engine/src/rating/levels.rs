//! Trial and error at any depth.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use vector::{Vector, pass};

use super::bits::Bits;
use super::braids::has_braid;
use super::budget::{Budget, End};
use super::sweep::Sweep;
use super::table::{Position, Round, Table};

/// A rating that has taken this many rounds, a few milliseconds, calls on idle threads.
const SLOW: u64 = 1 << 17;
const TRIALS_PER_THREAD: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Level {
    /// How deeply trials nest.
    pub depth: usize,
    /// The longest braid that is used under the innermost trials.
    pub braid: usize,
    /// The innermost trials stop when so many have survived in a row, short of the fixpoint.
    pub patience: usize,
}

impl Level {
    pub fn exactly(depth: usize, braid: usize) -> Self {
        Self { depth, braid, patience: usize::MAX }
    }

    fn below(self) -> Option<Self> {
        let depth = self.depth.checked_sub(1)?;
        (depth > 0 || self.braid > 0).then_some(Self { depth, ..self })
    }
}

/// For a trial that survives, the bits of the candidates that it proves to survive.
type Verdict<V, const LINES: usize> = Result<Bits<V, LINES>, End>;

/// One thread's work on one puzzle.
pub(super) struct Trials<'a, V, const LINES: usize> {
    table: &'a Table<'a, V, LINES>,
    pub budget: Budget<'a>,
    braid_stack: Vec<Position<V, LINES>>,
}

impl<'a, V: Vector, const LINES: usize> Trials<'a, V, LINES> {
    pub fn new(table: &'a Table<'a, V, LINES>, budget: Budget<'a>) -> Self {
        Self { table, budget, braid_stack: Vec::new() }
    }

    #[inline(always)]
    pub fn place_singles(&mut self, position: &mut Position<V, LINES>) -> Result<(), End> {
        loop {
            self.budget.spend(1);
            match self.table.round(position) {
                Round::Placed => {}
                Round::Stalled => return Ok(()),
                Round::Dead => return Err(End::Dead),
            }
        }
    }

    /// Takes a position with no singles to the fixpoint of `level`.
    ///
    /// The puzzle itself has a `solution`, whose candidates need no trial. A copy has none.
    pub fn settle(
        &mut self,
        position: &mut Position<V, LINES>,
        level: Level,
        solution: Option<&[u8]>,
    ) -> Result<(), End> {
        if let (Some(below), None) = (level.below(), solution) {
            self.settle(position, below, None)?;
        }
        let (table, mut ahead) = (self.table, Vec::new());
        let patience = if level.below().is_none() { level.patience } else { usize::MAX };
        pass!({
            let (mut sweep, mut survived) = (Sweep::new(table, position, solution), 0);
            while survived < patience
                && let Some(candidate) = sweep.next(table)
            {
                let verdict = if solution.is_some() && self.budget.used > SLOW {
                    self.trial_with_help(position, candidate, level, sweep, &mut ahead)
                } else {
                    self.trial(position, candidate, level)
                };
                self.budget.check()?;
                if let Ok(survivors) = verdict {
                    sweep.note_survivors(survivors);
                    survived += 1;
                    continue;
                }
                table.remove(position, candidate);
                self.place_singles(position)?;
                if let Some(below) = level.below() {
                    self.settle(position, below, solution)?;
                }
                sweep.note_removal(table, position);
                ahead.clear();
                survived = 0;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn trial(
        &mut self,
        position: &Position<V, LINES>,
        candidate: usize,
        level: Level,
    ) -> Verdict<V, LINES> {
        let (table, mut copy) = (self.table, *position);
        if level.depth == 0 {
            let (stack, budget) = (&mut self.braid_stack, &mut self.budget);
            let dies = has_braid(table, copy, candidate, level.braid, stack, budget)?;
            return if dies { Err(End::Dead) } else { Ok(table.bits_of(candidate)) };
        }
        table.place(&mut copy, candidate);
        self.place_singles(&mut copy)?;
        if let Some(below) = level.below() {
            // Lending `copy` itself would keep it out of registers.
            let mut settled = copy;
            self.settle(&mut settled, below, None)?;
            copy = settled;
        }
        // Every candidate that a surviving trial placed would survive too.
        Ok(copy.left & !copy.open)
    }

    /// Gives the verdict of `trial`, at its cost. Other threads work out those that are likely
    /// to be needed next, and those count against the budget only if they are used.
    #[inline(never)]
    fn trial_with_help(
        &mut self,
        position: &Position<V, LINES>,
        candidate: usize,
        level: Level,
        mut sweep: Sweep<'_, V, LINES>,
        ahead: &mut Vec<(usize, Verdict<V, LINES>, u64)>,
    ) -> Verdict<V, LINES> {
        let (table, budget) = (self.table, self.budget);
        if !ahead.iter().any(|known| known.0 == candidate) {
            let count = 1 + TRIALS_PER_THREAD * (rayon::current_num_threads() - 1);
            let mut likely = vec![candidate];
            pass!(while likely.len() < count {
                sweep.note_survivors(table.bits_of(likely[likely.len() - 1]));
                let Some(next) = sweep.next(table) else { break };
                likely.push(next);
            });
            ahead.clear();
            let ahead = Mutex::new(&mut *ahead);
            each_in_parallel(&likely, &|candidate| {
                let mut helper = Self::new(table, budget);
                let verdict = pass!(helper.trial(position, candidate, level));
                let known = (candidate, verdict, helper.budget.used - budget.used);
                ahead.lock().unwrap_or_else(PoisonError::into_inner).push(known);
            });
        }
        let known = ahead.iter().find(|known| known.0 == candidate);
        let &(_, verdict, cost) = known.expect("it was worked out first");
        self.budget.spend(cost);
        verdict
    }
}

/// Not generic, so that rayon's part is compiled once.
fn each_in_parallel(candidates: &[usize], work: &(dyn Fn(usize) + Sync)) {
    candidates.par_iter().for_each(|&candidate| work(candidate));
}
