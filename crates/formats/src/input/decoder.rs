//! The text of one puzzle to its cells.

use std::hint::select_unpredictable;

use model::{Candidates, Grid, Layout, MAX_VALUES, Puzzle, Result, Symbols};

use super::text::{self, Span};

const NOT_A_CELL: u8 = u8::MAX;
/// `?` is a blank only in a grid that has no other kind. Beside those, it is a clue that was lost.
const QUERY: u8 = NOT_A_CELL - 1;
/// What programs write for a blank in an array.
pub(super) const BLANK_WORDS: [&[u8]; 5] = [b"-1", b"null", b"None", b"nan", b"NaN"];
/// The side of the smallest grid that is recognised without being asked for.
pub(super) const SMALLEST_SIDE: usize = 4;

/// Reads cells for one size and one set of symbols.
#[derive(Clone, Debug)]
pub(crate) struct Decoder {
    pub cells: usize,
    pub values: usize,
    pub symbols: Symbols,
    /// The value of each character: 0 for a blank.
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
        Symbols::BLANKS.iter().for_each(|&blank| table[usize::from(blank)] = 0);
        table[usize::from(b'?')] = QUERY;
        alphabet.iter().zip(1..).for_each(|(&symbol, value)| table[usize::from(symbol)] = value);
        let from_zero = alphabet.first() == Some(&b'0');
        Ok(Self { cells, values, symbols, table, from_zero })
    }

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

    /// The usual case: a character for each cell, and nothing else. Returns the number of clues, or
    /// else leaves junk.
    #[inline(always)]
    pub fn read_bare(&self, text: &[u8], values: &mut [u8]) -> Option<usize> {
        let most = self.values as u8;
        let read = match text.len() {
            length if length != values.len() => return None,
            _ if !self.symbols.has_only_digits() => None,
            // As a constant, the size lets the loop unroll.
            81 => read_digits(&text[..81], &mut values[..81], most),
            _ => read_digits(text, values, most),
        };
        read.or_else(|| self.look_up(text, values))
    }

    fn look_up(&self, text: &[u8], values: &mut [u8]) -> Option<usize> {
        for (value, &byte) in values.iter_mut().zip(text) {
            *value = self.table[usize::from(byte)];
        }
        settle_blanks(values)
    }

    /// The next most usual: a character for each cell, each set apart, as in a list or in nested
    /// lists of whole rows. Returns whether that is all there is, or else leaves junk.
    pub fn read_apart(&self, text: &[u8], values: &mut [u8]) -> bool {
        let side = self.cells.isqrt();
        let mut count = 0;
        let mut is_after_cell = false;
        for &byte in text {
            let is_cell = !text::is_ascii_separator(byte);
            match values.get_mut(count) {
                Some(value) if is_cell && !is_after_cell => *value = self.table[usize::from(byte)],
                _ if is_cell || byte == b']' && count % side != 0 => return false,
                _ => {}
            }
            count += usize::from(is_cell);
            is_after_cell = is_cell;
        }
        count == self.cells && settle_blanks(values).is_some()
    }

    /// A spreadsheet's row: one delimiter between cells, each a character or, for a blank, empty.
    /// Returns whether that is all there is, or else leaves junk.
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

    pub fn puzzle(&self, text: &[u8], layout: &Layout) -> Result<Puzzle, String> {
        if !self.is_pencilmarks(text) {
            return self.grid(text).map(|clues| Puzzle::from_grid(layout, clues));
        }
        let is_bare = text.len() == self.cells * self.values;
        let marks = if is_bare { text } else { text::words(text).next().unwrap_or_default() };
        self.pencilmarks(marks, layout)
    }

    /// Cells written side by side, in groups of one length, or each set apart.
    pub fn grid(&self, text: &[u8]) -> Result<Grid, String> {
        let mut grid = Grid::blank(self.cells);
        let is_read = self.read_bare(text.trim_ascii(), grid.values_mut()).is_some()
            || self.read_with_empty_blanks(text, grid.values_mut())
            || self.read_apart(text, grid.values_mut());
        if is_read { Ok(grid) } else { self.any_grid(text) }
    }

    fn any_grid(&self, text: &[u8]) -> Result<Grid, String> {
        let mut grid = Grid::blank(self.cells);
        if is_scientific(text) {
            return Err(format!(
                "a spreadsheet turned the grid into the number {}; import that column as text",
                text::decode(text.trim_ascii())
            ));
        }
        let (cells, mut queries) = (self.cell_spans(text)?, Vec::new());
        for (at, (value, cell)) in grid.values_mut().iter_mut().zip(cells).enumerate() {
            let cell = text::words(&text[cell]).next().unwrap_or(b".");
            *value = self.value(cell).ok_or_else(|| unexpected(cell, at))?;
            queries.extend((*value == 0 && cell.contains(&b'?')).then_some(at));
        }
        match queries.first().filter(|_| queries.len() + grid.filled() < self.cells) {
            Some(&at) => Err(unexpected(b"?", at)),
            None => Ok(grid),
        }
    }

    /// Where each cell is written.
    pub fn cell_spans(&self, text: &[u8]) -> Result<Vec<Span>, String> {
        let (tokens, expected) = (Vec::from_iter(text::tokens(text)), self.cells);
        if tokens.is_empty() {
            return Err(format!("no cells, expected {expected}"));
        } else if let Some(cells) = text::delimited_cells(text, expected) {
            let side = Some(expected.isqrt()).filter(|side| side * side == expected).unwrap_or(1);
            let ends_row = |at: &usize| text[cells[*at - 1].end..cells[*at].start].contains(&b']');
            return match (1..expected).filter(ends_row).find(|at| at % side != 0) {
                Some(at) => {
                    Err(format!("{} cells in row {}, expected {side}", at % side, at / side + 1))
                }
                None => Ok(cells),
            };
        } else if tokens.len() == expected {
            return Ok(tokens);
        }
        let length = tokens[0].len();
        let is_grouped = tokens.iter().all(|token| token.len() == length);
        if !is_grouped
            && tokens
                .iter()
                .any(|token| token.len() > 2 && self.value(&text[token.clone()]) != Some(0))
        {
            let lengths = tokens.iter().take(4).map(|token| token.len().to_string());
            let more = if tokens.len() > 4 { "+..." } else { "" };
            let lengths = Vec::from_iter(lengths).join("+");
            return Err(format!("uneven groups of {lengths}{more} cells, expected {expected}"));
        }
        let mut cells = tokens.clone();
        if is_grouped {
            // The later bytes of a UTF-8 character are 10xxxxxx.
            let starts = tokens.into_iter().flatten().filter(|&at| text[at] >> 6 != 0b10);
            cells = starts.map(|at| at..at + (text[at].leading_ones() as usize).max(1)).collect();
        }
        match (cells.len(), side_of(cells.len())) {
            (count, _) if count == expected => Ok(cells),
            (count, Some(side)) => Err(format!(
                "{count} cells, expected {expected}; {side}x{side} puzzles need a file of their own, apart from {0}x{0} ones",
                self.values
            )),
            (count, None) => Err(format!("{count} cells, expected {expected}")),
        }
    }

    /// One cell: a symbol or a number.
    fn value(&self, cell: &[u8]) -> Option<u8> {
        let value = match *cell {
            [byte] if self.is_blank(byte) => 0,
            [byte] if self.is_cell(byte) => self.table[usize::from(byte)],
            _ if BLANK_WORDS.contains(&cell) => 0,
            _ => {
                // Arrays that went through floating point hold `5.0`, `5.` or `5.000e+00` for 5.
                let digits =
                    cell.strip_suffix(b"e+00").or(cell.strip_suffix(b"E+00")).unwrap_or(cell);
                let point =
                    digits.iter().rposition(|&byte| byte != b'0').filter(|&at| digits[at] == b'.');
                let digits = &digits[..point.unwrap_or(digits.len())];
                match text::decode(digits).parse::<i16>() {
                    Ok(-1) => 0,
                    Ok(number) => u8::try_from(number).ok()?.checked_add(self.from_zero.into())?,
                    Err(_) => cell.iter().all(|&byte| self.is_blank(byte)).then_some(0)?,
                }
            }
        };
        (usize::from(value) <= self.values).then_some(value)
    }

    /// Each cell lists every value in order, as its symbol if it is a candidate or else as a blank.
    fn pencilmarks(&self, marks: &[u8], layout: &Layout) -> Result<Puzzle, String> {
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
        Puzzle::from_candidates(layout, &cells).map_err(|error| error.to_string())
    }
}

