//! How values are written.

use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

use super::{Error, Grid, Layout, MAX_VALUES, Puzzle, Result};

const STANDARD: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The characters that stand for a puzzle's values, and the one written for a blank.
///
/// It parses from the characters in order of value, with ranges: `1-9A-G`, `0-F`, `A-P`, `WORD`.
/// Past 35 values the standard symbols run out, and cells are numbers set apart by spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// Empty when cells are written as numbers.
    alphabet: Vec<u8>,
    blank: u8,
    /// Whether the alphabet is a start of `1-9A-Z`, so that an addition writes a value.
    is_standard: bool,
}

impl Symbols {
    /// The characters that are read as a blank wherever they are not values.
    pub const BLANKS: &[u8] = b".0-_*xX?";

    /// `1-9A-Z` as far as needed for `values` values, or numbers if those are too few.
    pub fn standard(values: usize) -> Self {
        Self::of(STANDARD.get(..values).unwrap_or_default())
    }

    /// `0-9A-Z`, if that has enough symbols.
    pub fn from_zero(values: usize) -> Option<Self> {
        FROM_ZERO.get(..values).map(Self::of)
    }

    /// `A-Z`, if that has enough symbols.
    pub fn letters(values: usize) -> Option<Self> {
        STANDARD[9..].get(..values).map(Self::of)
    }

    fn of(alphabet: &[u8]) -> Self {
        let is_standard = STANDARD.starts_with(alphabet);
        Self { alphabet: alphabet.to_vec(), blank: b'.', is_standard }
    }

    pub fn to_lowercase(&self) -> Self {
        Self::of(&self.alphabet.to_ascii_lowercase())
    }

    /// A copy that writes `blank` for a blank cell.
    ///
    /// # Errors
    /// If `blank` is one of the values, or none of `. 0 - _ * x X`, so could not be read back.
    pub fn with_blank(&self, blank: char) -> Result<Self> {
        match u8::try_from(blank) {
            Ok(byte) if self.alphabet.contains(&byte) => {
                Err(Error::invalid(format!("{blank:?} is a value here, so it cannot be the blank")))
            }
            Ok(byte) if Self::BLANKS.contains(&byte) => Ok(Self { blank: byte, ..self.clone() }),
            _ => Err(Error::invalid(format!("{blank:?} is not one of the blanks . 0 - _ * x X"))),
        }
    }

    /// Checks that there is a symbol for each value of `layout`.
    ///
    /// # Errors
    /// If there are more or fewer.
    pub fn check_fits(&self, layout: &Layout) -> Result<()> {
        self.check_count(layout.values())
    }

    pub fn check_count(&self, values: usize) -> Result<()> {
        match self.alphabet.len() {
            count if count == 0 || count == values => Ok(()),
            count => Err(Error::invalid(format!("{count} symbols for {values} values"))),
        }
    }

