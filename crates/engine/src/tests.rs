//! The generic code at its full width, on any machine. The real back ends have the same test in
//! `tests/suite/patience.rs`, since naming them here would compile each of them a second time.

use model::{Outcome, Puzzle};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use vector::array;

use super::alone::Search;
use super::options::SolveOptions;
use super::patience::{plan_for, search_on};
use super::tally::Limits;

fn thinned(line: &str, fewer: usize) -> Puzzle {
    line.replacen(|cell: char| cell != '.', ".", fewer).parse().unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sixteen_lanes_hand_over_at_the_same_guess_as_the_general_engine(
        count in prop::sample::select(vec![1, 3, 520]),
        fewer in 0..4_usize,
        strategy in prop::sample::select(vec!["default", "crook", "fish/degree", "naked-singles/pair"]),
        limit in 1..300_u64,
        patience in 1..60_u64,
    ) {
        let lines = corpora::HARD.lines().cycle().skip(patience as usize);
        let puzzles: Vec<Puzzle> = lines.take(count).map(|line| thinned(line, fewer)).collect();
        let limit = if count > 3 { 1 + limit % 3 } else { limit };
        let options = SolveOptions { strategy: strategy.parse().unwrap(), limit, ..SolveOptions::default() };
        prop_assert_eq!(
            search_on(|spec| Some(array::run(spec)), &puzzles, &options, patience),
            search_on(|_| None, &puzzles, &options, patience)
        );
    }

    #[test]
    fn a_search_alone_on_a_plain_array_has_the_counters_of_the_general_engine(
        first in 0..20_usize,
        fewer in 0..4_usize,
        limit in 1..20_u64,
        patience in 1..200_u64,
    ) {
        let options = SolveOptions { limit, ..SolveOptions::default() };
        let [hard, unsolvable, pencilmarks] = [corpora::HARD, corpora::UNSOLVABLE, corpora::PENCILMARKS]
            .map(|corpus| corpus.lines().nth(first).unwrap());
        for puzzle in [thinned(hard, fewer), thinned(unsolvable, 0), thinned(pencilmarks, 0)] {
            let plan = &plan_for(&puzzle, &options, patience);
            let (limits, mut outcome) = (&Limits::of(&options), Outcome::INVALID);
            array::run(Search { puzzle: &puzzle, plan, limits, on_solution: None, outcome: &mut outcome, stack: &mut Vec::new() });
            prop_assert_eq!(vec![outcome], search_on(|_| None, &[puzzle], &options, patience));
        }
    }
}
