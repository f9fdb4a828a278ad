//! The text of one puzzle to its cells.

use wide::u8x16;

use super::text;
use crate::model::{Candidates, Grid, Layout, Puzzle, Result, Symbols};

const NOT_A_CELL: u8 = u8::MAX;

/// Reads cells for one size and one set of symbols.
#[derive(Clone, Debug)]
pub(super) struct Decoder {
    pub cells: usize,
    pub values: usize,
    pub symbols: Symbols,
    /// The value of each character: 0 for a blank.
    table: [u8; 256],
    /// Whether separated numbers count from 0.
    from_zero: bool,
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
        Symbols::BLANKS.iter().for_each(|&blank| table[usize::from(blank)] = 0);
        alphabet.iter().zip(1..).for_each(|(&symbol, value)| table[usize::from(symbol)] = value);
        let from_zero = alphabet.first() == Some(&b'0');
        Ok(Self { cells, values, symbols, table, from_zero })
    }

    /// Whether [`classic_digits`] reads the same as this decoder wherever it reads at all.
    pub fn is_classic(&self) -> bool {
        self.cells == 81 && self.symbols.is_classic()
    }

    /// The length of a pencilmark puzzle.
    pub fn marks(&self) -> usize {
        self.cells * self.values
    }

    pub fn is_cell(&self, byte: u8) -> bool {
        self.table[usize::from(byte)] != NOT_A_CELL
    }

    pub fn puzzle(&self, text: &[u8], layout: &Layout) -> Result<Puzzle, String> {
        if let Some(clues) = self.bare_grid(text) {
            return Ok(Puzzle::from_grid(layout, clues));
        }
        let mut tokens = text::tokens(text);
        match (tokens.next(), tokens.next()) {
            (Some(token), None) if token.len() == self.marks() && self.values > 1 => {
                self.pencilmarks(&text[token], layout)
            }
            _ => self.grid(text).map(|clues| Puzzle::from_grid(layout, clues)),
        }
    }

    /// The usual case: one character for each cell, and nothing else.
    fn bare_grid(&self, text: &[u8]) -> Option<Grid> {
        let mut grid = (text.len() == self.cells).then(|| Grid::blank(self.cells))?;
        let values = grid.values_mut();
        values
            .iter_mut()
            .zip(text)
            .for_each(|(value, &byte)| *value = self.table[usize::from(byte)]);
        (values.iter().copied().max() != Some(NOT_A_CELL)).then_some(grid)
    }

    /// Cells written side by side, in groups of one length, or each set apart.
    pub fn grid(&self, text: &[u8]) -> Result<Grid, String> {
        let mut tokens: Vec<&[u8]> = text::tokens(text).map(|token| &text[token]).collect();
        if is_scientific(text) {
            return Err(format!(
                "a spreadsheet turned the grid into the number {}; import that column as text",
                text::to_string(text.trim_ascii())
            ));
        }
        if tokens.len() != self.cells && !tokens.is_empty() {
            tokens = text::cells_with_gaps(text, self.cells).unwrap_or(tokens);
        }
        if tokens.len() == self.cells {
            let values = tokens.iter().enumerate().map(|(at, token)| self.token(token, at));
            return Ok(Grid::new(&values.collect::<Result<Vec<u8>, String>>()?));
        }
        let is_grouped = tokens.iter().all(|token| token.len() == tokens[0].len());
        let characters = tokens.concat();
        let count =
            if is_grouped { text::to_string(&characters).chars().count() } else { tokens.len() };
        if count != self.cells {
            return Err(self.wrong_count(&tokens, count));
        }
        let values: Vec<u8> =
            characters.iter().map(|&byte| self.table[usize::from(byte)]).collect();
        match values.iter().position(|&value| value == NOT_A_CELL) {
            None => Ok(Grid::new(&values)),
            Some(at) => {
                let character = text::to_string(&characters[at..]).chars().next().unwrap_or('?');
                Err(format!("unexpected {character:?} in cell {}", at + 1))
            }
        }
    }

    fn wrong_count(&self, tokens: &[&[u8]], count: usize) -> String {
        let expected = self.cells;
        match tokens {
            [] => format!("no cells, expected {expected}"),
            _ if tokens.iter().any(|token| token.len() > 2)
                && count == tokens.len()
                && count > 1 =>
            {
                let lengths = tokens.iter().take(4).map(|token| token.len().to_string());
                let more = if count > 4 { "+..." } else { "" };
                format!(
                    "uneven groups of {}{more} cells, expected {expected}",
                    lengths.collect::<Vec<_>>().join("+")
                )
            }
            _ => format!("{count} cells, expected {expected}"),
        }
    }

    /// One cell that is set apart: a symbol or a number.
    fn token(&self, token: &[u8], at: usize) -> Result<u8, String> {
        // Arrays that went through floating point hold `5.0` or `5.` for 5.
        let digits = token.strip_suffix(b".0").or(token.strip_suffix(b".")).unwrap_or(token);
        let number = std::str::from_utf8(digits).ok().and_then(|digits| digits.parse::<i16>().ok());
        let value = match (token, number) {
            (&[byte], _) if self.is_cell(byte) => Some(self.table[usize::from(byte)]),
            (_, Some(-1)) => Some(0),
            (_, Some(number @ 0..)) => {
                u8::try_from(number).ok().and_then(|n| n.checked_add(self.from_zero.into()))
            }
            _ => token.iter().all(|&byte| self.table[usize::from(byte)] == 0).then_some(0),
        };
        value
            .filter(|&value| usize::from(value) <= self.values)
            .ok_or_else(|| format!("unexpected {:?} in cell {}", shortened(token), at + 1))
    }

    /// Each cell lists every value in order, as its symbol if it is a candidate or else as a blank.
    fn pencilmarks(&self, marks: &[u8], layout: &Layout) -> Result<Puzzle, String> {
        let mut cells = vec![Candidates::NONE; self.cells];
        for (at, &mark) in marks.iter().enumerate() {
            let (cell, expected) = (at / self.values, (at % self.values) as u8 + 1);
            match self.table[usize::from(mark)] {
                0 => {}
                value if value == expected => cells[cell] |= Candidates::only(value),
                _ => {
                    let mark = text::to_string(&[mark]);
                    return Err(format!(
                        "unexpected {mark:?} in the pencilmarks of cell {}",
                        cell + 1
                    ));
                }
            }
        }
        Puzzle::from_candidates(layout, &cells).map_err(|error| error.to_string())
    }
}

