//! Our own puzzles in the layouts that people have.

use std::io::Write;

use crate::support::*;

pub const COUNT: usize = 12;

/// Each puzzle with zeros for blanks, and its solution.
fn records() -> Vec<(String, String)> {
    let all = rows(&std::fs::read_to_string(corpus("graded.csv")).unwrap());
    all[..COUNT]
        .iter()
        .map(|row| (row["puzzle"].replace('.', "0"), row["solution"].clone()))
        .collect()
}

pub fn each(write: impl Fn(usize, &str, &str) -> String) -> String {
    records()
        .iter()
        .enumerate()
        .map(|(index, (puzzle, solution))| write(index + 1, puzzle, solution))
        .collect()
}

fn spaced(cells: &str, gap: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

pub fn by_rows(puzzle: &str, write: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| write(row + 1, &puzzle[9 * row..][..9])).collect()
}

fn bare_rows(puzzle: &str) -> String {
    by_rows(puzzle, |_, row| format!("{row}\n"))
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
        ("minus ones", "lines", each(|_, p, _| spaced(p, " ").replace('0', "-1") + "\n")),
        ("quoted cells", "lines", each(|n, p, _| format!("{n},\"{}\"\n", spaced(p, ",")))),
        ("crosses", "CSV", each(|n, p, s| format!("{n},{},{s}\n", p.replace('0', "x")))),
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
        ("bare rows", "grids", each(|_, p, _| bare_rows(p))),
        ("euler", "grids", each(|n, p, _| format!("Grid {n:02}\n{}", bare_rows(p)))),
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
        ("dated", "grids", each(|n, p, _| format!("2024-01-{n:02}\n{}", bare_rows(p)))),
        ("numbered", "grids", each(|n, p, _| format!("Puzzle {}\n{}", 9 * n, bare_rows(p)))),
        (
            "middle dots",
            "grids",
            each(|_, p, _| by_rows(p, |_, row| spaced(row, " ").replace('0', "·") + "\n") + "\n"),
        ),
        (
            "spaces for blanks",
            "grids",
            each(|_, p, _| {
                by_rows(p, |n, row| {
                    format!("| {} |\n", in_boxes(row, " ", " | ").replace('0', " "))
                        + &rule(n, "+---+")
                }) + "\n"
            }),
        ),
        ("floats", "grids", each(|_, p, _| by_rows(p, |_, row| spaced(row, ".0,") + ".0\n"))),
        (
            "data frame",
            "grids",
            each(|_, p, _| {
                format!(
                    ",0,1,2,3,4,5,6,7,8\n{}",
                    by_rows(p, |n, row| format!("{},{}\n", n - 1, spaced(row, ",")))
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
            "json nested",
            "JSON",
            format!(
                "{{\"data\": {{\"n\": 1, \"all\": [{}]}}}}",
                list(each(|_, p, _| format!("\"{p}\",")))
            ),
        ),
        (
            "json tuples",
            "JSON",
            format!("[{}]", list(each(|n, p, s| format!("[{n}, \"{p}\", \"{s}\"],")))),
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

pub fn solutions() -> Vec<String> {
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
