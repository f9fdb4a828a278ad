//! Our own puzzles in the layouts that people have, whole and damaged.

use std::io::Write;

use crate::support::*;

const COUNT: usize = 12;

/// Each puzzle with zeros for blanks, and its solution.
fn records() -> Vec<(String, String)> {
    let all = rows(&std::fs::read_to_string(corpus("graded.csv")).unwrap());
    all[..COUNT]
        .iter()
        .map(|row| (row["puzzle"].replace('.', "0"), row["solution"].clone()))
        .collect()
}

fn each(write: impl Fn(usize, &str, &str) -> String) -> String {
    records()
        .iter()
        .enumerate()
        .map(|(index, (puzzle, solution))| write(index + 1, puzzle, solution))
        .collect()
}

fn spaced(cells: &str, gap: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

fn by_rows(puzzle: &str, write: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| write(row + 1, &puzzle[9 * row..][..9])).collect()
}

fn in_boxes(row: &str, gap: &str, wall: &str) -> String {
    [0, 3, 6].map(|at| spaced(&row[at..at + 3], gap)).join(wall)
}

fn nested(puzzle: &str) -> String {
    format!(
        "[{}]",
        by_rows(puzzle, |_, row| format!("[{}],", spaced(row, ", "))).trim_end_matches(',')
    )
}

