//! Removing clues in random order, each if the puzzle stays unique without it.
//!
//! All drafts advance together, so that their tests fill the planes.

use model::{Result, Status};

use super::draft::{Draft, cost};
use super::negation;
use super::solvers::Solvers;

/// The shares of a full grid, in percent, that are first tried at one go. If a puzzle is unique
/// without them all, removing them one by one would have worked too, so this changes only the cost.
const STRIDES: [usize; 4] = [27, 10, 7, 5];

/// The orbits that one draft has yet to try. The last is tried first.
type Untried = Vec<u16>;

/// Removes clues from each draft until none can go, or it has the number asked for.
pub(super) fn reduce(solvers: &mut Solvers<'_>, drafts: &mut [Draft]) -> Result<()> {
    let mut untried: Vec<Untried> =
        drafts.iter_mut().map(|draft| clue_orbits(&solvers.orbits, draft)).collect();
    let is_full = |draft: &Draft| draft.puzzle.clues().is_full();
    if drafts.iter().all(is_full) {
        for percent in STRIDES {
            let stride = solvers.orbits.len() * percent / 100;
            round(solvers, drafts, &mut untried, stride.max(1))?;
        }
    }
    if solvers.options.symmetry.is_none() && !solvers.is_graded_as_it_goes {
        // Each orbit is then one cell, and has its number.
        return negation::reduce(solvers, drafts, untried);
    }
    while untried.iter().any(|orbits| !orbits.is_empty()) {
        round(solvers, drafts, &mut untried, 1)?;
    }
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

/// Tries each draft without its next `stride` orbits. If several cannot go together, they stay
/// untried, since some might go alone.
fn round(
    solvers: &mut Solvers<'_>,
    drafts: &mut [Draft],
    untried: &mut [Untried],
    stride: usize,
) -> Result<()> {
    let fewest_clues = solvers.options.clues;
    let mut asked = Vec::with_capacity(drafts.len());
    let mut questions = Vec::with_capacity(drafts.len());
    for (index, (draft, untried)) in drafts.iter().zip(&mut *untried).enumerate() {
        if untried.is_empty() {
            continue;
        }
        let mut loosened = draft.puzzle.clone();
        for &orbit in &untried[untried.len().saturating_sub(stride)..] {
            solvers.orbits[usize::from(orbit)].iter().for_each(|&cell| loosened.set_clue(cell, 0));
        }
        if fewest_clues.is_none_or(|fewest| loosened.clue_count() >= fewest) {
            asked.push(index);
            questions.push(loosened);
        } else if stride == 1 {
            untried.pop();
        }
    }

    let outcomes = solvers.unique.solve(&questions)?;
    for ((index, loosened), outcome) in asked.into_iter().zip(questions).zip(outcomes) {
        let draft = &mut drafts[index];
        let untried = &mut untried[index];
        draft.work += cost(&loosened, outcome.counters.guesses);
        if outcome.status == Status::Unique {
            draft.puzzle = loosened;
            untried.truncate(untried.len().saturating_sub(stride));
        } else if stride == 1 {
            draft.may_not_be_minimal |= outcome.status == Status::GaveUp;
            untried.pop();
        }
    }
    Ok(())
}
