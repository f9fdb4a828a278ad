//! Telling a puzzle's size and symbols from its text.

mod symbols;

use model::{Error, Grid, Layout, MAX_VALUES, Repeats, Result, Symbols};

use crate::input::decoder::{Decoder, SMALLEST_SIDE, read_digits, side_of};
use crate::input::options::ReadOptions;
use crate::input::recover::prose;
use crate::input::shape::IsUnique;
use crate::input::text;
use crate::records::real;

/// Puzzles have less than one repeat in a row or column for this many clues, even with mistakes.
pub(super) const CLUES_PER_REPEAT: usize = 8;

/// The number of cells, and of values.
pub(super) type Size = (usize, usize);

pub(super) const CLASSIC: Size = (81, 9);
/// Past this, pencilmarks are as long as the cells of a larger grid.
const LARGEST_PENCILLED_SIDE: usize = 16;
/// The sides that are tried for a puzzle among words, the most common first.
const USUAL_SIDES: [usize; 7] = [9, 4, 6, 16, 8, 12, 25];

/// Reads a text as a grid of whatever size it has, within what the options settle.
pub(super) struct Sizer<'a> {
    /// The size that the options imply, if they do.
    pub given: Option<Size>,
    symbols: Option<&'a Symbols>,
    pub is_unique: IsUnique,
}

/// A text that has the cells for a grid.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub size: Size,
    /// `None` if it has symbols that this size has not. It is blank for pencilmarks.
    pub grid: Option<Grid>,
    /// Whether it is neither full nor empty.
    pub is_open: bool,
}

impl Reading {
    fn new(size: Size, grid: Option<Grid>) -> Self {
        let (cells, _) = size;
        let is_open = grid.as_ref().is_some_and(|grid| (1..cells).contains(&grid.filled()));
        Self { size, grid, is_open }
    }

