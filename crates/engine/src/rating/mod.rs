//! Denis Berthier's ratings. `docs/difficulty.md` defines them.
//!
//! Each is the least level at which a kind of trial and error solves the puzzle. No removal
//! prevents another, so they may be made in any order, and each level starts where the last ended.
//!
//! Trials do not run on the planes. Most end after a few rounds, and each removal changes which
//! are still needed, so it is quicker to make them one at a time on a packed position.
//!
//! | file | job |
//! |---|---|
//! | `bits`, `packing`, `table` | a position in a few vectors, and singles on it |
//! | `levels`, `sweep` | trial and error, and the order of its trials |
//! | `braids` | the search for a short refutation |
//! | `budget` | the bound on work |

mod bits;
mod braids;
mod budget;
mod levels;
mod packing;
mod sweep;
mod table;

use model::{Candidates, Grid, Puzzle, Result, ones};
use rayon::prelude::*;
use vector::{self, Backend, Generic, Vector, pass};

use self::bits::LINE;
use self::budget::{Budget, End};
use self::levels::{Level, Trials};
use self::packing::Packing;
use self::table::Table;
use super::general;
use super::options::SolveOptions;

/// The empty grid of classic 9x9 takes this many cache lines. Puzzles of a layout that fits them
/// begin on one table, since most are rated in less time than a table of their own takes to build.
const SHARED_LINES: usize = 6;
/// After this many rounds, a puzzle is hard enough to repay its own table.
const ROUNDS_ON_SHARED_TABLE: u64 = 80;
/// In a quick first pass, the innermost trials stop after this many in a row find no contradiction.
/// That solves most puzzles that the level can, and spends little on the copies that survive.
const FIRST_PASS_PATIENCE: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    Depth,
    Braid,
    BraidsInTrials,
}

impl Rating {
    fn level(self, number: usize) -> Level {
        match self {
            Self::Depth => Level::exactly(number, 0),
            Self::Braid => Level::exactly(0, number),
            Self::BraidsInTrials => Level::exactly(1, number),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rated {
    Exactly(usize),
    /// The puzzle is too deep for this rating.
    Undefined,
    /// The budget ran out. If the rating exists, it is at least this.
    AtLeast(usize),
    /// Singles leave more candidates than the largest table holds.
    TooLarge,
}

/// Unique puzzles of one layout.
struct Request<'a> {
    rating: Rating,
    puzzles: &'a [Puzzle],
    solutions: &'a [Grid],
    budget: Budget<'a>,
}

/// A puzzle that singles do not solve.
struct Case<'a> {
    cells: Vec<Candidates>,
    solution: &'a Grid,
    budget: Budget<'a>,
}

/// Rates unique puzzles, each within `limit` rounds of singles.
pub fn rate(
    rating: Rating,
    puzzles: &[Puzzle],
    solutions: &[Grid],
    limit: u64,
    options: &SolveOptions,
) -> Result<Vec<Rated>> {
    let backend = match options.backend.resolve()? {
        Backend::General => Backend::Portable,
        backend => backend,
    };
    let budget = Budget { used: 0, limit, cancel: &options.cancel };
    let mut rated = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunk_by(Puzzle::has_layout_of) {
        let solutions = &solutions[rated.len()..][..puzzles.len()];
        let request = Request { rating, puzzles, solutions, budget };
        rated.extend(vector::run(backend, request).expect("the back end was checked"));
        options.cancel.check()?;
    }
    Ok(rated)
}

impl Generic for Request<'_> {
    type Output = Vec<Rated>;

    fn run<V: Vector>(self) -> Vec<Rated> {
        rate_alike::<V>(&self)
    }
}

