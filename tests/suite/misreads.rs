//! Inputs that invite a silent misread. Each is read rightly, or reported with its cause.

use std::io::Write;

use crate::samples::*;
use crate::support::*;

/// Enough sound records that what follows lies past the head, each written by `write`.
fn long_head(write: impl Fn(&str, &str) -> String) -> String {
    lines("graded.csv")[1..].iter().map(|line| write(&line[..81], &line[82..163])).collect()
}

#[track_caller]
fn last_row(text: &str, arguments: &[&str]) -> Row {
    run_on(text, arguments).rows().pop().expect("a row")
}

#[test]
fn a_region_map_counts_wherever_it_first_appears() {
    let jigsaw = &lines("shapes/jigsaw.csv")[1];
    let (puzzle, map) = jigsaw.split_once(',').unwrap();
    let expected = last_row(jigsaw, &["solve"]).remove("solution");
    assert_eq!(expected.as_ref().map(String::len), Some(81));
    for text in [
        long_head(|p, s| format!("{p},{s}\n")) + jigsaw,
        format!("puzzle,map\n{}{jigsaw}", long_head(|p, _| format!("{p},\n"))),
        long_head(|p, _| format!("{p}\n")) + &format!("{map} {puzzle}"),
        long_head(|p, _| format!("{{\"p\": \"{p}\"}}\n"))
            + &format!("{{\"p\": \"{puzzle}\", \"m\": \"{map}\"}}"),
    ] {
        for keep in [&[][..], &["--keep", "1"]] {
            assert_eq!(last_row(&text, &[&["solve"], keep].concat()).remove("solution"), expected);
        }
    }
}

#[test]
fn solutions_never_pass_for_puzzles() {
    let (puzzle, solution) = &records()[0];
    let list =
        |of_puzzles| long_head(|p, s| format!("\"{}\",", if of_puzzles { p } else { s })) + "null";
    let (pairs, lists) =
        (long_head(|p, s| format!("{p},{s}\n")), format!("{{\"puzzles\": [{}], ", list(true)));
    for (text, note) in [
        (format!("{pairs}{solution},{puzzle}"), "changed places"),
        (format!("{pairs}{solution}"), "no puzzle beside it"),
        (long_head(|p, s| format!("{p}\n{s}\n")) + solution, "no puzzle on the line above"),
        (format!("{lists}\"targets\": [\"{solution}\"]}}"), "a full grid in a list"),
    ] {
        assert!(last_row(&text, &["solve"])["note"].contains(note), "{note}");
    }
    for threads in ["1", "2", "5"] {
        let ran = run_on(
            format!("{lists}\"Solutions\": [{}]}}", list(false)),
            &["solve", "--threads", threads],
        );
        assert!(ran.rows().len() == 501 && ran.exits(2).err.contains("a list of their own"));
    }
    let chat = format!(
        "{{\"in\": [{{\"text\": \"Solve:\\n{}\"}}], \"ideal\": \"{solution}\"}}\n",
        nested(puzzle)
    );
    assert_eq!(
        run_on(chat.repeat(2), &["solve", "--blank=0"]).exits(0).column("puzzle"),
        [&**puzzle; 2]
    );
}

#[test]
fn cell_columns_must_be_whole_and_in_the_order_of_their_names() {
    let table = |cells: &[usize]| {
        let header = String::from_iter(cells.iter().map(|cell| format!(",c{cell}")));
        let row = |(id, (puzzle, _)): (usize, &(String, String))| {
            let fields = cells.iter().map(|&cell| format!(",{}", &puzzle[cell..=cell]));
            format!("{}{}\n", id + 1, String::from_iter(fields).replace('.', "0"))
        };
        format!("id{header}\n") + &String::from_iter(records()[..8].iter().enumerate().map(row))
    };
    let mut cells = Vec::from_iter(0..81);
    assert_eq!(run_on(table(&cells), &["solve"]).exits(0).column("solution"), solutions()[..8]);
    run_on(table(&cells[..80]), &["solve"]).refused("80 columns are named as cells, expected 81");
    cells.reverse();
    run_on(table(&cells), &["solve"]).refused("\"c80\" comes before \"c79\"");
    cells.sort_by_key(usize::to_string);
    run_on(table(&cells), &["solve"]).refused("\"c19\" comes before \"c2\"");
}

