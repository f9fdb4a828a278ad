//! Sudoku Explainer's ratings. Those in the fixture come from running version 1.2.1 on puzzles of ours.

use std::collections::BTreeSet;

use crate::support::*;

const RATINGS: &str = "se,se_pearl,se_diamond";

pub fn fixture() -> String {
    path("crates/explainer/tests/fixtures/explainer.csv")
}

#[test]
fn ratings_are_those_of_the_original_for_every_technique() {
    let rows = run(&["solve", &fixture(), "--append", RATINGS]).exits(0).rows();
    assert_eq!(rows.len(), 73);
    for row in &rows {
        let ours = [&row["se"], &row["se_pearl"], &row["se_diamond"]];
        assert_eq!(ours, [&row["er"], &row["ep"], &row["ed"]], "{}", row["puzzle"]);
    }
    let used =
        BTreeSet::from_iter(run(&["steps", &fixture(), "--columns=technique"]).column("technique"));
    // Wherever direct claiming places a digit in these, direct pointing has done so first.
    assert_eq!(used.len(), 34, "{used:?}");
}

#[test]
fn back_ends_and_threads_change_nothing_even_where_the_budget_ends() {
    let rate = |flag: &str| {
        let columns = format!("--columns={RATINGS},se_technique,note");
        run(&["solve", &fixture(), &columns, "--rating-budget=6000", flag]).exits(0).out
    };
    let first = rate("--threads=1");
    assert!(
        first.contains("the rating budget ran out: se is at least 8.") && first.contains("\n7.0,")
    );
    let backends = vector_backends().into_iter().map(|backend| format!("--backend={backend}"));
    for flag in backends.chain(["--threads=5".into(), "--backend=general".into()]) {
        assert_eq!(rate(&flag), first, "{flag}");
    }
}

#[test]
fn a_condition_stops_as_soon_as_it_is_decided() {
    let easier = run(&["filter", &fixture(), "--where", "er<9"]).exits(0).out;
    assert!(rows(&easier).len() > 30);
    for (ours, theirs) in [("se", "er"), ("se_pearl", "ep"), ("se_diamond", "ed")] {
        for test in ["<5", "<=2.0", ">=7.2", ">7.2", "=4.2", "!=1.2"] {
            let [ours, theirs] = [ours, theirs].map(|column| {
                run_on(&easier, &["filter", "--where", &format!("{column}{test}")]).exits(0).out
            });
            assert_eq!(ours, theirs, "{test}");
        }
    }
    // This budget covers no chain, so none was looked for.
    let ran = run(&["filter", &fixture(), "--where", "se<5", "--rating-budget=120"]).exits(0);
    assert!(
        !ran.err.contains("warning")
            && ran.out == run(&["filter", &fixture(), "--where", "er<5"]).out
    );
    let ran = run(&["filter", &fixture(), "--where", "se<8", "--rating-budget=120"]);
    assert!(ran.err.contains("a budget ran out before --where"));
    let first =
        run_on(&easier, &["solve", "--append=se_diamond", "--where", "ed<5", "--rating-budget=1"]);
    assert!(!first.rows().is_empty());
    assert_eq!(first.column("se_diamond"), first.column("ed"));
}

#[test]
fn a_note_says_why_a_rating_is_empty() {
    let note = |puzzle: &str| {
        run_on(puzzle, &["solve", "--columns=se,se_pearl,braid,note"])
            .exits(0)
            .column("note")
            .remove(0)
    };
    assert_eq!(
        note(&lines("multiple.txt")[0]),
        "no braid, se, se_pearl: the puzzle has several solutions"
    );
    assert!(
        note(&lines("unsolvable.txt")[0])
            .ends_with("no braid, se, se_pearl: the puzzle has no solution")
    );
    assert_eq!(note("1.....2..3.....4"), "no se, se_pearl: the puzzle is not a classic 9x9");
    run(&["generate", "--box=2x2", "--where", "se=2", "--seed=1"]).refused("only for classic 9x9");
}

#[test]
fn a_column_of_the_input_keeps_its_name() {
    let input = format!("puzzle,se\n{},99\n", lines("easy.txt")[0]);
    let kept = |condition| run_on(&input, &["filter", "--where", condition]).exits(0).rows().len();
    assert_eq!(
        [kept("input_se>50"), kept("ninefold_se>50"), kept("input_se>ninefold_se")],
        [1, 0, 1]
    );
    assert_eq!(kept("se>1"), 1);
    run_on(&input, &["filter", "--where=se>50"]).refused("write input_se or ninefold_se");
    assert_eq!(run_on(&input, &["solve", "--columns=line", "--keep=se"]).out, "line,se\n2,99\n");
    assert!(run_on(&input, &["solve", "--append=se"]).out.starts_with("puzzle,se,ninefold_se\n"));
}

#[test]
fn puzzles_are_made_to_a_rating() {
    let made = run(&["generate", "-n3", "--seed=1", "--where", "se=4.2"]).exits(0).out;
    assert_eq!(
        run_on(made, &["solve", "--columns=se,se_technique"]).out.matches("4.2,xy-wing").count(),
        3
    );
}
