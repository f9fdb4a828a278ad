//! The steps of a solve, checked against the position before each.

use std::collections::BTreeSet;

use crate::explainer::fixture;
use crate::support::*;

type Set = BTreeSet<usize>;

fn cell(name: &[u8]) -> usize {
    usize::from(name[1] - b'1') * 9 + usize::from(name[3] - b'1')
}

/// Each as a cell and a digit from 1.
fn candidates(text: &str) -> Vec<(usize, usize)> {
    text.split_whitespace().map(|own| (cell(own.as_bytes()), own[5..].parse().unwrap())).collect()
}

/// Every placement agrees with the solution, no removal does, the grid fills, and `se` is the highest rating.
pub fn check_paths(file: &str) -> Vec<Row> {
    let columns = "--columns=+solution,grid,candidates,se,se_technique";
    let rows = run(&["steps", file, columns]).exits(0).rows();
    assert!(!rows.is_empty());
    for path in rows.chunk_by(|a, b| a["line"] == b["line"]) {
        let (solution, mut grid) =
            (path[0]["solution"].as_bytes(), path[0]["grid"].clone().into_bytes());
        let is_right = |(cell, digit): (usize, usize)| usize::from(solution[cell] - b'0') == digit;
        for (step, number) in path.iter().zip(1..) {
            assert_eq!((&step["step"], step["grid"].as_bytes()), (&format!("{number}"), &grid[..]));
            let (places, removes) = (candidates(&step["places"]), candidates(&step["removes"]));
            assert!(
                places.is_empty() != removes.is_empty() && !step["reason"].is_empty(),
                "{step:?}"
            );
            assert!(
                places.iter().all(|&own| is_right(own))
                    && !removes.iter().any(|&own| is_right(own)),
                "{step:?}"
            );
            assert!(
                places.iter().chain(&removes).all(|&(cell, digit)| Position(step).has(cell, digit)),
                "{step:?}"
            );
            places.iter().for_each(|&(cell, _)| grid[cell] = solution[cell]);
        }
        let hardest = path
            .iter()
            .rev()
            .max_by_key(|step| step["rating"].replace('.', "").parse::<u8>().unwrap())
            .unwrap();
        assert_eq!(
            (&grid[..], &hardest["rating"], &hardest["technique"]),
            (solution, &hardest["se"], &hardest["se_technique"])
        );
    }
    rows
}

#[derive(Clone, Copy)]
struct Position<'a>(&'a Row);

impl Position<'_> {
    fn has(self, cell: usize, digit: usize) -> bool {
        self.0["grid"].as_bytes()[cell] == b'.'
            && self.0["candidates"].as_bytes()[9 * cell + digit - 1] != b'.'
    }

    fn digits(self, cells: &Set) -> Set {
        (1..=9).filter(|&digit| cells.iter().any(|&cell| self.has(cell, digit))).collect()
    }

    fn places(self, house: &Set, digits: &Set) -> Set {
        house
            .iter()
            .copied()
            .filter(|&cell| digits.iter().any(|&digit| self.has(cell, digit)))
            .collect()
    }
}

fn house(kind: &str, number: usize) -> Set {
    let own = |cell: usize| match &kind[..3] {
        "row" => cell / 9,
        "col" => cell % 9,
        _ => cell / 27 * 3 + cell % 9 / 3,
    };
    (0..81).filter(|&cell| own(cell) + 1 == number).collect()
}

fn sees(a: usize, b: usize) -> bool {
    a != b
        && ["row", "column", "box"]
            .iter()
            .any(|kind| (1..=9).any(|at| house(kind, at).is_superset(&[a, b].into())))
}

/// What a clause names: cells in order, digits, and houses.
fn named(clause: &str) -> (Vec<usize>, Set, Vec<Set>) {
    let (mut cells, mut digits, mut houses, mut kind) = (Vec::new(), Set::new(), Vec::new(), None);
    for word in
        clause.split([' ', ',', '(', ')', '=']).filter(|word| !word.is_empty() && *word != "and")
    {
        match (word.parse::<usize>(), kind) {
            (Ok(number), Some(kind)) => houses.push(house(kind, number)),
            (Ok(_), None) => digits.extend(word.bytes().map(|digit| usize::from(digit - b'0'))),
            _ if matches!(word.as_bytes(), [b'r', b'1'..=b'9', b'c', _]) => {
                cells.push(cell(word.as_bytes()));
                kind = None;
            }
            _ => {
                kind = Some(word)
                    .filter(|word| ["row", "column", "box"].contains(&word.trim_end_matches('s')))
            }
        }
    }
    (cells, digits, houses)
}

