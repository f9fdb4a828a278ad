//! Our own puzzles, written in the layouts that people have. The program's tests use them too.

use crate::support::GRADED;

pub const COUNT: usize = 12;

/// Each puzzle with zeros for blanks, and its solution.
pub fn records() -> Vec<(String, String)> {
    let record = |line: &str| (line[..81].replace('.', "0"), line[82..163].to_owned());
    GRADED.lines().skip(1).take(COUNT).map(record).collect()
}

pub fn each(write: impl Fn(usize, &str, &str) -> String) -> String {
    each_of(&records(), &write)
}

fn each_of(records: &[(String, String)], write: &dyn Fn(usize, &str, &str) -> String) -> String {
    records
        .iter()
        .enumerate()
        .map(|(index, (puzzle, solution))| write(index + 1, puzzle, solution))
        .collect()
}

pub fn spaced(cells: &str, gap: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

pub fn by_rows(puzzle: &str, write: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| write(row + 1, &puzzle[9 * row..][..9])).collect()
}

pub fn bare_rows(puzzle: &str) -> String {
    by_rows(puzzle, |_, row| format!("{row}\n"))
}

pub fn in_boxes(row: &str, gap: &str, wall: &str) -> String {
    [0, 3, 6].map(|at| spaced(&row[at..at + 3], gap)).join(wall)
}

pub fn nested(puzzle: &str) -> String {
    format!(
        "[{}]",
        by_rows(puzzle, |_, row| format!("[{}],", spaced(row, ", "))).trim_end_matches(',')
    )
}

/// Each layout's name, how it is detected, and the text.
pub fn layouts() -> Vec<(&'static str, &'static str, String)> {
    layouts_of(&records())
}

