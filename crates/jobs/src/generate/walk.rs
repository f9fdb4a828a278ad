//! Reaching goals that removing clues does not: few clues, a hardness, or a rare grade.
//!
//! A step takes one clue out, puts another in such that the puzzle is unique again, and reduces the
//! result. The solution usually changes too. A walk that stops gaining starts afresh.

use std::slice;

use model::{Candidates, Error, Puzzle, Random, Result, Status, Symmetry};

use super::attempts;
use super::reduce::reduce;
use super::solvers::{Draft, Solvers, cost};

/// The swaps tried in one step. About one in a hundred gives a unique puzzle.
const SWAPS: usize = 1024;
/// The most unique puzzles from those that are reduced and rated.
const NEIGHBOURS: usize = 16;
/// The steps without a new best after which a walk starts afresh.
const PATIENCE: usize = 40;
/// The symmetries over which guesses are averaged to choose a step, and to accept a puzzle.
/// Accepting on fresh ones keeps a lucky average from passing for a hard puzzle.
const SYMMETRIES_TO_STEP: u64 = 8;
const SYMMETRIES_TO_ACCEPT: u64 = 64;

/// `first` if it meets the goals, else the first later attempt that does. `None` past the budget.
pub(super) fn pursue(
    solvers: &mut Solvers<'_>,
    first: Draft,
    is_abandoned: &dyn Fn() -> bool,
) -> Result<Option<Draft>> {
    let options = solvers.options;
    if !options.has_goal() {
        return Ok(Some(first));
    }
    let mut search = Search { random: first.random.clone(), work: 0, solvers, is_abandoned };
    let mut attempts = vec![first];
    loop {
        search.work += attempts.iter().map(|draft| draft.work).sum::<u64>();
        let count = attempts.len();
        for mut draft in attempts {
            let is_met = search.walk(&mut draft)?;
            if is_met
                && !draft.is_rejected
                && options.grade.is_none_or(|grade| draft.grade == Some(grade))
            {
                return Ok(Some(draft));
            }
        }
        if count == 0 || search.is_spent()? {
            return Ok(None);
        }
        // A rare grade takes hundreds of attempts, which are cheaper together.
        let most = if options.is_choosy() && options.layout.is_classic() { 256 } else { 1 };
        let streams = (0..most.min(2 * count)).map(|_| search.random.fork()).collect();
        attempts = attempts::make(search.solvers, streams)?;
    }
}

/// The search for one puzzle, over all its attempts.
struct Search<'a, 'b> {
    solvers: &'a mut Solvers<'b>,
    random: Random,
    work: u64,
    is_abandoned: &'a dyn Fn() -> bool,
}

/// Higher is better: fewer surplus clues first, and then more guesses.
type Score = (isize, u64);

impl Search<'_, '_> {
    fn is_spent(&self) -> Result<bool> {
        if (self.is_abandoned)() {
            Err(Error::Cancelled)
        } else {
            Ok(self.work >= self.solvers.options.budget)
        }
    }

    /// Walks until `draft` has the clues and the hardness, and says whether it got there.
    fn walk(&mut self, draft: &mut Draft) -> Result<bool> {
        let hardness = self.solvers.options.hardness.unwrap_or(0);
        let mut score = self.scores(slice::from_ref(draft), SYMMETRIES_TO_STEP)?[0];
        let (mut best, mut stale, mut has_moved) = (score, 0, false);
        loop {
            if score >= (0, hardness.saturating_mul(SYMMETRIES_TO_STEP)) {
                let fresh = self.scores(slice::from_ref(draft), SYMMETRIES_TO_ACCEPT)?[0];
                if fresh.1 >= hardness.saturating_mul(SYMMETRIES_TO_ACCEPT) {
                    let moved = &mut slice::from_mut(draft)[..usize::from(has_moved)];
                    return attempts::judge(self.solvers, moved).map(|()| true);
                }
                score.1 = fresh.1 * SYMMETRIES_TO_STEP / SYMMETRIES_TO_ACCEPT;
            }
            if stale == PATIENCE || self.is_spent()? {
                return Ok(false);
            }
            let neighbours = self.neighbours(draft)?;
            let scores = self.scores(&neighbours, SYMMETRIES_TO_STEP)?;
            // A slightly easier neighbour is taken too, or one lucky average would end the climb.
            let floor = (score.0, score.1 - score.1 / 4);
            if let Some((next, own)) = neighbours
                .into_iter()
                .zip(scores)
                .max_by_key(|(_, own)| *own)
                .filter(|(_, own)| *own >= floor)
            {
                (*draft, score, has_moved) = (next, own, true);
            }
            (best, stale) = if score > best { (score, 0) } else { (best, stale + 1) };
        }
    }

