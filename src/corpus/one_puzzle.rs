//! One puzzle from a string.

use std::io::Cursor;
use std::str::FromStr;

use super::decoder::{Decoder, read_digits};
use super::options::{InputFormat, ReadOptions};
use super::reader::Corpus;
use crate::model::{Error, Layout, Puzzle, Result, Symbols};

impl Puzzle {
    /// Reads the cells of a puzzle whose layout and symbols are known. `str::parse` detects them.
    ///
    /// # Errors
    /// If `text` is not a cell for each of the layout's, side by side or set apart.
    #[inline]
    pub fn parse_as(text: &str, layout: &Layout, symbols: &Symbols) -> Result<Self> {
        if let Some(puzzle) = plain(text).filter(|_| layout.is_classic() && symbols.is_classic()) {
            return Ok(puzzle);
        }
        let decoder = Decoder::new(layout.cells(), layout.values(), symbols.clone())?;
        decoder.puzzle(text.as_bytes(), layout).map_err(Error::Invalid)
    }
}

#[inline]
fn plain(text: &str) -> Option<Puzzle> {
    let mut clues = [0; 81];
    read_digits(<&[u8; 81]>::try_from(text.as_bytes()).ok()?, &mut clues, 9)
        .map(|_| Puzzle::classic(clues))
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads `text` as a file that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self> {
        if let Some(puzzle) = plain(text) {
            return Ok(puzzle);
        }
        let format = (!text.trim().contains('\n')).then_some(InputFormat::Lines);
        let options = ReadOptions { format, ..ReadOptions::default() };
        let mut corpus = Corpus::from_reader("puzzle", Cursor::new(text.to_owned()), &options)?;
        let batches = std::iter::from_fn(|| corpus.next_batch().transpose());
        match &batches
            .collect::<Result<Vec<_>>>()?
            .iter()
            .flat_map(|batch| batch.records())
            .collect::<Vec<_>>()[..]
        {
            [record] => record.puzzle().cloned().map_err(Error::invalid),
            records => Err(Error::invalid(format!("{} puzzles, expected one", records.len()))),
        }
    }
}