#[test]
fn another_size_or_a_cut_grid_is_never_a_title() {
    let (small, grids) =
        (&lines("shapes/4x4.txt")[0], each(|n, p, _| format!("Grid {n}\n{}", bare_rows(p))));
    let small_grid =
        format!("Grid 4x4\n{}\n", [0, 4, 8, 12].map(|at| &small[at..at + 4]).join("\n"));
    let one_line = each(|_, p, _| format!("{p}\n"));
    for (text, invalid, note) in [
        (format!("{small}\neasy {small}\n{one_line}"), 2, "4x4 puzzles need a file of their own"),
        (format!("{one_line}puzzle 13: ..3.2.6..9\n"), 1, "10 cells"),
        (
            format!("{small_grid}{grids}{small_grid}{small_grid}{grids}{small_grid}"),
            4,
            "a 4x4 grid among 9x9",
        ),
        (format!("{grids}Grid 13\n0030"), 1, "1 row, expected 9"),
        (format!("{grids}Grid 13\n53\n{grids}"), 1, "1 row, expected 9"),
    ] {
        let notes = run_on(text, &["solve"]).exits(1).column("note");
        assert_eq!(notes.iter().filter(|own| own.contains(note)).count(), invalid, "{notes:?}");
        let sound = notes.iter().filter(|own| own.is_empty()).count();
        assert!(sound > 0 && sound.is_multiple_of(COUNT), "{notes:?}");
        assert_eq!(notes.len(), sound + invalid);
    }
    for above in ["12\n", "1000000 9\n", "9x9\n", "3\n3\n"] {
        for text in [&grids, &one_line] {
            assert_eq!(
                run_on(format!("{above}{text}"), &["solve"]).exits(0).column("solution"),
                solutions()
            );
        }
    }
}

#[test]
fn an_empty_line_or_a_doubled_rule_shifts_nothing() {
    let drawn = run(&["generate", "-n", "20", "--seed", "1", "--format", "grid"]).out;
    let expected = run_on(&drawn, &["solve"]).column("puzzle");
    assert_eq!(expected.len(), 20);
    for at in 14..28 {
        for doubles in [false, true] {
            let mut lines = Vec::from_iter(drawn.lines());
            lines.insert(at, if doubles { lines[0] } else { "" });
            assert_eq!(
                run_on(lines.join("\n"), &["solve"]).exits(0).column("puzzle"),
                expected,
                "{at}"
            );
        }
    }
}

#[test]
fn candidates_are_read_from_drawings_and_from_hodoku() {
    let (puzzle, solution) = &records()[0];
    let cell = |(clue, value): (char, char)| match clue {
        '0' => String::from_iter(('1'..='9').filter(|&digit| digit == value || digit > '6')),
        _ => format!("<{clue}>"),
    };
    let cells = Vec::from_iter(puzzle.chars().zip(solution.chars()).map(cell));
    let drawn = String::from_iter(cells.chunks(9).map(|row| format!("! {} !\n", row.join("  "))));
    let row = last_row(&format!(".---.\n{drawn}'---'\n"), &["solve"]);
    assert_eq!((row["puzzle"].len(), &row["solution"]), (729, solution));

    let blank = puzzle.find('0').unwrap();
    let deleting =
        |digit: &str| format!(":0000:x:{puzzle}:{digit}{}{}::\n", blank / 9 + 1, blank % 9 + 1);
    assert_eq!(last_row(&deleting(&solution[blank..=blank]), &["solve"])["status"], "unsolvable");
    let harmless = deleting(if &solution[blank..=blank] == "1" { "2" } else { "1" });
    run_on(run_on(&harmless, &["shuffle", "--seed", "1"]).out, &["check"]).exits(0);
}

#[test]
fn odd_but_sound_files_are_read() {
    let (puzzle, solution) = &records()[0];
    let number = records().into_iter().find(|(puzzle, _)| !puzzle.starts_with('0')).unwrap();
    let mut long_window = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long_window.window_log(29).and_then(|()| long_window.write_all(puzzle.as_bytes())).unwrap();
    for (text, expected) in [
        (
            format!("[Puzzle]\n{}[State]\n{}", bare_rows(puzzle), bare_rows(solution)).into_bytes(),
            solution,
        ),
        (format!("[7, {}]\n", number.0).into(), &number.1),
        (format!("{{\"puzzle\": \"{puzzle}\", \"rating\": NaN}}\n").into(), solution),
        (
            format!("id,puzzle,note\n1,{puzzle},\"a\nrefs,20240101120000123,x\nend\"\n").into(),
            solution,
        ),
        (
            [
                b"<opensudoku><name>caf\xe9</name><game data=\"",
                puzzle.as_bytes(),
                b"\"/></opensudoku>",
            ]
            .concat(),
            solution,
        ),
        ([gzip(puzzle.as_bytes()), vec![0; 500]].concat(), solution),
        (long_window.finish().unwrap(), solution),
    ] {
        assert_eq!(run_on(text, &["solve"]).exits(0).column("solution"), [expected.as_str()]);
    }
    let empty = format!("4\n1\n{}", format!("{}\n", "-1\t".repeat(16)).repeat(16));
    assert_eq!(run_on(empty, &["solve"]).exits(0).column("puzzle"), [".".repeat(256)]);
}