    fn neighbours(&mut self, draft: &Draft) -> Result<Vec<Draft>> {
        let swaps = if draft.puzzle.layout().is_classic() { SWAPS } else { SWAPS / 8 };
        let orbits = &self.solvers.orbits;
        let (given, blank): (Vec<&Vec<usize>>, _) =
            orbits.iter().partition(|orbit| draft.puzzle.clues().values()[orbit[0]] != 0);
        let random = &mut self.random;
        let swapped: Vec<Puzzle> =
            (0..swaps).filter_map(|_| swap(&draft.puzzle, &given, &blank, random)).collect();
        self.work += 1;

        let mut found = Vec::new();
        let fewest = self.solvers.options.clues.unwrap_or(0);
        for (puzzle, outcome) in swapped.iter().zip(self.solvers.unique.solve(&swapped)?) {
            self.work += cost(puzzle, outcome.counters.guesses);
            let is_wanted = outcome.status == Status::Unique
                && found.len() < NEIGHBOURS
                && puzzle.clue_count() >= fewest;
            if let Some(solution) = outcome.solution.clone().filter(|_| is_wanted) {
                found.push(Draft::new(puzzle.clone(), solution, random.fork(), 0));
            }
        }
        reduce(self.solvers, &mut found)?;
        self.work += found.iter().map(|draft| draft.work).sum::<u64>();
        Ok(found)
    }

    /// Each draft's score, with its guesses summed over so many symmetries.
    fn scores(&mut self, drafts: &[Draft], symmetries: u64) -> Result<Vec<Score>> {
        let options = self.solvers.options;
        let symmetries = if options.hardness.is_some() { symmetries as usize } else { 0 };
        let copies = drafts.iter().flat_map(|draft| std::iter::repeat_n(&draft.puzzle, symmetries));
        let copies: Vec<Puzzle> = copies
            .map(|puzzle| Symmetry::random(puzzle.layout(), &mut self.random).puzzle(puzzle))
            .collect();
        let outcomes = self.solvers.rater.solve(&copies)?;
        let guesses = |index: usize| {
            outcomes[index * symmetries..][..symmetries]
                .iter()
                .map(|outcome| outcome.counters.guesses)
                .sum::<u64>()
        };
        self.work += copies
            .iter()
            .zip(outcomes)
            .map(|(copy, outcome)| cost(copy, outcome.counters.guesses) + outcome.counters.guesses)
            .sum::<u64>();
        let surplus = |draft: &Draft| {
            options.clues.map_or(0, |wanted| draft.puzzle.clue_count().abs_diff(wanted))
        };
        Ok(drafts
            .iter()
            .enumerate()
            .map(|(index, draft)| (-(surplus(draft) as isize), guesses(index)))
            .collect())
    }
}

/// `puzzle` with one orbit of clues taken out and one put in, at values that clash with no clue.
fn swap(
    puzzle: &Puzzle,
    given: &[&Vec<usize>],
    blank: &[&Vec<usize>],
    random: &mut Random,
) -> Option<Puzzle> {
    let (layout, mut swapped) = (puzzle.layout(), puzzle.clone());
    let out = given.get(random.below(given.len()))?;
    out.iter().for_each(|&cell| swapped.set_clue(cell, 0));
    // A new value in the same place is a good swap far more often than one elsewhere.
    let into = if random.below(8) == 0 { out } else { blank.get(random.below(blank.len()))? };
    for &cell in *into {
        let taken: Candidates =
            layout.peers(cell).map(|peer| swapped.clues().values()[peer]).collect();
        let free = layout.all_values() - taken - Candidates::only(puzzle.clues().values()[cell]);
        swapped.set_clue(cell, free.iter().nth(random.below(free.len()))?);
    }
    Some(swapped)
}
