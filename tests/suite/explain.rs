//! `ninefold explain`.

use serde_json::Value;

use crate::support::*;

#[test]
fn it_ends_with_the_totals_of_the_csv() {
    let file = corpus("hard.txt");
    for strategy in ["default", "crook", "sat"] {
        let row =
            run_on(&lines("hard.txt")[6], &["solve", "--strategy", strategy]).rows().remove(0);
        let told = run(&["explain", &file, "--line", "7", "--strategy", strategy]).exits(0).out;
        let totals = ["status", "solutions", "guesses", "backtracks", "fills", "depth"]
            .map(|name| format!("{name} {}", row[name]));
        assert_eq!(told.lines().last().unwrap(), totals.join(", "));
        assert_eq!(told.matches("\nguess ").count().to_string(), row["guesses"]);
        assert_eq!(told, run(&["explain", &row["puzzle"], "--strategy", strategy]).out);
    }
    assert!(run(&["explain", "123.3412214343.1"]).out.contains("naked-singles: fixes r1c4=4"));
    run(&["explain", &file, "--line", "999"]).refused("no puzzle starts");
}

#[test]
fn a_subset_is_told_with_its_cells_and_its_unit() {
    let marks = |cell| if [9, 12, 14].contains(&cell) { "...456..." } else { "123456789" };
    let puzzle = String::from_iter((0..81).map(marks));
    let told =
        run(&["explain", &puzzle, "--strategy", "groups", "--max-guesses", "0"]).exits(0).out;
    let line = "naked-subsets: removes 456 from r2c2 r2c3 r2c5 r2c7 r2c8 r2c9, since r2c1 r2c4 r2c6 hold 456 in row 2";
    assert!(told.contains(line), "{told}");
}

#[test]
fn brief_and_json_keep_every_placement_guess_and_backtrack() {
    let puzzle = &lines("hard.txt")[6];
    let told = |flags: &[&str]| {
        run(&[&["explain", puzzle, "--strategy", "singles"], flags].concat()).exits(0).out
    };
    let (whole, brief, json) = (told(&[]), told(&["--brief"]), told(&["--format", "jsonl"]));
    let steps =
        Vec::from_iter(json.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let count = |kind: &str| steps.iter().filter(|step| step["step"] == kind).count();
    let row = run_on(puzzle, &["solve", "--strategy", "singles"]).rows().remove(0);
    for name in ["solutions", "guesses", "backtracks", "fills", "depth"] {
        assert_eq!(steps.last().unwrap()[name].to_string(), row[name]);
    }
    assert_eq!(
        [count("guess"), count("backtrack")].map(|own| own.to_string()),
        [&*row["guesses"], &row["backtracks"]]
    );
    let placements: usize =
        steps.iter().filter_map(|step| step["fixes"].as_array()).map(Vec::len).sum();
    assert_eq!([whole.matches('=').count(), brief.matches('=').count()], [placements; 2]);
    assert!(brief.matches("removes").count() <= count("resume"));
    assert!(2 * brief.lines().count() < whole.lines().count());
}

#[test]
fn a_file_is_traced_whole_or_with_a_notice() {
    let input = lines("easy.txt")[..3].join("\n");
    assert!(run_on(&input, &["explain", "-"]).exits(0).err.contains("only the first is shown"));
    let ran = run_on(&input, &["explain", "-", "--every", "--format=jsonl"]).exits(0);
    assert!(
        ran.err.is_empty()
            && ran.out.matches("\"step\":\"end\"").count() == 3
            && ran.out.contains("\"line\":3")
    );
}