#[test]
fn an_ambiguous_size_is_an_error() {
    let text = String::from_iter(
        (0..16).map(|row| format!("{}1{}\n", ".".repeat(row), ".".repeat(15 - row))),
    );
    run_on(&text, &["solve"]).refused("choose with --box or --input-format");
    assert_eq!(run_on(&text, &["solve", "--box", "2x2"]).rows().len(), 16);
    assert_eq!(run_on(&text, &["solve", "--input-format", "grid"]).rows().len(), 1);
}

#[test]
fn joined_files_read_back_or_are_refused() {
    let folder = Folder::new();
    let bands = |puzzles: &[String]| {
        let drawn = |puzzle: &String| {
            by_rows(puzzle, |n, row| format!("{row}\n{}", if n % 3 == 0 { "\n" } else { "" }))
        };
        String::from_iter(puzzles.iter().map(drawn))
    };
    let own = lines("minimal.txt");
    let files = [folder.write("a", bands(&own[..20])), folder.write("b", bands(&own[20..40]))];
    assert_eq!(
        run_on(run(&["dedupe", &files[0], &files[1]]).out, &["solve"]).column("puzzle"),
        own[..40]
    );

    let keyed = |key: &'static str| each(move |_, p, _| format!("{{\"{key}\": \"{p}\"}}\n"));
    let named = |name: &str| format!("{name},puzzle\n{}", each(|n, p, _| format!("{n},{p}\n")));
    for (command, a, b) in [
        (
            &["dedupe"][..],
            each(|_, p, s| format!("{p},{s}\n")),
            each(|_, p, s| format!("{s},{p}\n")),
        ),
        (&["shuffle", "--seed", "1"], keyed("puzzle"), keyed("quiz")),
        (&["solve", "--keep", "1"], named("id"), named("rating")),
    ] {
        let ran = run(&[command, &[&folder.write("a", a), &folder.write("b", b)]].concat());
        assert!(ran.exits(2).err.contains("cannot go in one file"));
    }
}

#[test]
fn shuffle_keeps_a_records_structure_and_moves_every_solution() {
    let shape = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "d");
    for text in [
        each(|n, p, s| format!("{n},{},{}\n", spaced(p, ","), spaced(s, ","))),
        each(|_, p, s| format!("{{\"puzzle\": {}, \"solution\": {}}}\n", nested(p), nested(s))),
        each(|_, p, _| by_rows(p, |_, row| format!("{row} ")) + "\n"),
    ] {
        let shuffled = run_on(&text, &["shuffle", "--seed", "1"]).exits(0).out;
        assert!(shuffled != text && shape(&shuffled) == shape(&text), "{shuffled}");
        run_on(shuffled, &["check"]).exits(0);
    }
    let text = format!("puzzle,answer,guess\n{}", each(|_, p, s| format!("{p},{s},{s}\n")));
    let shuffled = run_on(text, &["shuffle", "--seed", "1"]);
    assert_eq!(shuffled.column("answer"), shuffled.column("guess"));
    assert!(run_on(shuffled.out, &["check"]).exits(0).err.contains("not checked: \"guess\""));
}

#[test]
fn a_stored_solution_with_blanks_or_of_the_wrong_length_is_wrong() {
    let (puzzle, solution) = &records()[0];
    for stored in [solution[1..].to_owned(), format!("{}0", &solution[..80])] {
        for head in [
            format!("puzzle,solution\n{}", long_head(|p, _| format!("{p},\n"))),
            format!("puzzle,output\n{}", long_head(|p, _| format!("{p},\n"))),
            long_head(|p, _| format!("{p}\n")),
        ] {
            let ran = run_on(format!("{head}{puzzle},{stored}\n"), &["check"]).exits(1);
            let problems = ran.column("problem");
            let (last, earlier) = problems.split_last().unwrap();
            assert_eq!(last, "wrong-solution");
            assert!(earlier.iter().all(|problem| problem == "missing-solution"));
        }
    }
}