pub fn layouts_of(records: &[(String, String)]) -> Vec<(&'static str, &'static str, String)> {
    let each = |write: &dyn Fn(usize, &str, &str) -> String| each_of(records, write);
    let rule = |row: usize, rule: &str| {
        if row == 3 || row == 6 { format!("{rule}\n") } else { String::new() }
    };
    let list = |items: String| items.trim_end_matches([',', '\n']).to_owned();
    vec![
        (
            "title and count",
            "lines",
            format!("My 12 hardest puzzles\n-----\n12\n{}", each(&|_, p, _| format!("{p}\n"))),
        ),
        ("hash and rating", "lines", each(&|n, p, _| format!("00015097c6{n:02} {p}  7.2\n"))),
        (
            "names",
            "lines",
            each(&|n, p, _| format!("puzzle {n}:{}|ED=1.2/1.2 #hard\n", p.replace('0', "_"))),
        ),
        (
            "fence",
            "lines",
            format!(
                "```text\n{}```\n",
                each(&|_, p, _| format!("{}\n//Facile\n\n", p.replace('0', "X")))
            ),
        ),
        ("dashes", "lines", each(&|_, p, _| format!("{}\n", p.replace('0', "-")))),
        ("spaced", "lines", each(&|n, p, _| format!("{n}; {}\n", spaced(p, " ")))),
        ("commas", "lines", each(&|_, p, _| format!("{}\n", spaced(p, ",")))),
        ("empty cells", "lines", each(&|_, p, _| format!("{}\n", spaced(p, ",").replace('0', "")))),
        ("minus ones", "lines", each(&|_, p, _| spaced(p, " ").replace('0', "-1") + "\n")),
        ("quoted cells", "lines", each(&|n, p, _| format!("{n},\"{}\"\n", spaced(p, ",")))),
        (
            "lists in fields",
            "CSV",
            format!(
                "puzzle,solution\n{}",
                each(&|_, p, s| format!("\"{}\",\"{}\"\n", nested(p), spaced(s, ",")))
            ),
        ),
        ("dictionaries", "lines", each(&|n, p, _| format!("{{'id': {n}, 'puzzle': '{p}'}}\n"))),
        ("crosses", "CSV", each(&|n, p, s| format!("{n},{},{s}\n", p.replace('0', "x")))),
        ("groups", "lines", each(&|_, p, _| by_rows(p, |_, row| format!("{row} ")) + "\n")),
        ("kaggle", "CSV", format!("quizzes,solutions\n{}", each(&|_, p, s| format!("{p},{s}\n")))),
        ("solution first", "CSV", each(&|_, p, s| format!("{s},{p}\n"))),
        (
            "pandas index",
            "CSV",
            format!(",clues,solution\n{}", each(&|n, p, s| format!("{n},{p},{s}\n"))),
        ),
        ("clues count", "TSV", format!("CLUES\tBoard\n{}", each(&|_, p, _| format!("24\t{p}\n")))),
        (
            "excel",
            "CSV with ';'",
            format!(
                "sep=;\nMy export;;\n;;\nid;\"Puzzle\";note\n{};;\n",
                each(&|n, p, _| format!("#{n};=\"{p}\";\"a; \"\"b\"\"\nc\"\n"))
            ),
        ),
        (
            "markdown",
            "CSV with '|'",
            format!("| id | puzzle |\n|---|---|\n{}", each(&|n, p, _| format!("| {n} | {p} |\n"))),
        ),
        (
            "titles between",
            "lines",
            each(&|n, p, _| format!("Board {n:02}\n{}\n01.03.2020:\n", spaced(p, " "))),
        ),
        ("solution below", "lines", each(&|n, p, s| format!("% {n}\n{p}\n{s}\n"))),
        (
            "hodoku",
            "lines",
            each(&|_, p, _| format!(":0100:8:{}::899::\n", p.replace('0', ".").replace('5', "+5"))),
        ),
        ("one column", "CSV", format!("puzzle\n{}", each(&|_, p, _| format!("{p}\n")))),
        ("id and cells", "CSV", each(&|n, p, _| format!("{},{}\n", n - 1, spaced(p, ",")))),
        (
            "cells of both",
            "CSV",
            format!(
                "id,{},rating\n{}",
                Vec::from_iter((0..162).map(|cell| format!("c{cell}"))).join(","),
                each(&|n, p, s| format!(
                    "{n},{},{},3\n",
                    spaced(p, ",").replace('0', ""),
                    spaced(s, ",")
                ))
            ),
        ),
        (
            "narrow walls",
            "grids",
            each(&|n, p, _| {
                let rows = by_rows(p, |n, row| {
                    format!("|{}|\n", in_boxes(row, "", "|").replace('0', " "))
                        + &rule(n, "-------------")
                });
                format!("Run (2020-01-02 10:20:30)-{n}:\n-------------\n{rows}-------------\n\n")
            }),
        ),
        (
            "last commas",
            "grids",
            each(&|_, p, _| by_rows(p, |_, row| spaced(row, ",").replace('0', "") + ",\n") + "\n"),
        ),
        (
            "empty corner",
            "grids",
            each(&|_, p, _| {
                ",1,2,3,4,5,6,7,8,9\n".to_owned()
                    + &by_rows(p, |n, row| format!("{n},{}\n", spaced(row, ",").replace('0', "")))
            }),
        ),
        (
            "minizinc",
            "grids",
            each(&|n, p, _| {
                let rows =
                    by_rows(p, |_, row| format!("  {},\n", spaced(row, ", ").replace('0', "_")));
                format!("% case {n} of 1000 2000\nx = array2d(1..n, 1..n, [\n{rows}]);\nn = 9;\n")
            }),
        ),
        (
            "sizes above",
            "grids",
            each(&|_, p, _| "3\n".to_owned() + &by_rows(p, |_, row| spaced(row, " ") + "\n")),
        ),
        ("bare rows", "grids", each(&|_, p, _| bare_rows(p))),
        ("euler", "grids", each(&|n, p, _| format!("Grid {n:02}\n{}", bare_rows(p)))),
        (
            "simple sudoku",
            "grids",
            each(&|_, p, _| {
                by_rows(&p.replace('0', "."), |n, row| {
                    in_boxes(row, "", "|") + "\n" + &rule(n, "---+---+---")
                }) + "\n"
            }),
        ),
        (
            "bands",
            "grids",
            each(&|_, p, _| {
                by_rows(&p.replace('0', "-"), |n, row| {
                    in_boxes(row, " ", "  ") + "\n" + &rule(n, "")
                }) + "\n"
            }),
        ),
        (
            "unicode",
            "grids",
            each(&|_, p, _| {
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
            each(&|_, p, _| {
                format!(
                    "  1 2 3   4 5 6   7 8 9\n{}\n",
                    by_rows(p, |n, row| format!("{n} {}\n", in_boxes(row, " ", " | ")))
                )
            }),
        ),
        (
            "dated",
            "grids",
            each(&|n, p, _| format!("2024-{:02}-{:02}\n{}", 1 + n / 28, 1 + n % 28, bare_rows(p))),
        ),
        ("numbered", "grids", each(&|n, p, _| format!("Puzzle {}\n{}", 9 * n, bare_rows(p)))),
        (
            "middle dots",
            "grids",
            each(&|_, p, _| by_rows(p, |_, row| spaced(row, " ").replace('0', "·") + "\n") + "\n"),
        ),
        (
            "spaces for blanks",
            "grids",
            each(&|_, p, _| {
                by_rows(p, |n, row| {
                    format!("| {} |\n", in_boxes(row, " ", " | ").replace('0', " "))
                        + &rule(n, "+---+")
                }) + "\n"
            }),
        ),
        ("floats", "grids", each(&|_, p, _| by_rows(p, |_, row| spaced(row, ".0,") + ".0\n"))),
        (
            "data frame",
            "grids",
            each(&|_, p, _| {
                format!(
                    ",0,1,2,3,4,5,6,7,8\n{}",
                    by_rows(p, |n, row| format!("{},{}\n", n - 1, spaced(row, ",")))
                )
            }),
        ),
        (
            "literal",
            "grids",
            each(&|_, p, _| format!("grid = {}\n\n", nested(p).replace("],", "],\n        "))),
        ),
        (
            "json objects",
            "JSON",
            format!(
                "[\n{}\n]",
                list(each(&|_, p, s| format!(
                    " {{\n  \"answer\": \"{s}\",\n  \"q\": {{\"cells\": \"{p}\"}}\n }},\n"
                )))
            ),
        ),
        (
            "json fenced",
            "JSON",
            format!(
                "// saved\n```json\n[\n{}\n]\n```\n",
                list(each(&|_, p, s| format!("{{\n\"p\": \"{p}\",\n\"s\": \"{s}\"\n}},\n")))
            ),
        ),
        ("json strings", "JSON", format!("[{}]", list(each(&|_, p, _| format!("\"{p}\","))))),
        (
            "json rows",
            "JSON",
            format!("[{}]", list(each(&|_, p, _| nested(p).replace('0', "null") + ","))),
        ),
        (
            "json wrapped",
            "JSON",
            format!(
                "{{\"name\": \"set\", \"puzzles\": [{}]}}",
                list(each(&|_, p, _| format!("\"{p}\",")))
            ),
        ),
        (
            "json nested",
            "JSON",
            format!(
                "{{\"data\": {{\"n\": 1, \"all\": [{}]}}}}",
                list(each(&|_, p, _| format!("\"{p}\",")))
            ),
        ),
        (
            "json tuples",
            "JSON",
            format!("[{}]", list(each(&|n, p, s| format!("[{n}, \"{p}\", \"{s}\"],")))),
        ),
        (
            "json lines",
            "JSON Lines",
            each(&|n, p, _| {
                format!(
                    "{{\"id\": {n}, \"puzzle\": {}}}\n",
                    if n % 2 == 0 { nested(p) } else { format!("\"{p}\"") }
                )
            }),
        ),
        (
            "opensudoku export",
            "OpenSudoku XML",
            format!(
                "<opensudoku version=\"2\"><folder name=\"é &amp; ü\">\n{}</folder></opensudoku>",
                each(&|_, p, s| {
                    // The player has filled in the ones.
                    let cell = |(clue, value)| match (clue, value) {
                        ('0', '1') => "1|-|1|".to_owned(),
                        ('0', _) => "0|1,2,|1|".to_owned(),
                        _ => format!("{clue}|-|0|"),
                    };
                    let cells: String = p.chars().zip(s.chars()).map(cell).collect();
                    format!("<game state=\"1\" data=\"version: 1&#10;{cells}\" note=\"\" />\n")
                })
            ),
        ),
        (
            "opensudoku",
            "OpenSudoku XML",
            format!(
                "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>a</name><!-- <game data=\"1\"/> -->\n{}</opensudoku>\n",
                each(&|_, p, _| format!(" <game data=\"{p}\"/>\n"))
            ),
        ),
    ]
}

pub fn solutions() -> Vec<String> {
    records().into_iter().map(|(_, solution)| solution).collect()
}