/// Whether the reason is true and gives the step, or `None` for a chain.
fn holds(step: &Row) -> Option<bool> {
    let (at, reason, technique) = (Position(step), &step["reason"], &*step["technique"]);
    let (claim, rest) = reason.split_once(", so ").unwrap_or((reason, ""));
    let ((listed, digits, houses), after) = (named(claim), named(rest));
    let (cells, removes) = (Set::from_iter(listed.clone()), candidates(&step["removes"]));
    let removes_only = |test: &dyn Fn(usize, usize) -> bool| {
        removes.iter().all(|&(cell, digit)| test(cell, digit))
    };
    let placed = candidates(&step["places"])
        .first()
        .map(|&(cell, digit)| (Set::from([cell]), Set::from([digit])));
    let is_placed = || placed == Some((cells.clone(), digits.clone()));
    let confines = || at.places(&houses[0], &digits) == cells;
    Some(match technique {
        "last-cell" => at.places(&houses[0], &(1..=9).collect()) == cells && placed?.0 == cells,
        "hidden-single" => confines() && is_placed(),
        "naked-single" => at.digits(&cells) == digits && is_placed(),
        "pointing" | "claiming" => {
            confines()
                && cells.is_subset(&after.2[0])
                && removes_only(&|cell, digit| {
                    after.2[0].contains(&cell)
                        && !houses[0].contains(&cell)
                        && digits.contains(&digit)
                })
        }
        "direct-pointing" => {
            confines()
                && cells.is_subset(&after.2[0])
                && placed? == (&at.places(&after.2[1], &digits) - &after.2[0], digits)
        }
        "direct-hidden-pair" | "direct-hidden-triple" => {
            confines()
                && cells.len() == digits.len()
                && placed? == (&at.places(&houses[0], &after.1) - &cells, after.1)
        }
        _ if technique.starts_with("hidden-") => {
            confines()
                && cells.len() == digits.len()
                && removes_only(&|cell, digit| cells.contains(&cell) && !digits.contains(&digit))
        }
        _ if technique.starts_with("naked-") => {
            at.digits(&cells) == digits
                && cells.len() == digits.len()
                && cells.is_subset(&houses[0])
                && removes_only(&|cell, digit| {
                    houses[0].contains(&cell) && !cells.contains(&cell) && digits.contains(&digit)
                })
        }
        "x-wing" | "swordfish" | "jellyfish" => {
            let (bases, covers) = houses.split_at(houses.len() / 2);
            let [bases, covers] =
                [bases, covers].map(|lines| Set::from_iter(lines.iter().flatten().copied()));
            bases.len() == covers.len()
                && at.places(&bases, &digits).is_subset(&covers)
                && removes_only(&|cell, digit| {
                    covers.contains(&cell) && !bases.contains(&cell) && digits.contains(&digit)
                })
        }
        "xy-wing" | "xyz-wing" => {
            let [pivot, a, b] = [0, 1, 2].map(|index| at.digits(&[listed[index]].into()));
            let holders = at.places(&cells, &after.1);
            digits.len() == 3
                && at.digits(&cells) == digits
                && [a.len(), b.len()] == [2; 2]
                && &a & &b == after.1
                && (&a ^ &b).is_subset(&pivot)
                && sees(listed[0], listed[1])
                && sees(listed[0], listed[2])
                && removes_only(&|cell, digit| {
                    after.1.contains(&digit) && holders.iter().all(|&holder| sees(cell, holder))
                })
        }
        "unique-rectangle" | "unique-loop" => {
            let extras = rest.split(", ").next()?.replace(" or", "");
            let all = cells.iter().flat_map(|&cell| (1..=9).map(move |digit| (cell, digit)));
            let is_even = |kind| {
                (1..=9).all(|number| [0, 2].contains(&(&house(kind, number) & &cells).len()))
            };
            ["row", "column", "box"].into_iter().all(is_even)
                && digits.len() == 2
                && all
                    .filter(|&(cell, digit)| at.has(cell, digit) && !digits.contains(&digit))
                    .eq(candidates(&extras))
        }
        "bug" => {
            let extras = candidates(&rest.split(", ").next()?.replace(" or", ""));
            let left = |cell| {
                (1..=9)
                    .filter(|&digit| at.has(cell, digit) && !extras.contains(&(cell, digit)))
                    .count()
            };
            (0..81).all(|cell| [0, 2].contains(&left(cell)))
        }
        "aligned-pair-exclusion" | "aligned-triple-exclusion" => {
            let (own, others) = listed.split_at(if technique.contains("pair") { 2 } else { 3 });
            let fillings = (0..9_usize.pow(own.len() as u32))
                .map(|code| [code % 9 + 1, code / 9 % 9 + 1, code / 81 + 1]);
            let is_possible = |values: &[usize; 3]| {
                let filled = || own.iter().copied().zip(values.iter().copied());
                let is_free = |cell, digit| {
                    at.has(cell, digit)
                        && !filled().any(|(other, value)| value == digit && sees(cell, other))
                };
                filled().all(|(cell, digit)| is_free(cell, digit))
                    && others.iter().all(|&cell| (1..=9).any(|digit| is_free(cell, digit)))
            };
            fillings
                .filter(is_possible)
                .all(|values| !own.iter().copied().zip(values).any(|one| removes.contains(&one)))
        }
        _ => return None,
    })
}

