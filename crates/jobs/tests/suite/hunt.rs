//! The pruned searches against plain ones, which test every candidate.

use std::collections::BTreeSet;

use engine::SolveOptions;
use formats::input::ReadOptions;
use jobs::{Corpus, Hunt, HuntOptions, Neighbourhood, Quarry};
use model::{Layout, Puzzle, Status};

type Clues = [u8; 81];

fn seed(corpus: &str, index: usize) -> Clues {
    *corpus.lines().nth(index).unwrap().parse::<Puzzle>().unwrap().as_classic().unwrap()
}

/// `clues` with `more` of its blanks filled from its solution.
fn with_more(mut clues: Clues, more: usize) -> Clues {
    let solution = engine::solve(&Puzzle::classic(clues)).solution.unwrap();
    let blanks = Vec::from_iter((0..81).map(|at| at * 37 % 81).filter(|&cell| clues[cell] == 0));
    blanks[..more].iter().for_each(|&cell| clues[cell] = solution.values()[cell]);
    clues
}

fn hunted(seed: Clues, quarry: Quarry) -> BTreeSet<Clues> {
    let mut all = BTreeSet::new();
    let mut hunt = Hunt::new(&HuntOptions::new(quarry), |found| {
        found.iter().for_each(|found| assert!(all.insert(*found.puzzle.as_classic().unwrap())));
        Ok(())
    })
    .unwrap();
    let text = std::io::Cursor::new(Puzzle::classic(seed).to_string());
    hunt.run(&mut Corpus::from_reader("seed", text, &ReadOptions::default()).unwrap()).unwrap();
    assert_eq!(hunt.finish().unwrap().seeds, 1);
    all
}

fn near(seed: Clues, neighbourhood: Neighbourhood) -> BTreeSet<Clues> {
    hunted(seed, Quarry::Near { neighbourhood, rounds: 1 })
}

fn unique_among(candidates: BTreeSet<Clues>) -> BTreeSet<Clues> {
    let puzzles = Vec::from_iter(candidates.iter().map(|&clues| Puzzle::classic(clues)));
    let outcomes = engine::solve_batch(&puzzles, &SolveOptions::default()).unwrap();
    let judged = candidates.into_iter().zip(outcomes);
    judged.filter(|(_, outcome)| outcome.status == Status::Unique).map(|(clues, _)| clues).collect()
}

/// Each of `all` with one more cell set, in every way that `allows` and that clashes with no clue.
fn changed(all: &BTreeSet<Clues>, allows: impl Fn(u8, u8) -> bool) -> BTreeSet<Clues> {
    let mut next = BTreeSet::new();
    for clues in all {
        for (cell, value) in (0..81).flat_map(|cell| (0..=9).map(move |value| (cell, value))) {
            let clashes =
                || value != 0 && Layout::classic().peers(cell).any(|peer| clues[peer] == value);
            if allows(clues[cell], value) && !clashes() {
                let mut other = *clues;
                other[cell] = value;
                next.insert(other);
            }
        }
    }
    next
}

fn without_one(all: &BTreeSet<Clues>) -> BTreeSet<Clues> {
    changed(all, |old, new| old != 0 && new == 0)
}

/// Every puzzle that is left after taking out `remove` clues and putting in `add`.
fn exchanged(seed: Clues, remove: usize, add: usize) -> BTreeSet<Clues> {
    let mut all = BTreeSet::from([seed]);
    (0..remove).for_each(|_| all = without_one(&all));
    (0..add).for_each(|_| all = changed(&all, |old, new| old == 0 && new != 0));
    all.remove(&seed);
    all
}

#[test]
fn exchanges_find_what_testing_every_candidate_does() {
    let [sparse, hard, minimal] =
        [corpora::SPARSE, corpora::HARD, corpora::MINIMAL].map(|corpus| seed(corpus, 1));
    let mut clashing = minimal;
    clashing[minimal.iter().position(|&value| value == 0).unwrap()] =
        minimal[..9].iter().copied().max().unwrap();
    let mut found = 0;
    for (seed, remove, add) in [
        (sparse, 1, 1),
        (hard, 1, 1),
        (hard, 2, 1),
        (minimal, 2, 1),
        (clashing, 2, 1),
        (with_more(minimal, 4), 2, 0),
        (with_more(hard, 2), 3, 1),
        (seed(corpora::MULTIPLE, 0), 0, 2),
        (sparse, 1, 2),
        (with_more(minimal, 40), 0, 3),
    ] {
        let expected = unique_among(exchanged(seed, remove, add));
        found += usize::from(!expected.is_empty());
        assert!(near(seed, Neighbourhood::Exchange { remove, add }) == expected, "{remove} {add}");
    }
    assert!(found >= 8, "{found}");
}

#[test]
fn relabelling_finds_what_testing_every_candidate_does() {
    for (seed, most) in [(seed(corpora::HARD, 0), 3), (seed(corpora::MINIMAL, 0), 2)] {
        let mut candidates = BTreeSet::new();
        let mut bases = BTreeSet::from([seed]);
        for _ in 0..most {
            bases = without_one(&bases);
        }
        for base in bases {
            let mut filled = vec![base];
            for cell in (0..81).filter(|&cell| base[cell] != seed[cell]) {
                let fill = |clues: Clues| {
                    (1..=9).map(move |value| {
                        std::array::from_fn(|at| if at == cell { value } else { clues[at] })
                    })
                };
                filled = filled.into_iter().flat_map(fill).collect();
                filled.retain(|clues| {
                    Layout::classic().peers(cell).all(|peer| clues[peer] != clues[cell])
                });
            }
            candidates.extend(filled);
        }
        candidates.remove(&seed);
        let expected = unique_among(candidates);
        assert!(!expected.is_empty() && near(seed, Neighbourhood::Relabel(most)) == expected);
    }
}

#[test]
fn minimizing_finds_the_unique_subsets_that_have_no_smaller_one() {
    for (index, more) in [(0, 0), (1, 3), (2, 9)] {
        let seed = with_more(seed(corpora::MINIMAL, index), more);
        let mut expected = BTreeSet::new();
        let mut level = BTreeSet::from([seed]);
        while !level.is_empty() {
            let smaller = unique_among(without_one(&level));
            let is_minimal =
                |clues: &Clues| without_one(&BTreeSet::from([*clues])).is_disjoint(&smaller);
            expected.extend(level.into_iter().filter(is_minimal));
            level = smaller;
        }
        assert!(expected.len() > more / 3);
        assert!(hunted(seed, Quarry::Minimal { budget: u64::MAX }) == expected, "{more}");
    }
}