/// Takes values straight from a decoder's table, and returns the number of clues if all are cells.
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

fn unexpected(cell: &[u8], at: usize) -> String {
    format!("unexpected {} in cell {}", shown(cell), at + 1)
}

/// The start of a cell's text, quoted for a message.
fn shown(cell: &[u8]) -> String {
    match Vec::from_iter(text::decode(cell).chars().take(20))[..] {
        [character] => format!("{character:?}"),
        ref several => format!("{:?}", String::from_iter(several)),
    }
}

/// The side of the square grid that has so many cells.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt())
        .filter(|side| side * side == cells && (SMALLEST_SIDE..=MAX_VALUES).contains(side))
}

/// Whether `count` cells could be a grid of `cells` that lost or gained a few.
#[inline]
pub(super) fn is_nearly(count: usize, cells: usize) -> bool {
    count.abs_diff(cells) <= cells / 8
}

/// Whether `grid` is an attempt at solving `puzzle`: it has more cells filled, and most of its clues.
pub(super) fn extends(grid: &Grid, puzzle: &Grid) -> bool {
    let pairs = grid.values().iter().zip(puzzle.values());
    let kept = pairs.filter(|&(own, &clue)| clue != 0 && *own == clue).count();
    grid.filled() > puzzle.filled() && kept > 0 && 10 * kept >= 9 * puzzle.filled()
}