    /// How many clues repeat. They are counted only in a square puzzle.
    pub fn repeats(&self) -> Repeats {
        let (cells, side) = self.size;
        match &self.grid {
            Some(grid) if self.is_open && side * side == cells => repeats_in(grid, side),
            _ => Repeats::default(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.grid.as_ref().is_some_and(Grid::is_full)
    }
}

impl<'a> Sizer<'a> {
    pub fn new(options: &'a ReadOptions, is_unique: IsUnique) -> Result<Self> {
        Ok(Self { given: given_size(options)?, symbols: options.symbols.as_ref(), is_unique })
    }

    /// `text` as a grid, or `None` if it has not the cells for one.
    pub fn read(&self, text: &[u8]) -> Option<Reading> {
        // The usual case, which would otherwise take longer than solving a small file.
        let mut clues = [0; 81];
        if self.given.is_none() && text.len() == 81 && read_digits(text, &mut clues, 9).is_some() {
            return Some(Reading::new(CLASSIC, Some(Grid::of_81(clues))));
        }
        let fewest_cells = self.given.map_or(SMALLEST_SIDE.pow(2), |(cells, _)| cells);
        let is_json_object = text.starts_with(b"{\"");
        if text.len() < fewest_cells || is_json_object {
            return None;
        }
        let size = self.measure(text)?;
        let (cells, values) = size;
        let decoder = self.decoder(size, &[text]).ok()?;
        if decoder.is_pencilmarks(text) && is_pencilmarks(text.trim_ascii(), values) {
            return Some(Reading { size, grid: Some(Grid::blank(cells)), is_open: true });
        }
        let grid = decoder.grid(text).ok().filter(|grid| !is_fraction(text, grid, size));
        Some(Reading::new(size, grid))
    }

    /// The size that `text` has the cells for, whatever its symbols.
    fn measure(&self, text: &[u8]) -> Option<Size> {
        let word_lengths = Vec::from_iter(text::words(text).map(<[u8]>::len));
        let mut counts = cell_counts(text, &word_lengths);
        if let Some((cells, values)) = self.given {
            let is_as_long_as_pencilmarks = word_lengths == [cells * values];
            let fits = is_as_long_as_pencilmarks || counts.any(|count| count == cells);
            return fits.then_some((cells, values));
        }
        let pencilled_side = (SMALLEST_SIDE..=LARGEST_PENCILLED_SIDE).find(|&side| {
            word_lengths == [side * side * side] && is_pencilmarks(text.trim_ascii(), side)
        });
        pencilled_side.or_else(|| counts.find_map(side_of)).map(square)
    }

    /// The one puzzle that stands among the words of `text`, or else the one full grid.
    pub fn read_prose(&self, text: &[u8]) -> Option<Reading> {
        match self.given {
            Some(size) => self.read_prose_as(text, size),
            None => USUAL_SIDES.iter().find_map(|&side| self.read_prose_as(text, square(side))),
        }
    }

    fn read_prose_as(&self, text: &[u8], size: Size) -> Option<Reading> {
        let (cells, _) = size;
        if text.len() < cells {
            return None;
        }
        let (open, full) = prose::grids(text, &self.decoder(size, &[]).ok()?);
        let is_open = !open.is_empty();
        let grid = open.into_iter().chain(full).next()?;
        Some(Reading { size, grid: Some(grid), is_open })
    }

    /// A decoder with the symbols that most of `texts` are written in.
    pub fn decoder(&self, (cells, values): Size, texts: &[&[u8]]) -> Result<Decoder> {
        let symbols = match self.symbols {
            Some(symbols) => symbols.clone(),
            None => symbols::guess(texts, cells, values),
        };
        Decoder::new(cells, values, symbols)
    }
}

fn square(side: usize) -> Size {
    (side * side, side)
}

/// The size that follows from a layout, a box shape or an alphabet among the options.
fn given_size(options: &ReadOptions) -> Result<Option<Size>> {
    if let Some(layout) = &options.layout {
        if options.box_shape.is_some() || !options.variants.is_empty() {
            return Err(Error::invalid("a layout cannot be combined with a box shape or variants"));
        }
        return Ok(Some((layout.cells(), layout.values())));
    }
    if let Some((height, width)) = options.box_shape {
        let layout = Layout::sudoku(height, width, &[])?;
        return Ok(Some((layout.cells(), layout.values())));
    }
    match options.symbols.as_ref().map(|symbols| symbols.alphabet().len()) {
        None | Some(0) => Ok(None),
        Some(side) => Ok(Some(square(side))),
    }
}

/// How many cells `text` could have: one for each delimited field, for each word, or for each
/// character of words that are all of one length.
fn cell_counts(text: &[u8], word_lengths: &[usize]) -> impl Iterator<Item = usize> {
    let words = word_lengths.len();
    let fields = text.split(|byte| b",;\t".contains(byte)).count();
    let is_delimited = words > 0 && fields >= words;
    let is_grouped = word_lengths
        .iter()
        .all(|&length| length == word_lengths[0] && (length <= MAX_VALUES || words == 1));
    let characters = word_lengths.iter().sum();
    [is_delimited.then_some(fields), Some(words), is_grouped.then_some(characters)]
        .into_iter()
        .flatten()
}

fn repeats_in(grid: &Grid, side: usize) -> Repeats {
    Repeats::of(grid.values().chunks(side), side)
}

/// Whether `text` is a number such as `0.33333333333333`, which only happens to be as long as `grid`.
fn is_fraction(text: &[u8], grid: &Grid, (cells, side): Size) -> bool {
    const LONGEST: usize = 25;
    let is_number = cells <= LONGEST && text.contains(&b'.') && real(text.trim_ascii()).is_some();
    is_number && repeats_in(grid, side).in_lines > 1
}

/// Whether each of `marks` is a blank, or the symbol that belongs in its place.
fn is_pencilmarks(marks: &[u8], values: usize) -> bool {
    let symbols = Symbols::standard(values);
    let expected = symbols.alphabet().iter().cycle();
    !symbols.alphabet().is_empty()
        && marks.iter().zip(expected).all(|(mark, symbol)| mark == symbol || b".0".contains(mark))
}
