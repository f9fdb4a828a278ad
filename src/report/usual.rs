//! The fast path for the usual row: CSV, the default columns, a classic puzzle and no note.
//!
//! Such a row has no field that needs quoting. It is written at a cursor that stays in a register,
//! with no call and hardly a branch, which is three times as fast as going column by column.

use wide::u8x16;

use super::Row;
use crate::model::Status;

/// The longest file name, with its comma, that this path takes.
const FILE_BYTES: usize = 128;
/// Two grids, a status and eight numbers of 20 digits, with commas and room to write past them.
const ROW_BYTES: usize = FILE_BYTES + 2 * 82 + 16 + 8 * 21 + 8;

/// For each number under 1,000: its digits and a comma, and how many bytes those are.
static SMALL_NUMBERS: [([u8; 4], u8); 1000] = {
    let mut table = [([b','; 4], 0); 1000];
    let mut number = 0;
    while number < 1000 {
        let digits = 1 + (number >= 10) as usize + (number >= 100) as usize;
        let (mut left, mut place) = (number, digits);
        while place > 0 {
            place -= 1;
            table[number].0[place] = b'0' + (left % 10) as u8;
            left /= 10;
        }
        table[number].1 = digits as u8 + 1;
        number += 1;
    }
    table
};

pub(super) struct UsualRows {
    file: Padded<FILE_BYTES>,
    statuses: Vec<Padded<16>>,
    blank: u8,
}

/// A field and its comma. Copying a fixed size and then stepping back beats a call to `memcpy`.
struct Padded<const N: usize>([u8; N], usize);

impl<const N: usize> Padded<N> {
    fn new(field: &[u8]) -> Option<Self> {
        let mut bytes = [b','; N];
        bytes[..N - 1].get_mut(..field.len())?.copy_from_slice(field);
        Some(Self(bytes, field.len() + 1))
    }
}

impl UsualRows {
    pub fn new(file_field: &[u8], blank: u8) -> Option<Self> {
        let statuses = Status::ALL.iter().map(|status| Padded::new(status.name().as_bytes()));
        Some(Self {
            file: Padded::new(file_field)?,
            statuses: statuses.collect::<Option<_>>()?,
            blank,
        })
    }

    /// Appends the row and its line break, or returns `None` if the row is not a usual one.
    #[inline]
    pub fn write(&self, row: Row<'_>, out: &mut Vec<u8>) -> Option<()> {
        let (puzzle, outcome) = (row.record.puzzle().ok()?, row.outcome);
        let clues = puzzle
            .clues()
            .as_81()
            .filter(|_| !puzzle.has_pencilmarks() && outcome.note.is_none())?;
        let solution = outcome.solution.as_ref()?.as_81()?;

        let start = out.len();
        out.resize(start + ROW_BYTES, 0);
        let mut cursor = Cursor { bytes: &mut out[start..], at: 0 };
        cursor.put(&self.file.0, self.file.1);
        cursor.number(row.record.line());
        cursor.grid(clues, self.blank);
        let status = &self.statuses[outcome.status as usize];
        cursor.put(&status.0, status.1);
        cursor.number(outcome.solutions);
        cursor.grid(solution, self.blank);
        cursor.number(puzzle.clue_count() as u64);
        cursor.number(outcome.counters.guesses);
        cursor.number(outcome.counters.backtracks);
        cursor.number(outcome.counters.fills);
        cursor.number(outcome.counters.depth);
        cursor.number(outcome.nanos);
        cursor.put(b"\n", 1);
        let end = start + cursor.at;
        out.truncate(end);
        Some(())
    }
}

struct Cursor<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl Cursor<'_> {
    /// Writes all of `bytes`, and keeps the first `length`.
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        self.bytes[self.at..][..N].copy_from_slice(bytes);
        self.at += length;
    }

    #[inline(always)]
    fn number(&mut self, number: u64) {
        match SMALL_NUMBERS.get(number as usize).filter(|_| number < 1000) {
            Some((text, length)) => self.put(text, (*length).into()),
            None => self.at += large_number(number, &mut self.bytes[self.at..]),
        }
    }

    #[inline(always)]
    fn grid(&mut self, values: &[u8; 81], blank: u8) {
        let text = &mut self.bytes[self.at..][..82];
        for first in [0, 16, 32, 48, 64, 65] {
            let values =
                u8x16::from(<[u8; 16]>::try_from(&values[first..first + 16]).expect("16 bytes"));
            let lowering = values.simd_eq(u8x16::ZERO) & u8x16::splat(b'0' - blank);
            text[first..first + 16]
                .copy_from_slice(&(values + u8x16::splat(b'0') - lowering).to_array());
        }
        text[81] = b',';
        self.at += 82;
    }
}

/// Writes a number and a comma, three digits at a time, and returns their length.
fn large_number(number: u64, text: &mut [u8]) -> usize {
    let (high, low) = (number / 1000, (number % 1000) as usize);
    let mut cursor = Cursor { bytes: text, at: 0 };
    cursor.number(high);
    cursor.at -= 1;
    let (digits, length) = SMALL_NUMBERS[low];
    let zeros = 4 - usize::from(length);
    cursor.put(b"00", zeros);
    cursor.put(&digits, length.into());
    cursor.at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_decimal() {
        for number in (0..30_000).chain([999_999, 1_000_000, 1_002_003, u64::MAX]) {
            let mut cursor = Cursor { bytes: &mut [0; 32], at: 0 };
            cursor.number(number);
            assert_eq!(&cursor.bytes[..cursor.at], format!("{number},").as_bytes());
        }
    }
}