#[test]
fn paths_are_sound_and_the_reasons_of_patterns_are_true() {
    let mut judged = BTreeSet::new();
    for step in &check_paths(&fixture()) {
        if let Some(is_true) = holds(step) {
            assert!(is_true, "{step:?}");
            judged.insert(step["technique"].clone());
        }
    }
    assert_eq!(judged.len(), 24, "{judged:?}");
}

#[test]
fn a_hint_goes_on_from_pasted_pencilmarks_up_to_the_next_placement() {
    let all =
        run(&["steps", &fixture(), "--where", "er=4.2", "--columns=+candidates"]).exits(0).rows();
    let at = all.iter().position(|step| step["technique"] == "xy-wing").unwrap();
    let hint = run_on(&all[at]["candidates"], &["steps", "--hint"]).exits(0).rows();
    let (last, before) = hint.split_last().unwrap();
    assert!(hint[0]["reason"] == all[at]["reason"] && !last["places"].is_empty());
    assert!(before.iter().all(|step| step["places"].is_empty()));
    let text = run_on(&all[at]["candidates"], &["steps", "--hint", "--format=text"]).out;
    assert!(
        text.lines().count() == 1 + hint.len() && text.contains("   1.  4.2 xy-wing: r"),
        "{text}"
    );
}

#[test]
fn columns_and_conditions_work_as_in_solve() {
    let input = format!("rating,puzzle\nmine,{}\n", lines("hard.txt")[0]);
    let ran = run_on(
        &input,
        &["steps", "--columns=step,rating", "--keep=rating", "--where", "ninefold_rating>=se"],
    )
    .exits(0);
    let se = run_on(&input, &["solve", "--columns=se"]).column("se").remove(0);
    assert!(
        ran.out.starts_with("step,rating,input_rating\n")
            && ran.out.ends_with(&format!(",{se},mine\n"))
    );
    run_on(&input, &["steps", "--where", "technique=xy-wign"]).refused("did you mean");
    let folder = Folder::new();
    let some = |name| {
        run(&[
            "steps",
            &corpus("easy.txt"),
            "--columns=step,grid",
            "--threads=3",
            "-o",
            &folder.path(name),
        ])
        .exits(0)
    };
    let [csv, parquet] = ["a.csv", "a.parquet"].map(|name| {
        (some(name), run(&["solve", &folder.path(name), "--columns=puzzle", "--keep=step"]).out).1
    });
    assert!(csv == parquet && csv.lines().count() > 30_000);
}

#[test]
fn a_puzzle_with_no_path_is_named() {
    let input = [
        &lines("easy.txt")[0],
        &lines("multiple.txt")[0],
        &lines("easy.txt")[1][1..],
        &lines("hard.txt")[0],
    ]
    .join("\n");
    let ran = run_on(input, &["steps", "--rating-budget=90"]).exits(1);
    for warning in [
        "-:2: no steps: the puzzle has several solutions",
        "-:3: 80 cells",
        "-:4: the rating budget ran out at step",
    ] {
        assert!(ran.err.contains(warning), "{}", ran.err);
    }
    assert!(ran.column("line").contains(&"1".to_owned()));
    run(&["steps", &corpus("shapes/4x4.txt")]).refused("only for classic 9x9");
}
