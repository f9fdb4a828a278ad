//! The rule set `none`: fill the blanks in order, each with the smallest value that fits so far.

use model::{Candidates, Cell, Grid, Layout, Outcome, Puzzle, Split};

use super::observer::Observer;
use crate::tally::{End, Limits, Tally};

pub fn backtrack<O: Observer>(puzzle: &Puzzle, limits: &Limits<'_>, observer: &mut O) -> Outcome {
    let (mut tally, mut outcome) = (Tally::default(), Outcome::INVALID);
    let end = if puzzle.contradiction().is_some() {
        observer.dead(tally.counters);
        End::Finished
    } else {
        fill(puzzle, limits, observer, &mut tally, &mut outcome.solution)
    };
    tally.record(end, limits, &mut outcome);
    outcome
}

fn fill<O: Observer>(
    puzzle: &Puzzle,
    limits: &Limits<'_>,
    observer: &mut O,
    tally: &mut Tally,
    first_solution: &mut Option<Grid>,
) -> End {
    let clues = puzzle.clues().values();
    // A blank holds the empty set.
    let mut filled: Vec<Candidates> = clues.iter().map(|&clue| Candidates::only(clue)).collect();
    let blanks: Vec<usize> = (0..clues.len()).filter(|&cell| clues[cell] == 0).collect();
    let to_grid =
        |filled: &[Candidates]| Grid::new(&Vec::from_iter(filled.iter().map(|v| v.value())));
    // The written blanks that have values left to try, by their place in `blanks`.
    let mut untried: Vec<(usize, Candidates)> = Vec::new();
    let mut next = 0;
    loop {
        let mut left = Candidates::NONE;
        if let Some(&cell) = blanks.get(next) {
            left = puzzle.candidates(cell) - excluded(puzzle.layout(), &filled, cell);
            if left.is_empty() {
                tally.counters.backtracks += u64::from(next > 0);
                observer.dead(tally.counters);
            }
        } else {
            first_solution.get_or_insert_with(|| to_grid(&filled));
            let wanted = observer.solution(|| to_grid(&filled), tally.counters);
            if !tally.solution(limits) {
                return End::Finished;
            } else if wanted.is_break() {
                return End::GaveUp;
            }
        }
        if left.is_empty() {
            let Some((at, values)) = untried.pop() else { return End::Finished };
            blanks[at..next].iter().for_each(|&cell| filled[cell] = Candidates::NONE);
            observer.resume();
            (next, left) = (at, values);
        }
        let (cell, value) = (blanks[next], left.smallest());
        if left.is_open() {
            if limits.cancel.is_set() || tally.guess(untried.len() + 1, u64::MAX, limits).is_err() {
                return End::GaveUp;
            }
            untried.push((next, left - value));
            if O::WATCHES_STEPS {
                observer.guess(&shown(puzzle, &filled, cell, left), &Split::cell(cell, value));
            }
        } else if O::WATCHES_STEPS {
            observer.rule("none", &shown(puzzle, &filled, cell, value));
        }
        filled[cell] = value;
        tally.counters.fills += 1;
        next += 1;
    }
}

/// The values that would clash with a filled cell.
fn excluded(layout: &Layout, filled: &[Candidates], cell: usize) -> Candidates {
    let held = |cells: &[Cell]| {
        cells.iter().fold(Candidates::NONE, |held, &other| held | filled[usize::from(other)])
    };
    held(layout.peers_of(cell)) | held(layout.neighbours_of(cell)).adjacent()
}

/// The position that an observer sees when `cell` is down to `values`.
fn shown(
    puzzle: &Puzzle,
    filled: &[Candidates],
    cell: usize,
    values: Candidates,
) -> Vec<Candidates> {
    let held = |other: usize| match filled[other] {
        _ if other == cell => values,
        Candidates::NONE => puzzle.candidates(other),
        value => value,
    };
    (0..filled.len()).map(held).collect()
}
