//! The steps of a solve, checked against the position before each.

use std::collections::BTreeSet;

use corpora::{HARD, MINIMAL, WINDOKU};
use engine::{Removal, Step};
use model::{Candidates, Layout, Puzzle, Reason};
use vector::Backend;

use crate::agreement::{layout, puzzle_on, rules};
use crate::support::*;

/// Checks that `reason` is true of `cells`. Returns by how much it has too little room, and the
/// candidates that it rules out.
fn judge(reason: &Reason, cells: &[Candidates], layout: &Layout) -> (isize, Vec<Candidates>) {
    let units = Vec::from_iter(layout.units().map(Vec::from_iter));
    let all = Candidates::from_iter(1..=layout.values() as u8);
    let mut ruled_out = vec![Candidates::default(); cells.len()];
    let mut seen_by = |group: &[usize], values: Candidates| {
        let sees_all =
            |cell: &usize| group.iter().all(|&own| layout.peers(own).any(|peer| peer == *cell));
        (0..cells.len()).filter(sees_all).for_each(|cell| ruled_out[cell] |= values);
    };
    let lack = match reason {
        Reason::Hold { cells: group, values, units: shared, .. } => {
            assert!(group.iter().all(|&cell| (cells[cell] - *values).is_empty()));
            assert!(shared.iter().all(|&unit| group.iter().all(|cell| units[unit].contains(cell))));
            seen_by(group, *values);
            group.len() as isize - values.len() as isize
        }
        Reason::Fit { values, unit, cells: group, .. } => {
            let others = units[*unit].iter().filter(|cell| !group.contains(cell));
            assert!(others.into_iter().all(|&cell| (cells[cell] & *values).is_empty()));
            seen_by(group, *values);
            for &cell in group.iter().filter(|_| group.len() == values.len()) {
                ruled_out[cell] |= all - *values;
            }
            values.len() as isize - group.len() as isize
        }
        Reason::Fish { value, base, cover, .. } => {
            let lies_in =
                |lines: &[usize], cell| lines.iter().any(|&line| units[line].contains(&cell));
            for cell in (0..cells.len()).filter(|&cell| cells[cell].contains(*value)) {
                assert!(!lies_in(base, cell) || lies_in(cover, cell));
                if lies_in(cover, cell) && !lies_in(base, cell) {
                    ruled_out[cell] = Candidates::only(*value);
                }
            }
            base.len() as isize - cover.len() as isize
        }
        Reason::Wing { value, pivot, wings, .. } => {
            let ([left, right], shared) = (wings.map(|wing| cells[wing]), Candidates::only(*value));
            assert!(wings.iter().all(|wing| layout.peers(*pivot).any(|peer| peer == *wing)));
            assert!(
                cells[*pivot].len() <= 2
                    && (left - shared).len() <= 1
                    && (right - shared).len() <= 1
            );
            seen_by(wings, shared);
            0
        }
        Reason::Chain { links, .. } => {
            let clash = |(cell, value): (usize, u8), (other, theirs): (usize, u8)| {
                if cell == other {
                    return value != theirs;
                }
                value == theirs && layout.peers(cell).any(|peer| peer == other)
            };
            for &[(cell, value), (other, theirs)] in links {
                let is_own = |at: &usize| [cell, other].contains(at);
                let has_only_these = |unit: &Vec<usize>| {
                    unit.iter().all(|at| is_own(at) || !cells[*at].contains(value))
                };
                assert!(if cell == other {
                    (cells[cell] - Candidates::from_iter([value, theirs])).is_empty()
                } else {
                    value == theirs && units.iter().any(has_only_these)
                });
            }
            assert!(links.windows(2).all(|pair| clash(pair[0][1], pair[1][0])));
            let ends = [links[0][0], links[links.len() - 1][1]];
            for (cell, lost) in ruled_out.iter_mut().enumerate() {
                *lost = all
                    .iter()
                    .filter(|&value| ends.iter().all(|&end| clash(end, (cell, value))))
                    .collect();
            }
            0
        }
        Reason::Trial { cell, value, .. } => {
            let mut trial = cells.to_vec();
            trial[*cell] = Candidates::only(*value);
            let trial = [Puzzle::from_candidates(layout, &trial).unwrap()];
            let outcome = solved(&trial, &options("singles", Backend::General, 1)).remove(0);
            assert_eq!((outcome.solutions, outcome.counters.guesses), (0, 0));
            ruled_out[*cell] = Candidates::only(*value);
            0
        }
    };
    (lack, ruled_out)
}

