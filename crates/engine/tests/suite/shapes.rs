//! Layouts whose solutions are known by other means than a search.

use model::{Layout, Puzzle};
use proptest::prelude::*;
use vector::Backend;

use crate::assignments::assignments;
use crate::support::*;

#[test]
fn sat_counts_the_solutions_of_a_large_grid() {
    let (layout, mut grid) = (Layout::sudoku(5, 6, &[]).unwrap(), Vec::new());
    grid.extend((0..900).map(|cell| ((cell / 30 % 5 * 6 + cell / 150 + cell) % 30 + 1) as u8));
    // The two blank rows can be swapped in each of six sets of columns.
    let solve = |clues: &[u8]| {
        let puzzle = Puzzle::new(&layout, clues).unwrap();
        let outcome =
            solved(std::slice::from_ref(&puzzle), &options("sat", Backend::Auto, 70)).remove(0);
        assert!(puzzle.is_solved_by(&outcome.solution.unwrap()));
        outcome.solutions
    };
    grid[..60].fill(0);
    assert_eq!(solve(&grid), 64);
    // Every cell of a Latin square with one row has more candidates than are encoded in pairs.
    let latin = Layout::sudoku(1, 28, &[]).unwrap();
    let first_row = Vec::from_iter((1..=784).map(|cell| if cell <= 28 { cell as u8 } else { 0 }));
    let puzzle = [Puzzle::new(&latin, &first_row).unwrap()];
    let outcome = solved(&puzzle, &options("sat", Backend::Auto, 1)).remove(0);
    assert!(puzzle[0].is_solved_by(&outcome.solution.unwrap()));
}

#[test]
fn a_long_chain_of_singles_against_reading_order_needs_no_guess() {
    let mut builder = Layout::builder(2, (0..300).map(|cell| cell.to_string()));
    for cell in 1..300 {
        builder = builder.all_different([cell - 1, cell].map(|cell| cell.to_string()));
    }
    let clues = [&[0; 299][..], &[2]].concat();
    let outcome = engine::solve(&Puzzle::new(&builder.build().unwrap(), &clues).unwrap());
    assert_eq!(outcome.solution.unwrap().values(), [1, 2].repeat(150));
    assert_eq!((outcome.solutions, outcome.counters.guesses, outcome.counters.fills), (1, 0, 299));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_layouts_agree_with_brute_force(
        values in 1..5_usize,
        groups in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(0..6_usize), 1..5), 0..5),
        neighbours in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(0..6_usize), 2), 0..3),
        clues in prop::collection::vec(prop::option::weighted(0.15, 0..4_u8), 6),
    ) {
        let groups: Vec<&[usize]> = groups.iter().map(|group| &group[..group.len().min(values.max(2))]).collect();
        let clues: Vec<u8> = clues.iter().map(|clue| clue.map_or(0, |value| value % values as u8 + 1)).collect();
        let mut builder = Layout::builder(values, (0..6).map(|cell| cell.to_string()));
        for group in &groups {
            builder = builder.all_different(group.iter().map(usize::to_string));
        }
        for pair in &neighbours {
            builder = builder.not_consecutive(&pair[0].to_string(), &pair[1].to_string());
        }
        let expected = assignments(6, values).filter(|cells| {
            groups.iter().all(|group| group.iter().all(|&a| group.iter().all(|&b| a == b || cells[a] != cells[b])))
                && neighbours.iter().all(|pair| cells[pair[0]].abs_diff(cells[pair[1]]) != 1)
                && clues.iter().zip(cells).all(|(&clue, &cell)| clue == 0 || clue == cell)
        });
        let (expected, puzzle) = (expected.count() as u64, [Puzzle::new(&builder.build().unwrap(), &clues).unwrap()]);
        for strategy in ["default", "backtrack", "propagate", "groups", "locked-candidates/degree", "hidden-subsets+fish/first", "sat"] {
            let limit = if strategy == "sat" { 50 } else { 5000 };
            prop_assert_eq!(solved(&puzzle, &options(strategy, Backend::Auto, limit))[0].solutions, expected.min(limit), "{}", strategy);
        }
    }
}