fn shortened(token: &[u8]) -> String {
    text::to_string(token).chars().take(20).collect()
}

/// The main job's fast path: reads 81 digits and dots, or returns false and leaves junk.
///
/// It writes in place, since moving 81 bytes that were just stored stalls for longer than this takes.
#[inline(always)]
pub(super) fn classic_digits(text: &[u8], values: &mut [u8; 81]) -> bool {
    let Some(text) = text.first_chunk::<81>() else { return false };
    let mut largest = u8x16::ZERO;
    for first in [0, 16, 32, 48, 64, 65] {
        let bytes = u8x16::from(<[u8; 16]>::try_from(&text[first..first + 16]).expect("16 bytes"));
        let digits = (bytes - u8x16::splat(b'0')) & !bytes.simd_eq(u8x16::splat(b'.'));
        values[first..first + 16].copy_from_slice(&digits.to_array());
        largest = largest.max(digits);
    }
    largest.saturating_sub(u8x16::splat(9)) == u8x16::ZERO
}

/// Whether any field of these lines [`is_scientific`].
pub(super) fn has_scientific(text: &[u8]) -> bool {
    text.split(|byte| b",;\t \r\n".contains(byte)).any(is_scientific)
}

/// Whether `text` is a number such as `4.30021E+78`, which is what spreadsheets make of a puzzle.
pub(super) fn is_scientific(text: &[u8]) -> bool {
    let Some(at) = text.iter().position(|&byte| byte == b'+').filter(|&at| at >= 2) else {
        return false;
    };
    let mantissa = text[..at - 1].trim_ascii_start();
    let exponent = text[at + 1..].trim_ascii_end();
    text[at - 1].eq_ignore_ascii_case(&b'e')
        && mantissa.iter().all(|byte| b"0123456789.,".contains(byte))
        && (2..=4).contains(&exponent.len())
        && exponent.iter().all(u8::is_ascii_digit)
}
