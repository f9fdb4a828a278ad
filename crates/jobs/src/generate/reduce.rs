//! Removing clues in random order, each if the puzzle stays unique without it.
//!
//! All drafts advance together, so that their tests fill the planes.

use model::{Result, Status};

use super::negation;
use super::solvers::{Draft, Solvers, cost};

/// The shares of a full grid, in percent, that are first tried at one go. If a puzzle is unique
/// without them all, removing them one by one would have worked too, so this changes only the cost.
const STRIDES: [usize; 4] = [27, 10, 7, 5];

/// The orbits that one draft has yet to try, last first.
type Untried = Vec<u16>;

pub(super) fn reduce(solvers: &mut Solvers<'_>, drafts: &mut [Draft]) -> Result<()> {
    let mut untried: Vec<Untried> =
        drafts.iter_mut().map(|draft| clue_orbits(&solvers.orbits, draft)).collect();
    let is_full = |draft: &Draft| draft.puzzle.clue_count() == draft.solution.values().len();
    if drafts.iter().all(is_full) {
        for percent in STRIDES {
            let stride = solvers.orbits.len() * percent / 100;
            round(solvers, drafts, &mut untried, stride.max(1))?;
        }
    }
    if solvers.options.symmetry.is_none() && !solvers.is_graded_as_it_goes {
        return negation::reduce(solvers, drafts, untried);
    }
    while round(solvers, drafts, &mut untried, 1)? {}
    Ok(())
}

/// Removes clues whether or not the puzzle stays unique, down to the number asked for.
pub(super) fn force_clue_count(solvers: &Solvers<'_>, draft: &mut Draft) {
    let Some(wanted) = solvers.options.clues else { return };
    for orbit in clue_orbits(&solvers.orbits, draft) {
        let orbit = &solvers.orbits[usize::from(orbit)];
        if draft.puzzle.clue_count() >= wanted + orbit.len() {
            orbit.iter().for_each(|&cell| draft.puzzle.set_clue(cell, 0));
        }
    }
}

/// The orbits that hold clues, in random order.
fn clue_orbits(orbits: &[Vec<usize>], draft: &mut Draft) -> Untried {
    let clues = draft.puzzle.clues().values();
    let mut order: Untried = (0..orbits.len() as u16).collect();
    if draft.puzzle.clue_count() < clues.len() {
        order.retain(|&orbit| clues[orbits[usize::from(orbit)][0]] != 0);
    }
    draft.random.shuffle(&mut order);
    order
}

/// Tries each draft without its next `stride` orbits. Returns whether any had one left to try.
fn round(
    solvers: &mut Solvers<'_>,
    drafts: &mut [Draft],
    untried: &mut [Untried],
    stride: usize,
) -> Result<bool> {
    let any_left = untried.iter().any(|untried| !untried.is_empty());
    let next = |untried: &Untried| untried.len().saturating_sub(stride);
    let (mut asked, mut questions) =
        (Vec::with_capacity(drafts.len()), Vec::with_capacity(drafts.len()));
    for (index, (draft, untried)) in drafts.iter().zip(&mut *untried).enumerate() {
        let mut loosened = draft.puzzle.clone();
        for &orbit in &untried[next(untried)..] {
            solvers.orbits[usize::from(orbit)].iter().for_each(|&cell| loosened.set_clue(cell, 0));
        }
        if !untried.is_empty()
            && solvers.options.clues.is_none_or(|wanted| loosened.clue_count() >= wanted)
        {
            asked.push(index);
            questions.push(loosened);
        } else if stride == 1 {
            untried.pop();
        }
    }

    let outcomes = solvers.unique.solve(&questions)?;
    for ((index, loosened), outcome) in asked.into_iter().zip(questions).zip(outcomes) {
        let (draft, untried) = (&mut drafts[index], &mut untried[index]);
        draft.work += cost(&loosened, outcome.counters.guesses);
        if outcome.status == Status::Unique {
            draft.puzzle = loosened;
            untried.truncate(next(untried));
        } else if stride == 1 {
            draft.may_not_be_minimal |= outcome.status == Status::GaveUp;
            untried.pop();
        }
    }
    Ok(any_left)
}
