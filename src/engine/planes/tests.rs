//! What the public API cannot reach: any patience, and the full width on any machine.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Run, backends};
use crate::engine::SolveOptions;
use crate::engine::general::Searcher;
use crate::engine::plan::Plan;
use crate::engine::tally::Limits;
use crate::model::{Backend, Layout, Outcome, Puzzle};

fn thinned(line: &str, fewer: usize) -> Puzzle {
    line.replacen(|cell: char| cell != '.', ".", fewer).parse().unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_width_hands_over_at_the_same_guess_as_the_general_engine(
        count in prop::sample::select(vec![1, 3, 520]),
        fewer in 0..4_usize,
        strategy in prop::sample::select(vec!["default", "crook", "fish/degree", "naked-singles/pair"]),
        limit in 1..300_u64,
        patience in 1..60_u64,
    ) {
        let lines = include_str!("../../../corpora/hard.txt").lines().cycle().skip(patience as usize);
        let puzzles: Vec<Puzzle> = lines.take(count).map(|line| thinned(line, fewer)).collect();
        let limit = if count > 3 { 1 + limit % 3 } else { limit };
        let options = SolveOptions { strategy: strategy.parse().unwrap(), limit, ..SolveOptions::default() };
        let limits = Limits::of(&options);
        let plan = Plan { patience, ..Plan::new(&options.strategy, &puzzles[0]).unwrap() };
        let mut searcher = Searcher::default();
        let alone = |puzzle| searcher.search(puzzle, &plan, &limits, &mut ());
        let expected: Vec<Outcome> = puzzles.iter().map(alone).collect();

        let real = Backend::ALL.iter().filter_map(|&backend| backends::kernels(backend));
        for kernels in real.chain([backends::array::kernels()]) {
            let mut outcomes = vec![Outcome::INVALID; count];
            (kernels.wide)(&plan.on_planes(Layout::classic()).0).solve(Run {
                puzzles: &puzzles,
                outcomes: &mut outcomes,
                budget: limits.budget(patience),
                cancel: limits.cancel,
                on_solution: None,
                follow_up: None,
                may_lend: false,
            });
            outcomes.iter_mut().for_each(|outcome| outcome.nanos = 0);
            prop_assert_eq!(&outcomes, &expected);
        }
    }
}
