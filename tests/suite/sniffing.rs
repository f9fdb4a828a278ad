//! Which field is the puzzle, what is named when it cannot be read, and `--strict`.

use serde_json::{Map, Value, json};

use crate::samples::*;
use crate::support::*;

#[track_caller]
fn assert_read(input: &str) -> Ran {
    let ran = run_on(input, &["solve", "--blank=0"]).exits(0);
    let puzzles = Vec::from_iter(records().into_iter().map(|(puzzle, _)| puzzle));
    assert!(ran.column("puzzle") == puzzles && !ran.err.contains("warning"), "{}{input}", ran.err);
    ran
}

fn json_lines(record: impl Fn(&str, &str) -> Value) -> String {
    each(|_, puzzle, solution| format!("{}\n", record(puzzle, solution)))
}

#[test]
fn one_rule_picks_the_puzzle() {
    let (mask, other) = ([[1; 90].to_vec(), vec![0; 166]].concat(), &lines("hard.txt")[0]);
    let blanks = |puzzle: &str| puzzle.replace(|cell| cell != '0', "1");
    assert_read(&json_lines(|puzzle, _| json!({"attention_mask": mask, "x": puzzle})));
    assert_read(&json_lines(
        |puzzle, _| json!({"a": other, "quiz": puzzle, "score": 0.33333333333333}),
    ));
    assert_read(&json_lines(|puzzle, solution| json!({"a": other, "b": puzzle, "c": solution})));
    assert_read(&json_lines(|puzzle, _| json!({"a": blanks(puzzle), "b": puzzle})));
    assert_read(&json_lines(|puzzle, solution| json!({"grid": solution, "start": puzzle})));
    run_on(json_lines(|puzzle, _| json!({"a": other, "b": puzzle})), &["solve"])
        .refused("each hold puzzles");
    let filler = || (0..299).map(|key| (format!("f{key}"), json!("a")));
    assert_read(&json_lines(|puzzle, _| {
        Map::from_iter(filler().chain([("puzzle".into(), json!(puzzle))])).into()
    }));
}

#[test]
fn a_puzzle_is_found_in_a_prompt_that_holds_one() {
    let drawings: [&dyn Fn(&str) -> String; 6] = [
        &|puzzle| format!("Solve {puzzle}."),
        &|puzzle| format!("Use 1-9 in each 3x3 box: {} Thanks!", nested(puzzle)),
        &|puzzle| {
            format!("9 9\n{}", by_rows(puzzle, |_, row| spaced(row, " ").replace('0', "-") + "\n"))
        },
        &|puzzle| {
            format!(
                "Fill each ?\n{}Go",
                by_rows(puzzle, |_, row| spaced(row, ",").replace('0', "?") + "\n")
            )
        },
        &|puzzle| format!("Rules:\n1. Rows\n2. Columns\n```\n{}```", bare_rows(puzzle)),
        &|puzzle| {
            format!(
                "Here:\n{}",
                by_rows(puzzle, |at, row| in_boxes(row, " ", " | ")
                    + if at % 3 == 2 { "\n------+-------+------\n" } else { "\n" })
            )
        },
    ];
    for draw in drawings {
        let input =
            json_lines(|puzzle, solution| json!({"question": draw(puzzle), "answer": solution}));
        assert_read(&input);
        assert!(run_on(&input, &["check"]).exits(0).err.contains("12 of 12 right"));
        assert_read(&json_lines(
            |puzzle, solution| json!({"chat": [{"content": draw(puzzle)}, {"content": draw(solution)}]}),
        ));
        assert_read(&format!(
            "id,prompt,answer\n{}",
            each(|id, puzzle, solution| format!("{id},\"{}\",{solution}\n", draw(puzzle)))
        ));
        run_on(input, &["shuffle", "--seed=1"]).refused("among words");
    }
    let two = json_lines(
        |puzzle, solution| json!({"question": format!("Like {}, solve {puzzle}", lines("hard.txt")[0]), "answer": solution}),
    );
    assert!(run_on(two, &["solve"]).exits(1).err.contains("holds 2 whole 9x9 puzzles"));
}

