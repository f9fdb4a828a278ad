//! Telling a puzzle's size and symbols from its text.

use model::{Error, Grid, Layout, MAX_VALUES, Repeats, Result, Symbols};

use crate::input::decoder::{Decoder, SMALLEST_SIDE, read_digits, side_of};
use crate::input::options::ReadOptions;
use crate::input::recover::prose;
use crate::input::{IsUnique, text};
use crate::records::real;

/// The number of cells, and of values.
pub(super) type Size = (usize, usize);

pub(super) const CLASSIC: Size = (81, 9);
/// Past this, pencilmarks are as long as the cells of a larger grid.
const LARGEST_PENCILLED_SIDE: usize = 16;

/// What the options settle about size and symbols, and so need not be guessed.
pub(super) struct Sizer<'a> {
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
    /// No clue of a grid that is not square counts as a repeat.
    pub fn repeats(&self) -> Repeats {
        let grid = self.grid.as_ref().filter(|_| self.size.1.pow(2) == self.size.0 && self.is_open);
        grid.map_or_else(Repeats::default, |grid| {
            Repeats::of(grid.values().chunks(self.size.1), self.size.1)
        })
    }

    pub fn is_full(&self) -> bool {
        self.grid.as_ref().is_some_and(|grid| grid.filled() == self.size.0)
    }
}

impl<'a> Sizer<'a> {
    pub fn new(options: &'a ReadOptions, is_unique: IsUnique) -> Result<Self> {
        let of_layout = |layout: &Layout| (layout.cells(), layout.values());
        let given = match (&options.layout, options.box_shape) {
            (Some(_), _) if options.box_shape.is_some() || !options.variants.is_empty() => {
                return Err(Error::invalid(
                    "a layout cannot be combined with a box shape or variants",
                ));
            }
            (Some(layout), _) => Some(of_layout(layout)),
            (None, Some((height, width))) => Some(of_layout(&Layout::sudoku(height, width, &[])?)),
            (None, None) => None,
        };
        let symbols = options.symbols.as_ref();
        let of_symbols = symbols.map(|symbols| symbols.alphabet().len()).filter(|&count| count > 0);
        Ok(Self { given: given.or(of_symbols.map(|side| (side * side, side))), symbols, is_unique })
    }

    /// The size that `text` has the cells for, whatever its symbols.
    fn measure(&self, text: &[u8]) -> Option<Size> {
        let lengths = Vec::from_iter(text::words(text).map(<[u8]>::len));
        let is_grouped = lengths
            .iter()
            .all(|&length| length == lengths[0] && (length <= MAX_VALUES || lengths.len() == 1));
        let delimited = text.split(|byte| b",;\t".contains(byte)).count();
        let is_delimited = !lengths.is_empty() && delimited >= lengths.len();
        let counts = [
            is_delimited.then_some(delimited),
            Some(lengths.len()),
            is_grouped.then(|| lengths.iter().sum()),
        ];
        let mut counts = counts.into_iter().flatten();
        if let Some((cells, values)) = self.given {
            return (counts.any(|count| count == cells) || lengths == [cells * values])
                .then_some((cells, values));
        }
        let pencilled = (SMALLEST_SIDE..=LARGEST_PENCILLED_SIDE).find(|&side| {
            lengths == [side * side * side] && is_pencilmarks(text.trim_ascii(), side)
        });
        pencilled.or_else(|| counts.find_map(side_of)).map(|side| (side * side, side))
    }

    pub fn read(&self, text: &[u8]) -> Option<Reading> {
        // The usual case, which would otherwise take longer than solving a small file.
        let mut clues = [0; 81];
        let (size, grid) = if self.given.is_none()
            && text.len() == 81
            && read_digits(text, &mut clues, 9).is_some()
        {
            (CLASSIC, Some(Grid::of_81(clues)))
        } else {
            let is_long_enough =
                text.len() >= self.given.map_or(SMALLEST_SIDE.pow(2), |(cells, _)| cells);
            let size =
                self.measure(Some(text).filter(|_| is_long_enough && !text.starts_with(b"{\""))?)?;
            let decoder = self.decoder(size, &[text]).ok()?;
            if decoder.is_pencilmarks(text) && is_pencilmarks(text.trim_ascii(), size.1) {
                return Some(Reading { size, grid: Some(Grid::blank(size.0)), is_open: true });
            }
            (size, decoder.grid(text).ok().filter(|grid| !is_fraction(text, grid, size)))
        };
        let is_open = grid.as_ref().is_some_and(|grid| (1..size.0).contains(&grid.filled()));
        Some(Reading { size, grid, is_open })
    }

