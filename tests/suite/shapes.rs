//! Other sizes, variants, layouts and graphs.

use crate::checker::solves;
use crate::support::*;

#[test]
fn every_size_is_detected_and_solved() {
    for (name, boxes) in
        [("4x4", (2, 2)), ("6x6", (2, 3)), ("12x12", (3, 4)), ("16x16", (4, 4)), ("25x25", (5, 5))]
    {
        let ran = run(&["solve", &corpus(&format!("shapes/{name}.txt"))]).exits(0);
        assert!(ran.err.contains(&format!("lines, {name}")), "{}", ran.err);
        assert_eq!(ran.rows().len(), lines(&format!("shapes/{name}.txt")).len());
        assert!(ran.rows().iter().all(
            |row| row["status"] == "unique" && solves(&row["puzzle"], &row["solution"], boxes)
        ));
    }
}

#[test]
fn each_variant_is_needed_and_obeyed() {
    type Breaks = fn([usize; 2], [usize; 2], u8) -> bool;
    let variants: [(&str, Breaks); 7] = [
        ("diagonal", |a, b, gap| {
            gap == 0 && ((a[0] == a[1] && b[0] == b[1]) || (a[0] + a[1] == 8 && b[0] + b[1] == 8))
        }),
        ("windoku", |a, b, gap| {
            gap == 0 && (0..2).all(|i| a[i] % 4 != 0 && b[i] % 4 != 0 && a[i] / 4 == b[i] / 4)
        }),
        ("anti-knight", |a, b, gap| gap == 0 && a[0].abs_diff(b[0]) * a[1].abs_diff(b[1]) == 2),
        ("anti-king", |a, b, gap| gap == 0 && a[0].abs_diff(b[0]) * a[1].abs_diff(b[1]) == 1),
        ("non-consecutive", |a, b, gap| gap == 1 && a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1),
        ("disjoint-groups", |a, b, gap| gap == 0 && (0..2).all(|i| a[i] % 3 == b[i] % 3)),
        ("latin", |a, b, gap| gap == 0 && (a[0] == b[0] || a[1] == b[1])),
    ];
    for (variant, breaks) in variants {
        let file = corpus(&format!("shapes/{variant}.txt"));
        let (count, plain) =
            (lines(&format!("shapes/{variant}.txt")).len(), run(&["solve", &file]).exits(0));
        assert_eq!(
            plain.column("status").iter().filter(|status| *status != "unique").count(),
            count
        );
        let rows = run(&["solve", &file, "--variant", variant]).exits(0).rows();
        assert!(count > 0 && rows.len() == count);
        for row in rows {
            let cells = row["solution"].as_bytes();
            assert!(
                row["status"] == "unique"
                    && (variant == "latin" || solves(&row["puzzle"], &row["solution"], (3, 3)))
            );
            assert!(
                (0..81).all(|a| (0..a).all(|b| !breaks(
                    [a / 9, a % 9],
                    [b / 9, b % 9],
                    cells[a].abs_diff(cells[b])
                ))),
                "{variant}"
            );
        }
        let copies = run(&["shuffle", &file, "--variant", variant, "--seed", "1"]).out;
        run_on(copies, &["check", "--variant", variant]).exits(0);
    }
}

#[test]
fn variants_combine() {
    let puzzle =
        ".......1.....2...3.........4....3.......5...6....1.........78......6........32...";
    let ran = run_on(
        puzzle,
        &["solve", "--variant", "diagonal", "--variant", "windoku", "--format", "lines"],
    );
    assert_eq!(
        ran.out,
        "932674518678521943541398267469283751217459386853716429326147895794865132185932674\n"
    );
}

#[test]
fn disjoint_groups_need_boxes() {
    run_on(
        ".".repeat(81),
        &["solve", "--variant", "disjoint-groups", "--variant", "latin", "--box", "3x3"],
    )
    .refused("disjoint-groups needs rectangular boxes");
}

