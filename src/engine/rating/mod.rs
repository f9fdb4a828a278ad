//! Denis Berthier's ratings. `docs/difficulty.md` defines them.
//!
//! Each is the least level at which a kind of trial and error solves the puzzle. Removals never
//! stop one another, so they may be made in any order, and each level starts where the last ended.

mod braids;
mod case;
mod levels;

use self::case::{Case, State};
use self::levels::{Lab, Level};
use super::SolveOptions;
use crate::model::{Grid, Puzzle, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rating {
    Depth,
    Braid,
    BraidsInTrials,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rated {
    Exactly(u64),
    /// The puzzle is too deep for this rating.
    Undefined,
    /// The budget ran out. If the rating exists, it is at least this.
    AtLeast(u64),
}

/// Rates unique puzzles, each within `budget` trials and placements.
pub(crate) fn rate(
    rating: Rating,
    puzzles: &[Puzzle],
    solutions: &[Grid],
    budget: u64,
    options: &SolveOptions,
) -> Result<Vec<Rated>> {
    /// So many positions stay in the cache, and keep the planes full.
    const AT_ONCE: usize = 1 << 10;
    let (mut rated, mut solutions) = (Vec::with_capacity(puzzles.len()), solutions.iter());
    for alike in puzzles.chunk_by(Puzzle::has_layout_of) {
        let lab = Lab::new(alike[0].layout(), options)?;
        for puzzles in alike.chunks(AT_ONCE * rayon::current_num_threads()) {
            let cases = puzzles
                .iter()
                .zip(&mut solutions)
                .map(|(puzzle, solution)| Case::of(puzzle, solution, budget));
            rated.extend(rate_alike(rating, &lab, &mut Vec::from_iter(cases)));
            options.cancel.check()?;
        }
    }
    Ok(rated)
}

fn rate_alike(rating: Rating, lab: &Lab<'_>, cases: &mut [Case<'_>]) -> Vec<Rated> {
    let depth = |depth| Level { depth, longest_braid: None };
    // The depth up to which the rating is 0, and the one at which it counts braids.
    let (free, deepest) = match rating {
        Rating::Depth => return least_level(lab, cases, depth),
        Rating::Braid => (0, 1),
        Rating::BraidsInTrials => (1, 2),
    };
    lab.settle(depth(free), &mut Vec::from_iter(&mut *cases));
    // Without a limit on braids it is quick to see that no limit will do.
    let mut unlimited = cases.to_vec();
    lab.settle(depth(deepest), &mut Vec::from_iter(&mut unlimited));
    let too_deep = Vec::from_iter(unlimited.iter().map(|case| case.state == State::Open));
    for (case, unlimited) in cases.iter_mut().zip(unlimited) {
        case.budget = unlimited.budget;
        if unlimited.state != State::Solved {
            case.state = State::Spent;
        }
    }
    let level = |length| {
        if length == 0 { depth(0) } else { Level { depth: deepest, longest_braid: Some(length) } }
    };
    let rated = least_level(lab, cases, level).into_iter().zip(too_deep);
    rated.map(|(rated, is_too_deep)| if is_too_deep { Rated::Undefined } else { rated }).collect()
}

/// For each case, the first number whose level solves it.
fn least_level(lab: &Lab<'_>, cases: &mut [Case<'_>], level: impl Fn(u64) -> Level) -> Vec<Rated> {
    let mut rated = vec![None; cases.len()];
    for number in 0.. {
        lab.settle(level(number), &mut Vec::from_iter(&mut *cases));
        for (case, rated) in cases.iter().zip(&mut rated).filter(|(_, rated)| rated.is_none()) {
            *rated = match case.state {
                State::Open => None,
                State::Solved => Some(Rated::Exactly(number)),
                State::Spent | State::Dead => Some(Rated::AtLeast(number)),
            };
        }
        if rated.iter().all(Option::is_some) {
            break;
        }
    }
    rated.into_iter().flatten().collect()
}