/// Each layout's name, how it is detected, and the text.
pub fn layouts() -> Vec<(&'static str, &'static str, String)> {
    let rule = |row: usize, rule: &str| {
        if row == 3 || row == 6 { format!("{rule}\n") } else { String::new() }
    };
    let list = |items: String| items.trim_end_matches([',', '\n']).to_owned();
    vec![
        (
            "title and count",
            "lines",
            format!("My 12 hardest puzzles\n-----\n12\n{}", each(|_, p, _| format!("{p}\n"))),
        ),
        ("hash and rating", "lines", each(|n, p, _| format!("00015097c6{n:02} {p}  7.2\n"))),
        (
            "names",
            "lines",
            each(|n, p, _| format!("puzzle {n}:{}|ED=1.2/1.2 #hard\n", p.replace('0', "_"))),
        ),
        (
            "fence",
            "lines",
            format!(
                "```text\n{}```\n",
                each(|_, p, _| format!("{}\n//Facile\n\n", p.replace('0', "X")))
            ),
        ),
        ("dashes", "lines", each(|_, p, _| format!("{}\n", p.replace('0', "-")))),
        ("spaced", "lines", each(|n, p, _| format!("{n}; {}\n", spaced(p, " ")))),
        ("commas", "lines", each(|_, p, _| format!("{}\n", spaced(p, ",")))),
        ("empty cells", "lines", each(|_, p, _| format!("{}\n", spaced(p, ",").replace('0', "")))),
        ("groups", "lines", each(|_, p, _| by_rows(p, |_, row| format!("{row} ")) + "\n")),
        ("kaggle", "CSV", format!("quizzes,solutions\n{}", each(|_, p, s| format!("{p},{s}\n")))),
        ("solution first", "CSV", each(|_, p, s| format!("{s},{p}\n"))),
        (
            "pandas index",
            "CSV",
            format!(",clues,solution\n{}", each(|n, p, s| format!("{n},{p},{s}\n"))),
        ),
        ("clues count", "TSV", format!("CLUES\tBoard\n{}", each(|_, p, _| format!("24\t{p}\n")))),
        (
            "excel",
            "CSV with ';'",
            format!(
                "sep=;\nMy export;;\n;;\nid;\"Puzzle\";note\n{};;\n",
                each(|n, p, _| format!("#{n};=\"{p}\";\"a; \"\"b\"\"\nc\"\n"))
            ),
        ),
        (
            "markdown",
            "CSV with '|'",
            format!("| id | puzzle |\n|---|---|\n{}", each(|n, p, _| format!("| {n} | {p} |\n"))),
        ),
        ("bare rows", "grids", each(|_, p, _| by_rows(p, |_, row| format!("{row}\n")))),
        (
            "euler",
            "grids",
            each(|n, p, _| format!("Grid {n:02}\n{}", by_rows(p, |_, row| format!("{row}\n")))),
        ),
        (
            "simple sudoku",
            "grids",
            each(|_, p, _| {
                by_rows(&p.replace('0', "."), |n, row| {
                    in_boxes(row, "", "|") + "\n" + &rule(n, "---+---+---")
                }) + "\n"
            }),
        ),
        (
            "bands",
            "grids",
            each(|_, p, _| {
                by_rows(&p.replace('0', "-"), |n, row| {
                    in_boxes(row, " ", "  ") + "\n" + &rule(n, "")
                }) + "\n"
            }),
        ),
        (
            "unicode",
            "grids",
            each(|_, p, _| {
                format!(
                    "┌───┬───┐\n{}└───┴───┘\n",
                    by_rows(p, |n, row| format!("│ {} │\n", in_boxes(row, " ", " │ "))
                        + &rule(n, "├───┼───┤"))
                )
            }),
        ),
        (
            "labels",
            "grids",
            each(|_, p, _| {
                format!(
                    "  1 2 3   4 5 6   7 8 9\n{}\n",
                    by_rows(p, |n, row| format!("{n} {}\n", in_boxes(row, " ", " | ")))
                )
            }),
        ),
        (
            "literal",
            "grids",
            each(|_, p, _| format!("grid = {}\n\n", nested(p).replace("],", "],\n        "))),
        ),
        (
            "json objects",
            "JSON",
            format!(
                "[\n{}\n]",
                list(each(|_, p, s| format!(
                    " {{\n  \"answer\": \"{s}\",\n  \"q\": {{\"cells\": \"{p}\"}}\n }},\n"
                )))
            ),
        ),
        (
            "json fenced",
            "JSON",
            format!(
                "// saved\n```json\n[\n{}\n]\n```\n",
                list(each(|_, p, s| format!("{{\n\"p\": \"{p}\",\n\"s\": \"{s}\"\n}},\n")))
            ),
        ),
        ("json strings", "JSON", format!("[{}]", list(each(|_, p, _| format!("\"{p}\","))))),
        (
            "json rows",
            "JSON",
            format!("[{}]", list(each(|_, p, _| nested(p).replace('0', "null") + ","))),
        ),
        (
            "json wrapped",
            "JSON",
            format!(
                "{{\"name\": \"set\", \"puzzles\": [{}]}}",
                list(each(|_, p, _| format!("\"{p}\",")))
            ),
        ),
        (
            "json lines",
            "JSON Lines",
            each(|n, p, _| {
                format!(
                    "{{\"id\": {n}, \"puzzle\": {}}}\n",
                    if n % 2 == 0 { nested(p) } else { format!("\"{p}\"") }
                )
            }),
        ),
        (
            "opensudoku",
            "OpenSudoku XML",
            format!(
                "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>a</name><!-- <game data=\"1\"/> -->\n{}</opensudoku>\n",
                each(|_, p, _| format!(" <game data=\"{p}\"/>\n"))
            ),
        ),
    ]
}

fn solutions() -> Vec<String> {
    records().into_iter().map(|(_, solution)| solution).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_layout_is_read_however_it_was_saved() {
    for (name, detected, text) in layouts() {
        let plain = run_on(&text, &["solve"]);
        assert_eq!(plain.column("solution"), solutions(), "{name}: {}", plain.err);
        assert!(plain.err.starts_with(&format!("-: {detected}, ")), "{name}: {}", plain.err);
        let (head, tail) = text.as_bytes().split_at(100);
        let saved: [Vec<u8>; 8] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            text.trim_end_matches('\n').into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [gzip(head), gzip(tail)].concat(),
            zstd::encode_all(text.as_bytes(), 1).unwrap(),
        ];
        for (way, bytes) in saved.iter().enumerate() {
            assert_eq!(
                stable(run_on(bytes, &["solve"]).rows()),
                stable(plain.rows()),
                "{name}, saved way {way}"
            );
        }
    }
}