#[test]
fn json_maps_of_records_are_read() {
    let members = |member: &dyn Fn(usize, &str, &str) -> String| {
        each(|id, puzzle, solution| member(id, puzzle, solution) + ",")
            .trim_end_matches(',')
            .to_owned()
    };
    let (puzzles, solutions) = (
        members(&|id, own, _| format!("\"{id}\":\"{own}\"")),
        members(&|id, _, own| format!("\"{id}\":\"{own}\"")),
    );
    let keyed = members(&|id, puzzle, solution| {
        format!("\"p{id}\":{{\"x\":{},\"y\":\"{solution}\"}}", nested(puzzle))
    });
    let rows = members(&|_, puzzle, solution| format!("[\"{puzzle}\",\"{solution}\"]"));
    for input in [
        format!("{{\"puzzle\":{{{puzzles}}},\"solution\":{{{solutions}}}}}"),
        format!("{{\"b\":{{{solutions}}},\"a\":{{{puzzles}}}}}"),
        format!("{{{keyed}}}"),
        format!("{{\"name\":\"demo\",\n\"data\":{{{keyed}}}}}"),
        format!(
            "{{\"columns\":[\"puzzle\",\"solution\"],\"index\":[{}],\"data\":[{rows}]}}",
            members(&|id, _, _| id.to_string())
        ),
    ] {
        assert_read(&input);
        assert!(run_on(&input, &["check"]).exits(0).err.contains("12 of 12 right"), "{input}");
    }
    assert_read(&format!("{{{puzzles}}}"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_json_map_that_does_not_fit_in_memory_is_refused() {
    let folder = Folder::new();
    let puzzle = &lines("easy.txt")[0];
    let members = Vec::from_iter((0..700_000).map(|id| format!("\"k{id}\":\"{puzzle}\"")));
    let map = folder.write("map.json", format!("{{{}}}", members.join(",")));
    let script = format!("ulimit -v 250000; exec '{PROGRAM}' solve '{map}' --threads 1");
    finish(std::process::Command::new("sh").args(["-c", &script]), b"")
        .refused("does not fit in memory");
}

#[test]
fn titles_and_records_are_told_apart() {
    assert_read(&each(|id, puzzle, _| format!("Easy, number {id}\n{puzzle}\n")));
    assert_read(&each(|_, puzzle, _| format!("Sudoku, by someone\n{puzzle}\n")));
    assert_read(&each(|_, puzzle, _| puzzle.replace('0', "?") + "\n"));
    let gaps = each(|_, puzzle, _| spaced(puzzle, ",").replace('0', "") + "\n");
    assert_eq!(
        run_on(format!(",,2,5,\n{gaps}"), &["solve"]).exits(1).column("status")[..2],
        ["invalid", "unique"]
    );
}

#[test]
fn a_spreadsheets_exponents_and_errors_lose_no_cell_and_no_record() {
    let cells = |puzzle: &str, spell: &dyn Fn(usize, char) -> String| {
        puzzle.chars().enumerate().map(|(at, cell)| spell(at, cell)).collect::<String>() + "\n"
    };
    let first = |at, cell| if at == 0 { format!("{cell}E+00") } else { format!(",{cell}") };
    assert_read(&each(|_, puzzle, _| cells(puzzle, &first)));
    assert_read(&each(|_, puzzle, _| cells(puzzle, &|_, cell| format!("{cell}.000000e+00 "))));
    let ids = ["7", "#N/A", "#DIV/0!", "#NAME?"];
    assert_read(&each(|id, puzzle, _| format!("{}\t{puzzle}\n", ids[id % 4])));
}

#[test]
fn what_cannot_be_read_is_named() {
    let said = |input: String| run_on(input, &["solve"]).err;
    assert!(
        said(json_lines(|puzzle, _| json!({"puzzle": puzzle, "cages": [[0, 1, 7]]})))
            .contains("\"cages\" holds a rule that cannot be applied")
    );
    let prompt = "Solve the puzzle in the picture, and give just its digits.";
    assert!(
        said(json_lines(|_, solution| json!({"prompt": prompt, "answer": solution})))
            .contains("no puzzle can be read in \"prompt\"")
    );
    assert!(
        said(run(&["generate", "-n6", "--seed=1", "--variant=anti-king"]).out)
            .contains("try --variant anti-king")
    );
    let deep = format!(
        "{{\"puzzle\": \"{}\", \"x\": {}{}}}\n",
        records()[0].0,
        "[".repeat(64),
        "]".repeat(64)
    );
    assert!(
        said(json_lines(|puzzle, _| json!({"puzzle": puzzle})) + &deep)
            .contains("-:13: JSON nested more than 64 deep")
    );
}

#[test]
fn strict_gives_every_other_line_a_row() {
    let invalid = |input: &str| {
        run_on(input, &["solve", "--strict", "--columns=line", "--where=status=invalid"])
            .column("line")
            .join(" ")
    };
    let (plain, first) = (each(|_, puzzle, _| format!("{puzzle}\n")), &records()[0].0);
    assert_eq!(
        invalid(&format!("My list\n# a comment\n\n{plain}None\n-----\nid7 {first}\n")),
        "1 16 17 18"
    );
    assert_eq!(
        invalid(&format!(
            "My list\nid,puzzle\n{}Total\n",
            each(|id, puzzle, _| format!("{id},{puzzle}\n"))
        )),
        "1 15"
    );
    assert_eq!(
        invalid(&each(|_, puzzle, _| format!(
            "{}{}\n",
            if puzzle == records()[1].0 { "Second\n" } else { "" },
            bare_rows(puzzle)
        ))),
        "11"
    );
    assert_eq!(invalid(&each(|id, puzzle, _| format!("{} {puzzle}\n", "word ".repeat(id)))), "");
}