    /// Whether these are `1` to `9`.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.is_standard && self.alphabet.len() == 9
    }

    /// Whether these are `1` to `9`, or a start of those.
    #[inline]
    pub fn has_only_digits(&self) -> bool {
        self.is_standard && (1..=9).contains(&self.alphabet.len())
    }

    #[inline]
    pub fn blank(&self) -> u8 {
        self.blank
    }

    /// The characters in order of value. Empty when cells are numbers.
    #[inline]
    pub fn alphabet(&self) -> &[u8] {
        &self.alphabet
    }

    /// One value as text; 0 is the blank.
    pub fn value_text(&self, value: u8) -> String {
        let mut text = Vec::new();
        self.write_value(value, &mut text);
        into_string(text)
    }

    /// A grid as one line.
    pub fn grid_text(&self, grid: &Grid) -> String {
        let mut text = Vec::with_capacity(grid.values().len());
        self.write_grid(grid.values(), &mut text);
        into_string(text)
    }

    /// A puzzle as one line. Pencilmarks take a character for each value of each cell.
    pub fn puzzle_text(&self, puzzle: &Puzzle) -> String {
        let mut text = Vec::new();
        self.write_puzzle(puzzle, &mut text);
        into_string(text)
    }

    fn write_value(&self, value: u8, out: &mut Vec<u8>) {
        match usize::from(value).checked_sub(1).map(|index| self.alphabet.get(index)) {
            None => out.push(self.blank),
            Some(Some(&symbol)) => out.push(symbol),
            Some(None) => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
        }
    }

    #[inline]
    pub fn write_grid(&self, values: &[u8], out: &mut Vec<u8>) {
        let largest = values.iter().fold(0, |largest, &value| value.max(largest));
        if usize::from(largest) > self.alphabet.len() || self.alphabet.is_empty() {
            return self.write_cells(values.iter().copied(), out);
        }
        let start = out.len();
        out.resize(start + values.len(), 0);
        self.spell(values, &mut out[start..]);
    }

    /// Writes a character for each value. There must be a symbol for each.
    #[inline(always)]
    pub fn spell(&self, values: &[u8], text: &mut [u8]) {
        let blank = self.blank;
        if self.has_only_digits() {
            spell_digits(values, text, blank);
        } else if self.is_standard {
            spell_with(values, text, blank, standard_symbol);
        } else {
            for (&value, symbol) in values.iter().zip(text) {
                let listed = self.alphabet[usize::from(value.saturating_sub(1))];
                *symbol = select_unpredictable(value == 0, blank, listed);
            }
        }
    }

    #[inline]
    pub fn write_puzzle(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        if !puzzle.has_pencilmarks() {
            return self.write_grid(puzzle.clues().values(), out);
        }
        let (cells, values) = (puzzle.layout().cells(), puzzle.layout().values());
        let mut marks = vec![0; cells * values + 8];
        for cell in 0..cells {
            let held = puzzle.candidates(cell).0.to_le_bytes();
            // Eight marks at a time. The next cell overwrites those that run past this one.
            for (group, &bits) in held[..values.div_ceil(8)].iter().enumerate() {
                let eight = values_of_bits(bits, 8 * group as u8);
                marks[cell * values + 8 * group..][..8].copy_from_slice(&eight);
            }
        }
        self.write_grid(&marks[..cells * values], out);
    }

    /// Writes a square grid in the standard symbols with zeros for blanks, unless a value is too
    /// large for its size.
    #[inline]
    pub fn write_standard(values: &[u8], out: &mut Vec<u8>) -> bool {
        let largest = usize::from(values.iter().copied().max().unwrap_or(0));
        let fits = largest <= STANDARD.len() && largest * largest <= values.len();
        let symbol = |&value: &u8| standard_symbol(value);
        out.extend(values[..if fits { values.len() } else { 0 }].iter().map(symbol));
        fits
    }

    fn write_cells(&self, values: impl Iterator<Item = u8>, out: &mut Vec<u8>) {
        for (index, value) in values.enumerate() {
            if index > 0 && self.alphabet.is_empty() {
                out.push(b' ');
            }
            self.write_value(value, out);
        }
    }
}

/// [`Symbols::spell`] for values up to 9.
#[inline(always)]
pub fn spell_digits(values: &[u8], text: &mut [u8], blank: u8) {
    spell_with(values, text, blank, |value| value | b'0');
}

/// `symbol` must be plain arithmetic, so that the compiler can turn the loop into vectors.
#[inline(always)]
fn spell_with(values: &[u8], text: &mut [u8], blank: u8, symbol: impl Fn(u8) -> u8) {
    let symbol = |value| select_unpredictable(value == 0, blank, symbol(value));
    match values.len() {
        32.. => spell_in_runs::<32>(values, text, symbol),
        16.. => spell_in_runs::<16>(values, text, symbol),
        _ => spell_in_runs::<1>(values, text, symbol),
    }
}

/// Each run of `N` cells is one vector. The last may overlap the one before it.
#[inline(always)]
fn spell_in_runs<const N: usize>(values: &[u8], text: &mut [u8], symbol: impl Fn(u8) -> u8) {
    for run in 0..values.len().div_ceil(N) {
        let start = (N * run).min(values.len() - N);
        let mut symbols = [0; N];
        for (room, &value) in symbols.iter_mut().zip(&values[start..][..N]) {
            *room = symbol(value);
        }
        text[start..][..N].copy_from_slice(&symbols);
    }
}