#[test]
fn rows_do_not_depend_on_where_chunks_are_cut() {
    for (name, _, text) in layouts() {
        let text = text.replace('\n', "\r\n");
        let whole = stable(run_on(&text, &["solve", "--threads", "1"]).rows());
        // The general engine gets the smallest chunks, and each thread count cuts them elsewhere.
        for threads in ["1", "3"] {
            assert_eq!(
                stable(
                    run_on(&text, &["solve", "--threads", threads, "--backend", "general"]).rows()
                ),
                whole,
                "{name}"
            );
        }
    }
}

#[test]
fn clean_and_shuffled_copies_read_back() {
    let folder = Folder::new();
    for (name, _, text) in layouts() {
        run_on(&text, &["check", "--clean", &folder.path("clean")]).exits(0);
        assert_eq!(
            run(&["solve", &folder.path("clean")]).column("solution"),
            solutions(),
            "{name}"
        );
        let copies = run_on(&text, &["shuffle", "--copies", "2", "--seed", "1"]).exits(0).out;
        let checked = run_on(&copies, &["check"]);
        assert!(checked.code == 0 && checked.err.contains("24 records"), "{name}: {copies}");
        assert_eq!(
            run_on(&copies, &["dedupe"]).exits(0).err.lines().last(),
            Some("kept 12 records; dropped 12 duplicates, 0 excluded and 0 invalid"),
            "{name}"
        );
    }
}

#[track_caller]
fn assert_only_invalid(text: &str, damaged: usize, note: &str) {
    let ran = run_on(text, &["solve"]);
    let mut expected = solutions();
    expected[damaged].clear();
    assert_eq!(ran.column("solution"), expected, "{}", ran.err);
    assert!(ran.column("note")[damaged].contains(note), "{}", ran.err);
    ran.exits(1);
}

#[test]
fn a_damaged_line_is_an_invalid_row_even_if_it_is_the_first() {
    type Damage = fn(&str) -> String;
    let damages: [(Damage, &str); 5] = [
        (|p| p[1..].to_owned(), "80 cells, expected 81"),
        (|p| p[..41].to_owned(), "41 cells"),
        (|p| format!("{}?{}", &p[..9], &p[10..]), "unexpected '?' in cell 10"),
        (|p| format!("{}é", &p[..80]), "unexpected 'é' in cell 81"),
        (|_| "4.30021E+78".to_owned(), "spreadsheet"),
    ];
    for (damage, note) in damages {
        for damaged in [0, 5] {
            let cells = |n: usize, p: &str| if n == damaged + 1 { damage(p) } else { p.to_owned() };
            assert_only_invalid(&each(|n, p, _| format!("{} 5\n", cells(n, p))), damaged, note);
            assert_only_invalid(&each(|n, p, s| format!("{},{s}\n", cells(n, p))), damaged, note);
            assert_only_invalid(
                &each(|n, p, _| format!("{{\"p\": \"{}\"}}\n", cells(n, p))),
                damaged,
                note,
            );
        }
    }
    assert_only_invalid(
        &format!(
            "id,puzzle\n{}",
            each(|n, p, _| format!("{n},{}\n", if n == 1 { "n/a" } else { p }))
        ),
        0,
        "cells",
    );
}

