//! The slow path, which reads a grid however it is written, or says what is wrong with it.

use model::Grid;

use super::likeness::{is_scientific, side_of};
use super::{BLANK_WORDS, Decoder, shown};
use crate::input::text::{self, Span};

impl Decoder {
    pub(super) fn any_grid(&self, text: &[u8]) -> Result<Grid, String> {
        if is_scientific(text) {
            return Err(format!(
                "a spreadsheet turned the grid into the number {}; import that column as text",
                text::decode(text.trim_ascii())
            ));
        }
        let spans = self.cell_spans(text)?;
        let mut grid = Grid::blank(self.cells);
        let mut queries = Vec::new();
        for (at, (value, span)) in grid.values_mut().iter_mut().zip(spans).enumerate() {
            let cell = text::words(&text[span]).next().unwrap_or(b".");
            *value = self.value(cell).ok_or_else(|| unexpected(cell, at))?;
            if *value == 0 && cell.contains(&b'?') {
                queries.push(at);
            }
        }
        // Beside another kind of blank, a `?` is a clue that was lost.
        if let Some(&first) = queries.first()
            && queries.len() + grid.filled() < self.cells
        {
            return Err(unexpected(b"?", first));
        }
        Ok(grid)
    }

    /// Where each cell is written.
    pub fn cell_spans(&self, text: &[u8]) -> Result<Vec<Span>, String> {
        let tokens = Vec::from_iter(text::tokens(text));
        if tokens.is_empty() {
            return Err(format!("no cells, expected {}", self.cells));
        }
        if let Some(cells) = text::delimited_cells(text, self.cells) {
            check_nested_rows(text, &cells)?;
            return Ok(cells);
        }
        if tokens.len() == self.cells {
            return Ok(tokens);
        }
        let is_grouped = tokens.iter().all(|token| token.len() == tokens[0].len());
        let count = if is_grouped {
            let cells = characters(text, tokens);
            if cells.len() == self.cells {
                return Ok(cells);
            }
            cells.len()
        } else {
            self.check_tokens_are_cells(text, &tokens)?;
            tokens.len()
        };
        Err(self.wrong_count(count))
    }

    /// Refuses `tokens` of unequal lengths if any is too long to be one cell.
    fn check_tokens_are_cells(&self, text: &[u8], tokens: &[Span]) -> Result<(), String> {
        const MOST_LISTED: usize = 4;
        let is_group =
            |token: &Span| token.len() > 2 && self.value(&text[token.clone()]) != Some(0);
        if !tokens.iter().any(is_group) {
            return Ok(());
        }
        let lengths = tokens.iter().take(MOST_LISTED).map(|token| token.len().to_string());
        let lengths = Vec::from_iter(lengths).join("+");
        let more = if tokens.len() > MOST_LISTED { "+..." } else { "" };
        Err(format!("uneven groups of {lengths}{more} cells, expected {}", self.cells))
    }

    /// The message for a grid that has `count` cells.
    fn wrong_count(&self, count: usize) -> String {
        let Self { cells, values, .. } = self;
        match side_of(count) {
            Some(side) => format!(
                "{count} cells, expected {cells}; {side}x{side} puzzles need a file of their own, apart from {values}x{values} ones"
            ),
            None => format!("{count} cells, expected {cells}"),
        }
    }

    /// The value of one cell, which is a symbol, a blank or a number.
    pub fn value(&self, cell: &[u8]) -> Option<u8> {
        let value = match *cell {
            [byte] if self.is_blank(byte) => 0,
            [byte] if self.is_cell(byte) => self.table[usize::from(byte)],
            _ if BLANK_WORDS.contains(&cell) => 0,
            _ => match whole_number(cell) {
                Some(-1) => 0,
                Some(number) => u8::try_from(number).ok()?.checked_add(self.from_zero.into())?,
                None if cell.iter().all(|&byte| self.is_blank(byte)) => 0,
                None => return None,
            },
        };
        (usize::from(value) <= self.values).then_some(value)
    }
}

/// In a list of lists, each inner list must end where a row of the grid does.
fn check_nested_rows(text: &[u8], cells: &[Span]) -> Result<(), String> {
    let root = cells.len().isqrt();
    // A layout that is no square has no rows to check.
    let side = if root * root == cells.len() { root } else { 1 };
    for at in 1..cells.len() {
        let gap = &text[cells[at - 1].end..cells[at].start];
        if gap.contains(&b']') && at % side != 0 {
            return Err(format!("{} cells in row {}, expected {side}", at % side, at / side + 1));
        }
    }
    Ok(())
}

/// Where each character of `tokens` is.
fn characters(text: &[u8], tokens: Vec<Span>) -> Vec<Span> {
    // In UTF-8, the later bytes of a character are 10xxxxxx. A first byte that is not ASCII begins
    // with as many ones as the character has bytes.
    let starts = tokens.into_iter().flatten().filter(|&at| text[at] >> 6 != 0b10);
    starts.map(|at| at..at + (text[at].leading_ones() as usize).max(1)).collect()
}

/// Arrays that went through floating point hold `5.0`, `5.` or `5.000e+00` for 5.
fn whole_number(cell: &[u8]) -> Option<i16> {
    let number = cell.strip_suffix(b"e+00").or(cell.strip_suffix(b"E+00")).unwrap_or(cell);
    let digits = match number.iter().rposition(|&byte| byte != b'0') {
        Some(point) if number[point] == b'.' => &number[..point],
        _ => number,
    };
    text::decode(digits).parse().ok()
}

fn unexpected(cell: &[u8], at: usize) -> String {
    format!("unexpected {} in cell {}", shown(cell), at + 1)
}
