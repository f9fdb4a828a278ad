//! The ratings against a plain version of their definitions.

use std::collections::HashSet;

use ninefold::{Layout, Puzzle, Status, Variant};

use crate::support::*;

/// For each cell, a bit for each candidate; and whether its value has been placed.
type Cells = Vec<(u32, bool)>;

struct Plain {
    units: Vec<Vec<usize>>,
    peers: Vec<Vec<usize>>,
    values: u32,
}

impl Plain {
    fn new(layout: &Layout) -> Self {
        let peers = (0..layout.cells()).map(|cell| layout.peers(cell).collect()).collect();
        Self {
            units: layout.units().map(Vec::from_iter).collect(),
            peers,
            values: layout.values() as u32,
        }
    }

    fn candidates(&self, cells: &Cells) -> Vec<(usize, u32)> {
        let open = (0..cells.len()).filter(|&cell| !cells[cell].1);
        let all = open.flat_map(|cell| (0..self.values).map(move |value| (cell, 1 << value)));
        all.filter(|&(cell, bit)| cells[cell].0 & bit != 0).collect()
    }

    fn placed(&self, cells: &Cells, (cell, bit): (usize, u32)) -> Cells {
        let mut cells = cells.clone();
        cells[cell] = (bit, true);
        self.peers[cell].iter().for_each(|&peer| cells[peer].0 &= !bit);
        cells
    }

    /// The singles that are not placed yet, or `None` if the position is dead.
    fn singles(&self, cells: &Cells) -> Option<Vec<(usize, u32)>> {
        let mut singles = Vec::from_iter(
            (0..cells.len())
                .filter(|&cell| !cells[cell].1 && cells[cell].0.is_power_of_two())
                .map(|cell| (cell, cells[cell].0)),
        );
        for unit in &self.units {
            let (once, twice) = unit.iter().fold((0, 0), |(once, twice), &cell| {
                (once | cells[cell].0, twice | once & cells[cell].0)
            });
            if once != (1 << self.values) - 1 {
                return None;
            }
            let lone = unit
                .iter()
                .filter(|&&cell| !cells[cell].1)
                .map(|&cell| (cell, cells[cell].0 & !twice))
                .filter(|single| single.1 != 0);
            singles.extend(
                lone.flat_map(|(cell, bits)| {
                    (0..self.values).map(move |value| (cell, bits & 1 << value))
                })
                .filter(|single| single.1 != 0),
            );
        }
        cells.iter().all(|cell| cell.0 != 0).then_some(singles)
    }

    fn dies_within(&self, cells: Cells, placements: u32, seen: &mut HashSet<Cells>) -> bool {
        let Some(singles) = self.singles(&cells) else { return true };
        placements > 0
            && seen.insert(cells.clone())
            && singles
                .into_iter()
                .any(|single| self.dies_within(self.placed(&cells, single), placements - 1, seen))
    }

    /// The fixpoint of trial and error over singles and braids, or `None` if it is dead.
    fn settle(&self, mut cells: Cells, depth: u32, braid: u32) -> Option<Cells> {
        loop {
            while let Some(&single) = self.singles(&cells)?.first() {
                cells = self.placed(&cells, single);
            }
            let has_braid = |trial: &_| {
                braid > 0
                    && self.dies_within(self.placed(&cells, *trial), braid - 1, &mut HashSet::new())
            };
            let dies = |trial: &_| {
                depth > 0 && self.settle(self.placed(&cells, *trial), depth - 1, braid).is_none()
            };
            let trials = self.candidates(&cells);
            let Some((cell, bit)) = trials
                .iter()
                .copied()
                .find(has_braid)
                .or_else(|| trials.iter().copied().find(dies))
            else {
                return Some(cells);
            };
            cells[cell].0 &= !bit;
        }
    }