#[test]
fn kept_fields_are_as_rfc_4180_reads_them() {
    let fields = [" padded ", "voilà", "a \"b\",\nc", "Рим"];
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["puzzle", "name"]).unwrap();
    fields.iter().for_each(|field| writer.write_record([&records()[0].0, *field]).unwrap());
    assert_eq!(
        run_on(writer.into_inner().unwrap(), &["solve", "--keep", "name"]).column("name"),
        fields
    );
}

#[test]
fn a_trailing_comma_does_not_stand_in_for_a_lost_cell() {
    let (puzzle, solution) = &records()[0];
    for (cells, open, close) in [(puzzle, "[", "],"), (solution, "{", "},"), (puzzle, "", ",")] {
        let row =
            |n, row: &str| format!("{open}{}{close}\n", spaced(&row[usize::from(n == 5)..], ", "));
        assert_eq!(
            last_row(&by_rows(cells, row), &["solve"])["note"],
            "8 cells in row 5, expected 9"
        );
    }
    let text = each(|n, p, _| spaced(&p[usize::from(n == COUNT)..], ",") + ",\n");
    assert_eq!(last_row(&text, &["solve"])["status"], "invalid");
}

#[test]
fn a_first_record_that_is_cut_short_is_no_title() {
    let cut = |n, puzzle: &str, length| puzzle[..if n == 1 { length } else { 81 }].to_owned();
    for text in [
        each(|n, p, s| format!("Puzzle: {}\nSolution: {s}\n\n", cut(n, p, 36))),
        each(|n, p, _| spaced(&cut(n, p, 6), ",") + "\n"),
    ] {
        let statuses = run_on(text, &["solve"]).exits(1).column("status");
        assert_eq!(statuses, [&["invalid"][..], &["unique"; COUNT - 1]].concat());
    }
    let json =
        each(|n, p, _| format!("{{\"p\": \"{}{}\n", cut(n, p, 5), if n > 1 { "\"}," } else { "" }));
    run_on(format!("{{\"all\": [\n{json}]}}"), &["solve"]).refused("JSON");
}

#[test]
fn a_stray_row_between_grids_spares_them() {
    let text = each(|n, p, _| bare_rows(p) + "\n" + if n == 1 { "002500000\n\n" } else { "" });
    let notes = run_on(text, &["solve"]).exits(1).column("note");
    assert_eq!(notes, [&["", "1 row, expected 9"][..], &[""; COUNT - 1]].concat());
}

#[test]
fn flawed_and_missing_solutions_are_accounted_for() {
    let [(p, s), (q, t)] = &records()[..2] else { unreachable!() };
    let ran = run_on(format!("{p}\n{s}\n{q}\n0{}\n", &t[1..]), &["check"]).exits(1);
    assert!(ran.err.contains("1 of 2 right"), "{}", ran.err);
    let ran = run_on(format!("puzzle,prediction\n{p},{s}\n{q},\n"), &["check"]).exits(1);
    assert!(ran.err.contains("1 record with no stored solution: wrong"), "{}", ran.err);
}

#[test]
fn a_title_about_as_long_as_a_row_is_no_row() {
    for (name, side) in
        [("shapes/6x6.txt", 6), ("easy.txt", 9), ("shapes/12x12.txt", 12), ("shapes/16x16.txt", 16)]
    {
        let puzzles = &lines(name)[..3];
        let names = Vec::from_iter((1..=side).map(|column| format!("X{column}"))).join(",");
        let numbers = (1..=14).map(|length| format!("No. {}", &"12345678912345"[..length]));
        let others =
            ["Ex. 1.2", "Puzzle 1 (Hard)", "Code: Select all", "Sudoku Puzzle 1234", &names];
        for title in numbers.chain(others.map(String::from)) {
            let drawn = |puzzle: &String| {
                let rows = (0..side).map(|row| spaced(&puzzle[side * row..][..side], ",") + "\n");
                format!("{title}\n{}\n", String::from_iter(rows))
            };
            let ran = run_on(String::from_iter(puzzles.iter().map(drawn)), &["solve"]);
            assert_eq!(ran.column("puzzle"), puzzles, "{title}");
        }
    }
}

#[test]
fn a_comma_on_every_line_does_not_hide_the_real_delimiter() {
    for delimiter in ["\t", ";", "|"] {
        let rows = each(|_, puzzle, _| [puzzle, "easy", "1,5\n"].join(delimiter));
        let text = ["puzzle", "level", "time, in s\n"].join(delimiter) + &rows;
        assert_eq!(
            run_on(text, &["solve", "--keep=level"]).exits(0).column("level"),
            ["easy"; COUNT]
        );
    }
}
