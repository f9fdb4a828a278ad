//! The examples and names that the library's documentation promises to keep working.
//!
//! The examples are copies, word for word, so that an edit to the documentation cannot hide a change
//! that breaks users' programs. Add to them, but do not change them.

#![allow(clippy::field_reassign_with_default, clippy::unit_arg)]

#[test]
#[rustfmt::skip]
fn solving_a_batch() -> Result<(), ninefold::Error> {
    use ninefold::{Puzzle, SolveOptions, Status};

    let puzzles: Vec<Puzzle> = ["1.....2..3.....4", "11.............."]
        .iter()
        .map(|line| line.parse())
        .collect::<Result<_, _>>()?;
    let mut options = SolveOptions::default();
    options.strategy = "singles".parse()?;
    let outcomes = ninefold::solve_batch(&puzzles, &options)?;
    assert_eq!(outcomes[0].status, Status::Unique);
    assert_eq!(outcomes[1].note.as_deref(), Some("clues r1c1 and r1c2 clash: they are the same"));
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn solving_one_puzzle() -> Result<(), ninefold::Error> {
    let puzzle = "1.....2..3.....4".parse()?;
    let outcome = ninefold::solve(&puzzle);
    assert_eq!(outcome.status, ninefold::Status::Unique);
    assert_eq!(outcome.solution.unwrap().to_string(), "1243342143122134");
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn running_a_job() -> Result<(), ninefold::Error> {
    use ninefold::{Corpus, Output, ReadOptions, SolveOptions, jobs};

    let input = "id,puzzle\na,1.....2..3.....4\nb,................\n";
    let mut kept = Vec::new();
    let mut filter = jobs::Filter::new(Output::to_writer(&mut kept), &SolveOptions::default());
    filter.conditions.push("status=unique".parse()?);
    filter.run(&mut Corpus::from_reader("example", input.as_bytes(), &ReadOptions::default())?)?;
    filter.finish()?;
    assert_eq!(kept, b"id,puzzle\na,1.....2..3.....4\n");
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn building_a_layout() -> Result<(), ninefold::Error> {
    // Three cells in a row take 1 to 3, and the ends are not consecutive.
    let layout = ninefold::Layout::builder(3, ["A", "B", "C"])
        .all_different(["A", "B", "C"])
        .not_consecutive("A", "C")
        .build()?;
    let puzzle = ninefold::Puzzle::new(&layout, &[1, 0, 0])?;
    assert_eq!(ninefold::solve(&puzzle).solution.unwrap().to_string(), "123");
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn spelling_a_strategy() -> Result<(), ninefold::Error> {
    let strategy: ninefold::Strategy = "locked".parse()?;
    assert_eq!(strategy.to_string(), "hidden-singles+locked-candidates/fewest");
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn drawing_a_grid() -> Result<(), ninefold::Error> {
    let puzzle: ninefold::Puzzle = "1.....2..3.....4".parse()?;
    let drawn = ninefold::draw(puzzle.layout(), puzzle.clues(), &ninefold::Symbols::standard(4));
    assert!(drawn.starts_with("+-----+-----+\n| 1 . | . . |\n| . . | 2 . |\n"));
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn generating_puzzles() -> Result<(), ninefold::Error> {
    let mut options = ninefold::GenerateOptions::default();
    options.seed = 7;
    let mut puzzles = Vec::new();
    ninefold::generate(3, &options, |made| Ok(puzzles.push(made.puzzle)))?;
    assert_eq!(ninefold::solve(&puzzles[2]).status, ninefold::Status::Unique);
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn finding_a_canonical_form() -> Result<(), ninefold::Error> {
    let puzzle = format!("7{}", ".".repeat(80)).parse()?;
    assert_eq!(ninefold::canon(&puzzle)?.to_string(), format!("{}1", ".".repeat(80)));
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn solving_a_puzzle_a_slice_and_a_file() -> Result<(), ninefold::Error> {
    use ninefold::{Puzzle, SolveOptions, Status};

    let puzzle: Puzzle = "1.....2..3.....4".parse()?;
    assert_eq!(ninefold::solve(&puzzle).status, Status::Unique);

    let mut options = SolveOptions::default();
    options.strategy = "crook".parse()?;
    let outcomes = ninefold::solve_batch(&[puzzle], &options)?;
    assert_eq!(outcomes[0].counters.guesses, 0);

    let mut csv = Vec::new();
    let summary = ninefold::solve_file("corpora/minimal.txt", &options, &mut csv)?;
    assert_eq!(summary.count(Status::Unique), 3000);
    Ok::<(), ninefold::Error>(())
}

#[test]
#[rustfmt::skip]
fn comparing_a_rule_and_a_branching_of_ones_own() -> Result<(), Box<dyn std::error::Error>> {
    use ninefold::{
        Branching, Candidates, CompareOptions, Corpus, Position, ReadOptions, Report, Rule, Split,
        Strategy,
    };

    struct XyWing;

    impl Rule for XyWing {
        fn name(&self) -> &str {
            "xy-wing"
        }

        fn apply(&self, position: &mut Position<'_>) {
            let layout = position.layout();
            for pivot in 0..layout.cells() {
                let own = position.candidates(pivot);
                for (a, b) in layout.peers(pivot).flat_map(|a| layout.peers(pivot).map(move |b| (a, b))) {
                    let (left, right) = (position.candidates(a), position.candidates(b));
                    // Whichever value the pivot takes, one of its wings must take `shared`.
                    let shared = left & right;
                    if own.len() == 2 && left.len() == 2 && shared.len() == 1 && left ^ right == own {
                        for cell in layout.peers(a).filter(|&cell| layout.peers(b).any(|c| c == cell)) {
                            position.remove(cell, shared);
                        }
                    }
                }
            }
        }
    }

    struct TwoPlaces;

    impl Branching for TwoPlaces {
        fn name(&self) -> &str {
            "two-places"
        }

        fn split(&self, position: &Position<'_>) -> Split {
            let layout = position.layout();
            for (index, unit) in layout.units().enumerate() {
                // The values with at least one, two and three places in the unit.
                let [mut one, mut two, mut three] = [Candidates::NONE; 3];
                for own in unit.map(|cell| position.candidates(cell)) {
                    (one, two, three) = (one | own, two | (one & own), three | (two & own));
                }
                if let Some(value) = (two - three).iter().next() {
                    let unit = layout.units().nth(index).unwrap();
                    let mut places = unit.filter(|&cell| position.candidates(cell).contains(value));
                    let (first, second) = (places.next().unwrap(), places.next().unwrap());
                    let value = Candidates::only(value);
                    return Split::new([(second, value)], [(first, value)]);
                }
            }
            let cell = position.open_cells().next().expect("a split is asked for only if one is open");
            Split::cell(cell, position.candidates(cell).smallest())
        }
    }

    let locked: Strategy = "locked".parse()?;
    let mut options = CompareOptions::default();
    options.strategies =
        vec![locked.clone(), locked.clone().with_rule(XyWing), locked.with_branching(TwoPlaces)];
    let mut corpus = Corpus::open("corpora/graded.csv", &ReadOptions::default())?;
    let comparison = ninefold::compare(&mut corpus, &options, None)?;

    let with_wings = &comparison.results[1];
    assert_eq!(with_wings.strategy.to_string(), "hidden-singles+locked-candidates+xy-wing/fewest");
    assert!(with_wings.versus_first.unwrap().ratio.unwrap() < 1.0);

    let page = Report::new(&[comparison], &options).to_html();
    std::fs::write(std::env::temp_dir().join("report.html"), page)?;
    Ok::<(), Box<dyn std::error::Error>>(())
}

/// The test is that this compiles.
#[test]
#[expect(unused_imports, reason = "the items only have to exist")]
fn every_item_that_the_prose_names_is_public() {
    use ninefold::jobs::{Canon, Check, Dedupe, Filter, Shuffle, Solve};
    use ninefold::{
        Branching, Corpus, Layout, Outputs, Puzzle, ReadOptions, Report, Rule, Strategy, canon,
        color, compare, draw, explain, generate, solve, solve_batch, solve_corpus, solve_file,
    };

    let _ = Puzzle::shuffled;
    let _ = Layout::builder(1, ["A"]);
    let _ = ReadOptions::default().map;
    let _ =
        [Report::to_text, Report::to_markdown, Report::to_latex, Report::to_csv, Report::to_html];
    let _ = Report::to_svg;
}
