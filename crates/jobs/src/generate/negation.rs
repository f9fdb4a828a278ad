//! Removing clues one at a time, at half the cost of a test for uniqueness.
//!
//! The known solution has the clue's value, so the clue is needed exactly if some solution has
//! another. The test *negates* the clue, and asks whether that puzzle has any solution.

use std::ops::Range;

use engine::FollowUp;
use model::{Cell, Puzzle, Result, Status};

use super::draft::{Draft, cost};
use super::rectangles::{Holding, Rectangles, Spare};
use super::solvers::Solvers;

/// Fewer drafts than this leave most slots empty if each asks one question at a time.
const FEW_DRAFTS: usize = 64;

/// Tries the `untried` cells of each draft, last first.
pub(super) fn reduce(
    solvers: &mut Solvers<'_>,
    drafts: &mut [Draft],
    untried: Vec<Vec<Cell>>,
) -> Result<()> {
    let mut tests = Tests { tasks: Vec::with_capacity(drafts.len()), clues: Vec::new() };
    let mut done = Vec::new();
    let mut needed = needed_already(solvers, drafts, &untried)?.into_iter();
    let fewest_clues = solvers.options.clues.unwrap_or(0);
    for (index, (draft, untried)) in drafts.iter().zip(untried).enumerate() {
        let rectangles = Rectangles::of(&draft.solution, draft.puzzle.layout());
        let start = tests.clues.len();
        tests.clues.extend(untried.iter().map(|&cell| Clue {
            cell,
            holding: rectangles.holding(cell.into()),
            is_needed: needed.next().unwrap_or(false),
        }));
        let mut task = Task {
            draft: index,
            puzzle: draft.puzzle.clone(),
            untried: start..tests.clues.len(),
            holding: 0,
            spare: Spare::of(tests.clues[start..].iter().map(|clue| clue.holding)),
            surplus: draft.puzzle.clue_count().saturating_sub(fewest_clues),
            work: 0,
            has_given_up: false,
        };
        if task.ask(&tests.clues) {
            tests.tasks.push(task);
        } else {
            done.push(task);
        }
    }
    let first: Vec<Puzzle> = tests.tasks.iter().map(|task| task.puzzle.clone()).collect();
    solvers.any.solve_with_follow_ups(&first, &mut tests)?;
    for task in tests.tasks.into_iter().chain(done) {
        let draft = &mut drafts[task.draft];
        draft.puzzle = task.puzzle;
        draft.work += task.work;
        draft.may_not_be_minimal |= task.has_given_up;
    }
    Ok(())
}

/// Whether each untried clue is needed even before any other goes, in which case it stays needed.
/// Asking that fills the planes if there are few drafts. Otherwise the list is empty.
fn needed_already(
    solvers: &mut Solvers<'_>,
    drafts: &[Draft],
    untried: &[Vec<Cell>],
) -> Result<Vec<bool>> {
    if drafts.len() >= FEW_DRAFTS || !solvers.options.layout.is_classic() {
        return Ok(Vec::new());
    }
    let mut questions = Vec::new();
    for (draft, cells) in drafts.iter().zip(untried) {
        questions.extend(cells.iter().map(|&cell| {
            let mut question = draft.puzzle.clone();
            question.negate(cell.into());
            question
        }));
    }
    Ok(solvers.any.solve(&questions)?.iter().map(|outcome| outcome.solutions > 0).collect())
}

struct Clue {
    cell: Cell,
    holding: Holding,
    /// Whether it is known to be needed, with no further test.
    is_needed: bool,
}

/// All that the tests touch. Hundreds are in flight and end in no order, so it is kept compact to
/// stay in the cache.
struct Tests {
    tasks: Vec<Task>,
    clues: Vec<Clue>,
}

/// The tests of one draft.
struct Task {
    draft: usize,
    /// The draft's puzzle, with the clue in question negated.
    puzzle: Puzzle,
    /// Its part of [`Tests::clues`].
    untried: Range<usize>,
    /// The rectangles of the clue in question.
    holding: Holding,
    spare: Spare,
    /// How many more clues it may lose.
    surplus: usize,
    work: u64,
    has_given_up: bool,
}

impl Task {
    /// Negates the next clue that is not plainly needed. Returns whether there is one.
    #[inline(always)]
    fn ask(&mut self, clues: &[Clue]) -> bool {
        // The loop below would skip these clues too, but it mispredicts. Two steps without a branch
        // leave it little to skip.
        for _ in 0..2 {
            let last = clues.get(self.untried.end.wrapping_sub(1)).map_or(0, |clue| clue.holding);
            self.untried.end -= usize::from(!self.untried.is_empty() & !self.spare.can_lose(last));
        }
        while let Some(at) = self.untried.rfind(|&at| self.spare.can_lose(clues[at].holding)) {
            if self.surplus == 0 {
                break;
            }
            if !clues[at].is_needed {
                self.holding = clues[at].holding;
                self.puzzle.negate(clues[at].cell.into());
                return true;
            }
            // It counts as a test, so that a budget does not depend on the number of drafts.
            self.work += 1;
        }
        false
    }
}

impl FollowUp for Tests {
    fn follows(&mut self, index: usize, status: Status, guesses: u64) -> bool {
        let task = &mut self.tasks[index];
        // Whether the clue goes is unpredictable, so nothing here branches on it.
        let is_lost = status == Status::Unsolvable;
        task.puzzle.end_negation(!is_lost);
        task.spare.remove(task.holding * Holding::from(is_lost));
        task.surplus -= usize::from(is_lost);
        task.work += cost(&task.puzzle, guesses);
        task.has_given_up |= status == Status::GaveUp;
        task.ask(&self.clues)
    }

    fn puzzle(&self, index: usize) -> &Puzzle {
        &self.tasks[index].puzzle
    }
}