    /// `te_depth`, `braid` and `bxb`.
    fn ratings(&self, puzzle: &Puzzle) -> [String; 3] {
        let bits =
            |cell| puzzle.candidates(cell).iter().fold(0, |bits, value| bits | 1 << (value - 1));
        let cells = Vec::from_iter((0..self.peers.len()).map(|cell| (bits(cell), false)));
        let solves = |depth, braid| {
            self.settle(cells.clone(), depth, braid).unwrap().iter().all(|cell| cell.1)
        };
        let depth = (0..).find(|&depth| solves(depth, 0));
        let least = |own| {
            (0..)
                .find(|&braid| depth.unwrap() > own + 1 || solves(own, braid))
                .filter(|_| depth.unwrap() <= own + 1)
        };
        [depth, least(0), least(1)]
            .map(|rating| rating.map_or(String::new(), |rating| rating.to_string()))
    }
}

/// A unique puzzle with no clue, and no candidate that could be put back. Such are hard even when small.
fn pencilled(layout: &Layout, seed: u64) -> Puzzle {
    let empty = Puzzle::new(layout, &vec![0; layout.cells()]).unwrap();
    let (_, solution) = empty.shuffled(ninefold::solve(&empty).solution.as_ref(), seed, 0);
    let mut cells = Vec::from_iter(
        solution.unwrap().values().iter().map(|&value| ninefold::Candidates::only(value)),
    );
    let count = layout.cells() * layout.values();
    for step in (0..count).map(|at| (at * 101 + seed as usize * 7) % count) {
        let mut more = cells.clone();
        more[step / layout.values()] |=
            ninefold::Candidates::only((step % layout.values()) as u8 + 1);
        if ninefold::solve(&Puzzle::from_candidates(layout, &more).unwrap()).status
            == Status::Unique
        {
            cells = more;
        }
    }
    Puzzle::from_candidates(layout, &cells).unwrap()
}

#[test]
fn every_back_end_rates_as_the_definitions_do() {
    let small = |height, width, variants: &[Variant], count| {
        let layout = Layout::sudoku(height, width, variants).unwrap();
        Vec::from_iter((0..count).map(|seed| pencilled(&layout, seed)))
    };
    let hard = run(&["filter", &corpus("hard.txt"), "--where", "bxb=1"]).exits(0).out;
    let classic =
        run(&["filter", &corpus("minimal.txt"), "--where", "braid<5", "--where", "line<40"]).out;
    let classic =
        classic.lines().chain(hard.lines().take(1)).map(|line| line.parse().unwrap()).collect();
    let mut seen = HashSet::new();
    for (puzzles, flags) in [
        (small(2, 2, &[], 30), &[][..]),
        (small(2, 2, &[Variant::Latin], 10), &["--variant", "latin"]),
        (small(2, 3, &[], 6), &[]),
        (small(2, 3, &[Variant::AntiKing], 2), &["--variant", "anti-king"]),
        (classic, &[]),
    ] {
        let plain = Plain::new(puzzles[0].layout());
        let expected = Vec::from_iter(puzzles.iter().map(|puzzle| plain.ratings(puzzle).join(",")));
        let text = String::from_iter(puzzles.iter().map(|puzzle| format!("{puzzle}\n")));
        for backend in vector_backends().into_iter().chain([ninefold::Backend::General]) {
            let columns = [
                "solve",
                "--columns",
                "te_depth,braid,bxb",
                "--no-header",
                "--backend",
                backend.name(),
            ];
            assert_eq!(
                Vec::from_iter(run_on(&text, &[&columns, flags].concat()).exits(0).out.lines()),
                expected,
                "{backend}"
            );
        }
        seen.extend(expected);
    }
    assert!(
        ["0,0,0", "1,1,0", "1,3,0", "2,,1"].iter().all(|ratings| seen.contains(*ratings)),
        "{seen:?}"
    );
}

