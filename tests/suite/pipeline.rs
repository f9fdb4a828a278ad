//! Users' own columns, conditions, scores, and conversing over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::samples::*;
use crate::support::*;

#[test]
fn append_writes_the_inputs_columns_first_and_as_they_were() {
    let (puzzle, solution) = &records()[0];
    let csv = format!(",puzzle,Solution,note\n0,{puzzle},x,\"a,b\"\n1,{puzzle},,=1+1\n");
    let ran = run_on(csv, &["solve", "--append", "solution,clues"]).exits(0);
    let clues = 81 - puzzle.matches('0').count();
    assert_eq!(
        ran.out,
        format!(
            ",puzzle,Solution,note,ninefold_solution,clues\n0,{puzzle},x,\"a,b\",{solution},{clues}\n1,{puzzle},,'=1+1,{solution},{clues}\n"
        )
    );
    // A field too many, past the head, has no column.
    let ragged = format!("puzzle,note\n{}{puzzle},a,b\n", format!("{puzzle},a\n").repeat(300));
    run_on(ragged, &["solve", "--append", "status"]).refused("-:302: the record has more fields");
    let members = format!(
        "\"id\":7.50,\"q\":{{\"cells\":{}}},\"no\":null,\"tags\":[\"a\", 1]",
        nested(puzzle)
    );
    let json = format!("{{{members}}}\n").repeat(300) + &format!("{{{members},\"late\":true}}\n");
    let ran = run_on(&json, &["solve", "--append", "status", "--format", "jsonl"]).exits(0);
    assert_eq!(ran.out, json.replace("}\n", ",\"status\":\"unique\"}\n"));
    assert!(
        run_on(&json, &["solve", "--append", "status"])
            .exits(2)
            .err
            .contains("-:301: the first records lack")
    );
    let kept =
        run_on(&json, &["solve", "--columns", "line", "--keep", "id,no,tags", "--format", "jsonl"]);
    assert!(kept.out.starts_with("{\"line\":1,\"id\":7.50,\"no\":null,\"tags\":[\"a\", 1]}\n"));
    assert_eq!(
        run_on(puzzle, &["solve", "--append", "status"]).out,
        format!("puzzle,status\n{puzzle},unique\n")
    );
}

#[test]
fn a_kept_column_is_renamed_only_if_ours_is_written() {
    let text = format!("puzzle,grade,effort\n{},a,b\n", records()[0].0);
    let header =
        |columns| run_on(&text, &["solve", "--columns", columns, "--keep", "grade,effort"]).out;
    assert!(header("line").starts_with("line,grade,effort\n"));
    assert!(header("effort").starts_with("effort,grade,input_effort\n"));
}

#[test]
fn kept_fields_are_the_same_on_the_fast_path() {
    let notes = ["plain", "\"a, b\"", "\"a \"\"b\"\"\"", "=x", "-1", "", "é", &"long ".repeat(150)];
    let text = format!("puzzle,a\n{}", each(|n, p, _| format!("{p},{}\n", notes[n % notes.len()])));
    let reordered = "line,file,puzzle,status,solutions,solution,clues,guesses,backtracks,fills,depth,nanos,note";
    let [fast, slow] = [&[][..], &["--columns", reordered]].map(|flags| {
        stable(run_on(&text, &[&["solve", "--keep", "a,a"], flags].concat()).exits(0).rows())
    });
    assert!(fast == slow && fast.len() == COUNT);
}

