//! Removing lone clues, at half the cost of a test for uniqueness. The known solution has the
//! clue's value, so the clue is needed exactly if some solution has another.

use std::ops::Range;

use super::rectangles::{Holding, Rectangles, Spare};
use super::workshop::{Draft, Workshop, cost};
use crate::engine::FollowUp;
use crate::model::{Cell, Outcome, Puzzle, Result, Status};

/// Tries the `untried` cells of each draft, last first.
pub(super) fn reduce(
    workshop: &mut Workshop<'_>,
    drafts: &mut [Draft],
    untried: Vec<Vec<Cell>>,
) -> Result<()> {
    let mut tests = Tests { tasks: Vec::with_capacity(drafts.len()), clues: Vec::new() };
    for (index, (Draft { puzzle, solution, .. }, untried)) in drafts.iter().zip(untried).enumerate()
    {
        let (rectangles, start) = (Rectangles::of(solution, puzzle.layout()), tests.clues.len());
        tests.clues.extend(untried.iter().map(|&cell| (cell, rectangles.holding(cell.into()))));
        let mut task = Task {
            draft: index,
            puzzle: puzzle.clone(),
            untried: start..tests.clues.len(),
            holding: 0,
            spare: Spare::of(tests.clues[start..].iter().map(|clue| clue.1)),
            surplus: puzzle.clue_count().saturating_sub(workshop.options.clues.unwrap_or(0)),
            work: 0,
            has_given_up: false,
        };
        if task.ask(&tests.clues) {
            tests.tasks.push(task);
        }
    }
    let first: Vec<Puzzle> = tests.tasks.iter().map(|task| task.puzzle.clone()).collect();
    workshop.any.converse(&first, &mut tests)?;
    for task in tests.tasks {
        let draft = &mut drafts[task.draft];
        draft.puzzle = task.puzzle;
        draft.work += task.work;
        draft.may_not_be_minimal |= task.has_given_up;
    }
    Ok(())
}

/// All that the tests touch, close together: there are hundreds in flight, in no order.
struct Tests {
    tasks: Vec<Task>,
    clues: Vec<(Cell, Holding)>,
}

struct Task {
    draft: usize,
    /// It becomes each question in place.
    puzzle: Puzzle,
    /// Its part of the clues, and the rectangles of the one in question.
    untried: Range<usize>,
    holding: Holding,
    spare: Spare,
    /// How many more clues it may lose.
    surplus: usize,
    work: u64,
    has_given_up: bool,
}

impl Task {
    /// Negates the next clue that is not plainly needed, if there is one.
    #[inline(always)]
    fn ask(&mut self, clues: &[(Cell, Holding)]) -> bool {
        // Two steps without a branch leave little for the loop to mispredict.
        for _ in 0..2 {
            let last = clues.get(self.untried.end.wrapping_sub(1)).map_or(0, |clue| clue.1);
            self.untried.end -= usize::from(!self.untried.is_empty() & !self.spare.can_lose(last));
        }
        let next = self.untried.rfind(|&at| self.spare.can_lose(clues[at].1));
        let Some(at) = next.filter(|_| self.surplus > 0) else { return false };
        self.holding = clues[at].1;
        self.puzzle.negate(clues[at].0.into());
        true
    }
}

impl FollowUp for Tests {
    fn follows(&mut self, index: usize, outcome: &Outcome) -> bool {
        let (task, is_lost) = (&mut self.tasks[index], outcome.status == Status::Unsolvable);
        task.puzzle.end_negation(!is_lost);
        task.spare.remove(task.holding * Holding::from(is_lost));
        task.surplus -= usize::from(is_lost);
        task.work += cost(&task.puzzle, outcome);
        task.has_given_up |= outcome.status == Status::GaveUp;
        task.ask(&self.clues)
    }

    fn puzzle(&self, index: usize) -> &Puzzle {
        &self.tasks[index].puzzle
    }
}