fn rate_alike<V: Vector>(request: &Request<'_>) -> Vec<Rated> {
    let layout = request.puzzles[0].layout();
    let empty = Packing::new(layout, vec![layout.all_values(); layout.cells()]);
    let shared =
        (1..=SHARED_LINES * LINE).contains(&empty.words).then(|| pass!(Table::new(&empty)));
    let rate_one = |(puzzle, solution): (&Puzzle, &Grid)| {
        let mut case = Case { cells: Vec::new(), solution, budget: request.budget };
        if let Some(table) = &shared {
            if let Some(rated) = begin::<V>(table, request.rating, puzzle, &mut case) {
                return rated;
            }
        } else {
            case.cells = general::after_singles(puzzle).expect("it has a solution");
        }
        let packing = Packing::new(layout, std::mem::take(&mut case.cells));
        let finish = match packing.words.div_ceil(LINE) {
            0 => return Rated::Exactly(0),
            // Each size is one more copy to compile, which a rarely used back end does not repay.
            1..=2 if const { !V::IS_FALLBACK } => finish::<V, 2>,
            3 if const { !V::IS_FALLBACK } => finish::<V, 3>,
            1..=6 => finish::<V, 6>,
            7..=16 if const { !V::IS_FALLBACK } => finish::<V, 16>,
            7..=64 => finish::<V, 64>,
            _ => return Rated::TooLarge,
        };
        finish(&packing, request.rating, &case)
    };
    request.puzzles.par_iter().zip(request.solutions).map(rate_one).collect()
}

/// Rates a puzzle that singles and a few plain trials solve. For any other, fills in `case`.
fn begin<'a, V: Vector>(
    table: &'a Table<'a, V, SHARED_LINES>,
    rating: Rating,
    puzzle: &Puzzle,
    case: &mut Case<'a>,
) -> Option<Rated> {
    let limit = case.budget.limit.min(ROUNDS_ON_SHARED_TABLE);
    let (mut trials, mut position) =
        (Trials::new(table, Budget { limit, ..case.budget }), table.start);
    puzzle.for_each_mark(|cell, lacks| {
        for value in ones(lacks.0) {
            table.remove(&mut position, table.packing.number(cell, value));
        }
    });
    pass!({
        let mut own = position;
        for (first, clues) in (0..).step_by(64).zip(puzzle.clues().values().chunks(64)) {
            let given = clues.iter().rev().fold(0, |bits, &clue| bits << 1 | u64::from(clue != 0));
            for at in ones(given) {
                table.place(&mut own, table.packing.number(first + at, usize::from(clues[at] - 1)));
            }
        }
        trials.place_singles(&mut own).expect("it has a solution");
        position = own;
    });
    if position.is_solved() {
        return Some(Rated::Exactly(0));
    } else if rating != Rating::Braid {
        // If its rounds run out, the removals that it made still hold.
        let _ = trials.settle(&mut position, Level::exactly(1, 0), Some(case.solution.values()));
        if position.is_solved() {
            return Some(Rated::Exactly((rating == Rating::Depth).into()));
        }
    }
    (case.cells, case.budget.used) = (pass!(table.open_cells(&position)), trials.budget.used);
    None
}

fn finish<V: Vector, const LINES: usize>(
    packing: &Packing<'_>,
    rating: Rating,
    case: &Case<'_>,
) -> Rated {
    let table = pass!(Table::<V, LINES>::new(packing));
    let (mut trials, solution) = (Trials::new(&table, case.budget), Some(case.solution.values()));
    let mut solves = |position: &mut _, level: Level| -> std::result::Result<bool, End> {
        if level.depth > 1 {
            trials.settle(position, Level { patience: FIRST_PASS_PATIENCE, ..level }, solution)?;
        }
        if level.depth > 0 || level.braid > 0 {
            trials.settle(position, level, solution)?;
        }
        Ok(position.is_solved())
    };
    let mut position = table.start;
    for number in 0.. {
        // Braids of any length do no more than another level of trials, which is quicker to run.
        if number == 1 && rating != Rating::Depth {
            let unlimited = Level::exactly(rating.level(0).depth + 1, 0);
            match solves(&mut position.clone(), unlimited) {
                Ok(true) => {}
                Ok(false) => return Rated::Undefined,
                Err(_) => return Rated::AtLeast(number),
            }
        }
        match solves(&mut position, rating.level(number)) {
            Ok(true) => return Rated::Exactly(number),
            Ok(false) => {}
            Err(_) => return Rated::AtLeast(number),
        }
    }
    unreachable!("some level solves a unique puzzle")
}
