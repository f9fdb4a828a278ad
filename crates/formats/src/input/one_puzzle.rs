//! One puzzle or answer from a string, outside any file.

use model::{Error, Grid, Layout, Puzzle, Result, Symbols};

use super::decoder::{Decoder, read_digits};
use super::scan;

/// Reads the cells of a puzzle whose layout and symbols are known.
///
/// # Errors
/// If `text` is not a cell for each of the layout's, side by side or set apart.
#[inline]
pub fn parse_puzzle(text: &str, layout: &Layout, symbols: &Symbols) -> Result<Puzzle> {
    let mut clues = [0; 81];
    if read_classic(text, layout, symbols, &mut clues).is_some() {
        return Ok(Puzzle::classic(clues));
    }
    let decoder = Decoder::new(layout.cells(), layout.values(), symbols.clone())?;
    decoder.puzzle(text.as_bytes(), layout).map_err(Error::invalid)
}

/// The fast path of [`parse_puzzle`], for a classic puzzle in digits and dots. Returns the number of
/// clues. For any other text it returns `None`, and may leave junk in `clues`.
#[inline(always)]
pub fn read_classic(
    text: &str,
    layout: &Layout,
    symbols: &Symbols,
    clues: &mut [u8],
) -> Option<usize> {
    let is_classic = layout.is_classic() && symbols.is_classic() && text.len() == 81;
    if is_classic { read_digits(&text.as_bytes()[..81], &mut clues[..81], 9) } else { None }
}

/// The answer in a reply: its last full grid, or if it has none, its last one with blanks.
pub fn parse_reply(text: &str, layout: &Layout, symbols: &Symbols) -> Option<Grid> {
    if let Ok(grid) = parse_puzzle(text, layout, symbols) {
        return Some(grid.clues().clone());
    }
    let decoder = Decoder::new(layout.cells(), layout.values(), symbols.clone()).ok()?;
    scan::last_grid(text.as_bytes(), &decoder)
}