#[test]
fn a_region_map_is_never_ignored() {
    let all = lines("shapes/jigsaw.csv");
    let (puzzle, map) = all[1].split_once(',').unwrap();
    let expected = run_on(all[..2].join("\n"), &["solve"]).column("solution");
    assert_eq!(expected[0].len(), 81);
    let from_zero: String = map.chars().map(|label| char::from(label as u8 - 1)).collect();
    for text in [
        format!("{puzzle},{map}"),
        format!("{from_zero} {puzzle}"),
        format!("{{\"p\":\"{puzzle}\",\"shape\":\"{map}\"}}"),
    ] {
        let ran = run_on(&text, &["solve"]);
        assert_eq!(
            (ran.column("solution"), ran.column("status")),
            (expected.clone(), vec!["unique".into()]),
            "{text}"
        );
    }
    assert_eq!(run_on(puzzle, &["solve", "--regions", map]).column("solution"), expected);
    let after_classics = format!("{}\n{puzzle} {map}", lines("easy.txt").join("\n"));
    assert_eq!(run_on(after_classics, &["solve"]).column("solution")[1000], expected[0]);
    run_on(all.join("\n"), &["solve", "--regions", map]).refused("region map");
    let damaged =
        run_on(format!("{}\n{puzzle},2{}", all[..3].join("\n"), &map[1..]), &["solve"]).exits(1);
    let without = run_on(format!("{}\n{puzzle},", all[0]), &["solve"]).exits(1);
    assert_eq!(without.column("note"), ["region map: 0 cells, expected 81"]);
    let short = run_on(format!("{puzzle} {}\n", &map[1..]).repeat(3), &["solve"]).exits(1);
    assert_eq!(short.column("note"), ["region map: 80 cells, expected 81"; 3]);
    assert!(damaged.column("note")[2].contains("has 10 cells, expected 9"));
}

#[test]
fn jigsaws_run_on_the_planes_if_they_share_their_regions() {
    let all = lines("shapes/jigsaw.csv");
    let flags = ["solve", "--backend", "portable", "--threads", "1"];
    let shared = run_on(format!("{}\n", all[1]).repeat(3000), &flags).exits(0);
    assert!(shared.err.contains("back end portable"), "{}", shared.err);
    assert!(run_on(all.join("\n"), &flags).exits(0).err.contains("back end general,"));
}

#[test]
fn tall_boxes_are_suggested_when_wide_ones_fail() {
    let tall = run(&["generate", "--box", "3x2", "-n", "20", "--seed", "1"]).out;
    assert!(run_on(&tall, &["solve"]).err.contains("try --box 3x2"));
    run_on(&tall, &["check", "--box", "3x2"]).exits(0);
}

#[test]
fn output_keeps_the_inputs_symbols() {
    const STANDARD: &str = "123456789ABCDEFG";
    let puzzle =
        run(&["generate", "--box", "4x4", "--clues", "130", "--seed", "1"]).out.trim().to_owned();
    let solution = run_on(&puzzle, &["solve"]).column("solution").remove(0);
    let respelt = |text: &str, symbols: &str| -> String {
        text.chars()
            .map(|cell| STANDARD.find(cell).map_or(cell, |at| symbols.as_bytes()[at].into()))
            .collect()
    };
    for symbols in ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP", "123456789abcdefg"] {
        assert_eq!(
            run_on(respelt(&puzzle, symbols), &["solve"]).column("solution"),
            [respelt(&solution, symbols)]
        );
    }
    let given = "GFEDCBA987654321";
    assert_eq!(
        run_on(respelt(&puzzle, given), &["solve", "--symbols", given]).column("solution"),
        [respelt(&solution, given)]
    );

    let numbers: Vec<String> = puzzle
        .chars()
        .map(|cell| format!("{:02}", STANDARD.find(cell).map_or(0, |at| at + 1)))
        .collect();
    let drawn = [
        puzzle.as_bytes().chunks(16).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n"),
        numbers.chunks(16).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"),
    ];
    for text in [puzzle.replace('.', "0"), numbers.join(",")].into_iter().chain(drawn) {
        assert_eq!(run_on(&text, &["solve"]).column("solution"), [solution.as_str()], "{text}");
    }
    assert_eq!(
        run_on(lines("shapes/4x4.txt")[..16].join("\n"), &["solve"]).column("status"),
        ["unique"; 16]
    );
}

