//! Counting the kinds of grid in a column.

use crate::input::decoder::{is_nearly, is_scientific};
use crate::input::regions;
use crate::input::sniff::sample::Text;
use crate::input::sniff::size::Size;

/// How many of a column's fields are of each kind.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::input::sniff) struct Census {
    /// Grids with a blank.
    pub puzzles: usize,
    /// Grids with none.
    pub full: usize,
    /// Region maps.
    pub maps: usize,
    /// Nearly as long as a grid, or turned into a number.
    pub damaged: usize,
}

impl Census {
    pub fn of<'a>(texts: impl Iterator<Item = &'a Text>, size: Size) -> Self {
        let (cells, _) = size;
        let mut census = Self::default();
        for text in texts {
            if regions::is_map(&text.bytes, cells) {
                census.maps += 1;
                continue;
            }
            match text.as_size(size) {
                Some(reading) if reading.is_full() => census.full += 1,
                Some(_) => census.puzzles += 1,
                None if is_damaged_grid(text, size) => census.damaged += 1,
                None => {}
            }
        }
        census
    }

    pub fn total(self) -> usize {
        self.puzzles + self.full + self.maps + self.damaged
    }
}

/// Whether `text`, which cannot be read as a grid of this size, was probably meant as one.
fn is_damaged_grid(text: &Text, size: Size) -> bool {
    let (cells, _) = size;
    // Ordinary words can have as many characters as a small grid has cells.
    let has_the_cells =
        cells >= 81 && text.reading.as_ref().is_some_and(|reading| reading.size == size);
    let letters = text.bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let has_about_the_length = is_nearly(text.bytes.len(), cells) && letters < cells / 8;
    has_the_cells || has_about_the_length || is_scientific(&text.bytes)
}
