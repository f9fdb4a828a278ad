//! Reaching goals that removing clues does not: few clues, a hardness, or a rare grade.
//!
//! A step takes one clue out, puts another in such that the puzzle is unique again, and reduces the
//! result. The solution usually changes too. A walk that stops gaining starts afresh.

use std::cmp::Reverse;
use std::{iter, slice};

use model::{Candidates, Error, Puzzle, Random, Result, Status, Symmetry};

use super::attempts;
use super::draft::{Draft, cost};
use super::reduce::reduce;
use super::solvers::Solvers;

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

/// Returns `first` if it meets the goals, and else the first later attempt that does. `None` if the
/// budget runs out.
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
            let has_arrived = search.walk(&mut draft)?;
            let has_grade = options.grade.is_none_or(|grade| draft.grade == Some(grade));
            if has_arrived && has_grade && !draft.is_rejected {
                return Ok(Some(draft));
            }
        }
        if count == 0 || search.is_spent()? {
            return Ok(None);
        }
        // A rare grade takes hundreds of attempts, which are cheaper together.
        let is_quick = options.layout.is_classic() && options.pattern.is_none();
        let most = if options.is_choosy() && is_quick { 256 } else { 1 };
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

#[derive(Clone, Copy)]
struct Score {
    /// How far the number of clues is from the one asked for.
    surplus: usize,
    /// Summed over some symmetries.
    guesses: u64,
}

impl Score {
    /// Higher is better: fewer surplus clues first, and then more guesses.
    fn rank(self) -> (Reverse<usize>, u64) {
        (Reverse(self.surplus), self.guesses)
    }
}

impl Search<'_, '_> {
    /// Whether the budget has run out. It is an error if the puzzle is no longer wanted.
    fn is_spent(&self) -> Result<bool> {
        if (self.is_abandoned)() {
            return Err(Error::Cancelled);
        }
        Ok(self.work >= self.solvers.options.budget)
    }

    /// Walks until `draft` has the clues and the hardness, and says whether it got there.
    fn walk(&mut self, draft: &mut Draft) -> Result<bool> {
        let hardness = self.solvers.options.hardness.unwrap_or(0);
        let mut score = self.score(draft, SYMMETRIES_TO_STEP)?;
        let mut best = score;
        let mut steps_since_best = 0;
        let mut has_moved = false;
        loop {
            if score.surplus == 0 && score.guesses >= hardness.saturating_mul(SYMMETRIES_TO_STEP) {
                let fresh = self.score(draft, SYMMETRIES_TO_ACCEPT)?;
                if fresh.guesses >= hardness.saturating_mul(SYMMETRIES_TO_ACCEPT) {
                    // The draft that the walk began with has been judged already.
                    if has_moved {
                        attempts::judge(self.solvers, slice::from_mut(draft))?;
                    }
                    return Ok(true);
                }
                score.guesses = fresh.guesses * SYMMETRIES_TO_STEP / SYMMETRIES_TO_ACCEPT;
            }
            if steps_since_best == PATIENCE || self.is_spent()? {
                return Ok(false);
            }
            if let Some((neighbour, its_score)) = self.step(draft, score)? {
                *draft = neighbour;
                score = its_score;
                has_moved = true;
            }
            if score.rank() > best.rank() {
                best = score;
                steps_since_best = 0;
            } else {
                steps_since_best += 1;
            }
        }
    }

    /// The best neighbour of `draft`, unless it is much worse than the draft's own `score`.
    fn step(&mut self, draft: &Draft, score: Score) -> Result<Option<(Draft, Score)>> {
        let neighbours = self.neighbours(draft)?;
        let scores = self.scores(&neighbours, SYMMETRIES_TO_STEP)?;
        let best = neighbours.into_iter().zip(scores).max_by_key(|(_, score)| score.rank());
        // A slightly easier neighbour is taken too, or one lucky average would end the climb.
        let floor = Score { guesses: score.guesses - score.guesses / 4, ..score };
        Ok(best.filter(|(_, score)| score.rank() >= floor.rank()))
    }

    /// Some unique puzzles that are one swap away from `draft`, reduced.
    fn neighbours(&mut self, draft: &Draft) -> Result<Vec<Draft>> {
        let swaps = if draft.puzzle.layout().is_classic() { SWAPS } else { SWAPS / 8 };
        let orbits = &self.solvers.orbits;
        let (given, blank): (Vec<&Vec<usize>>, _) =
            orbits.iter().partition(|orbit| draft.puzzle.clues().values()[orbit[0]] != 0);
        let random = &mut self.random;
        let swapped: Vec<Puzzle> =
            (0..swaps).filter_map(|_| swap(&draft.puzzle, &given, &blank, random)).collect();
        // A step costs something even if no swap was possible, so that the budget always runs out.
        self.work += 1;

        let mut found = Vec::new();
        let fewest = self.solvers.options.clues.unwrap_or(0);
        for (puzzle, outcome) in swapped.iter().zip(self.solvers.unique.solve(&swapped)?) {
            self.work += cost(puzzle, outcome.counters.guesses);
            if outcome.status == Status::Unique
                && found.len() < NEIGHBOURS
                && puzzle.clue_count() >= fewest
                && let Some(solution) = &outcome.solution
            {
                found.push(Draft::new(puzzle.clone(), solution.clone(), random.fork(), 0));
            }
        }
        reduce(self.solvers, &mut found)?;
        self.work += found.iter().map(|draft| draft.work).sum::<u64>();
        Ok(found)
    }

    fn score(&mut self, draft: &Draft, symmetries: u64) -> Result<Score> {
        Ok(self.scores(slice::from_ref(draft), symmetries)?[0])
    }

    /// Each draft's score, with its guesses summed over so many symmetries. Unless a hardness is
    /// asked for, guesses are not counted.
    fn scores(&mut self, drafts: &[Draft], symmetries: u64) -> Result<Vec<Score>> {
        let options = self.solvers.options;
        let symmetries = if options.hardness.is_some() { symmetries as usize } else { 0 };
        let copies: Vec<Puzzle> = drafts
            .iter()
            .flat_map(|draft| iter::repeat_n(&draft.puzzle, symmetries))
            .map(|puzzle| Symmetry::random(puzzle.layout(), &mut self.random).puzzle(puzzle))
            .collect();
        let outcomes = self.solvers.rater.solve(&copies)?;
        for (copy, outcome) in copies.iter().zip(outcomes) {
            self.work += cost(copy, outcome.counters.guesses) + outcome.counters.guesses;
        }

        let mut scores = Vec::with_capacity(drafts.len());
        for (index, draft) in drafts.iter().enumerate() {
            let own = &outcomes[index * symmetries..][..symmetries];
            scores.push(Score {
                surplus: options
                    .clues
                    .map_or(0, |wanted| draft.puzzle.clue_count().abs_diff(wanted)),
                guesses: own.iter().map(|outcome| outcome.counters.guesses).sum(),
            });
        }
        Ok(scores)
    }
}

/// `puzzle` with one orbit of clues taken out and one put in, at values that clash with no clue.
fn swap(
    puzzle: &Puzzle,
    given: &[&Vec<usize>],
    blank: &[&Vec<usize>],
    random: &mut Random,
) -> Option<Puzzle> {
    let layout = puzzle.layout();
    let mut swapped = puzzle.clone();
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
