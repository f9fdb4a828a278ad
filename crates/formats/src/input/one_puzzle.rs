//! One puzzle from a string, outside any file.

use model::{Error, Layout, Puzzle, Result, Symbols};

use super::decoder::{Decoder, read_digits};

/// Reads the cells of a puzzle whose layout and symbols are known.
///
/// # Errors
/// If `text` is not a cell for each of the layout's, side by side or set apart.
#[inline]
pub fn parse_puzzle(text: &str, layout: &Layout, symbols: &Symbols) -> Result<Puzzle> {
    let mut clues = [0; 81];
    if layout.is_classic()
        && symbols.is_classic()
        && let Ok(line) = <&[u8; 81]>::try_from(text.as_bytes())
        && read_digits(line, &mut clues, 9).is_some()
    {
        return Ok(Puzzle::classic(clues));
    }
    let decoder = Decoder::new(layout.cells(), layout.values(), symbols.clone())?;
    decoder.puzzle(text.as_bytes(), layout).map_err(Error::invalid)
}
