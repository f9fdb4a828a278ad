//! Damaged files: every record gets its row, and none is misread.

use crate::samples::{COUNT, bare_rows, by_rows, each, solutions, spaced};
use crate::support::*;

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
        for (damaged, row_becomes, note) in [
            (0, "", "8 rows, expected 9"),
            (4, "", "8 rows, expected 9"),
            (11, "", "8 rows, expected 9"),
            (4, "000000000\n000000000\n", "10 rows, expected 9"),
            (4, "00000000\n", "8 cells in row 5, expected 9"),
            (4, "0?0000000\n", "unexpected '?' in cell 38"),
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
                assert_only_invalid(&text, damaged, note);
            }
        }
    }
}

#[test]
fn column_labels_that_are_cut_short_harm_no_other_grid() {
    let labels = ",1,2,3,4,5,6,7,8,9";
    for length in 0..labels.len() {
        let text = each(|number, puzzle, _| {
            let labels = if number == 5 { &labels[..length] } else { labels };
            let row = |n, row: &str| format!("{n},{}\n", spaced(row, ",").replace('0', ""));
            format!("{labels}\n{}", by_rows(puzzle, row))
        });
        let found = run_on(text, &["solve"]).column("solution");
        let mut others = solutions();
        others.remove(4);
        assert!(others.iter().all(|solution| found.contains(solution)), "{length}: {found:?}");
    }
}

#[test]
fn a_spoilt_title_that_looks_like_a_row_harms_neither_neighbour() {
    let text = each(|number, puzzle, _| {
        let quote = if number == 5 { "\"" } else { "" };
        format!("2{quote}024-01-{number:02}\n{}", bare_rows(puzzle))
    });
    let mut found = run_on(text, &["solve"]).exits(1).column("solution");
    assert_eq!(found.remove(4), "");
    assert_eq!(found, solutions());
}

#[test]
fn a_row_of_long_cells_is_not_read_by_characters_when_cut_short() {
    let floats: fn(char) -> String = |digit| format!("{digit}.0");
    let pencilled = |digit: char| digit.to_string().replace('0', "123456789");
    for (cell, cut) in [(floats, "0.0 2.0 5.0"), (pencilled, "3 6789 6789")] {
        let text = each(|number, puzzle, _| {
            by_rows(puzzle, |n, row| match (number, n) {
                (5, 3) => format!("{cut}\n"),
                _ => Vec::from_iter(row.chars().map(cell)).join(" ") + "\n",
            })
        });
        assert_only_invalid(&text, 4, "too few cells in row 3");
    }
}

#[test]
fn a_run_of_nulls_in_a_longer_line_is_no_empty_grid() {
    let text = format!("some words\n[7, {}5, null, 1]\n", "null, ".repeat(16));
    assert!(run_on(text, &["solve"]).exits(2).err.contains("no puzzle found"));
}

#[test]
fn a_line_of_nothing_but_minus_ones_is_the_empty_grid() {
    let text = each(|_, puzzle, _| spaced(puzzle, " ").replace('0', "-1") + "\n");
    let ran = run_on(text + &["-1"; 81].join(" "), &["solve"]).exits(0);
    assert_eq!(ran.column("puzzle")[COUNT], ".".repeat(81));
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    let with_names = |names: [&'static str; 2]| {
        let name = move |n| {
            if n == 2 {
                names[0]
            } else if n == 5 {
                names[1]
            } else {
                "plain"
            }
        };
        format!("puzzle,name\n{}", each(|n, p, _| format!("{p},{}\n", name(n))))
    };
    for names in [["\"open", "plain"], ["5\" disk", "shut\""], ["\"open", "\"quoted\""]] {
        assert_eq!(run_on(with_names(names), &["solve"]).exits(0).column("solution"), solutions());
    }
    let swallowing = run_on(with_names(["\"open", "shut\""]), &["solve"]).exits(2);
    assert!(swallowing.err.contains("-:3: a quoted field runs over lines that hold puzzles"));
    let endless =
        format!("{}{},\"{}", with_names(["a", "b"]), solutions()[0], "word\n".repeat(200_000));
    assert!(
        run_on(endless, &["solve"]).exits(2).err.contains("-:14: a quoted field is longer than")
    );
}