#[inline(always)]
fn standard_symbol(value: u8) -> u8 {
    value + if value > 9 { b'A' - 10 } else { b'0' }
}

fn into_string(ascii: Vec<u8>) -> String {
    String::from_utf8(ascii).expect("symbols are ASCII")
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let largest = self.values().iter().copied().max().unwrap_or(0);
        f.write_str(&Symbols::standard(largest.into()).grid_text(self))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Symbols::standard(self.layout().values()).puzzle_text(self))
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = |cause: &str| Error::invalid(format!("symbols {text:?}: {cause}"));
        let mut alphabet = Vec::new();
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            let (first, last);
            (first, last, rest) = match *rest {
                [first, b'-', last, ..] => (first, last, &rest[3..]),
                _ => (rest[0], rest[0], &rest[1..]),
            };
            if !first.is_ascii_alphanumeric() || !last.is_ascii_alphanumeric() || first > last {
                return Err(fault("give letters, digits and rising ranges, such as 1-9A-G"));
            }
            // A range from a digit to a letter stays in that letter's case: 0-F, 1-g.
            let other_case = |c: &u8| first <= b'9' && last >= b'a' && c.is_ascii_uppercase();
            alphabet.extend((first..=last).filter(|c| c.is_ascii_alphanumeric() && !other_case(c)));
        }
        if (1..alphabet.len()).any(|index| alphabet[..index].contains(&alphabet[index])) {
            return Err(fault("a symbol appears twice"));
        }
        if !(1..=MAX_VALUES).contains(&alphabet.len()) {
            return Err(fault("there must be at least one"));
        }
        Ok(Self::of(&alphabet))
    }
}

/// For each of eight bits, its value counted from `before + 1` if it is set, and else 0.
#[inline]
fn values_of_bits(bits: u8, before: u8) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let own_bits = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    let is_set = ((own_bits + 0x7f * ONES) >> 7) & ONES;
    let values = 0x0807_0605_0403_0201 + u64::from(before) * ONES;
    (values & (is_set * 0xff)).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_cross_from_digits_to_letters() {
        let alphabet = |text: &str| text.parse::<Symbols>().unwrap().alphabet;
        assert_eq!(alphabet("0-F"), b"0123456789ABCDEF");
        assert_eq!(alphabet("1-9A-C"), b"123456789ABC");
        assert_eq!(alphabet("7-b"), b"789ab");
        assert_eq!(alphabet("WORD"), b"WORD");
    }

    #[test]
    fn symbols_that_could_not_be_read_back_are_refused() {
        for text in ["", "1231", "9-1", "1,2", "é"] {
            assert!(text.parse::<Symbols>().is_err(), "{text}");
        }
        assert!(Symbols::from_zero(16).unwrap().with_blank('0').is_err());
    }

    #[test]
    fn a_grid_is_spelt_as_its_values_are_one_by_one() {
        for alphabet in ["1-4", "1-9", "1-C", "1-G", "1-Z", "0-F", "a-p"] {
            let symbols: Symbols = alphabet.parse().unwrap();
            for cells in 1..100 {
                let kinds = symbols.alphabet.len() + 1;
                let values = Vec::from_iter((0..cells).map(|cell| (cell * 11 % kinds) as u8));
                let expected: String = values.iter().map(|&own| symbols.value_text(own)).collect();
                assert_eq!(symbols.grid_text(&Grid::new(&values)), expected);
            }
        }
    }

    #[test]
    fn large_values_are_numbers() {
        assert_eq!(Grid::new(&[36, 0, 7]).to_string(), "36 . 7");
        assert_eq!(Grid::new(&[35, 0, 7]).to_string(), "Z.7");
    }

    #[test]
    fn each_set_bit_becomes_its_value() {
        for (bits, before) in (0..=u8::MAX).flat_map(|bits| [(bits, 0), (bits, 56)]) {
            let expected = std::array::from_fn(|at| (bits >> at & 1) * (before + at as u8 + 1));
            assert_eq!(super::values_of_bits(bits, before), expected);
        }
    }
}
