//! Each rule with each branching on other layouts than classic 9x9, against the general engine.

use corpora::{
    ANTI_KING, ANTI_KNIGHT, DIAGONAL, DISJOINT_GROUPS, EASY, JIGSAW, LATIN, NON_CONSECUTIVE,
    SIDE_4, SIDE_6, SIDE_12, SIDE_16, SIDE_25, VERY_HARD, WINDOKU,
};
use engine::Solver;
use model::{Candidates, Layout, Puzzle, Variant};
use proptest::prelude::*;
use rayon::prelude::*;
use vector::Backend;

use crate::agreement::*;
use crate::support::*;

/// Unique puzzles, then the same with fewer clues, and with a wrong one.
fn of_every_status(layout: &Layout, lines: &[String]) -> Vec<Puzzle> {
    let unique = lines.iter().map(|line| puzzle_on(layout, &line[..layout.cells()]));
    let family = |puzzle: Puzzle| {
        let (mut loose, mut wrong) =
            (puzzle.clues().values().to_vec(), puzzle.clues().values().to_vec());
        loose.iter_mut().step_by(5).for_each(|value| *value = 0);
        let blank = wrong.iter().position(|&value| value == 0).unwrap();
        let taken: Candidates =
            layout.peers(blank).map(|peer| wrong[peer]).filter(|&v| v > 0).collect();
        wrong[blank] = (1..=layout.values() as u8).rfind(|&value| !taken.contains(value)).unwrap();
        [puzzle, Puzzle::new(layout, &loose).unwrap(), Puzzle::new(layout, &wrong).unwrap()]
    };
    unique.flat_map(family).collect()
}

/// Puzzles of every status for each size, each variant and a jigsaw.
fn shapes() -> Vec<Vec<Puzzle>> {
    let squares = [
        ("2x2", SIDE_4),
        ("2x3", SIDE_6),
        ("3x4", SIDE_12),
        ("4x4", SIDE_16),
        ("3x3+anti-king", ANTI_KING),
        ("3x3+anti-knight", ANTI_KNIGHT),
        ("3x3+diagonal", DIAGONAL),
        ("3x3+disjoint-groups", DISJOINT_GROUPS),
        ("3x3+latin", LATIN),
        ("3x3+non-consecutive", NON_CONSECUTIVE),
        ("3x3+windoku", WINDOKU),
    ];
    for variant in Variant::ALL {
        let shape = format!("3x3+{variant}");
        assert!(squares.iter().any(|(own, _)| *own == shape), "{variant} has no corpus here");
    }
    let mut shapes = Vec::new();
    for (shape, corpus) in squares {
        shapes.push(of_every_status(&layout(shape), &lines(corpus)[..3]));
    }
    let jigsaws = &lines(JIGSAW)[1..4];
    let jigsaw = Layout::jigsaw(&jigsaws[0].as_bytes()[82..], &[]).unwrap();
    shapes.push(of_every_status(&jigsaw, jigsaws));
    shapes
}

#[test]
fn each_rule_with_each_branching_agrees_on_every_shape() {
    shapes().par_iter().for_each(|puzzles| {
        for (row, rule) in rules().iter().enumerate() {
            for (column, branching) in branchings().iter().enumerate() {
                // The costliest rules and the value orders take turns, to keep this quick.
                let takes_turns =
                    ["x-chains", "chains", "trials"].contains(rule) || branching.contains('/');
                if !takes_turns || (row + column) % 5 == 0 {
                    assert_agree(puzzles, &format!("{rule}/{branching}"), 3, Some(6));
                }
            }
        }
    });
}

#[test]
fn whole_searches_agree_on_every_shape() {
    shapes().par_iter().for_each(|puzzles| {
        for strategy in ["default", "locked", "crook"] {
            assert_agree(puzzles, strategy, 5, Some(150));
        }
    });
}

#[test]
fn the_solver_says_which_engines_ran() {
    let used = |puzzles: &[Puzzle], strategy| {
        let mut solver = Solver::new(&options(strategy, Backend::Portable, 2)).unwrap();
        solver.solve(puzzles).unwrap();
        solver.backends_used().to_vec()
    };
    let small = puzzles(SIDE_6, 100);
    assert_eq!(used(&small, "default"), [Backend::Portable]);
    assert_eq!(used(&small[..2], "default"), [Backend::General]);
    let empty = [".".repeat(81).parse().unwrap()];
    assert_eq!(used(&empty, "default"), [Backend::Portable]);
    assert_eq!(used(&empty, "locked"), [Backend::General]);
    assert_eq!(used(&small, "backtrack"), [Backend::General]);
    assert_eq!(used(&puzzles(SIDE_25, 1), "default"), [Backend::General]);
    assert_eq!(used(&puzzles(EASY, 63), "fish/pair"), [Backend::General]);
    assert_eq!(used(&puzzles(EASY, 64), "fish/pair"), [Backend::Portable]);
    // Long searches repay the planes sooner.
    assert_eq!(used(&puzzles(VERY_HARD, 20), "propagate"), [Backend::Portable]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_layouts_agree(
        values in 1..7_usize,
        groups in prop::collection::vec(Just(Vec::from_iter(0..12_usize)).prop_shuffle(), 0..7),
        sizes in prop::collection::vec(prop::option::weighted(0.3, 2..5_usize), 7),
        neighbours in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(0..12_usize), 2), 0..3),
        marks in prop::collection::vec(prop::collection::vec((0..64_u32, 0..64_u32), 12), 8),
        rules in prop::sample::subsequence(rules(), 1..4),
        branching in prop::sample::select(branchings()),
    ) {
        let mut builder = Layout::builder(values, (0..12).map(|cell| cell.to_string()));
        for (cells, size) in groups.iter().zip(sizes) {
            let size = size.unwrap_or(values).min(values.max(2));
            builder = builder.all_different(cells[..size].iter().map(usize::to_string));
        }
        for pair in &neighbours {
            builder = builder.not_consecutive(&pair[0].to_string(), &pair[1].to_string());
        }
        let layout = builder.build().unwrap();
        let held = |&(a, b): &(u32, u32)| (1..=values as u8).filter(|value| (a | b | 1 << (a % 6)) >> (value - 1) & 1 == 1).collect();
        let puzzle = |cells: &Vec<_>| Puzzle::from_candidates(&layout, &cells.iter().map(held).collect::<Vec<_>>()).unwrap();
        let puzzles: Vec<Puzzle> = marks.iter().map(puzzle).collect();
        assert_agree(&puzzles, &format!("{}/{branching}", rules.join("+")), 20, Some(200));
    }
}
