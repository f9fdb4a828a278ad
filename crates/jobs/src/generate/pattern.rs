//! Unique puzzles with clues in given cells.
//!
//! A random grid hardly ever gives one. So the search changes a value or two at a time, and moves
//! to whichever puzzle has the fewest solutions. When that stops falling, it starts afresh.

use std::str::FromStr;

use engine::{SolveOptions, Solver};
use model::{Candidates, Error, Layout, Puzzle, Random, Result};

use super::draft::Draft;
use super::grids;
use super::solvers::Solvers;

/// The puzzles that a start chooses from, and those that a step does.
const STARTS: usize = 16;
const NEIGHBOURS: usize = 256;
/// The steps without fewer solutions after which the search starts afresh.
const PATIENCE: usize = 30;
/// Solutions are counted up to this at first. A start that never gets below it doubles that.
const FIRST_LIMIT: u64 = 64;
const LAST_LIMIT: u64 = 1 << 14;

/// The cells of a classic 9x9 puzzle that have clues.
///
/// It parses from 81 characters, with `.` or `0` for an empty cell and any other for a clue. Spaces and
/// line breaks do not count, nor do the lines of a drawn grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    cells: Vec<usize>,
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let written = Vec::from_iter(text.chars().filter(|symbol| !symbol.is_whitespace()));
        let is_drawing = |symbol: &char| {
            "|-+=,;".contains(*symbol) || ('\u{2500}'..='\u{257f}').contains(symbol)
        };
        let bare = Vec::from_iter(written.iter().copied().filter(|symbol| !is_drawing(symbol)));
        let Some(symbols) = [&written, &bare].into_iter().find(|symbols| symbols.len() == 81)
        else {
            return Err(Error::invalid(format!("a pattern has 81 cells, not {}", written.len())));
        };
        Ok(Self { cells: (0..81).filter(|&cell| !matches!(symbols[cell], '.' | '0')).collect() })
    }
}

impl Pattern {
    /// Refuses a pattern that plainly has no unique puzzle.
    pub(super) fn check(&self) -> Result<()> {
        let refuse = |cause: String| {
            Err(Error::invalid(format!("no puzzle with this pattern is unique: {cause}")))
        };
        for (lines, step) in [("rows", 9), ("columns", 1)] {
            let is_empty = |line: &usize| self.cells.iter().all(|cell| cell / step % 9 != *line);
            for first in [0, 3, 6] {
                if let [a, b, ..] = Vec::from_iter((first..first + 3).filter(is_empty))[..] {
                    return refuse(format!(
                        "{lines} {} and {} are empty, and could be swapped",
                        a + 1,
                        b + 1
                    ));
                }
            }
        }
        match self.cells.len() {
            clues @ ..17 => refuse(format!("it has {clues} clues, and that takes at least 17")),
            _ => Ok(()),
        }
    }

    /// A draft from each stream, up to the first that runs out of budget.
    pub(super) fn fill(
        &self,
        solvers: &mut Solvers<'_>,
        streams: Vec<Random>,
    ) -> Result<Vec<Draft>> {
        let mut drafts = Vec::new();
        for random in streams {
            let Some(draft) = self.search(solvers, random)? else { break };
            drafts.push(draft);
        }
        Ok(drafts)
    }

    fn search(&self, solvers: &mut Solvers<'_>, mut random: Random) -> Result<Option<Draft>> {
        let options = solvers.options;
        let mut work = 0;
        let mut first_limit = FIRST_LIMIT;
        while work < options.budget {
            let mut choices = self.starts(solvers, &mut random)?;
            let mut fewest = first_limit;
            let mut idle_steps = 0;
            let mut current = choices[0].clone();
            while idle_steps < PATIENCE && work < options.budget {
                // One more than the fewest tells an equal puzzle from a worse one.
                let solve = SolveOptions { limit: fewest + 1, ..options.solve_options() };
                let mut solver = Solver::new(&solve)?.without_notes();
                let outcomes = solver.solve(&choices)?;
                work += 1 + outcomes.iter().map(|outcome| 1 + outcome.solutions).sum::<u64>();
                idle_steps += 1;
                let solvable =
                    choices.iter().zip(outcomes).filter(|(_, outcome)| outcome.solutions > 0);
                if let Some((puzzle, best)) = solvable.min_by_key(|(_, outcome)| outcome.solutions)
                {
                    if let (1, Some(solution)) = (best.solutions, &best.solution) {
                        return Ok(Some(Draft::new(
                            puzzle.clone(),
                            solution.clone(),
                            random,
                            work,
                        )));
                    }
                    if best.solutions < fewest {
                        fewest = best.solutions;
                        idle_steps = 0;
                    }
                    // Until a count is below the limit, any move is as good as another.
                    if best.solutions == fewest || fewest == first_limit {
                        current = puzzle.clone();
                    }
                }
                choices =
                    (0..NEIGHBOURS).filter_map(|_| self.changed(&current, &mut random)).collect();
            }
            if fewest == first_limit {
                first_limit = LAST_LIMIT.min(2 * first_limit);
            }
        }
        Ok(None)
    }

    /// The pattern's cells of some random grids.
    fn starts(&self, solvers: &mut Solvers<'_>, random: &mut Random) -> Result<Vec<Puzzle>> {
        let full = grids::full(solvers, (0..STARTS).map(|_| random.fork()).collect())?;
        let cut_out = |draft: &Draft| {
            let mut clues = [0; 81];
            self.cells.iter().for_each(|&cell| clues[cell] = draft.solution.values()[cell]);
            Puzzle::classic(clues)
        };
        Ok(full.iter().map(cut_out).collect())
    }

    /// `puzzle` with new values in two clues, or in one, that clash with no other.
    fn changed(&self, puzzle: &Puzzle, random: &mut Random) -> Option<Puzzle> {
        let layout = Layout::classic();
        let mut changed = puzzle.clone();
        let cells = [(); 2].map(|()| self.cells[random.below(self.cells.len())]);
        cells.iter().for_each(|&cell| changed.set_clue(cell, 0));
        for cell in cells {
            let taken: Candidates =
                layout.peers(cell).map(|peer| changed.clues().values()[peer]).collect();
            let free = layout.all_values() - taken;
            changed.set_clue(cell, free.iter().nth(random.below(free.len()))?);
        }
        if changed == *puzzle { None } else { Some(changed) }
    }
}
