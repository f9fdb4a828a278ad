//! Telling a puzzle's size and symbols from its text.

use std::collections::BTreeMap;

use crate::corpus::decoder::{Decoder, classic_digits, is_scientific};
use crate::corpus::{ReadOptions, text};
use crate::model::{Error, Grid, Layout, MAX_VALUES, Result, Symbols};

/// The number of cells, and of values.
pub(super) type Size = (usize, usize);

pub(super) const CLASSIC: Size = (81, 9);

/// What the options settle about size and symbols, and so need not be guessed.
pub(super) struct Sizer<'a> {
    pub given: Option<Size>,
    symbols: Option<&'a Symbols>,
}

/// How well some texts support one size.
#[derive(Debug, Default)]
pub(super) struct Votes {
    /// Texts with clues that read as a puzzle of each size.
    fits: BTreeMap<Size, usize>,
    /// Texts with only blanks, which rules drawn with dashes are too.
    empty: BTreeMap<Size, usize>,
    /// Texts with a square number of cells, but symbols that this size does not have.
    misfits: BTreeMap<Size, usize>,
}

impl<'a> Sizer<'a> {
    pub fn new(options: &'a ReadOptions) -> Result<Self> {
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
        Ok(Self { given: given.or(of_symbols.map(|side| (side * side, side))), symbols })
    }

    /// The size that `text` has the cells for, whatever its symbols.
    fn measure(&self, text: &[u8]) -> Option<Size> {
        let lengths: Vec<usize> = text::tokens(text).map(|token| token.len()).collect();
        let characters: usize = lengths.iter().sum();
        let counts = [lengths.len(), characters, text.split(|byte| b",;\t".contains(byte)).count()];
        let counts = counts.into_iter().zip([
            true,
            lengths.iter().all(|&n| n == lengths[0]),
            characters > 0,
        ]);
        let mut counts = counts.filter_map(|(count, applies)| applies.then_some(count));
        if let Some((cells, values)) = self.given {
            return counts
                .any(|count| count == cells || count == cells * values)
                .then_some((cells, values));
        }
        let pencilmarks = (4..=16).find(|&side| {
            lengths == [side * side * side] && is_pencilmarks(text.trim_ascii(), side)
        });
        let square = |count: usize| (4..=MAX_VALUES).find(|side| side * side == count);
        pencilmarks.or_else(|| counts.find_map(square)).map(|side| (side * side, side))
    }

    /// The size that `text` reads as, and how many clues it has. A misfit has `None` clues.
    pub fn read(&self, text: &[u8]) -> Option<(Size, Option<usize>)> {
        // The usual case, which would otherwise take longer than solving a small file.
        let mut clues = [0; 81];
        if self.given.is_none() && text.len() == 81 && classic_digits(text, &mut clues) {
            return Some((CLASSIC, Some(Grid::of_81(clues).filled())));
        }
        let size = self.measure(text)?;
        let clues = self.decoder(size, &[text]).ok().and_then(|decoder| {
            let is_marks = text.trim_ascii().len() == decoder.marks()
                && is_pencilmarks(text.trim_ascii(), size.1);
            if is_marks { Some(1) } else { decoder.grid(text).ok().map(|grid| grid.filled()) }
        });
        Some((size, clues))
    }