/// The main job's fast path: reads dots and the digits up to `most`, and counts the clues.
#[inline(always)]
pub(super) fn read_digits(text: &[u8], values: &mut [u8], most: u8) -> Option<usize> {
    let (mut largest, mut counts) = ([0; 32], [0; 32]);
    let (text, values) = read_runs::<32>(text, values, &mut largest, &mut counts)?;
    let (text, values) = read_runs::<16>(text, values, &mut largest, &mut counts)?;
    let mut fits = largest.iter().fold(true, |fits, &value| fits & (value <= most));
    let mut clues: u8 = counts.iter().sum();
    for (&byte, value) in text.iter().zip(values) {
        *value = digit(byte);
        (fits, clues) = (fits & (*value <= most), clues + u8::from(*value != 0));
    }
    fits.then_some(clues.into())
}

#[inline(always)]
fn digit(byte: u8) -> u8 {
    select_unpredictable(byte == b'.', 0, byte.wrapping_sub(b'0'))
}

/// Reads whole runs of `N` cells, which the compiler turns into vectors, and returns the rest.
#[inline(always)]
fn read_runs<'a, const N: usize>(
    text: &'a [u8],
    values: &'a mut [u8],
    largest: &mut [u8; 32],
    counts: &mut [u8; 32],
) -> Option<(&'a [u8], &'a mut [u8])> {
    let (runs, rest) = Some(text.as_chunks::<N>()).filter(|_| text.len() < 256)?;
    let (room, room_left) = values.as_chunks_mut::<N>();
    for (&run, room) in runs.iter().zip(room) {
        let mut digits = run;
        for at in 0..N {
            digits[at] = digit(run[at]);
            largest[at] = largest[at].max(digits[at]);
            counts[at] += digits[at].min(1);
        }
        *room = digits;
    }
    Some((rest, room_left))
}

/// The first field of `line` that [`is_scientific`].
pub(super) fn find_scientific(line: &[u8]) -> Option<Span> {
    let mut fields = line.split(|byte| b",;\t\" ".contains(byte));
    let field = fields.find(|field| is_scientific(field))?;
    let start = field.as_ptr().addr() - line.as_ptr().addr();
    Some(start..start + field.len())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_set_apart_are_read_as_the_slow_path_reads_them() {
        let (decoder, mut random, mut found) =
            (Decoder::new(16, 4, Symbols::standard(4)).unwrap(), model::Random::new(1, 0), 0);
        let cells = ["1", "4", "0", ".", "5", "?", "-1", "12", ""];
        let gaps = [",", " ", ", ", "\",\"", "],[", ",,", "|", ""];
        for _ in 0..20_000 {
            let mut pick = |parts: &[&'static str]| {
                let choices = if random.below(8) == 0 { parts.len() } else { 4 };
                parts[random.below(choices)]
            };
            let text: String = (0..16).flat_map(|_| [pick(&gaps), pick(&cells)]).collect();
            let mut values = [0; 16];
            if decoder.read_apart(text.as_bytes(), &mut values) {
                assert_eq!(decoder.any_grid(text.as_bytes()), Ok(Grid::new(&values)), "{text}");
                found += 1;
            }
        }
        assert!(found > 500);
    }

    #[test]
    fn empty_blanks_and_question_marks_are_read_as_the_slow_path_reads_them() {
        let decoder = Decoder::new(16, 4, Symbols::standard(4)).unwrap();
        let mut random = model::Random::new(2, 0);
        let mut found = [0; 3];
        for case in 0..30_000 {
            let (blank, gap) = [("", ","), ("", "\t"), ("?", ""), ("?", " ")][case % 4];
            let cells = [blank, blank, "1", "4", "0", ".", "?", "5", "12", "", " ", ","];
            let pick = |_| {
                let choices = if random.below(16) == 0 { cells.len() } else { 4 };
                cells[random.below(choices)]
            };
            let text = Vec::from_iter((0..16).map(pick)).join(gap);
            let paths: [fn(&Decoder, &[u8], &mut [u8]) -> bool; 3] = [
                |decoder, text, values| decoder.read_bare(text, values).is_some(),
                Decoder::read_with_empty_blanks,
                Decoder::read_apart,
            ];
            for (read, found) in paths.iter().zip(&mut found) {
                let mut values = [3; 16];
                if read(&decoder, text.as_bytes(), &mut values) {
                    assert_eq!(decoder.any_grid(text.as_bytes()), Ok(Grid::new(&values)), "{text}");
                    *found += 1;
                }
            }
        }
        assert!(found.iter().all(|&count| count > 2000), "{found:?}");
    }

    #[test]
    fn the_vector_path_reads_what_the_table_reads() {
        for side in [4, 6, 9] {
            let cells = side * side;
            let decoder = Decoder::new(cells, side, Symbols::standard(side)).unwrap();
            for (at, byte) in (0..cells).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut text = b"3.0".repeat(cells)[..cells].to_vec();
                let (mut fast, mut slow) = (vec![0; cells], vec![0; cells]);
                text[at] = byte;
                let clues = read_digits(&text, &mut fast, side as u8);
                let is_cell = (b'0'..=b'0' + side as u8).contains(&byte) || byte == b'.';
                assert_eq!(clues.is_some(), is_cell);
                assert!(!is_cell || (decoder.look_up(&text, &mut slow) == clues && fast == slow));
            }
        }
    }
}
