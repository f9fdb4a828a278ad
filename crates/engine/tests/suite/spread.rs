//! Long searches, which spread over slots and threads, against the same searches run alone.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use corpora::{MINIMAL, MULTIPLE, UNSOLVABLE, VERY_HARD};
use engine::{SolveOptions, Solver};
use model::{Outcome, Puzzle, Status};
use proptest::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use vector::Backend;

use crate::agreement::*;
use crate::support::*;

static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| {
    [1, 2, 5].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
});

/// A puzzle of the corpus without its first clues.
fn thinned(corpus: &str, index: usize, fewer: usize) -> Puzzle {
    let line = lines(corpus).swap_remove(index);
    line.replacen(|cell: char| cell != '.', ".", fewer).parse().unwrap()
}

#[track_caller]
fn assert_spread_agrees(puzzles: &[Puzzle], options: &SolveOptions) -> Vec<Outcome> {
    let mut options = options.clone();
    options.backend = Backend::General;
    let expected = solved(puzzles, &options);
    for backend in vector_backends() {
        options.backend = backend;
        for pool in &*POOLS {
            let outcomes = pool.install(|| engine::solve_batch(puzzles, &options)).unwrap();
            let threads = pool.current_num_threads();
            assert_eq!(
                Vec::from_iter(outcomes.iter().map(untimed)),
                expected,
                "{threads} on {backend}"
            );
        }
    }
    expected
}

#[test]
fn the_empty_grid_is_searched_deep_and_long() {
    for (shape, strategy, limit) in [
        ("3x3", "default", 40_000),
        ("3x3", "propagate", 20_000),
        ("4x4", "singles", 1500),
        ("2x2", "locked", u64::MAX),
    ] {
        let layout = layout(shape);
        let empty = puzzle_on(&layout, &".".repeat(layout.cells()));
        // Another layout needs company to go on the planes.
        let dead = puzzle_on(&layout, &"1".repeat(layout.cells()));
        let mut puzzles = vec![dead; if layout.is_classic() { 1 } else { 128 * 5 }];
        puzzles[0] = empty;
        let outcome = &assert_spread_agrees(&puzzles, &options(strategy, Backend::Auto, limit))[0];
        assert_eq!(outcome.solutions, if shape == "2x2" { 288 } else { limit });
        assert!(shape == "2x2" || outcome.counters.depth > 20 * layout.values() as u64 / 9);
    }
}

#[test]
fn limit_all_counts_every_solution() {
    let puzzle = thinned(MINIMAL, 0, 3);
    let counted = &assert_spread_agrees(
        std::slice::from_ref(&puzzle),
        &options("default", Backend::Auto, u64::MAX),
    )[0];
    assert!(counted.status == Status::Multiple && counted.solutions > 1000);
}

#[test]
fn a_long_listing_has_each_solution_once_and_in_order() {
    let listed = |backend, wanted: usize| {
        let (mut all, mut solver) =
            (Vec::new(), Solver::new(&options("default", backend, 30_000)).unwrap());
        let each = |grid, counters| {
            all.push((grid, counters));
            if all.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = solver.for_each_solution(&thinned(MINIMAL, 1, 9), each).unwrap();
        (all, untimed(&outcome))
    };
    for wanted in [1, 700, 9000, usize::MAX] {
        let expected = listed(Backend::General, wanted);
        assert_eq!(expected.0.len(), wanted.min(30_000));
        vector_backends()
            .into_iter()
            .for_each(|backend| assert!(listed(backend, wanted) == expected));
    }
}

/// From 1 to 32,767, with each length in bits as likely as another.
fn any_scale() -> impl Strategy<Value = u64> {
    (0..15_u32).prop_flat_map(|bits| 1_u64 << bits..2 << bits)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_spread_search_is_cut_off_where_a_lone_one_is(
        picks in prop::collection::vec((0..20_usize, 0..7_usize), 1..5),
        kind in 0..3_usize,
        strategy in prop::sample::select(vec!["default", "default", "locked", "propagate", "naked-singles/first", "naked-pairs/tuned"]),
        limit in any_scale(),
        max_guesses in any_scale(),
    ) {
        let corpus = [VERY_HARD, UNSOLVABLE, MULTIPLE][kind];
        let puzzles: Vec<Puzzle> = picks.iter().map(|&(index, fewer)| thinned(corpus, index, fewer)).collect();
        let mut options = options(strategy, Backend::Auto, limit);
        options.max_guesses = Some(2 * max_guesses + limit % 2);
        assert_spread_agrees(&puzzles, &options);
    }
}
