//! A job stops at a field that it cannot honour, and at no other.

use crate::support::*;

const WORKING_COMMANDS: [&str; 9] = [
    "solve",
    "check",
    "dedupe",
    "shuffle",
    "canon",
    "steps",
    "compare",
    "explain - --every",
    "filter --where guesses=0",
];
/// It has many solutions.
const OPEN: &str =
    "123456789456789123...............................................................";

/// JSON Lines with `count` plain puzzles, and then `last` beside one more.
fn records(count: usize, usual: &str, last: &str) -> String {
    let puzzle = &lines("easy.txt")[0];
    let record = |members: &str| format!("{{\"puzzle\":\"{puzzle}\",\"id\":7{members}}}\n");
    record(usual).repeat(count) + &record(last)
}

fn table(name: &str, values: &[&str]) -> String {
    let rows = lines("easy.txt").into_iter().zip(values);
    format!(
        "puzzle;{name}\n{}",
        String::from_iter(rows.map(|(puzzle, value)| format!("{puzzle};{value}\n")))
    )
}

fn command(input: &str, command: &str) -> Ran {
    let seed = if command.starts_with("shuffle") { " --seed 1" } else { "" };
    run_on(input, &Vec::from_iter(format!("{command}{seed}").split(' ')))
}

#[test]
fn cages_stop_every_command_that_works_on_the_puzzle() {
    let input = records(3, ",\"cages\":[]", ",\"cages\":[{\"sum\":3,\"cells\":[0,1]}]");
    for name in WORKING_COMMANDS {
        command(&input, name).refused("-:4: \"cages\" holds a rule");
        command(&input, &format!("{name} --ignore-column cages")).exits(0);
    }
    assert_eq!(command(&input, "filter --where line>0").exits(0).out, input);
}

#[test]
fn a_rule_counts_wherever_it_first_appears() {
    for (member, name) in [
        ("\"thermos\":[[1,2,3]]", "thermos"),
        (
            "\"killerCages\":\"aabbccddeeaabbccddeeaabbccddeeaabbccddeeaabbccddeeaabbccddeeaabbccddeeaabbccddeef\"",
            "killerCages",
        ),
        ("\"meta\":{\"variant\":\"Sudoku X\"}", "meta.variant"),
        ("\"type\":\"killer\"", "type"),
        ("\"anti_knight\":true", "anti_knight"),
        ("\"constraints\":[\"anti-king\"]", "constraints"),
    ] {
        for count in [0, 2000] {
            let words = format!("-:{}: \"{name}\"", count + 1);
            command(&records(count, "", &format!(",{member}")), "solve").refused(&words);
        }
    }
    let puzzle = &lines("easy.txt")[0];
    let late =
        format!("puzzle,variant\n{}{puzzle},windoku\n", format!("{puzzle},classic\n").repeat(2000));
    command(&late, "solve").refused("-:2002: \"variant\" names the variant windoku");
    assert_eq!(command(&late, "solve --where variant=classic").exits(0).rows().len(), 2000);
    command(&late, "solve --variant windoku").refused("-:2: \"variant\" names fewer rules");
    command(&late, "solve --variant windoku --where variant=windoku").exits(0);
    command(&format!("{{\"variant\":\"diagonal\",\"puzzles\":[\"{puzzle}\"]}}"), "solve")
        .refused("--variant diagonal");
}

#[test]
fn a_box_counts_if_it_is_another() {
    let puzzle = run(&["generate", "--box=2x3", "--seed=1"]).out;
    for (name, same, other) in
        [("box", "2x3", "3x2"), ("box_width", "3", "2"), ("boxSize", "[2, 3]", "[3, 2]")]
    {
        let input = |value| format!("{name};puzzle\n{value};{puzzle}");
        command(&input(same), "shuffle").exits(0);
        command(&input(other), "solve").refused("--box 3x2");
    }
}

#[test]
fn words_about_rules_count_beside_a_puzzle_that_needs_them() {
    for (name, words) in [
        ("rules", "Normal rules apply, and more."),
        ("description", "No digit repeats on a diagonal"),
    ] {
        command(&table(name, &[words]), "solve").exits(0);
        let input = format!("puzzle;{name}\n{OPEN};{words}\n");
        command(&input, "dedupe").refused(&format!("not unique as 9x9, and \"{name}\""));
    }
    command(&format!("puzzle;description\n{OPEN};From a book\n"), "solve").exits(0);
}

#[test]
fn harmless_fields_need_no_flag() {
    for (name, value) in [
        ("type", "classic"),
        ("category", "hard"),
        ("variant", "standard"),
        ("symmetry", "diagonal"),
        ("symmetry_type", "diagonal"),
        ("area", "Europe"),
        ("constraints", "324"),
        ("cage_count", "0"),
        ("is_killer", "false"),
        ("checksums", "9e107d9d372bb6826bd81d3542a419d6"),
        ("box", "3x3"),
        ("size", "[9, 9]"),
        ("row", "4"),
        ("moves", "57"),
        ("technique", "x-wing"),
        ("source", "book 3"),
        ("rating", "7,5"),
        ("plays", "1,000,000"),
        ("time", "12:30:45"),
        ("date", "2024-01-02"),
        ("tags", "[\"a\", \"b\"]"),
        ("ratings", "[1.2, 3.4]"),
        ("id", "550e8400-e29b-41d4-a716-446655440000"),
    ] {
        for job in ["solve", "shuffle"] {
            let ran = command(&table(name, &[value; 3]), job);
            assert_eq!(ran.code, 0, "{job} {name}: {}", ran.err);
        }
    }
}

#[test]
fn shuffle_stops_at_whatever_refers_to_cells() {
    let mask = Vec::from_iter((0..81).map(|cell| format!("blank{cell}"))).join(";");
    let puzzle = &lines("easy.txt")[1];
    for (names, values) in [
        ("hint", "r3c1=8"),
        ("why", "5 has one place in row 3"),
        ("next", "C1=8"),
        ("order", "[4, 17, 80]"),
        ("order", "4 17 80"),
        ("row;col", "0;0"),
        ("hint_row;hint_column", "1;3"),
        ("target_cell", "40"),
        ("digit", "5"),
        ("prompt", &format!("Solve {puzzle} now")),
        ("solution", "4.30021E+80"),
        (&mask, &["0"; 81].join(";")),
    ] {
        let first = names.split(';').next().unwrap();
        let input = table(names, &[values; 3]);
        command(&input, "shuffle").refused(&format!("-:2: \"{first}\" refers to cells"));
        assert!(
            command(&input, &format!("shuffle --ignore-column {first}"))
                .exits(0)
                .out
                .contains(values)
        );
        command(&input, "dedupe").exits(0);
    }
    command(&records(2000, "", ",\"move\":{\"row\":1,\"col\":2}"), "shuffle")
        .refused("-:2001: \"move.row\"");
    command(&format!("{puzzle} r1c1=5\n"), "shuffle").refused("refers to cells");
}

#[test]
fn puzzles_of_another_shape_are_not_rearranged() {
    let windokus = lines("shapes/windoku.txt").join("\n");
    for name in ["shuffle", "dedupe", "canon", "solve --columns canon"] {
        command(&windokus, name).refused("--variant windoku");
        command(&windokus, &format!("{name} --box 3x3")).exits(0);
    }
    command(&windokus, "shuffle --variant windoku").exits(0);
    command(&run(&["generate", "-n9", "--box=3x2", "--seed=1"]).out, "shuffle")
        .refused("--box 3x2");
    command(OPEN, "shuffle").exits(0);
}
