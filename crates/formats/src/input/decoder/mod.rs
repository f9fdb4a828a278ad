//! The text of one puzzle to its cells.
//!
//! [`Decoder::grid`] tries the fast paths of this file, each for one common way to write a grid.
//! What none of them takes goes to `any_grid`, which reads every way and words the errors.

mod any_grid;
mod digits;
mod likeness;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

use model::{Candidates, Grid, Layout, Puzzle, Result, Symbols};
use wide::u8x16;

pub(super) use self::digits::read_digits;
pub(super) use self::likeness::{
    SMALLEST_SIDE, extends, find_scientific, is_nearly, is_scientific, side_of,
};
use super::text;

/// In a decoder's table, a character that is neither a symbol nor a blank.
const NOT_A_CELL: u8 = u8::MAX;
/// In a decoder's table, `?`. That is a blank only in a grid that has no other kind of blank.
const QUERY: u8 = NOT_A_CELL - 1;
/// What programs write for a blank in an array.
pub(super) const BLANK_WORDS: [&[u8]; 5] = [b"-1", b"null", b"None", b"nan", b"NaN"];

/// Reads cells for one size and one set of symbols.
#[derive(Clone, Debug)]
pub(crate) struct Decoder {
    pub cells: usize,
    pub values: usize,
    pub symbols: Symbols,
    /// The value of each character: 0 for a blank, or [`NOT_A_CELL`] or [`QUERY`].
    table: [u8; 256],
    /// Whether separated numbers count from 0.
    pub from_zero: bool,
}

impl Decoder {
    pub fn new(cells: usize, values: usize, symbols: Symbols) -> Result<Self> {
        let alphabet = symbols.alphabet();
        symbols.check_count(values)?;
        let mut table = [NOT_A_CELL; 256];
        // In rising priority: a symbol in the other case, a blank, a symbol.
        for (&symbol, value) in alphabet.iter().zip(1..) {
            table[usize::from(symbol.to_ascii_lowercase())] = value;
            table[usize::from(symbol.to_ascii_uppercase())] = value;
        }
        for &blank in Symbols::BLANKS.iter() {
            table[usize::from(blank)] = 0;
        }
        table[usize::from(b'?')] = QUERY;
        for (&symbol, value) in alphabet.iter().zip(1..) {
            table[usize::from(symbol)] = value;
        }
        let from_zero = alphabet.first() == Some(&b'0');
        Ok(Self { cells, values, symbols, table, from_zero })
    }

    /// Whether `byte` is a symbol or a blank.
    #[inline]
    pub fn is_cell(&self, byte: u8) -> bool {
        self.table[usize::from(byte)] != NOT_A_CELL
    }

    pub fn is_blank(&self, byte: u8) -> bool {
        matches!(self.table[usize::from(byte)], 0 | QUERY)
    }

    /// Whether `text` is as long as a pencilmark puzzle, and in one piece.
    pub fn is_pencilmarks(&self, text: &[u8]) -> bool {
        let length = self.cells * self.values;
        if self.values < 2 || text.len() < length {
            return false;
        }
        let is_bare = text.len() == length && text::is_one_plain_word(text);
        is_bare || text::words(text).map(<[u8]>::len).eq([length])
    }

    /// The usual case: a character for each cell, and nothing else. Returns the number of clues.
    /// For any other text it returns `None`, and may leave junk in `values`.
    #[inline(always)]
    pub fn read_bare(&self, text: &[u8], values: &mut [u8]) -> Option<usize> {
        if text.len() != values.len() {
            return None;
        }
        let most = self.values as u8;
        let clues = if !self.symbols.has_only_digits() {
            None
        } else if text.len() == 81 {
            // As a constant, the size lets the loop unroll.
            read_digits(&text[..81], &mut values[..81], most)
        } else {
            read_digits(text, values, most)
        };
        clues.or_else(|| self.look_up(text, values))
    }

    /// Reads a character for each cell through the table, and returns the number of clues.
    fn look_up(&self, text: &[u8], values: &mut [u8]) -> Option<usize> {
        for (value, &byte) in values.iter_mut().zip(text) {
            *value = self.table[usize::from(byte)];
        }
        settle_blanks(values)
    }

    /// Reads a character for each cell, each set apart, as in a list or in nested lists of whole
    /// rows. For any other text it returns `false`, and may leave junk in `values`.
    pub fn read_apart(&self, text: &[u8], values: &mut [u8]) -> bool {
        let side = self.cells.isqrt();
        let mut count = 0;
        let mut is_after_cell = false;
        for &byte in text {
            let is_cell = !text::is_ascii_separator(byte);
            match values.get_mut(count) {
                Some(value) if is_cell && !is_after_cell => *value = self.table[usize::from(byte)],
                _ if is_cell || (byte == b']' && count % side != 0) => return false,
                _ => {}
            }
            count += usize::from(is_cell);
            is_after_cell = is_cell;
        }
        count == self.cells && settle_blanks(values).is_some()
    }