#[test]
fn conditions_choose_what_a_test_of_each_row_chooses() {
    let file = corpus("graded.csv");
    let all = run(&["solve", &file, "--columns", "+grade", "--keep", "clues"]).rows();
    let number = |row: &Row, name: &str| row[name].parse::<u32>().unwrap();
    type Test<'a> = &'a dyn Fn(&Row) -> bool;
    let cases: [(&[&str], Test<'_>); 5] = [
        (&["guesses>=1", "status=unique"], &|row| number(row, "guesses") >= 1),
        (&["grade > locked-candidates", "input_clues<25"], &|row| {
            !row["grade"].contains("singles")
                && row["grade"] != "locked-candidates"
                && number(row, "clues") < 25
        }),
        (&["input_grade<=hidden-singles"], &|row| row["grade"].contains("singles")),
        (&["3!=24", "line<=99.5"], &|row| number(row, "clues") != 24 && number(row, "line") < 100),
        (&[&format!("input_solution=={}", all[7]["solution"])], &|row| *row == all[7]),
    ];
    let source = lines("graded.csv");
    for (conditions, test) in cases {
        let flags = Vec::from_iter(conditions.iter().flat_map(|condition| ["--where", condition]));
        let expected = Vec::from_iter(
            all.iter().filter(|row| test(row)).map(|row| number(row, "line") as usize),
        );
        assert!(!expected.is_empty() && expected.len() < all.len(), "{conditions:?}");
        let kept = run(&[&["filter", &file], &flags[..]].concat()).exits(0).out;
        assert!(
            kept.lines().eq([1].iter().chain(&expected).map(|line| &source[line - 1])),
            "{conditions:?}"
        );
        let lines = run(&[&["solve", &file], &flags[..]].concat()).exits(0).column("line");
        assert_eq!(lines, Vec::from_iter(expected.iter().map(usize::to_string)));
    }
    for (condition, words) in [
        ("gueses>1", "did you mean \"guesses\""),
        ("guesses>many", "must be a number"),
        ("status=uniq", "did you mean \"unique\""),
        ("grade>hard", "unknown grade"),
    ] {
        run(&["filter", &file, "--where", condition]).refused(words);
    }
    assert!(
        run(&["filter", &file, "--where", "guesses"])
            .exits(2)
            .err
            .contains("'guesses>=10' in quotes")
    );
}

#[test]
fn an_unreadable_record_meets_no_condition_on_counts() {
    let text = format!("{}\n1..2\n", lines("easy.txt")[0]);
    assert_eq!(run_on(&text, &["filter", "--where", "guesses=0"]).exits(1).out.lines().count(), 1);
    assert_eq!(run_on(&text, &["filter", "--where", "status=invalid"]).exits(1).out, "1..2\n");
}

#[test]
fn an_empty_input_can_be_zero_records() {
    let none = run(&["filter", &corpus("easy.txt"), "--where", "clues<17"]).exits(0).out;
    run_on(&none, &["solve"]).refused("no puzzle");
    for input in [&none[..], "[]", "# nothing\n"] {
        for command in [&["check"][..], &["dedupe"], &["canon"], &["filter", "--where", "rating>1"]]
        {
            assert_eq!(run_on(input, &[command, &["--allow-empty"]].concat()).exits(0).out, "");
        }
        assert_eq!(
            run_on(input, &["solve", "--allow-empty", "--columns", "line", "--keep", "id"])
                .exits(0)
                .out,
            "line,id\n"
        );
    }
    assert_eq!(
        run(&["dedupe", "-", &corpus("graded.csv"), "--allow-empty"]).exits(0).rows().len(),
        500
    );
}

#[test]
fn check_scores_predictions_for_each_value_of_a_column() {
    // Each odd prediction leaves its puzzle's first blank open.
    let predicted = |n: usize, p: &str, s: &str| {
        let blank = p.find('0').unwrap();
        if n % 2 == 1 { format!("{}0{}", &s[..blank], &s[blank + 1..]) } else { s.to_owned() }
    };
    let text = format!(
        "odd,question,answer,output\n{}",
        each(|n, p, s| format!("{},{p},{s},{}\n", n % 2, predicted(n, p, s)))
    );
    assert!(
        run_on(&text, &["check"]).exits(0).err.contains("solutions in \"answer\": 12 of 12 right")
    );
    let ran = run_on(&text, &["check", "--solution-column", "output", "--by", "odd"]).exits(1);
    let blanks = each(|_, p, _| p.to_owned()).matches('0').count() as f64;
    let share = format!(
        "6 of 12 right (50.00%), and {:.2}% of the blank cells",
        100.0 * (blanks - 6.0) / blanks
    );
    let words = Vec::from_iter(ran.err.split_whitespace()).join(" ");
    assert!(
        words.contains(&share) && words.contains("0 6 6 100.00% 100.00% 1 6 0 0.00%"),
        "{}",
        ran.err
    );
}

#[test]
fn effort_is_what_compare_averages() {
    let (folder, file) = (Folder::new(), corpus("hard.txt"));
    run(&[
        "compare",
        &file,
        "--strategy",
        "locked",
        "--shuffle",
        "5",
        "--seed",
        "3",
        "--per-puzzle",
        &folder.path("rows"),
    ])
    .exits(0);
    let ran = run(&[
        "solve",
        &file,
        "--columns",
        "effort",
        "--strategy",
        "locked",
        "--shuffles",
        "5",
        "--seed",
        "3",
    ])
    .exits(0);
    assert_eq!(ran.rows().len(), lines("hard.txt").len());
    assert!(
        ran.column("effort")
            .iter()
            .eq(rows(&folder.read("rows")).iter().map(|row| &row["guesses"]))
    );
}

#[test]
fn line_buffered_answers_each_line_before_the_next_is_sent() {
    for (threads, header) in [("1", ""), ("3", "id,puzzle\n")] {
        let mut child = Command::new(PROGRAM)
            .args([
                "solve",
                "--line-buffered",
                "--columns",
                "solution,status",
                "-q",
                "--threads",
                threads,
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut questions, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        assert_eq!(answers.next().unwrap().unwrap(), "solution,status");
        write!(questions, "{header}").unwrap();
        let id = if header.is_empty() { "" } else { "7," };
        for (puzzle, solution) in records() {
            writeln!(questions, "{id}{puzzle}\n# a comment").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), format!("{solution},unique"));
            writeln!(questions, "{id}hello").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), ",invalid");
        }
        drop(questions);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn records_that_a_budget_left_undecided_are_counted() {
    let hard = lines("hard.txt")[..3].join("\n");
    for command in ["filter", "solve"] {
        let ran = run_on(&hard, &[command, "--where", "te_depth>=1", "--rating-budget", "1"]);
        assert!(ran.exits(3).err.contains("3 records left out because a budget ran out"));
        assert!(
            !run_on(&hard, &[command, "--where", "te_depth>=9"]).exits(0).err.contains("budget")
        );
    }
}

#[test]
fn infinity_is_larger_than_any_number() {
    let puzzle = &lines("easy.txt")[0];
    let text = format!("puzzle,loss\n{puzzle},inf\n{puzzle},-inf\n{puzzle},nan\n");
    assert_eq!(run_on(text, &["filter", "--where", "loss>5"]).column("loss"), ["inf"]);
}
