//! `canon`, `dedupe`, `shuffle` and `check`.

use ninefold::Puzzle;

use crate::support::*;

#[test]
fn canon_keeps_its_lines_aligned_and_matches_the_column() {
    let input = format!("{}\n1..2\n{}\n", lines("easy.txt")[0], lines("hard.txt")[0]);
    let forms = run_on(&input, &["solve", "--columns", "+canon"]).column("canon");
    assert_eq!(
        run_on(&input, &["canon"]).exits(1).out,
        format!("{}\ninvalid\n{}\n", forms[0], forms[2])
    );
    run(&["canon", &corpus("shapes/4x4.txt")]).refused("only classic 9x9");
}

#[test]
fn shuffle_moves_the_solution_along_and_keeps_the_rest() {
    let arguments = ["shuffle", &corpus("graded.csv"), "--copies", "3", "--seed", "5", "--threads"];
    let ran = run(&[&arguments[..], &["1"]].concat()).exits(0);
    assert_eq!(ran.out, run(&[&arguments[..], &["4"]].concat()).out);
    let (copies, sources) = (ran.rows(), rows(&lines("graded.csv").join("\n")));
    assert_eq!(copies.len(), 1500);
    for (index, copy) in copies.iter().enumerate() {
        assert!(crate::checker::solves(&copy["puzzle"], &copy["solution"], (3, 3)));
        assert!(
            copy["grade"] == sources[index / 3]["grade"]
                && copy["puzzle"] != sources[index / 3]["puzzle"]
        );
    }
    run_on(
        run(&["shuffle", &corpus("shapes/jigsaw.csv"), "--copies", "4", "--seed", "1"]).out,
        &["check"],
    )
    .exits(0);
}

#[test]
fn dedupe_keeps_the_first_of_each_class_and_says_what_the_rest_matched() {
    let (folder, own) = (Folder::new(), lines("minimal.txt"));
    let twin = |index: usize| own[index].parse::<Puzzle>().unwrap().shuffled(None, 1, 1).0;
    let train = folder.write("train", twin(2).to_string());
    let input = format!(
        "id,puzzle\r\na,{}\r\nb,{}\r\nc,{}\r\nd,oops\r\ne,{}",
        own[0],
        twin(0),
        own[2],
        own[1]
    );
    let ran = run_on(input, &["dedupe", "--exclude", &train, "--dropped", &folder.path("dropped")])
        .exits(1);
    assert_eq!(ran.out, format!("id,puzzle\r\na,{}\r\ne,{}\n", own[0], own[1]));
    let dropped = format!(
        "-,3,duplicate,-,2,\n-,4,excluded,{train},1,\n-,5,invalid,,,\"4 cells, expected 81\"\n"
    );
    assert_eq!(folder.read("dropped").split_once('\n').unwrap().1, dropped);
    assert!(ran.err.contains("warning: -:5:"));
    assert!(
        run(&["dedupe", &corpus("easy.txt"), &corpus("graded.csv")])
            .exits(2)
            .err
            .contains("cannot go in one file")
    );
}

#[test]
fn check_lists_the_offending_rows_and_cleans_the_rest() {
    let (folder, good) = (Folder::new(), lines("graded.csv"));
    let (puzzle, other_solution) = (&good[1][..81], &good[2][82..163]);
    let bad = [
        format!("{puzzle},{other_solution},,"),
        format!("{puzzle},123,,"),
        format!("{},,,", lines("multiple.txt")[0]),
        "1,2,3,4".into(),
    ];
    let ran = run_on(
        [&good[..9], &bad, &good[9..]].concat().join("\n"),
        &["check", "--clean", &folder.path("clean")],
    )
    .exits(1);
    assert_eq!(ran.column("line"), ["10", "11", "12", "13"]);
    assert_eq!(ran.column("problem"), ["wrong-solution", "wrong-solution", "multiple", "invalid"]);
    assert_eq!(folder.read("clean").lines().collect::<Vec<_>>(), good);
    assert_eq!(run(&["check", &folder.path("clean")]).exits(0).out, "");
}

#[test]
fn stored_solutions_count_even_if_the_first_hundred_rows_have_none() {
    let graded = rows(&lines("graded.csv").join("\n"));
    let stored = |index: usize| if index < 100 { "" } else { graded[index]["solution"].as_str() };
    let (mut csv, mut json) = (String::new(), String::new());
    for (index, row) in graded.iter().enumerate() {
        csv += &format!("{},{}\n", row["puzzle"], stored(index));
        let member = format!(", \"s\": \"{}\"", stored(index));
        json += &format!(
            "{{\"p\": \"{}\"{}}}\n",
            row["puzzle"],
            if index < 100 { "" } else { &member }
        );
    }
    for text in [format!("puzzle,solution\n{csv}"), csv, json] {
        let shuffled = run_on(text, &["shuffle", "--seed", "1"]).exits(0).out;
        assert!(run_on(shuffled, &["check"]).err.contains("400 of 500 right"));
    }
}

#[test]
fn records_that_share_a_line_get_their_own_symmetries() {
    let json = format!("{:?}", vec![&lines("easy.txt")[0]; 20]);
    let mut shuffled =
        run_on(run_on(json, &["shuffle", "--seed", "1"]).out, &["solve"]).column("puzzle");
    shuffled.sort();
    shuffled.dedup();
    assert_eq!(shuffled.len(), 20);
}

#[test]
fn an_excluded_file_may_have_other_columns_and_damage_of_its_own() {
    let (folder, graded) = (Folder::new(), lines("graded.csv"));
    let train = folder.write("train", graded[1..9].join("\n") + "\n1..2");
    for column in ["2", "puzzle"] {
        let arguments = ["dedupe", "--puzzle-column", column, "--exclude", &train];
        let ran = run_on(format!("id,puzzle\n7,{}", &graded[1][..81]), &arguments).exits(1);
        assert!(ran.err.contains("1 excluded and 0 invalid"), "{}", ran.err);
    }
}