    /// Reads a spreadsheet's row: one delimiter between cells, each a character or, for a blank,
    /// empty. For any other text it returns `false`, and may leave junk in `values`.
    pub fn read_with_empty_blanks(&self, text: &[u8], values: &mut [u8]) -> bool {
        // With no clue, or with fewer than two blanks, a row may be something else.
        if text.len() < self.cells || text.len() + 2 >= 2 * self.cells {
            return false;
        }
        let delimiter = match *text {
            [delimiter @ (b',' | b';' | b'\t'), ..] => delimiter,
            [_, delimiter @ (b',' | b';' | b'\t'), ..] => delimiter,
            _ => return false,
        };
        // Which cells are blank is unpredictable, so this loop has no branch on it.
        let mut cell = 0;
        let mut is_after_symbol = false;
        let mut is_sound = true;
        for &byte in text {
            let is_symbol = byte != delimiter;
            let value = self.table[usize::from(byte)];
            is_sound &= !is_symbol | (!is_after_symbol & (value != 0) & (value < QUERY));
            cell += usize::from(!is_symbol);
            let Some(room) = values.get_mut(cell) else { return false };
            *room = select_unpredictable(is_symbol, value, 0);
            is_after_symbol = is_symbol;
        }
        if text[0] == delimiter {
            values[0] = 0;
        }
        is_sound && cell + 1 == self.cells
    }

    /// Reads a grid of clues, or pencilmarks.
    pub fn puzzle(&self, text: &[u8], layout: &Layout) -> Result<Puzzle, String> {
        if !self.is_pencilmarks(text) {
            return self.grid(text).map(|clues| Puzzle::from_grid(layout, clues));
        }
        let is_bare = text.len() == self.cells * self.values;
        let marks = if is_bare { text } else { text::words(text).next().unwrap_or_default() };
        let cells = match self.dotted_pencilmarks(marks) {
            Some(cells) => cells,
            None => self.pencilmarks(marks)?,
        };
        Puzzle::from_candidates(layout, &cells).map_err(|error| error.to_string())
    }

    /// Reads cells that are written side by side, in groups of one length, or each set apart.
    pub fn grid(&self, text: &[u8]) -> Result<Grid, String> {
        let mut grid = Grid::blank(self.cells);
        let is_read = self.read_bare(text.trim_ascii(), grid.values_mut()).is_some()
            || self.read_with_empty_blanks(text, grid.values_mut())
            || self.read_apart(text, grid.values_mut());
        if is_read { Ok(grid) } else { self.any_grid(text) }
    }

    /// Reads pencilmarks, where each cell lists every value in order: as its symbol if it is a
    /// candidate, and else as a blank.
    fn pencilmarks(&self, marks: &[u8]) -> Result<Vec<Candidates>, String> {
        let mut cells = Vec::with_capacity(self.cells);
        for (cell, marks) in marks.chunks_exact(self.values).enumerate() {
            let mut held = 0;
            for (index, &mark) in marks.iter().enumerate() {
                let value = usize::from(self.table[usize::from(mark)]);
                let is_held = value == index + 1;
                // Which values are held is unpredictable, so only a fault gets a branch.
                if value * usize::from(!is_held) != 0 {
                    let mark = shown(&[mark]);
                    return Err(format!(
                        "unexpected {mark} in the pencilmarks of cell {}",
                        cell + 1
                    ));
                }
                held |= u64::from(is_held) << index;
            }
            cells.push(Candidates(held));
        }
        Ok(cells)
    }

    /// The usual pencilmarks, a cell at a time: up to 16 values, each its own symbol or a dot.
    fn dotted_pencilmarks(&self, marks: &[u8]) -> Option<Vec<Candidates>> {
        if self.values > 16 || !self.is_blank(b'.') {
            return None;
        }
        let mut symbols = [0; 16];
        symbols[..self.values].copy_from_slice(self.symbols.alphabet().get(..self.values)?);
        let in_cell = (1 << self.values) - 1;
        let padded = [marks, &[0; 16]].concat();
        let mut cells = Vec::with_capacity(self.cells);
        for cell in 0..self.cells {
            let marks = u8x16::from(*padded[cell * self.values..].first_chunk::<16>()?);
            let held = marks.simd_eq(u8x16::from(symbols)).to_bitmask() & in_cell;
            let dots = marks.simd_eq(u8x16::splat(b'.')).to_bitmask() & in_cell;
            if held | dots != in_cell {
                return None;
            }
            cells.push(Candidates(held.into()));
        }
        Some(cells)
    }
}

/// Turns each [`QUERY`] among `values`, which come straight from a decoder's table, into a blank.
/// Returns the number of clues, or `None` if the values are no grid.
fn settle_blanks(values: &mut [u8]) -> Option<usize> {
    let smallest = values.iter().copied().fold(u8::MAX, u8::min);
    let largest = values.iter().copied().fold(0, u8::max);
    if largest == NOT_A_CELL || (largest == QUERY && smallest == 0) {
        return None;
    }
    let mut clues = 0_u16;
    for value in values {
        *value = select_unpredictable(*value == QUERY, 0, *value);
        clues += u16::from(*value != 0);
    }
    Some(clues.into())
}

/// The start of a cell's text, quoted for a message.
fn shown(cell: &[u8]) -> String {
    match Vec::from_iter(text::decode(cell).chars().take(20))[..] {
        [character] => format!("{character:?}"),
        ref several => format!("{:?}", String::from_iter(several)),
    }
}
