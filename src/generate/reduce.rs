//! Removing clues in random order, each if the puzzle stays unique without it.
//!
//! All drafts advance together, a test each per round, so that a round is one call to the kernel.

use super::workshop::{Draft, Workshop, cost};
use crate::model::{Puzzle, Result, Status};

/// The shares of a full grid, in percent, that are first tried at one go. If a puzzle is unique
/// without them all, removing them one by one would have worked too, so this changes only the cost.
const STRIDES: [usize; 4] = [27, 10, 7, 5];

/// The orbits that one draft has yet to try, last first.
type Untried = Vec<u16>;

pub(super) fn reduce(workshop: &mut Workshop<'_>, drafts: &mut [Draft]) -> Result<()> {
    let mut untried: Vec<Untried> =
        drafts.iter_mut().map(|draft| clue_orbits(&workshop.orbits, draft)).collect();
    let is_full = |draft: &Draft| draft.puzzle.clue_count() == draft.solution.values().len();
    if drafts.iter().all(is_full) {
        for percent in STRIDES {
            let stride = workshop.orbits.len() * percent / 100;
            round(workshop, drafts, &mut untried, stride.max(1))?;
        }
    }
    while round(workshop, drafts, &mut untried, 1)? {}
    Ok(())
}

/// Removes clues whether or not the puzzle stays unique, down to the number asked for.
pub(super) fn force_clue_count(workshop: &Workshop<'_>, draft: &mut Draft) {
    let Some(wanted) = workshop.options.clues else { return };
    for orbit in clue_orbits(&workshop.orbits, draft) {
        let orbit = &workshop.orbits[usize::from(orbit)];
        if draft.puzzle.clue_count() >= wanted + orbit.len() {
            orbit.iter().for_each(|&cell| draft.puzzle.set_clue(cell, 0));
        }
    }
}

/// The orbits that hold clues, in random order.
fn clue_orbits(orbits: &[Vec<usize>], draft: &mut Draft) -> Untried {
    let clues = draft.puzzle.clues().values();
    let mut order = Vec::with_capacity(orbits.len());
    order.extend(
        (0..orbits.len() as u16).filter(|&orbit| clues[orbits[usize::from(orbit)][0]] != 0),
    );
    draft.random.shuffle(&mut order);
    order
}

/// Tries each draft without its next `stride` orbits. Returns whether any had one left to try.
fn round(
    workshop: &mut Workshop<'_>,
    drafts: &mut [Draft],
    untried: &mut [Untried],
    stride: usize,
) -> Result<bool> {
    let Workshop { options, orbits, any, unique, is_graded_as_it_goes, .. } = workshop;
    // The known solution has the clue's value, so a lone clue is needed exactly if any solution
    // has another. That skips the half of the search that would find the known one again.
    let by_negation = stride == 1 && options.symmetry.is_none() && !*is_graded_as_it_goes;
    let next = |untried: &Untried| untried.len().saturating_sub(stride)..;
    let cells = |tried: &[u16], each: &mut dyn FnMut(usize)| {
        tried.iter().flat_map(|&orbit| &orbits[usize::from(orbit)]).for_each(|&cell| each(cell))
    };

    let mut asked: Vec<usize> = Vec::with_capacity(drafts.len());
    let mut questions: Vec<Puzzle> = Vec::with_capacity(drafts.len());
    let mut any_left = false;
    for (index, (draft, untried)) in drafts.iter().zip(&mut *untried).enumerate() {
        let Some(&orbit) = untried.last() else { continue };
        any_left = true;
        let question = if by_negation {
            draft.puzzle.negating(orbit.into())
        } else {
            let mut loosened = draft.puzzle.clone();
            cells(&untried[next(untried)], &mut |cell| loosened.set_clue(cell, 0));
            loosened
        };
        if options.clues.is_none_or(|wanted| question.clue_count() >= wanted) {
            asked.push(index);
            questions.push(question);
        } else if stride == 1 {
            untried.pop();
        }
    }

    let (solver, can_go) =
        if by_negation { (any, Status::Unsolvable) } else { (unique, Status::Unique) };
    for (index, outcome) in asked.into_iter().zip(solver.solve(&questions)?) {
        let (draft, untried) = (&mut drafts[index], &mut untried[index]);
        draft.work += cost(&draft.puzzle, outcome);
        let tried = next(untried);
        if outcome.status == can_go {
            cells(&untried[tried.clone()], &mut |cell| draft.puzzle.set_clue(cell, 0));
            untried.truncate(tried.start);
        } else if stride == 1 {
            draft.may_not_be_minimal |= outcome.status == Status::GaveUp;
            untried.pop();
        }
    }
    Ok(any_left)
}