    /// The one puzzle that stands among the words of `text`, or else the one full grid.
    pub fn read_prose(&self, text: &[u8]) -> Option<Reading> {
        let usual = [9, 4, 6, 16, 8, 12, 25].map(|side| (side * side, side));
        let sizes = self.given.as_ref().map_or(&usual[..], std::slice::from_ref);
        sizes.iter().filter(|(cells, _)| text.len() >= *cells).find_map(|&size| {
            let (open, full) = prose::grids(text, &self.decoder(size, &[]).ok()?);
            let is_open = !open.is_empty();
            let grid = open.into_iter().chain(full).next()?;
            Some(Reading { size, grid: Some(grid), is_open })
        })
    }

    /// A decoder with the symbols that most of `texts` are written in.
    pub fn decoder(&self, (cells, values): Size, texts: &[&[u8]]) -> Result<Decoder> {
        Decoder::new(
            cells,
            values,
            self.symbols.cloned().unwrap_or_else(|| symbols_of(texts, cells, values)),
        )
    }
}

/// Whether `text` is a number such as `0.33333333333333`, which only happens to be as long as `grid`.
fn is_fraction(text: &[u8], grid: &Grid, (cells, side): Size) -> bool {
    const LONGEST: usize = 25;
    let is_number = cells <= LONGEST && text.contains(&b'.') && real(text.trim_ascii()).is_some();
    is_number && Repeats::of(grid.values().chunks(side), side).in_lines > 1
}

fn is_pencilmarks(marks: &[u8], values: usize) -> bool {
    let symbols = Symbols::standard(values);
    let expected = symbols.alphabet().iter().cycle();
    !symbols.alphabet().is_empty()
        && marks.iter().zip(expected).all(|(mark, symbol)| mark == symbol || b".0".contains(mark))
}

fn symbols_of<'a>(texts: &[&'a [u8]], cells: usize, values: usize) -> Symbols {
    let standard = Symbols::standard(values);
    if values <= 9 && !texts.iter().any(|text| text.iter().any(u8::is_ascii_alphabetic)) {
        return standard;
    }
    // The cells of a text, where each is set apart or is one character.
    let cells_of = |text: &'a [u8]| -> Vec<&'a [u8]> {
        let tokens = Vec::from_iter(text::words(text));
        let mut distinct = Vec::new();
        if tokens.len() == cells {
            distinct = tokens;
        } else {
            let mut is_seen = [false; 256];
            let characters = tokens.iter().flat_map(|token| token.chunks(1));
            distinct.extend(
                characters
                    .filter(|cell| !std::mem::replace(&mut is_seen[usize::from(cell[0])], true)),
            );
        }
        distinct.sort();
        distinct.dedup();
        distinct
    };
    let texts = Vec::from_iter(texts.iter().copied().map(cells_of));
    let count = |test: &dyn Fn(&[u8]) -> bool| {
        texts.iter().filter(|cells| cells.iter().any(|cell| test(cell))).count()
    };

    let is_letter = |cell: &[u8]| matches!(cell, [letter] if letter.is_ascii_alphabetic() && !b"xX".contains(letter));
    let with_letters = count(&is_letter);
    let with_digits = count(&|cell| cell.iter().any(|byte| (b'1'..=b'9').contains(byte)));
    let top = (standard.alphabet().last(), values.to_string());
    let has_top = count(&|cell| {
        cell == top.1.as_bytes()
            || matches!(cell, [own] if Some(&own.to_ascii_uppercase()) == top.0)
    }) > 0;
    let has_zero_and_blank = texts.iter().any(|cells| {
        let has = |forms: &[&[u8]]| cells.iter().any(|cell| forms.contains(cell));
        has(&[b"0", b"00"])
            && (has(&[b".", b"..", b"-", b"-1", b"_", b"*", b"null"])
                || (values < 33 && has(&[b"x", b"X"])))
    });

    let symbols = match (Symbols::letters(values), Symbols::from_zero(values)) {
        (Some(letters), _) if with_letters > 2 * with_digits => letters,
        (_, Some(from_zero)) if values > 9 && has_zero_and_blank && !has_top => from_zero,
        _ => standard,
    };
    let with_lowercase = count(&|cell| is_letter(cell) && cell[0].is_ascii_lowercase());
    if 2 * with_lowercase > with_letters { symbols.to_lowercase() } else { symbols }
}