#[test]
fn every_reason_is_true_and_justifies_its_step() {
    let mut rules_seen = BTreeSet::new();
    for (corpus, shape) in [(HARD, "3x3"), (WINDOKU, "3x3+windoku")] {
        let layout = layout(shape);
        for (rule, line) in rules().iter().cycle().zip(lines(corpus).iter().take(56)) {
            let puzzle = puzzle_on(&layout, line);
            let mut cells = Vec::from_iter((0..81).map(|cell| puzzle.candidates(cell)));
            let mut copies = Vec::new();
            let mut options = options(&format!("{rule}/fewest"), Backend::General, 2);
            options.max_guesses = Some(30);
            let follow = |step: Step<'_>| {
                let removals: &[Removal] = match step {
                    Step::Rule { name, removals, reason, .. } => {
                        let (_, ruled_out) = judge(reason.unwrap(), &cells, &layout);
                        let is_justified =
                            |at: &Removal| (at.removed - ruled_out[at.cell]).is_empty();
                        assert!(removals.iter().all(is_justified), "{step:?}");
                        rules_seen.insert(name.to_owned());
                        removals
                    }
                    Step::Guess { removals, .. } => {
                        copies.push(cells.clone());
                        removals
                    }
                    Step::Resume { removals, .. } => {
                        cells = copies.pop().unwrap();
                        removals
                    }
                    Step::Dead { reason, .. } => {
                        assert!(judge(reason.unwrap(), &cells, &layout).0 > 0, "{step:?}");
                        &[]
                    }
                    _ => &[],
                };
                removals.iter().for_each(|removal| cells[removal.cell] = removal.left);
            };
            engine::explain(&puzzle, &options, follow).unwrap();
        }
    }
    assert_eq!(rules_seen.len(), rules().len(), "{rules_seen:?}");
}

#[test]
fn no_step_comes_while_a_simpler_one_is_there() {
    let strategy = "locked+naked-subsets+hidden-subsets+fish";
    let (options, mut advanced) = (options(strategy, Backend::Auto, 2), 0);
    for puzzle in puzzles(MINIMAL, 150) {
        let mut cells = Vec::from_iter((0..81).map(|cell| puzzle.candidates(cell)));
        let mut has_guessed = false;
        let each = |step: Step<'_>| {
            let Step::Rule { name, removals, reason, .. } = step else { return has_guessed = true };
            let simpler = match name {
                "locked-candidates" => "singles",
                "naked-subsets" => "locked",
                "hidden-subsets" => "locked+naked-subsets",
                "fish" => "locked+naked-subsets+hidden-subsets",
                _ => "",
            };
            if !simpler.is_empty() && !has_guessed {
                let (here, mut first) =
                    (Puzzle::from_candidates(puzzle.layout(), &cells).unwrap(), None);
                let note =
                    |step: Step<'_>| _ = first.get_or_insert(matches!(step, Step::Guess { .. }));
                engine::explain(&here, &crate::support::options(simpler, Backend::Auto, 1), note)
                    .unwrap();
                assert!(
                    first == Some(true)
                        && !matches!(reason, Some(Reason::Fit { cells, .. }) if cells.len() < 2),
                    "{name}: {puzzle}"
                );
                advanced += 1;
            }
            removals.iter().for_each(|removal| cells[removal.cell] = removal.left);
        };
        engine::explain(&puzzle, &options, each).unwrap();
    }
    assert!(advanced > 200);
}