#[test]
fn a_49x49_grid_is_written_as_numbers_and_read_back() {
    let made =
        run(&["generate", "--box", "7x7", "--clues", "2100", "--seed", "1", "--format", "csv"])
            .exits(0);
    assert_eq!(made.column("solution")[0].split(' ').filter(|&cell| cell == "49").count(), 49);
    assert_eq!(run_on(&made.out, &["solve"]).column("solution"), made.column("solution"));
}

#[test]
fn the_eight_cell_puzzle() {
    let layout = corpus("layouts/eight-cells.toml");
    let mut solutions =
        run_on("2.......", &["solve", "--layout", &layout, "--all"]).column("solution");
    solutions.sort();
    assert_eq!(solutions, ["25863147", "26854137"]);
    assert_eq!(
        run_on("........", &["solve", "--layout", &layout, "--limit", "99"]).column("solutions"),
        ["4"]
    );
    assert_eq!(
        run_on("12......", &["solve", "--layout", &layout]).column("note"),
        ["clues A and B clash: they are consecutive"]
    );
}

#[test]
fn mistakes_in_a_layout_are_named_with_their_line() {
    let (folder, start) =
        (Folder::new(), "version = 1\nvalues = 2\ncells = [\"A\", \"B\", \"C\"]\n");
    for (rest, words) in [
        ("different = [\n[\"A\", \"B\"],\n[\"A\", \"Q\"]]", ":6: unknown cell \"Q\""),
        ("not-consecutive = [[\"A\"]]", ":4: [\"A\"] is not a pair"),
        ("all-different = [[\"A\", \"A\"]]", ":4: cell \"A\" is listed twice"),
        ("all-different = [[\"A\", \"B\", \"C\"]]", ":4: 3 cells cannot all differ"),
        ("diferent = []", ":4: unknown field `diferent`"),
    ] {
        run(&["solve", "--layout", &folder.write("layout", format!("{start}{rest}"))])
            .refused(words);
    }
    run(&["solve", "--layout", &folder.write("layout", "version = 2\nnew = 1")])
        .refused(":1: layout version 2");
}

#[test]
fn color_prints_the_number_and_then_a_colouring() {
    let graph = queens(6);
    let ran = run_on(&graph, &["color", "-"]).exits(0);
    let colors: Vec<&str> = ran.out.lines().map(|line| line.rsplit(' ').next().unwrap()).collect();
    assert_eq!((colors[0], colors.len()), ("7", 37));
    for edge in graph.lines().filter_map(|line| line.strip_prefix("e ")?.split_once(' ')) {
        assert_ne!(
            colors[edge.0.parse::<usize>().unwrap()],
            colors[edge.1.parse::<usize>().unwrap()]
        );
    }
    assert_eq!(run_on(&graph, &["color", "-", "--colors", "6"]).out, "no\n");
    assert!(run_on(&graph, &["color", "-", "--colors", "7"]).out.starts_with("yes\n1 "));
    assert!(
        run_on(&graph, &["color", "-", "--max-guesses", "0"])
            .exits(3)
            .out
            .starts_with("unknown: at least 6, at most ")
    );
    let lenient =
        run_on("p edge 3 3\nd 2 L2\nv 0 1\nx MAX 1\ne 1 2\ne 2 2\ne 2 3", &["color", "-"]).exits(0);
    assert!(lenient.out.starts_with("2\n") && lenient.err.contains("left out 1 loop"));
    for (text, words) in
        [("p edge 2 1\ne 1 3", ":2: an edge ends past"), ("p edge 3 3\ne 1 2", "cut short")]
    {
        run_on(text, &["color", "-"]).refused(words);
    }
}
