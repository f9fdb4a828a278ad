//! A rewrite of text keeps what the input has, or names what it cannot. Tables are tested in Python.

use crate::samples::{bare_rows, each, nested, records, spaced};
use crate::support::*;

#[test]
fn shuffle_refuses_a_grid_that_it_cannot_move() {
    let shifted = |grid: &str| String::from_iter(grid.bytes().map(|digit| char::from(digit - 1)));
    type Field<'a> = &'a dyn Fn(&str, &str) -> String;
    let fields: [Field<'_>; 6] = [
        &|_, _| format!("\"embedding\": {:?}", [0.5; 300]),
        &|_, solution| format!("\"solution\": {}", nested(&shifted(solution))),
        &|_, solution| format!("\"solution\": {}", nested(solution).replace('9', "10")),
        &|puzzle, _| {
            format!("\"mask\": {:?}", Vec::from_iter(puzzle.bytes().map(|cell| cell == b'0')))
        },
        &|_, solution| format!("\"tokens\": [11, {}, 12]", spaced(solution, ", ")),
        &|_, _| format!("\"logits\": {:?}", [0.25; 729]),
    ];
    for field in fields {
        let input = each(|_, puzzle, solution| {
            format!("{{\"puzzle\": \"{puzzle}\", {}}}\n", field(puzzle, solution))
        });
        run_on(input, &["shuffle", "--seed=1"]).refused("cannot be moved with its puzzle");
    }
    let forms = run_on(
        each(|_, puzzle, solution| format!("{puzzle} {solution}\n")),
        &["solve", "--append=canon"],
    )
    .out;
    assert!(!run_on(forms, &["shuffle", "--seed=1"]).exits(0).err.contains("warning"));
}

#[test]
fn a_solution_below_its_puzzle_is_a_column_and_follows_a_shuffle() {
    let lines = each(|_, puzzle, solution| format!("{puzzle}\n{solution}\n"));
    let drawn =
        each(|_, puzzle, solution| format!("Q:\n{}A:\n{}", bare_rows(puzzle), bare_rows(solution)));
    for input in [lines, drawn] {
        let (ran, (puzzle, solution)) =
            (run_on(&input, &["solve", "--append=status"]).exits(0), &records()[0]);
        assert!(
            ran.out.starts_with(&format!("puzzle,solution,status\n{puzzle},{solution},unique\n")),
            "{}",
            ran.out
        );
        let checked =
            run_on(run_on(&input, &["shuffle", "--seed=1"]).exits(0).out, &["check"]).exits(0);
        assert!(checked.err.contains("12 of 12 right"), "{}", checked.err);
    }
}

#[test]
fn what_surrounds_the_records_stays_true() {
    let literal =
        format!("puzzles = np.array([\n{}])\n", each(|_, puzzle, _| format!("  \"{puzzle}\",\n")));
    assert_eq!(run_on(&literal, &["filter"]).exits(0).out, literal);
    let games = each(|_, puzzle, _| format!("<game data=\"{puzzle}\"/>\n"));
    let xml = [
        b"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<opensudoku><name>\xe9</name>",
        games.as_bytes(),
        b"</opensudoku>",
    ]
    .concat();
    let out = run_on(xml, &["filter", "--encoding=latin1"]).exits(0).out;
    assert!(out.contains("encoding=\"UTF-8\"") && out.contains('é'), "{out}");
    let wrapped = format!(
        "{{\"title\": \"x\", \"all\": [{}null]}}",
        each(|_, puzzle, _| format!("\"{puzzle}\","))
    );
    assert_eq!(run_on(&wrapped, &["filter"]).out.replace('\n', ""), wrapped);
}

#[test]
fn fields_are_kept_or_named() {
    let input = each(|_, puzzle, _| {
        format!("{{\"puzzle\": \"{puzzle}\", \"größe NaN\": [NaN, -Infinity, \"NaN\"]}}\n")
    });
    let out = run_on(input, &["solve", "--append=status", "--format=jsonl"]).exits(0).out;
    assert!(out.contains("\"größe NaN\":[null, \"-Infinity\", \"NaN\"],"), "{out}");
    let late = format!(
        "id,puzzle\n{}x,{},EXTRA\n",
        each(|id, puzzle, _| format!("{id},{puzzle}\n")).repeat(50),
        records()[0].0
    );
    assert!(
        run_on(late, &["solve", "--append=status"])
            .err
            .contains("-:602: the record has more fields")
    );
}
