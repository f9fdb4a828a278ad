//! `canon`, `dedupe`, `shuffle` and `check`.

use ninefold::{Layout, Puzzle};
use proptest::prelude::*;

use crate::support::*;

/// The smallest of all 3,359,232 arrangements, each relabelled in order of appearance.
fn smallest_by_brute_force(clues: &[u8]) -> Vec<u8> {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let line_orders: Vec<[usize; 9]> = (0..1296_usize)
        .map(|code| {
            std::array::from_fn(|at| {
                3 * ORDERS[code % 6][at / 3]
                    + ORDERS[code / 6_usize.pow(1 + at as u32 / 3) % 6][at % 3]
            })
        })
        .collect();
    let mut smallest = [10; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &line_orders {
            for columns in &line_orders {
                let (mut labels, mut used, mut is_smaller) = ([0; 10], 0, false);
                for cell in 0..81 {
                    let digit =
                        usize::from(clues[rows[cell / 9] * down + columns[cell % 9] * across]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    is_smaller |= labels[digit] < smallest[cell];
                    if is_smaller {
                        smallest[cell] = labels[digit];
                    } else if labels[digit] > smallest[cell] {
                        break;
                    }
                }
            }
        }
    }
    smallest.to_vec()
}

#[test]
fn canon_agrees_with_brute_force() {
    let mut all: Vec<Puzzle> = ["easy.txt", "minimal.txt", "sparse.txt", "multiple.txt"]
        .iter()
        .flat_map(|name| puzzles(name, 2))
        .collect();
    all.push(ninefold::solve(&all[0]).solution.unwrap().to_string().parse().unwrap());
    all.push(format!("11.2.2..1{}3.3", ".".repeat(69)).parse().unwrap());
    let solved = |puzzle: &Puzzle| ninefold::solve(puzzle).solution.unwrap().to_string();
    let latin =
        String::from_iter((0..81_u8).map(|cell| char::from(b'1' + (cell / 9 * 2 + cell) % 9)));
    let alike = [
        "123456789".repeat(9),
        "111222.33".repeat(8) + "123456789",
        "112112..5".repeat(6) + &solved(&all[1])[..27],
    ];
    all.extend(
        puzzles("hard.txt", 3)
            .iter()
            .map(solved)
            .chain(alike)
            .chain([latin])
            .map(|line| line.parse::<Puzzle>().unwrap()),
    );
    for puzzle in all {
        assert_eq!(
            ninefold::canon(&puzzle).unwrap().clues().values(),
            smallest_by_brute_force(puzzle.clues().values()),
            "{puzzle}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Clues may clash: the form does not depend on solutions.
    #[test]
    fn canon_is_the_same_for_every_symmetry(clues in prop::collection::vec((0..81_usize, 1..10_u8), 0..90), digits in 1..10_u8, stream: u64) {
        let mut cells = [0; 81];
        clues.into_iter().for_each(|(cell, value)| cells[cell] = value.min(digits));
        let puzzle = Puzzle::new(Layout::classic(), &cells).unwrap();
        let form = ninefold::canon(&puzzle).unwrap();
        prop_assert_eq!(form.clue_count(), puzzle.clue_count());
        prop_assert_eq!(ninefold::canon(&puzzle.shuffled(None, 0, stream).0).unwrap().to_string(), form.to_string());
    }
}

#[test]
fn canon_keeps_its_lines_aligned_and_matches_the_column() {
    let input = format!("{}\n1..2\n{}\n", lines("easy.txt")[0], lines("hard.txt")[0]);
    let forms = run_on(&input, &["solve", "--columns", "+canon"]).column("canon");
    assert_eq!(
        run_on(&input, &["canon"]).exits(1).out,
        format!("{}\ninvalid\n{}\n", forms[0], forms[2])
    );
    run(&["canon", &corpus("shapes/4x4.txt")]).refused("only classic 9x9");
}

#[test]
fn shuffle_moves_the_solution_along_and_keeps_the_rest() {
    let arguments = ["shuffle", &corpus("graded.csv"), "--copies", "3", "--seed", "5", "--threads"];
    let ran = run(&[&arguments[..], &["1"]].concat()).exits(0);
    assert_eq!(ran.out, run(&[&arguments[..], &["4"]].concat()).out);
    let (copies, sources) = (ran.rows(), rows(&lines("graded.csv").join("\n")));
    assert_eq!(copies.len(), 1500);
    for (index, copy) in copies.iter().enumerate() {
        assert!(crate::checker::solves(&copy["puzzle"], &copy["solution"], (3, 3)));
        assert!(
            copy["grade"] == sources[index / 3]["grade"]
                && copy["puzzle"] != sources[index / 3]["puzzle"]
        );
    }
    run_on(
        run(&["shuffle", &corpus("shapes/jigsaw.csv"), "--copies", "4", "--seed", "1"]).out,
        &["check"],
    )
    .exits(0);
}

#[test]
fn dedupe_keeps_the_first_of_each_class_and_says_what_the_rest_matched() {
    let (folder, own) = (Folder::new(), lines("minimal.txt"));
    let twin = |index: usize| own[index].parse::<Puzzle>().unwrap().shuffled(None, 1, 1).0;
    let train = folder.write("train", twin(2).to_string());
    let input = format!(
        "id,puzzle\r\na,{}\r\nb,{}\r\nc,{}\r\nd,oops\r\ne,{}",
        own[0],
        twin(0),
        own[2],
        own[1]
    );
    let ran = run_on(input, &["dedupe", "--exclude", &train, "--dropped", &folder.path("dropped")])
        .exits(1);
    assert_eq!(ran.out, format!("id,puzzle\r\na,{}\r\ne,{}\n", own[0], own[1]));
    let dropped = format!(
        "-,3,duplicate,-,2,\n-,4,excluded,{train},1,\n-,5,invalid,,,\"4 cells, expected 81\"\n"
    );
    assert_eq!(folder.read("dropped").split_once('\n').unwrap().1, dropped);
    assert!(ran.err.contains("warning: -:5:"));
    assert!(
        run(&["dedupe", &corpus("easy.txt"), &corpus("graded.csv")])
            .exits(2)
            .err
            .contains("cannot go in one file")
    );
}

#[test]
fn check_lists_the_offending_rows_and_cleans_the_rest() {
    let (folder, good) = (Folder::new(), lines("graded.csv"));
    let (puzzle, other_solution) = (&good[1][..81], &good[2][82..163]);
    let bad = [
        format!("{puzzle},{other_solution},,"),
        format!("{puzzle},123,,"),
        format!("{},,,", lines("multiple.txt")[0]),
        "1,2,3,4".into(),
    ];
    let ran = run_on(
        [&good[..9], &bad, &good[9..]].concat().join("\n"),
        &["check", "--clean", &folder.path("clean")],
    )
    .exits(1);
    assert_eq!(ran.column("line"), ["10", "11", "12", "13"]);
    assert_eq!(ran.column("problem"), ["wrong-solution", "wrong-solution", "multiple", "invalid"]);
    assert_eq!(folder.read("clean").lines().collect::<Vec<_>>(), good);
    assert_eq!(run(&["check", &folder.path("clean")]).exits(0).out, "");
}

#[test]
fn stored_solutions_count_even_if_the_first_hundred_rows_have_none() {
    let graded = rows(&lines("graded.csv").join("\n"));
    let stored = |index: usize| if index < 100 { "" } else { graded[index]["solution"].as_str() };
    let (mut csv, mut json) = (String::new(), String::new());
    for (index, row) in graded.iter().enumerate() {
        csv += &format!("{},{}\n", row["puzzle"], stored(index));
        let member = format!(", \"s\": \"{}\"", stored(index));
        json += &format!(
            "{{\"p\": \"{}\"{}}}\n",
            row["puzzle"],
            if index < 100 { "" } else { &member }
        );
    }
    for text in [format!("puzzle,solution\n{csv}"), csv, json] {
        let shuffled = run_on(text, &["shuffle", "--seed", "1"]).exits(0).out;
        assert!(run_on(shuffled, &["check"]).exits(0).err.contains("400 stored solutions"));
    }
}

#[test]
fn records_that_share_a_line_get_their_own_symmetries() {
    let json = format!("{:?}", vec![&lines("easy.txt")[0]; 20]);
    let mut shuffled =
        run_on(run_on(json, &["shuffle", "--seed", "1"]).out, &["solve"]).column("puzzle");
    shuffled.sort();
    shuffled.dedup();
    assert_eq!(shuffled.len(), 20);
}

#[test]
fn an_excluded_file_may_have_other_columns_and_damage_of_its_own() {
    let (folder, graded) = (Folder::new(), lines("graded.csv"));
    let train = folder.write("train", graded[1..9].join("\n") + "\n1..2");
    for column in ["2", "puzzle"] {
        let arguments = ["dedupe", "--puzzle-column", column, "--exclude", &train];
        let ran = run_on(format!("id,puzzle\n7,{}", &graded[1][..81]), &arguments).exits(1);
        assert!(ran.err.contains("1 excluded and 0 invalid"), "{}", ran.err);
    }
}
