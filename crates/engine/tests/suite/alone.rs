//! The engine for one search, and the small calls that use it.

use corpora::{EASY, HARD, MINIMAL, MULTIPLE, PENCILMARKS, SIDE_6, SPARSE, UNSOLVABLE, VERY_HARD};
use engine::{Reach, SolveOptions, Solver, Timing};
use model::{Candidates, Error, Layout, Puzzle, Status};
use proptest::prelude::*;
use vector::Backend;

use crate::support::*;

/// Exact timing takes each puzzle alone, however many there are.
#[track_caller]
fn assert_agrees_alone(puzzles: &[Puzzle], limit: u64, max_guesses: Option<u64>) {
    let plain = SolveOptions { max_guesses, ..options("default", Backend::General, limit) };
    let expected = solved(puzzles, &plain);
    for backend in vector_backends() {
        let mut solver =
            Solver::new(&SolveOptions { backend, timing: Timing::Exact, ..plain.clone() }).unwrap();
        for ((puzzle, outcome), expected) in
            puzzles.iter().zip(solver.solve(puzzles).unwrap()).zip(&expected)
        {
            assert_eq!(&untimed(outcome), expected, "{puzzle} on {backend}");
        }
        assert_eq!(solver.backends_used(), [backend]);
    }
}

#[test]
fn every_counter_agrees_under_every_limit() {
    let corpora = [EASY, MINIMAL, SPARSE, HARD, MULTIPLE, UNSOLVABLE];
    let mut all = Vec::from_iter(corpora.iter().flat_map(|corpus| puzzles(corpus, 300)));
    all.extend([VERY_HARD, PENCILMARKS].iter().flat_map(|corpus| puzzles(corpus, 10)));
    for (limit, max_guesses) in [(2, None), (1, None), (9, Some(40)), (2, Some(0)), (2, Some(1))] {
        assert_agrees_alone(&all, limit, max_guesses);
    }
}

#[test]
fn a_search_that_outgrows_its_trial_keeps_its_counters() {
    let empty: Puzzle = ".".repeat(81).parse().unwrap();
    let easy = puzzles(EASY, 1).remove(0);
    let all = [easy.clone(), empty, easy];
    for guesses in [1023, 1024, 1025, 4095, 4096, 4097, 9000] {
        assert_agrees_alone(&all, u64::MAX, Some(guesses));
    }
}

#[test]
fn a_moment_is_enough_for_brief_calls_only() {
    let attempt = |puzzles: &[Puzzle], strategy: &str, limit: u64| {
        let options = options(strategy, Backend::Auto, limit);
        match Solver::with_reach(&options, Reach::BEFORE_WAKING).unwrap().solve(puzzles) {
            Ok(outcomes) => {
                assert_eq!(Vec::from_iter(outcomes.iter().map(untimed)), solved(puzzles, &options))
            }
            Err(Error::Cancelled) => return false,
            Err(error) => panic!("{error}"),
        }
        true
    };
    for count in [1, 9, 199, 200, 1000] {
        assert!(attempt(&puzzles(EASY, count), "default", 2), "{count}");
    }
    assert!(attempt(&puzzles(VERY_HARD, 2), "default", 2));
    assert!(attempt(&puzzles(SIDE_6, 30), "singles", 2));
    assert!(!attempt(&vec![puzzles(MULTIPLE, 20); 50].concat(), "default", 50));
    assert!(!attempt(&puzzles(EASY, 1), "sat", 2));
    assert!(attempt(&puzzles(EASY, 20), "locked+chains", 2));
    assert!(!attempt(&puzzles(EASY, 500), "locked+chains", 2));
    for count in [1, 20, 500] {
        let mut with_long_search = puzzles(EASY, count);
        with_long_search[count - 1] = ".".repeat(81).parse().unwrap();
        assert!(!attempt(&with_long_search, "default", 100_000), "{count}");
        let outcomes =
            engine::solve_batch(&with_long_search, &options("default", Backend::Auto, 5000));
        let last = outcomes.unwrap().pop().unwrap();
        assert_eq!((last.status, last.solutions), (Status::Multiple, 5000));
    }
}

/// The first eight puzzles are a sample, and only those after them can fill the planes.
#[test]
fn a_moment_is_judged_by_the_engine_that_would_run() {
    let options = SolveOptions { max_guesses: Some(80), ..options("default", Backend::Auto, 1000) };
    let is_brief = |count: usize| {
        let empty_grids = vec![".".repeat(81).parse().unwrap(); count];
        Solver::with_reach(&options, Reach::BEFORE_WAKING).unwrap().solve(&empty_grids).is_ok()
    };
    assert_eq!([100, 192, 199, 200].map(is_brief), [true, false, false, true]);
}

#[test]
fn one_hard_puzzle_does_not_make_a_call_look_long() {
    let options = SolveOptions { max_guesses: Some(80), ..options("default", Backend::Auto, 1000) };
    let is_brief = |reach, count: usize, hard_at: usize| {
        let mut all = vec![puzzles(EASY, 1).remove(0); count];
        all[hard_at] = ".".repeat(81).parse().unwrap();
        Solver::with_reach(&options, reach).unwrap().solve(&all).is_ok()
    };
    for hard_at in [0, 7] {
        let counts = [2000, 4000, 8000];
        let brief = |reach| counts.map(|count| is_brief(reach, count, hard_at));
        assert_eq!(brief(Reach::BEFORE_WAKING), [true, false, false]);
        assert_eq!(brief(Reach::BEFORE_STARTING), [true, true, false]);
    }
}

/// The general engine passes such a search to the planes, which need no threads for it either.
#[test]
fn a_moment_has_room_for_a_search_of_some_hundred_guesses() {
    for count in [1, 20, 100] {
        let mut all = puzzles(EASY, count);
        all[count - 1] = ".".repeat(81).parse().unwrap();
        let options = options("singles", Backend::Auto, 500);
        let mut solver = Solver::with_reach(&options, Reach::BEFORE_WAKING).unwrap();
        let outcomes = Vec::from_iter(solver.solve(&all).unwrap().iter().map(untimed));
        assert!(outcomes[count - 1].counters.guesses > 256);
        assert_eq!(outcomes, solved(&all, &SolveOptions { backend: Backend::General, ..options }));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Many cells with two candidates make pairs that overlap, and mini-lines that are too full.
    #[test]
    fn random_candidates_agree(
        cells in prop::collection::vec((1..=9_u8, 1..=9_u8, 0..16_u8), 81),
        narrow in 1..12_u8,
        clues in 0..5_u8,
    ) {
        let solution = engine::solve(&puzzles(EASY, 1)[0]).solution.unwrap();
        let marks = |(&(a, b, luck), &value): (&(u8, u8, u8), &u8)| -> Candidates {
            match luck {
                0 if a < 3 => [a, b].into_iter().collect(),
                _ if luck < narrow => [a.min(4), value].into_iter().collect(),
                _ if luck >= 16 - clues => Candidates::only(value),
                _ => (1..=9).filter(|&digit| digit != a || digit == value).collect(),
            }
        };
        let marks = Vec::from_iter(cells.iter().zip(solution.values()).map(marks));
        let puzzle = Puzzle::from_candidates(Layout::classic(), &marks).unwrap();
        let copies = Vec::from_iter((0..8).map(|stream| puzzle.shuffled(None, 0, stream).0));
        assert_agrees_alone(&copies, 5, Some(100));
    }
}
