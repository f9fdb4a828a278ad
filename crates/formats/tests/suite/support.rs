//! What the tests share: opening text with a plain solver, and random records.

use std::io::Cursor;

pub use corpora::GRADED;
use formats::input::{Input, ReadOptions};
use model::{Candidates, Grid, Puzzle, Result};

pub use crate::seeded::seeded;

pub fn open(text: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Input> {
    Input::from_reader("input", Cursor::new(text.as_ref().to_vec()), options, is_unique)
}

/// Whether a short search shows that `puzzle` has just one solution.
fn is_unique(puzzle: &Puzzle) -> bool {
    let cells = Vec::from_iter((0..puzzle.layout().cells()).map(|cell| puzzle.candidates(cell)));
    let mut search = Search { puzzle, steps_left: 100_000, solutions: 0 };
    search.fill(&cells, &mut vec![0; cells.len()]);
    search.solutions == 1 && search.steps_left > 0
}

/// Backtracking on the cell with the fewest candidates, up to the second solution.
struct Search<'a> {
    puzzle: &'a Puzzle,
    steps_left: u32,
    solutions: u32,
}

impl Search<'_> {
    fn fill(&mut self, cells: &[Candidates], values: &mut [u8]) {
        let blanks = (0..cells.len()).filter(|&cell| values[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| cells[cell].len()) else {
            self.solutions += u32::from(self.puzzle.is_solved_by(&Grid::new(values)));
            return;
        };
        for value in cells[cell].iter() {
            if self.solutions > 1 || self.steps_left == 0 {
                break;
            }
            self.steps_left -= 1;
            let mut rest = cells.to_vec();
            for peer in self.puzzle.layout().peers(cell) {
                rest[peer] = rest[peer] - Candidates::only(value);
            }
            values[cell] = value;
            self.fill(&rest, values);
        }
        values[cell] = 0;
    }
}

/// Puzzles with zeros for blanks, and their solutions, each under a random symmetry.
pub fn random_records(seed: u64, count: usize) -> Vec<(String, String)> {
    let graded = Vec::from_iter(GRADED.lines());
    let record = |stream: usize| {
        let line = &graded[1 + (seed as usize % 500 + stream) % 500];
        let (puzzle, solution): (Puzzle, Puzzle) =
            (line[..81].parse().unwrap(), line[82..163].parse().unwrap());
        let (puzzle, solution) = puzzle.shuffled(Some(solution.clues()), seed, stream as u64);
        (puzzle.to_string().replace('.', "0"), solution.unwrap().to_string())
    };
    (0..count).map(record).collect()
}

/// How many cases to try: the `usual` number, unless `NINEFOLD_FUZZ_CASES` gives another.
pub fn cases(usual: u32) -> u32 {
    std::env::var("NINEFOLD_FUZZ_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

#[test]
fn the_plain_solver_tells_unique_puzzles_from_others() {
    for (corpus, expected) in
        [(corpora::MINIMAL, true), (corpora::MULTIPLE, false), (corpora::UNSOLVABLE, false)]
    {
        for line in corpus.lines().take(10) {
            assert_eq!(is_unique(&line.parse().unwrap()), expected, "{line}");
        }
    }
}