    /// Counts one record's vote, which goes to the largest grid among its `texts`.
    pub fn vote<'t>(&self, votes: &mut Votes, texts: impl Iterator<Item = &'t [u8]>) {
        let readings = texts.filter_map(|text| self.read(text));
        match readings.max_by_key(|&(size, clues)| (clues.is_some(), size, clues)) {
            Some((size, Some(0))) => *votes.empty.entry(size).or_default() += 1,
            Some((size, Some(_))) => *votes.fits.entry(size).or_default() += 1,
            Some((size, None)) => *votes.misfits.entry(size).or_default() += 1,
            None => {}
        }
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

impl Votes {
    /// The size that most records with clues have.
    pub fn winner(&self) -> Option<Size> {
        most(&self.fits)
    }

    /// The size of the records, if all that read as puzzles are empty.
    pub fn empty_winner(&self) -> Option<Size> {
        most(&self.empty)
    }

    pub fn support(&self, size: Size) -> usize {
        self.fits.get(&size).copied().unwrap_or(0)
    }

    /// Whether so many records have symbols beyond `size` that they may be rows of larger grids.
    pub fn is_doubtful(&self, size: Size) -> bool {
        size != CLASSIC && 3 * self.misfits.get(&size).copied().unwrap_or(0) > self.support(size)
    }
}

fn most(counts: &BTreeMap<Size, usize>) -> Option<Size> {
    counts.iter().max_by_key(|&(&size, &count)| (count, size == CLASSIC)).map(|(&size, _)| size)
}

fn is_pencilmarks(marks: &[u8], values: usize) -> bool {
    let symbols = Symbols::standard(values);
    let expected = symbols.alphabet().iter().cycle();
    !symbols.alphabet().is_empty()
        && marks.iter().zip(expected).all(|(mark, symbol)| mark == symbol || b".0".contains(mark))
}

fn symbols_of(texts: &[&[u8]], cells: usize, values: usize) -> Symbols {
    let standard = Symbols::standard(values);
    if values <= 9 && !texts.iter().any(|text| text.iter().any(u8::is_ascii_alphabetic)) {
        return standard;
    }
    // The cells of a text, where each is set apart or is one character.
    let cells_of = |text: &[u8]| -> Vec<Vec<u8>> {
        let tokens: Vec<&[u8]> = text::tokens(text).map(|token| &text[token]).collect();
        let is_set_apart = tokens.len() == cells;
        let size = |token: &[u8]| if is_set_apart { token.len() } else { 1 };
        let mut distinct: Vec<&[u8]> =
            tokens.iter().flat_map(|token| token.chunks(size(token))).collect();
        distinct.sort_unstable();
        distinct.dedup();
        distinct.into_iter().map(<[u8]>::to_vec).collect()
    };
    let texts: Vec<Vec<Vec<u8>>> = texts.iter().map(|text| cells_of(text)).collect();
    let count = |test: &dyn Fn(&[u8]) -> bool| {
        texts.iter().filter(|cells| cells.iter().any(|cell| test(cell))).count()
    };

    let is_letter = |cell: &[u8]| matches!(cell, [letter] if letter.is_ascii_alphabetic() && !b"xX".contains(cell.first().unwrap_or(letter)));
    let with_letters = count(&is_letter);
    let with_digits = count(&|cell| cell.iter().any(|byte| (b'1'..=b'9').contains(byte)));
    let top = (standard.alphabet().last(), values.to_string());
    let has_top = count(&|cell| {
        cell == top.1.as_bytes()
            || matches!(cell, [own] if Some(&own.to_ascii_uppercase()) == top.0)
    }) > 0;
    let has_zero_and_blank = texts.iter().any(|cells| {
        let has = |forms: &[&[u8]]| cells.iter().any(|cell| forms.contains(&cell.as_slice()));
        has(&[b"0", b"00"])
            && (has(&[b".", b"..", b"-", b"-1", b"_", b"*"]) || (values < 33 && has(&[b"x", b"X"])))
    });

    let symbols = match (Symbols::letters(values), Symbols::from_zero(values)) {
        (Some(letters), _) if with_letters > 2 * with_digits => letters,
        (_, Some(from_zero)) if values > 9 && has_zero_and_blank && !has_top => from_zero,
        _ => standard,
    };
    let with_lowercase = count(&|cell| is_letter(cell) && cell[0].is_ascii_lowercase());
    if 2 * with_lowercase > with_letters { symbols.to_lowercase() } else { symbols }
}

/// Whether `text` is what is left of a puzzle, rather than a title: it has at least half of a
/// puzzle's cells, and is not mostly words, a rule or a count of columns.
pub(super) fn is_damaged_puzzle(text: &[u8], decoder: &Decoder) -> bool {
    let tokens: Vec<&[u8]> = text::tokens(text).map(|token| &text[token]).collect();
    let characters = tokens.concat();
    let words = characters
        .iter()
        .filter(|&&byte| byte.is_ascii_alphabetic() && !decoder.is_cell(byte))
        .count();
    let cells = characters.iter().filter(|&&byte| decoder.is_cell(byte)).count();
    let is_rule = characters.iter().all(|byte| b"-_*~<>".contains(byte));
    let counts = |first: usize| {
        tokens.len() > decoder.values
            && tokens.iter().zip(first..).all(|(token, n)| *token == n.to_string().as_bytes())
    };
    let is_prose = decoder.values > 9
        && tokens.iter().any(|token| {
            token.len() != tokens[0].len()
                && token.len() > 2
                && token.iter().all(u8::is_ascii_alphabetic)
        });
    let is_whole =
        tokens.len() == 1 && characters.len() == decoder.cells && decoder.cells >= CLASSIC.0;
    let is_half = 2 * cells >= decoder.cells && 4 * words < characters.len();
    is_scientific(text)
        || is_whole
        || (is_half && !is_rule && !is_prose && !counts(0) && !counts(1))
}
