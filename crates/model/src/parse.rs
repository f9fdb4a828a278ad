//! One puzzle from one line, as [`Puzzle`] displays it. The crate `formats` reads all other forms.

use std::str::FromStr;

use crate::{Candidates, Error, Layout, MAX_VALUES, Puzzle, Result, Symbols};

/// Larger pencilmarks would be as long as the cells of a larger grid.
const LARGEST_PENCILLED_SIDE: usize = 16;

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a square puzzle of any size that has boxes. Its cells are the symbols `1-9A-Z` side by
    /// side, or numbers that spaces or commas set apart, or pencilmarks. A blank is any of `.0-_*x?`.
    fn from_str(text: &str) -> Result<Self> {
        let words = Vec::from_iter(
            text.split([' ', '\t', '\r', '\n', ',']).filter(|word| !word.is_empty()),
        );
        let are_numbers =
            square_side(words.len()).is_some() && words.iter().all(|word| word.len() <= 2);
        let cells =
            if are_numbers { words } else { words.into_iter().flat_map(characters).collect() };
        if let Some(puzzle) = pencilmarks(&cells) {
            return puzzle;
        }
        let Some(side) = square_side(cells.len()) else {
            return Err(Error::invalid(format!(
                "{} cells, expected a square such as 81",
                cells.len()
            )));
        };
        let mut values = Vec::with_capacity(cells.len());
        for (at, cell) in cells.iter().enumerate() {
            let unexpected = || Error::invalid(format!("unexpected {cell:?} in cell {}", at + 1));
            values.push(value(cell, side).ok_or_else(unexpected)?);
        }
        Self::new(&usual_layout(side)?, &values)
    }
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().map(move |(at, character)| &word[at..at + character.len_utf8()])
}

fn square_side(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && (4..=MAX_VALUES).contains(&side)).then_some(side)
}

/// 0 for a blank, and `None` for anything but that or one of so many `values`.
fn value(cell: &str, values: usize) -> Option<u8> {
    let radix = if cell.len() == 1 { 36 } else { 10 };
    match u8::from_str_radix(cell, radix) {
        Ok(value) if usize::from(value) <= values => Some(value),
        _ => matches!(cell.as_bytes(), [blank] if Symbols::BLANKS.contains(blank)).then_some(0),
    }
}

/// `None` unless `marks` are, for each cell of a square, every value in order or a blank in its place.
fn pencilmarks(marks: &[&str]) -> Option<Result<Puzzle>> {
    let side = (4..=LARGEST_PENCILLED_SIDE).find(|side| side.pow(3) == marks.len())?;
    let mut cells = vec![Candidates::NONE; side * side];
    for (at, mark) in marks.iter().enumerate() {
        match value(mark, side)? {
            0 => {}
            held if usize::from(held) == at % side + 1 => {
                cells[at / side] |= Candidates::only(held)
            }
            _ => return None,
        }
    }
    Some(usual_layout(side).and_then(|layout| Puzzle::from_candidates(&layout, &cells)))
}

fn usual_layout(side: usize) -> Result<Layout> {
    match Layout::usual_box(side) {
        (1, _) => Err(Error::invalid(format!("a {side}x{side} grid has no rectangular boxes"))),
        (3, 3) => Ok(Layout::classic().clone()),
        (height, width) => Layout::sudoku(height, width, &[]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn what_a_puzzle_displays_parses_as_that_puzzle() {
        let mut random = Random::new(1, 0);
        for side in [4, 6, 8, 9, 12, 16, 25, 35, 36, 64] {
            let layout = usual_layout(side).unwrap();
            let values = Vec::from_iter((0..side * side).map(|_| random.below(side + 1) as u8));
            let mut puzzles = vec![Puzzle::new(&layout, &values).unwrap()];
            if side <= LARGEST_PENCILLED_SIDE {
                let marks = (0..side * side).map(|_| Candidates(random.below(1 << side) as u64));
                puzzles.push(Puzzle::from_candidates(&layout, &Vec::from_iter(marks)).unwrap());
            }
            for puzzle in puzzles {
                assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
            }
        }
    }

    #[test]
    fn cells_may_be_set_apart_and_mistakes_are_named() {
        let expected: Puzzle = "1.....2..3.....4".parse().unwrap();
        for text in ["1000 0020 0300 0004\n", "1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4", "1-----2--3-----4"]
        {
            assert_eq!(text.parse::<Puzzle>().unwrap(), expected);
        }
        let error = |text: &str| text.parse::<Puzzle>().unwrap_err().to_string();
        assert_eq!(error("1.....2..3.....5"), "unexpected \"5\" in cell 16");
        assert_eq!(error("1.....2..3....é4"), "unexpected \"é\" in cell 15");
        assert_eq!(error("123"), "3 cells, expected a square such as 81");
        assert_eq!(error(&".".repeat(49)), "a 7x7 grid has no rectangular boxes");
    }
}
