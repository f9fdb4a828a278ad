//! A block of rows, and a loop for each kind of field that can be added to them all.

use model::{GridList, Status, Symbols, spell_digits};
use vector::prefetch;

use crate::writing::decimal;
use crate::writing::rows::Syntax;

/// This many rows stay in the first-level cache.
pub(super) const BLOCK_ROWS: usize = 64;
/// The size in which short texts are copied.
pub(super) const PIECE: usize = 32;
/// The text of a block. Offsets in it are `u16`, and with 128 bytes past the largest, no copy needs
/// a bounds check.
pub(super) type Bytes = [u8; (1 << 16) + 128];

/// A short text, padded so that copying it needs no call.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    padded: [u8; PIECE],
    pub length: usize,
}

impl Piece {
    pub fn of(text: &[u8]) -> Self {
        let mut padded = [0; PIECE];
        padded[..text.len()].copy_from_slice(text);
        Self { padded, length: text.len() }
    }

    /// Copies it to `room`, and returns its length.
    #[inline(always)]
    fn write(&self, room: &mut [u8]) -> usize {
        room[..PIECE].copy_from_slice(&self.padded);
        self.length
    }
}

/// Where each row starts, if it needs this much room. `None` if they do not all fit a block.
#[inline(always)]
pub(super) fn row_starts(rooms: &[usize]) -> Option<[u16; BLOCK_ROWS]> {
    let mut starts = [0; BLOCK_ROWS];
    let mut total = 0;
    for (start, room) in starts.iter_mut().zip(rooms) {
        *start = total as u16;
        total += room;
    }
    (total <= usize::from(u16::MAX)).then_some(starts)
}

/// Puts the syntax's ending in the place of each row's last separator.
#[inline(always)]
pub(super) fn end_rows(syntax: &Syntax, bytes: &mut Bytes, starts: &[u16], ends: &mut [u16]) {
    for (end, &start) in ends.iter_mut().zip(starts) {
        let ending = syntax.ending((*end - start).into());
        let at = start + ending.kept as u16;
        bytes[at.into()..][..4].copy_from_slice(ending.padded);
        *end = at + ending.length as u16;
    }
}

/// A block during one step.
pub(super) struct Block<'a> {
    pub bytes: &'a mut Bytes,
    /// Where each row ends so far.
    pub ends: &'a mut [u16],
    /// What the step puts before each field.
    pub literal: Piece,
}

impl Block<'_> {
    /// Adds the literal and a field to each row. `write` gets the row's item and the room after the
    /// literal, and says how much of that it used.
    #[inline(always)]
    fn append<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(T, &mut [u8]) -> usize,
    ) {
        let bytes = &mut *self.bytes;
        let literal = self.literal;
        for (end, item) in self.ends.iter_mut().zip(items) {
            let at = *end + literal.write(&mut bytes[usize::from(*end)..]) as u16;
            *end = at + write(item, &mut bytes[at.into()..]) as u16;
        }
    }

    #[inline(always)]
    pub fn append_literal(&mut self) {
        self.append(0.., |_, _| 0);
    }

    /// Adds each count with a comma. Most counts are small, and the line numbers of a block mostly
    /// share their thousands, which are then converted only once.
    #[inline(always)]
    pub fn append_counts(&mut self, counts: &[u64], rows: &[u32]) {
        let Some(first_row) = rows.first().map(|&row| row as usize) else { return };
        // The next block's counts, of which a cache line holds eight.
        for line in 0..BLOCK_ROWS / 8 {
            prefetch(counts, first_row + BLOCK_ROWS + 8 * line);
        }
        let thousands = counts[first_row] / 1000;
        if thousands == 0 {
            self.append(
                rows,
                #[inline(always)]
                |&row, room| decimal::write(counts[row as usize], room),
            );
            return;
        }
        let (digits, length) = decimal::thousands(thousands);
        self.append(
            rows,
            #[inline(always)]
            |&row, room| {
                let count = counts[row as usize];
                match decimal::padded(count.wrapping_sub(1000 * thousands)) {
                    // A count under 1,000 can only get here by wrapping around.
                    Some(rest) if count >= 1000 => {
                        room[..digits.len()].copy_from_slice(&digits);
                        // The remainder changes nothing, but saves a bounds check.
                        room[length % 32..][..4].copy_from_slice(rest);
                        length + 4
                    }
                    _ => decimal::write(count, room),
                }
            },
        );
    }

    /// Makes the comma that each row ends with a `separator`.
    #[inline(always)]
    pub fn replace_commas(&mut self, separator: u8) {
        if separator != b',' {
            for &end in self.ends.iter() {
                self.bytes[usize::from(end) - 1] = separator;
            }
        }
    }

    /// Adds each status, as `texts` has it.
    #[inline(always)]
    pub fn append_statuses(&mut self, statuses: &[Status], texts: &[Piece], rows: &[u32]) {
        self.append(rows, |&row, room| texts[statuses[row as usize] as usize].write(room));
    }

    #[inline(always)]
    pub fn append_grids(&mut self, grids: &GridList, rows: &[u32], symbols: &Symbols) {
        if grids.cells() == 81 && symbols.has_only_digits() {
            self.append_9x9_digits(grids.values().as_chunks().0, rows, symbols.blank());
            return;
        }
        self.append(
            rows,
            #[inline(always)]
            |&row, room| {
                symbols.spell(grids.get(row as usize), &mut room[..grids.cells()]);
                grids.cells()
            },
        );
    }

    /// As a constant, the size lets the loop over cells unroll.
    #[inline(always)]
    fn append_9x9_digits(&mut self, grids: &[[u8; 81]], rows: &[u32], blank: u8) {
        self.append(
            rows,
            #[inline(always)]
            |&row, room| {
                // This row's grid in the next block, which is longer than a cache line.
                let ahead = 81 * (row as usize + BLOCK_ROWS);
                prefetch(grids.as_flattened(), ahead);
                prefetch(grids.as_flattened(), ahead + 40);
                spell_digits(&grids[row as usize], &mut room[..81], blank);
                81
            },
        );
    }

    /// Adds fields that lie end to end in `texts`, from `start` on, and returns where the last ends.
    #[inline(always)]
    pub fn append_texts(&mut self, texts: &[u8], mut start: usize, text_ends: &[usize]) -> usize {
        self.append(text_ends, |&end, room| {
            let text = &texts[start..];
            let length = end - start;
            room[..PIECE].copy_from_slice(&text[..PIECE]);
            if length > PIECE {
                room[..length].copy_from_slice(&text[..length]);
            }
            start = end;
            length
        });
        start
    }
}