#[test]
fn a_damaged_grid_does_not_shift_the_next() {
    for (before, between_bands) in
        [("Grid\n", ""), ("\n", ""), ("\n", "\n"), ("", ""), ("+---+\n", "+---+\n")]
    {
        for (damaged, row_becomes) in [
            (0, ""),
            (4, ""),
            (11, ""),
            (4, "000000000\n000000000\n"),
            (4, "00000000\n"),
            (4, "0?0000000\n"),
        ] {
            let text = each(|n, p, _| {
                let row = |number: usize, row: &str| {
                    if (n, number) == (damaged + 1, 5) {
                        row_becomes.to_owned()
                    } else {
                        format!("{row}\n")
                    }
                };
                before.to_owned()
                    + &by_rows(p, |number, cells| {
                        row(number, cells)
                            + if number % 3 == 0 && number < 9 { between_bands } else { "" }
                    })
            });
            if before.is_empty() {
                // With nothing between grids, a neighbour may be in doubt too, but none is misread.
                let read = run_on(&text, &["solve"]).exits(1).column("solution");
                let wrong: Vec<usize> =
                    (0..COUNT).filter(|&at| read[at] != solutions()[at]).collect();
                assert!(
                    wrong.contains(&damaged)
                        && wrong.len() <= 2
                        && wrong.iter().all(|&at| read[at].is_empty())
                );
            } else {
                assert_only_invalid(&text, damaged, "");
            }
        }
    }
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    let name = |n: usize| ["plain", "\"open", "plain", "plain", "shut\""][n.min(6) % 6 % 5];
    let ran = run_on(
        format!("puzzle,name\n{}", each(|n, p, _| format!("{p},{}\n", name(n)))),
        &["solve"],
    );
    assert_eq!(ran.column("solution"), solutions());
}

#[test]
fn puzzles_whose_zeros_were_stripped_are_not_replaced_by_their_solutions() {
    let ran = run_on(each(|_, p, s| format!("{},{s}\n", &p[2..])), &["solve"]).exits(1);
    assert_eq!(ran.column("status"), ["invalid"; COUNT]);
}

#[test]
fn two_columns_of_puzzles_need_a_choice() {
    let easy = lines("easy.txt");
    let text = format!("a,b\n{}", each(|n, p, _| format!("{},{p}\n", easy[n])));
    run_on(&text, &["solve"]).refused("--puzzle-column");
    for column in ["b", "B", "2"] {
        assert_eq!(
            run_on(&text, &["solve", "--puzzle-column", column]).column("solution"),
            solutions()
        );
    }
    let one_odd_line =
        each(|n, p, _| if n == 7 { format!("{p} {}\n", easy[0]) } else { format!("{p}\n") });
    assert_only_invalid(&one_odd_line, 6, "2 puzzles on one line");
}

#[test]
fn kept_text_stays_text() {
    let puzzle = &records()[0].0;
    let mut text = format!(
        "status,puzzle,Rating,name\n=cmd(),{puzzle},-1.5,\"a,\"\"b\"\"\"\n@x,{puzzle},+2,caf"
    )
    .into_bytes();
    text.extend(b"\xe9\n# caf\xe9\n");
    let ran = run_on(text, &["solve", "--columns", "status", "--keep", "status,rating,4"]).exits(0);
    assert_eq!(
        ran.out,
        "status,input_status,Rating,name\nunique,'=cmd(),-1.5,\"a,\"\"b\"\"\"\nunique,'@x,+2,café\n"
    );
    run_on(format!("id,puzzle\n1,{puzzle}"), &["solve", "--keep", "rating"])
        .refused("unknown column \"rating\"");
}

#[test]
fn pencilmarks_run_on_the_kernel() {
    let marks = |cell: char| {
        (1..=9).map(move |digit| {
            char::from_digit(digit, 10).filter(|&own| cell == '0' || own == cell).unwrap_or('.')
        })
    };
    let text = each(|_, p, _| p.chars().flat_map(marks).collect::<String>() + "\n");
    let ran = run_on(&text, &["solve", "--backend", "portable"]).exits(0);
    assert_eq!(ran.column("solution"), solutions());
    assert_eq!(ran.column("puzzle"), text.lines().collect::<Vec<_>>());
    assert!(ran.err.contains("back end portable"));
}
