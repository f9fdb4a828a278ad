//! The fast path for the default CSV row of a classic puzzle that has a solution and no note.
//!
//! It is written at a cursor that stays in a register, with no call and hardly a branch, which is
//! three times as fast as going column by column.

use wide::u8x16;

use super::rows::RowBuffer;
use super::text::{Quoting, quoting, write_csv_field};
use crate::model::{Outcome, Record, Status};

/// The longest file name, with its comma, that this path takes.
const FILE_BYTES: usize = 128;
/// Two grids, a status and eight numbers of 20 digits, with commas and room to write past them.
const ROW_BYTES: usize = FILE_BYTES + 2 * 82 + 16 + 8 * 21 + 8 + KEPT_BYTES;
/// The room for kept fields.
const KEPT_BYTES: usize = 512;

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

pub(crate) struct DefaultRow {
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

impl DefaultRow {
    pub fn new(file: &str, blank: u8) -> Option<Self> {
        let mut file_field = Vec::new();
        write_csv_field(file.as_bytes(), &mut file_field);
        let statuses = Status::ALL.iter().map(|status| Padded::new(status.name().as_bytes()));
        Some(Self {
            file: Padded::new(&file_field)?,
            statuses: statuses.collect::<Option<_>>()?,
            blank,
        })
    }

    /// Writes the row with its kept fields, unless it is not one for this path.
    #[inline(always)]
    pub fn write(&self, record: Record<'_>, outcome: &Outcome, out: &mut RowBuffer) -> bool {
        out.fill(
            #[inline(always)]
            |room| self.write_in(record, outcome, room),
        )
    }

    #[inline(always)]
    fn write_in(
        &self,
        record: Record<'_>,
        outcome: &Outcome,
        room: &mut [u8; ROW_BYTES],
    ) -> Option<usize> {
        let puzzle = record.puzzle().ok()?;
        let clues = puzzle
            .clues()
            .as_81()
            .filter(|_| !puzzle.has_pencilmarks() && outcome.note.is_none())?;
        let solution = outcome.solution.as_ref()?.as_81()?;

        let mut cursor = Cursor { bytes: room, at: 0 };
        match self.file.0.first_chunk::<32>().filter(|_| self.file.1 <= 32) {
            Some(short) => cursor.put(short, self.file.1),
            None => cursor.put(&self.file.0, self.file.1),
        }
        cursor.number(record.line());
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
        for field in 0..record.batch.origin.kept {
            cursor.kept(record.field(field).input_text())?;
        }
        cursor.put(b"\n", 1);
        Some(cursor.at)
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

    /// A comma and a field, unless that needs more than quotes, or more room than is left.
    #[inline(always)]
    fn kept(&mut self, field: &[u8]) -> Option<()> {
        let quotes = match quoting(field) {
            Quoting::None => 0,
            Quoting::Around => 1,
            Quoting::Rewriting => return None,
        };
        (self.at + field.len() + 4 <= self.bytes.len()).then_some(())?;
        self.put(b",\"", 1 + quotes);
        self.bytes[self.at..][..field.len()].copy_from_slice(field);
        self.at += field.len();
        self.put(b"\"", quotes);
        Some(())
    }

    #[inline(always)]
    fn number(&mut self, number: u64) {
        match number {
            ..1000 => self.small_number(number),
            1000..100_000_000 => self.eight_digits(number),
            _ => {
                self.at += large_number(number, &mut self.bytes[self.at..]);
                self.put(b",", 1);
            }
        }
    }

    #[inline(always)]
    fn small_number(&mut self, number: u64) {
        let (text, length) = &SMALL_NUMBERS[number as usize];
        self.put(text, (*length).into());
    }

    /// Splits the number in halves, quarters and digits, all parts at once in one word.
    #[inline(always)]
    fn eight_digits(&mut self, number: u64) {
        let halves = (number / 10_000) | (number % 10_000) << 32;
        let hundreds = (halves * 10_486) >> 20 & 0x7f_0000_007f;
        let quarters = hundreds | (halves - 100 * hundreds) << 16;
        let tens = (quarters * 103) >> 10 & 0x000f_000f_000f_000f;
        let digits = tens | (quarters - 10 * tens) << 8;
        let zeros = digits.trailing_zeros() / 8;
        self.put(
            &((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes(),
            8 - zeros as usize,
        );
        self.put(b",", 1);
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

#[cold]
fn large_number(number: u64, text: &mut [u8]) -> usize {
    let digits = number.to_string();
    text[..digits.len()].copy_from_slice(digits.as_bytes());
    digits.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_decimal() {
        for number in (0..30_000).flat_map(|n| [n, 3335 * n, 99_999_999 - n, u64::MAX - n]) {
            let mut cursor = Cursor { bytes: &mut [0; 32], at: 0 };
            cursor.number(number);
            assert_eq!(&cursor.bytes[..cursor.at], format!("{number},").as_bytes());
        }
    }
}