#[test]
fn only_unique_puzzles_are_rated_and_a_budget_ends_alike_everywhere() {
    let others = [&lines("multiple.txt")[0], &lines("unsolvable.txt")[0], "1..2"].join("\n");
    let columns = ["solve", "--columns", "te_depth,braid,bxb,redundant", "--no-header"];
    assert_eq!(run_on(others, &columns).out, ",,,\n".repeat(3));
    assert_eq!(
        run_on(&lines("minimal.txt")[0], &[&columns[..], &["--limit", "1"]].concat())
            .out
            .split(',')
            .nth(3),
        Some("0\n")
    );

    // Past a few milliseconds of work, other threads run trials ahead.
    let layout = Layout::sudoku(2, 4, &[]).unwrap();
    let text = String::from_iter((0..3).map(|seed| format!("{}\n", pencilled(&layout, seed))));
    let rated = |budget: &str, flags: &[&str]| {
        let columns = ["solve", "--columns", "te_depth,note", "--rating-budget", budget];
        run_on(&text, &[&columns, flags].concat()).exits(0).rows()
    };
    let more = rated("600000", &["--threads", "1"]);
    assert_eq!(more, rated("600000", &["--threads", "5", "--backend", "general"]));
    let least = |row: &Row| {
        let bound = row["note"].strip_prefix("the rating budget ran out: te_depth is at least ");
        bound.unwrap_or(&row["te_depth"]).parse::<u8>().unwrap()
    };
    let less = rated("2000", &[]);
    assert_eq!([less.len(), more.len()], [3; 2]);
    for (less, more) in less.iter().zip(&more) {
        assert!(
            less["te_depth"].is_empty() && (1..=least(more)).contains(&least(less)),
            "{less:?}"
        );
    }
    assert!(more.iter().any(|row| least(row) >= 3), "{more:?}");
}

#[test]
fn redundant_counts_the_clues_that_can_each_go() {
    for name in ["easy.txt", "minimal.txt", "shapes/6x6.txt"] {
        let all: Vec<Puzzle> =
            lines(name).iter().take(15).map(|line| line.parse().unwrap()).collect();
        let can_go = |puzzle: &Puzzle, cell: usize| {
            let mut clues = puzzle.clues().values().to_vec();
            std::mem::take(&mut clues[cell]) != 0
                && ninefold::solve(&Puzzle::new(puzzle.layout(), &clues).unwrap()).status
                    == Status::Unique
        };
        let expected = all.iter().map(|puzzle| {
            (0..puzzle.layout().cells()).filter(|&cell| can_go(puzzle, cell)).count().to_string()
        });
        let ran = run_on(lines(name)[..all.len()].join("\n"), &["solve", "--columns", "redundant"])
            .exits(0);
        assert_eq!(ran.column("redundant"), Vec::from_iter(expected));
    }
}

#[test]
fn generate_meets_conditions_or_ends_at_its_budget() {
    let flags = ["generate", "-n", "5", "--seed", "1", "--where", "braid=4", "--where", "clues<25"];
    let made = run(&[&flags[..], &["--threads", "1"]].concat()).exits(0).out;
    assert_eq!(made, run(&[&flags[..], &["--threads", "3"]].concat()).out);
    assert_eq!(
        run_on(&made, &["filter", "--where", "braid=4", "--where", "clues<25"]).out.lines().count(),
        5
    );
    assert!(
        run(&["generate", "--seed", "1", "--where", "te_depth=4", "--budget", "20000"])
            .exits(1)
            .err
            .contains("budget of 20,000")
    );
    run(&["generate", "--seed", "1", "--where", "nanos>1"]).refused("says nothing");
}

#[test]
fn a_rule_that_rejects_a_solution_does_not_make_a_puzzle_fit_to_rate() {
    struct NoTwoInTheCorner;

    impl ninefold::Rule for NoTwoInTheCorner {
        fn name(&self) -> &str {
            "no-two-in-the-corner"
        }

        fn apply(&self, position: &mut ninefold::Position<'_>) {
            position.remove(0, ninefold::Candidates::only(2));
        }
    }

    // It has two solutions, with 1 and 2 either way round.
    let input = "..343412..434321\n";
    let mut options = ninefold::SolveOptions::default();
    options.strategy = options.strategy.with_rule(NoTwoInTheCorner);
    let mut write = ninefold::WriteOptions::default();
    write.select_columns(&["status", "te_depth", "note"]).unwrap();
    let read = ninefold::ReadOptions::default();
    let mut corpus =
        ninefold::Corpus::from_reader("-", std::io::Cursor::new(input), &read).unwrap();
    let mut out = Vec::new();
    ninefold::solve_corpus(&mut corpus, &options, &write, &mut out).unwrap();
    let rows = String::from_utf8(out).unwrap();
    assert!(rows.ends_with("unique,,no te_depth: the puzzle has several solutions\n"), "{rows}");
}
