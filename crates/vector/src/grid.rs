//! Between the 81 bytes of a grid and nine vectors of [`Boxes`], one for each cell of a box.
//!
//! Half a vector has the lanes of two bands, but room for the bytes of only one row. So the rows of a
//! grid travel in two vectors: one for the first band of each half, and one for the second.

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

/// Each cell's byte, as a number.
#[inline(always)]
pub fn read<V: Boxes>(grid: &[u8; 81]) -> [V; 9] {
    let mut cells = [V::none(); 9];
    for row in 0..3 {
        let top = sixteen(grid, 9 * row);
        let (middle, bottom) = (sixteen(grid, 9 * (row + 3)), sixteen(grid, 9 * (row + 6) - SPARE));
        let bands: [V; 2] = cast([top, bottom, middle, top]);
        for (column, [first, second]) in SHUFFLES.iter().enumerate() {
            cells[3 * row + column] =
                bands[0].bytes_at(cast(first.to_lanes)) | bands[1].bytes_at(cast(second.to_lanes));
        }
    }
    cells
}

#[inline(always)]
fn sixteen(grid: &[u8; 81], start: usize) -> [u8; 16] {
    *grid[start..].first_chunk().expect("it ends within the grid")
}

/// Writes the low byte of each cell's number.
#[inline(always)]
pub fn write<V: Boxes>(cells: [V; 9], grid: &mut [u8; 81]) {
    let mut rows = [[0; 16]; 9];
    for row in 0..3 {
        let mut bands = [V::none(); 2];
        for (column, [first, second]) in SHUFFLES.iter().enumerate() {
            bands[0] |= cells[3 * row + column].bytes_at(cast(first.to_row));
            bands[1] |= cells[3 * row + column].bytes_at(cast(second.to_row));
        }
        [rows[row], rows[row + 6], rows[row + 3], _] = cast::<_, [[u8; 16]; 4]>(bands);
    }
    // Each row writes over the spare bytes of the one before it.
    for row in 0..8 {
        grid[9 * row..][..16].copy_from_slice(&rows[row]);
    }
    grid[72..].copy_from_slice(&rows[8][..9]);
}

/// Sixteen numbers, as their low bytes and their high bytes in each half of a vector.
pub struct Table([[u8; 32]; 2]);

impl Table {
    pub const fn new(numbers: [u16; 16]) -> Self {
        let (mut bytes, mut at) = ([[0; 32]; 2], 0);
        while at < 32 {
            [bytes[0][at], bytes[1][at]] = numbers[at % 16].to_le_bytes();
            at += 1;
        }
        Self(bytes)
    }

    /// Each index must be under 16.
    #[inline(always)]
    pub fn get<V: Boxes>(&self, indices: V) -> V {
        let ([low, high], nowhere) = (cast::<_, [V; 2]>(self.0), V::splat(NOWHERE.into()));
        low.bytes_at(indices | nowhere << 8) | high.bytes_at(indices << 8 | nowhere)
    }
}