#[test]
fn puzzles_whose_zeros_were_stripped_are_not_replaced_by_their_solutions() {
    let ran = run_on(each(|_, p, s| format!("{},{s}\n", &p[2..])), &["solve"]).exits(1);
    assert_eq!(ran.column("status"), ["invalid"; COUNT]);
}

#[test]
fn a_line_with_two_puzzles_is_invalid() {
    let easy = lines("easy.txt");
    let one_odd_line =
        each(|n, p, _| if n == 7 { format!("{p} {}\n", easy[0]) } else { format!("{p}\n") });
    assert_only_invalid(&one_odd_line, 6, "2 puzzles on one line");
}

#[test]
fn a_solution_is_not_taken_for_its_missing_puzzle() {
    for (header, damaged) in [("", 0), ("", 5), ("id,puzzle,solution\n", 0)] {
        let text = each(|n, p, s| format!("{n},{},{s}\n", if n == damaged + 1 { "" } else { p }));
        assert_only_invalid(&format!("{header}{text}"), damaged, "no cells");
    }
    let one_column = each(|n, p, _| format!("{}\n", if n == 1 { &p[..20] } else { p }));
    assert_only_invalid(&format!("puzzle\n{one_column}"), 0, "20 cells");
}

#[test]
fn a_file_of_nothing_but_mangled_numbers_has_a_row_for_each() {
    let ran = run_on("4.30021E+78,8.64371E+80\n".repeat(10), &["solve"]).exits(1);
    assert_eq!(ran.column("status"), ["invalid"; 10]);
}

#[test]
fn a_grid_in_unknown_symbols_does_not_vanish() {
    for (blank, damaged) in [("&", 0), ("O", 4), ("□", 11)] {
        let text = each(|n, p, _| {
            let blank = if n == damaged + 1 { blank } else { "0" };
            format!("Grid\n{}", by_rows(p, |_, row| row.replace('0', blank) + "\n"))
        });
        assert_only_invalid(&text, damaged, "unexpected");
    }
}

#[test]
fn grids_without_separators_are_found_again_after_a_damaged_one() {
    // It is longer than a chunk, and its first two faults make up for each other.
    let puzzles: Vec<String> = lines("minimal.txt").into_iter().cycle().take(13_000).collect();
    let faults = [(10, 0), (80, 2), (11_649, 0), (12_900, 0)];
    let mut text = String::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        let copies = faults.iter().find(|(at, _)| *at == index).map_or(1, |(_, copies)| *copies);
        text +=
            &by_rows(puzzle, |n, row| format!("{row}\n").repeat(if n == 4 { copies } else { 1 }));
    }
    let read = run_on(text, &["solve"]).exits(1).column("puzzle");
    assert_eq!(read.len(), puzzles.len());
    for at in (0..read.len()).filter(|&at| read[at] != puzzles[at]) {
        assert!(
            read[at].is_empty() && faults.iter().any(|(fault, _)| fault.abs_diff(at) <= 2),
            "{at}"
        );
    }
}

#[test]
fn a_list_of_solutions_does_not_pass_for_puzzles() {
    let list = |items: String| items.trim_end_matches(',').to_owned();
    let (puzzles, solved) =
        (each(|_, p, _| format!("\"{p}\",")), each(|_, _, s| format!("\"{s}\",")));
    let text = format!("{{\"puzzle\": [{}], \"solution\": [{}]}}", list(puzzles), list(solved));
    assert!(run_on(text, &["solve"]).exits(2).err.contains("a list of their own"));
}
