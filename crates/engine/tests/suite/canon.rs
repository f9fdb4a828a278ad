//! Canonical forms.

use corpora::{EASY, HARD, MINIMAL, MULTIPLE, SPARSE};
use model::{Layout, Puzzle};
use proptest::prelude::*;

use crate::support::*;

/// The smallest of all 3,359,232 arrangements, each relabelled in order of appearance.
fn smallest_by_brute_force(clues: &[u8]) -> Vec<u8> {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let line_orders: Vec<[usize; 9]> = (0..1296_usize)
        .map(|code| {
            std::array::from_fn(|at| {
                3 * ORDERS[code % 6][at / 3]
                    + ORDERS[code / 6_usize.pow(1 + at as u32 / 3) % 6][at % 3]
            })
        })
        .collect();
    let mut smallest = [10; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &line_orders {
            for columns in &line_orders {
                let (mut labels, mut used, mut is_smaller) = ([0; 10], 0, false);
                for cell in 0..81 {
                    let digit =
                        usize::from(clues[rows[cell / 9] * down + columns[cell % 9] * across]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    is_smaller |= labels[digit] < smallest[cell];
                    if is_smaller {
                        smallest[cell] = labels[digit];
                    } else if labels[digit] > smallest[cell] {
                        break;
                    }
                }
            }
        }
    }
    smallest.to_vec()
}

#[test]
fn canon_agrees_with_brute_force() {
    let mut all: Vec<Puzzle> =
        [EASY, MINIMAL, SPARSE, MULTIPLE].iter().flat_map(|corpus| puzzles(corpus, 2)).collect();
    all.push(engine::solve(&all[0]).solution.unwrap().to_string().parse().unwrap());
    all.push(format!("11.2.2..1{}3.3", ".".repeat(69)).parse().unwrap());
    let solved = |puzzle: &Puzzle| engine::solve(puzzle).solution.unwrap().to_string();
    let latin =
        String::from_iter((0..81_u8).map(|cell| char::from(b'1' + (cell / 9 * 2 + cell) % 9)));
    let alike = [
        "123456789".repeat(9),
        "111222.33".repeat(8) + "123456789",
        "112112..5".repeat(6) + &solved(&all[1])[..27],
    ];
    all.extend(
        puzzles(HARD, 3)
            .iter()
            .map(solved)
            .chain(alike)
            .chain([latin])
            .map(|line| line.parse::<Puzzle>().unwrap()),
    );
    for puzzle in all {
        assert_eq!(
            engine::canon(&puzzle).unwrap().clues().values(),
            smallest_by_brute_force(puzzle.clues().values()),
            "{puzzle}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Clues may clash: the form does not depend on solutions.
    #[test]
    fn canon_is_the_same_for_every_symmetry(clues in prop::collection::vec((0..81_usize, 1..10_u8), 0..90), digits in 1..10_u8, stream: u64) {
        let mut cells = [0; 81];
        clues.into_iter().for_each(|(cell, value)| cells[cell] = value.min(digits));
        let puzzle = Puzzle::new(Layout::classic(), &cells).unwrap();
        let form = engine::canon(&puzzle).unwrap();
        prop_assert_eq!(form.clue_count(), puzzle.clue_count());
        prop_assert_eq!(engine::canon(&puzzle.shuffled(None, 0, stream).0).unwrap().to_string(), form.to_string());
    }
}
