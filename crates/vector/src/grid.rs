//! Between the 81 bytes of a grid and nine vectors of [`Boxes`], one for each cell of a box.
//!
//! Half a vector has the lanes of two bands, but room for the bytes of only one row. So the rows of a
//! grid travel in two vectors: one for the first band of each half, and one for the second.

use std::array::from_fn;

use bytemuck::cast;

use super::boxes::{BOX_OF_LANE, Boxes};

/// The place that gives zero.
const NOWHERE: u8 = 128;
/// Which byte of a lane is its low one.
const LOW: usize = cfg!(target_endian = "big") as usize;
/// A row is read with these other bytes after it, or in the bottom band before it.
const SPARE: usize = 16 - 9;

/// The places that bring a row's bytes into lanes, and those that bring them back.
struct Shuffle {
    to_lanes: [u8; 32],
    to_row: [u8; 32],
}

/// By the cell's column in its box, and by the first or the second band of each half.
const SHUFFLES: [[Shuffle; 2]; 3] = {
    const NONE: Shuffle = Shuffle { to_lanes: [NOWHERE; 32], to_row: [NOWHERE; 32] };
    let mut shuffles = [const { [NONE; 2] }; 3];
    let mut at = 0;
    while at < 3 * 16 {
        let (column, lane) = (at / 16, at % 16);
        let shuffle = &mut shuffles[column][lane / 4 % 2];
        let in_row = BOX_OF_LANE[lane] % 3 * 3 + column;
        let before = if BOX_OF_LANE[lane] >= 6 { SPARE } else { 0 };
        shuffle.to_lanes[2 * lane + LOW] = (before + in_row) as u8;
        shuffle.to_row[lane / 8 * 16 + in_row] = (2 * (lane % 8) + LOW) as u8;
        at += 1;
    }
    shuffles
};

/// Where the cell of a box stands in reading order.
#[inline(always)]
pub const fn place(index: usize, cell: usize) -> usize {
    27 * (index / 3) + 3 * (index % 3) + 9 * (cell / 3) + cell % 3
}

/// What `table` has for each cell's byte, which must be under 16.
#[inline(always)]
pub fn read<V: Boxes>(grid: &[u8; 81], table: &Table) -> [V; 9] {
    if !V::SHUFFLES_BYTES {
        return from_fn(|cell| V::new(from_fn(|index| table.at(grid[place(index, cell)].into()))));
    }
    let mut cells = [V::none(); 9];
    for row in 0..3 {
        let top = sixteen(grid, 9 * row);
        let (middle, bottom) = (sixteen(grid, 9 * (row + 3)), sixteen(grid, 9 * (row + 6) - SPARE));
        let bands: [V; 2] = cast([top, bottom, middle, top]);
        for (column, [first, second]) in SHUFFLES.iter().enumerate() {
            let bytes =
                bands[0].bytes_at(cast(first.to_lanes)) | bands[1].bytes_at(cast(second.to_lanes));
            cells[3 * row + column] = table.at_each(bytes);
        }
    }
    cells
}

#[inline(always)]
fn sixteen(grid: &[u8; 81], start: usize) -> [u8; 16] {
    *grid[start..].first_chunk().expect("it ends within the grid")
}

/// Writes the byte that `table` has for each cell's number, which must be under 16.
#[inline(always)]
pub fn write<V: Boxes>(cells: [V; 9], table: &Table, grid: &mut [u8; 81]) {
    if !V::SHUFFLES_BYTES {
        for (cell, boxes) in cells.iter().enumerate() {
            (0..9).for_each(|index| grid[place(index, cell)] = table.at(boxes.get(index)) as u8);
        }
        return;
    }
    let mut rows = [[0; 16]; 9];
    for row in 0..3 {
        let mut bands = [V::none(); 2];
        for (column, [first, second]) in SHUFFLES.iter().enumerate() {
            let bytes = table.at_each(cells[3 * row + column]);
            bands[0] |= bytes.bytes_at(cast(first.to_row));
            bands[1] |= bytes.bytes_at(cast(second.to_row));
        }
        [rows[row], rows[row + 6], rows[row + 3], _] = cast::<_, [[u8; 16]; 4]>(bands);
    }
    // Each row writes over the spare bytes of the one before it.
    for row in 0..8 {
        grid[9 * row..][..16].copy_from_slice(&rows[row]);
    }
    grid[72..].copy_from_slice(&rows[8][..9]);
}

/// Sixteen numbers to look up.
pub struct Table {
    numbers: [u16; 16],
    /// Their low bytes and their high bytes, in each half of a vector.
    bytes: [[u8; 32]; 2],
}

impl Table {
    pub const fn new(numbers: [u16; 16]) -> Self {
        let (mut bytes, mut at) = ([[0; 32]; 2], 0);
        while at < 32 {
            [bytes[0][at], bytes[1][at]] = numbers[at % 16].to_le_bytes();
            at += 1;
        }
        Self { numbers, bytes }
    }

    #[inline(always)]
    fn at(&self, index: u16) -> u16 {
        self.numbers[usize::from(index) % 16]
    }

    #[inline(always)]
    fn at_each<V: Boxes>(&self, indices: V) -> V {
        let ([low, high], nowhere) = (cast::<_, [V; 2]>(self.bytes), V::splat(NOWHERE.into()));
        low.bytes_at(indices | nowhere << 8) | high.bytes_at(indices << 8 | nowhere)
    }
}
