//! Holding the planes against the general engine.

use engine::Solver;
use model::{Layout, Outcome, Puzzle, Strategy, Variant};
use vector::Backend;

use crate::support::*;

/// Every rule that the library has, but `none`, which combines with nothing.
pub fn rules() -> Vec<&'static str> {
    Strategy::rule_names().filter(|&name| name != "none").collect()
}

/// Every branching, and then `fewest` in every value order.
pub fn branchings() -> Vec<String> {
    let orders = Strategy::order_names().skip(1).map(|order| format!("fewest/{order}"));
    Strategy::branching_names().map(str::to_owned).chain(orders).collect()
}

/// Checks that each vector back end runs the puzzles, with the general engine's outcomes.
#[track_caller]
pub fn assert_agree(
    puzzles: &[Puzzle],
    strategy: &str,
    limit: u64,
    max_guesses: Option<u64>,
) -> Vec<Outcome> {
    let mut options = options(strategy, Backend::General, limit);
    options.max_guesses = max_guesses;
    let expected = solved(puzzles, &options);
    // Only `tuned` on another layout may go on to the general engine.
    let may_fall_back =
        options.strategy.to_string().ends_with("/tuned") && !puzzles[0].layout().is_classic();
    for backend in vector_backends() {
        options.backend = backend;
        let mut solver = Solver::new(&options).unwrap();
        // `default` takes the first length alone. For the others it is the shortest that goes on the
        // planes, and leaves most slots empty.
        let cells = puzzles[0].layout().cells();
        let fewest_on_planes = if strategy == "default" { 192 } else { 128 };
        for length in [(cells / 2).max(64), (2 * cells).max(fewest_on_planes).max(puzzles.len())] {
            let batch: Vec<Puzzle> = puzzles.iter().cycle().take(length).cloned().collect();
            let outcomes = solver.solve(&batch).unwrap().iter().map(untimed);
            assert_eq!(outcomes.len(), length);
            for ((puzzle, outcome), expected) in
                batch.iter().zip(outcomes).zip(expected.iter().cycle())
            {
                let layout = puzzle.layout();
                assert_eq!(
                    &outcome, expected,
                    "{strategy}, {length} on {backend}, {layout}: {puzzle}"
                );
            }
        }
        let used = solver.backends_used();
        assert!(
            used == [backend] || (may_fall_back && used == [backend, Backend::General]),
            "{used:?}"
        );
    }
    expected
}

/// A square from its boxes and variants, such as `2x3+diagonal`.
pub fn layout(shape: &str) -> Layout {
    let (boxes, variants) = shape.split_at(3);
    let variants: Vec<Variant> =
        variants.split('+').skip(1).map(|name| name.parse().unwrap()).collect();
    Layout::sudoku(boxes[..1].parse().unwrap(), boxes[2..].parse().unwrap(), &variants).unwrap()
}

pub fn puzzle_on(layout: &Layout, line: &str) -> Puzzle {
    let values: Vec<u8> = line.chars().map(|cell| cell.to_digit(36).unwrap_or(0) as u8).collect();
    Puzzle::new(layout, &values).unwrap()
}
