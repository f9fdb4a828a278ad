use model::Symbols;

use super::*;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn answer(reply: &str) -> Option<String> {
    let decoder = Decoder::new(81, 9, Symbols::standard(9)).unwrap();
    last_grid(reply.as_bytes(), &decoder).map(|grid| grid.to_string())
}

/// Each row of `grid` as `row` writes it, given its number and its cells with `gap` between them.
fn rows(grid: &str, gap: &str, row: impl Fn(usize, &str) -> String) -> String {
    let cells = Vec::from_iter(grid.chars().map(String::from));
    cells.chunks(9).zip(1..).map(|(cells, number)| row(number, &cells.join(gap))).collect()
}

fn drawings(grid: &str) -> Vec<String> {
    let header = "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n";
    let band = |number: usize| if number.is_multiple_of(3) { "\n\n" } else { "\n" };
    let all = [
        grid.to_owned(),
        rows(grid, " ", |_, row| format!("{row} ")),
        rows(grid, "", |_, row| format!("{row}\n")),
        rows(grid, "", |_, row| format!("{row}/")),
        rows(grid, " ", |_, row| format!("{row}\r\n")),
        rows(grid, " ", |_, row| format!(r"{row}\n")),
        rows(grid, " ", |number, row| format!("{row}{}", band(number))),
        rows(grid, " │ ", |_, row| format!("│ {row} │\n├───┼───┤\n")),
        rows(grid, ", ", |_, row| format!("[{row}], ")),
        rows(grid, ",\n  ", |_, row| format!("[\n  {row}\n],\n")),
        rows(grid, " ", |number, row| format!("Row {number}: {row}\n")),
        rows(grid, " ", |number, row| format!("R{number} {row}\n")),
        rows(grid, "", |number, row| format!("{number}. {row}\n")),
        rows(grid, " & ", |_, row| format!("{row} \\\\ \\hline\n")),
        rows(grid, "</td><td>", |_, row| format!("<tr><td>{row}</td></tr>")),
        rows(grid, "\x1b[0m \x1b[1;32m", |_, row| format!("{row}\n")),
        format!(
            "\n{header}{}",
            rows(grid, "** | **", |number, row| format!("| {number} | **{row}** |\n"))
        ),
    ];
    all.map(|drawing| drawing.trim_end().to_owned()).to_vec()
}

#[test]
fn a_grid_is_found_however_it_is_drawn_and_whatever_touches_it() {
    let surroundings = [
        ("", ""),
        ("<answer>", "</answer>"),
        ("The 9x9 solution is ", "."),
        ("Attempt 2: **", "** (checked)"),
        ("```text\n", "\n```\nI hope that helps!"),
        ("\\boxed{", "}"),
        ("{\"grid\": \"", "\"}"),
        ("答案：", "。"),
        ("ANSWER", "END"),
    ];
    for drawing in drawings(SOLUTION) {
        for (before, after) in surroundings {
            // A word that touches a label is part of it.
            if before == "ANSWER" && drawing.starts_with('R') {
                continue;
            }
            let reply = format!("{before}{drawing}{after}");
            assert_eq!(answer(&reply).as_deref(), Some(SOLUTION), "{reply}");
        }
    }
}

#[test]
fn the_last_full_grid_is_the_answer() {
    let wrong = String::from_iter(SOLUTION.chars().rev());
    for first in drawings(&wrong) {
        for last in drawings(SOLUTION) {
            let reply = format!("First:\n{first}\nNo, rather\n{last}\nwhich solves\n{PUZZLE}.");
            assert_eq!(answer(&reply).as_deref(), Some(SOLUTION), "{reply}");
        }
    }
    let columns = rows(&wrong, " ", |number, row| format!("- Column {number}: {row}\n"));
    assert_eq!(answer(&format!("{SOLUTION}\n{columns}")).as_deref(), Some(SOLUTION));
    assert_eq!(answer(&format!("I got as far as {PUZZLE}.")).as_deref(), Some(PUZZLE));
}

#[test]
fn a_grid_with_a_cell_or_a_row_too_few_or_too_many_is_none() {
    let drawn = rows(SOLUTION, " ", |_, row| format!("{row}\n"));
    for reply in [
        format!("It is {}", &SOLUTION[1..]),
        format!("It is {SOLUTION}1"),
        drawn[18..].to_owned(),
        format!("1 {drawn}"),
        format!("{drawn}{}", &drawn[..18]),
    ] {
        assert_eq!(answer(&reply), None, "{reply}");
    }
    assert_eq!(answer(&format!("{}\n{drawn}", &drawn[18..])).as_deref(), Some(SOLUTION));
}

#[test]
fn a_large_grid_is_found_in_letters_and_in_numbers() {
    let symbols = Symbols::standard(16);
    let decoder = Decoder::new(256, 16, symbols.clone()).unwrap();
    let grid =
        Grid::new(&Vec::from_iter((0..256).map(|cell| ((cell + cell / 16 * 3) % 16 + 1) as u8)));
    let row = |row: &[u8]| format!("{row:?}\n");
    let numbers = String::from_iter(grid.values().chunks(16).map(row));
    for text in [symbols.grid_text(&grid), numbers] {
        let reply = format!("Here is the answer: {text} Good luck.");
        assert!(last_grid(reply.as_bytes(), &decoder) == Some(grid.clone()), "{reply}");
    }
}
