//! Depth-first search with copy-on-guess.

use model::{BuiltInRule, Candidates, Cell, Outcome, Position, Puzzle, Split};

use super::branching;
use super::conflicts::Conflicts;
use super::observer::Observer;
use super::opening::Opening;
use super::own::Handout;
use super::propagate::propagate;
use crate::alone;
use crate::plan::{Choice, Plan};
use crate::tally::{End, Limits, Tally};

/// The buffers of a search, kept from one puzzle to the next.
#[derive(Default)]
pub(crate) struct Searcher {
    cells: Vec<Candidates>,
    trail: Vec<Cell>,
    /// The waiting positions, end to end.
    copies: Vec<Candidates>,
    /// For each copy, the split that made it and how many of its cells were fixed.
    waiting: Vec<(Split, usize)>,
    conflicts: Conflicts,
    opening: Opening,
    handout: Handout,
    pub stack_of_alone: Vec<alone::Waiting>,
}

impl Searcher {
    /// Says where the next puzzle stands in its input, for heuristics that ask.
    pub fn set_line(&mut self, line: u64) {
        self.handout.line = line;
    }

    pub fn search<O: Observer>(
        &mut self,
        puzzle: &Puzzle,
        plan: &Plan<'_>,
        limits: &Limits<'_>,
        observer: &mut O,
    ) -> Outcome {
        let Self { cells, trail, copies, waiting, conflicts, opening, handout, .. } = self;
        copies.clear();
        waiting.clear();
        let has_hidden_singles = plan.root_rules.has(BuiltInRule::HiddenSingles);
        let mut position = Position::start(puzzle, cells, trail, |cells| {
            !O::WATCHES_STEPS && opening.sweep(puzzle.layout(), cells, has_hidden_singles)
        });
        let size = position.cells().len();
        let (mut tally, mut outcome) = (Tally::default(), Outcome::INVALID);
        let mut fixed_before = puzzle.clue_count();
        let mut rules = plan.root_rules;
        conflicts.reset();

        let end = loop {
            handout.depth = waiting.len() as u64;
            propagate(&mut position, rules, (&plan.strategy.own_rules, handout), observer);
            rules = plan.rules;
            if position.is_dead() {
                tally.dead_end();
                if matches!(plan.choice, Choice::Conflicts { .. }) {
                    conflicts.note(&position);
                }
                observer.dead(tally.counters);
            } else {
                let fixed = position.fixed_count();
                tally.counters.fills += (fixed - fixed_before) as u64;
                fixed_before = fixed;
                if fixed < size {
                    if let Choice::Conflicts { after } = plan.choice {
                        conflicts.is_heeded |= tally.since_solution() >= after;
                    }
                    let split = match &plan.strategy.own_branching {
                        Some(own) => handout.split(&**own, &position, plan.strategy.order),
                        None => branching::split(&position, plan, conflicts),
                    };
                    let Some(split) = split else {
                        outcome.note =
                            Some("a side of the branching's split removes nothing".into());
                        break End::GaveUp;
                    };
                    if limits.cancel.is_set() {
                        break End::GaveUp;
                    }
                    if let Err(end) = tally.guess(waiting.len() + 1, plan.patience, limits) {
                        break end;
                    }
                    observer.guess(position.cells(), &split);
                    copies.extend_from_slice(position.cells());
                    position.begin_guess();
                    take_side(&mut position, &split, 0);
                    waiting.push((split, fixed));
                    continue;
                }
                outcome.solution.get_or_insert_with(|| position.to_grid());
                let wanted = observer.solution(|| position.to_grid(), tally.counters);
                if !tally.solution(limits) {
                    break End::Finished;
                } else if wanted.is_break() {
                    break End::GaveUp;
                }
            }
            let Some((split, fixed)) = waiting.pop() else { break End::Finished };
            observer.resume();
            position.restore(&copies[waiting.len() * size..], fixed);
            copies.truncate(waiting.len() * size);
            take_side(&mut position, &split, 1);
            fixed_before = fixed;
        };
        tally.record(end, limits, &mut outcome);
        outcome
    }
}

fn take_side(position: &mut Position<'_>, split: &Split, side: usize) {
    for &(cell, values) in split.sides()[side] {
        position.remove(cell, values);
    }
}
