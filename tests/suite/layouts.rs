//! Each rule with each branching on other layouts than classic 9x9, against the general engine.

use ninefold::{Backend, Candidates, Layout, Puzzle, Solver};
use proptest::prelude::*;
use rayon::prelude::*;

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

fn corpora() -> Vec<Vec<Puzzle>> {
    let sizes = [("4x4", "2x2"), ("6x6", "2x3"), ("12x12", "3x4"), ("16x16", "4x4")];
    let sizes = sizes.map(|(name, boxes)| (name, layout(boxes)));
    let variants = ninefold::Variant::ALL
        .iter()
        .map(|variant| (variant.name(), layout(&format!("3x3+{variant}"))));
    let read =
        |(name, layout)| of_every_status(&layout, &lines(&format!("shapes/{name}.txt"))[..3]);
    let jigsaws = &lines("shapes/jigsaw.csv")[1..4];
    let jigsaw = Layout::jigsaw(&jigsaws[0].as_bytes()[82..], &[]).unwrap();
    sizes.into_iter().chain(variants).map(read).chain([of_every_status(&jigsaw, jigsaws)]).collect()
}

#[test]
fn each_rule_with_each_branching_agrees_on_every_shape() {
    corpora().par_iter().for_each(|puzzles| {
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
    corpora().par_iter().for_each(|puzzles| {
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
    let small = puzzles("shapes/6x6.txt", 100);
    assert_eq!(used(&small, "default"), [Backend::Portable]);
    assert_eq!(used(&small[..2], "default"), [Backend::General]);
    let empty = [".".repeat(81).parse().unwrap()];
    assert_eq!(used(&empty, "default"), [Backend::General]);
    assert_eq!(used(&small, "backtrack"), [Backend::General]);
    assert_eq!(used(&puzzles("shapes/25x25.txt", 1), "default"), [Backend::General]);
    assert_eq!(used(&puzzles("easy.txt", 3), "fish/pair"), [Backend::Portable]);
}

#[test]
fn jigsaws_run_on_the_planes_if_they_share_their_regions() {
    let all = lines("shapes/jigsaw.csv");
    let flags = ["solve", "--backend", "portable", "--threads", "1"];
    let shared = run_on(format!("{}\n", all[1]).repeat(3000), &flags).exits(0);
    assert!(shared.err.contains("back end portable"), "{}", shared.err);
    assert!(run_on(all.join("\n"), &flags).exits(0).err.contains("back end general,"));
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
