//! A value for each cell.

use std::fmt;

/// A value for each cell of a layout, from 1; 0 is a blank. It displays as one line.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Storage);

/// A 9x9 grid stays off the heap: an allocation would cost as much as solving it.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Inline([u8; 81]),
    Heap(Box<[u8]>),
}

impl Grid {
    /// The values in the layout's order of cells, which for a square is reading order.
    #[inline]
    pub fn values(&self) -> &[u8] {
        match &self.0 {
            Storage::Inline(values) => values,
            Storage::Heap(values) => values,
        }
    }

    /// A grid of these values. [`Puzzle::is_solved_by`](crate::Puzzle::is_solved_by) checks them.
    #[inline]
    pub fn new(values: &[u8]) -> Self {
        values.try_into().map_or_else(|_| Self(Storage::Heap(values.into())), Self::of_81)
    }

    #[inline]
    pub fn blank(cells: usize) -> Self {
        if cells == 81 { Self::of_81([0; 81]) } else { Self(Storage::Heap(vec![0; cells].into())) }
    }

    #[inline]
    pub const fn of_81(values: [u8; 81]) -> Self {
        Self(Storage::Inline(values))
    }

    #[inline]
    pub fn as_81(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Storage::Inline(values) => Some(values),
            Storage::Heap(_) => None,
        }
    }

    #[inline]
    pub fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Inline(values) => values,
            Storage::Heap(values) => values,
        }
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.filled() == self.values().len()
    }

    /// Whether it has the size of `start`, and each of its values in the same cell.
    pub fn keeps(&self, start: &Self) -> bool {
        let (given, values) = (start.values(), self.values());
        let is_kept = |(&given, &value): (&u8, &u8)| (given == 0) | (given == value);
        // With no early exit, this loop vectorises.
        given.len() == values.len()
            && given.iter().zip(values).fold(true, |all, cell| all & is_kept(cell))
    }

    /// How many cells are not blank.
    #[inline]
    pub fn filled(&self) -> usize {
        match &self.0 {
            // Summing in bytes, with values capped at 1, compiles to a few vector instructions.
            Storage::Inline(values) => values.iter().map(|&v| v.min(1)).sum::<u8>().into(),
            Storage::Heap(values) => values.iter().filter(|&&value| value != 0).count(),
        }
    }
}

/// Checks that the rows of an integer array are a value for each cell, and not one of the
/// encodings that models are trained on, which would read as nonsense. The error follows the array's name.
pub fn check_plain_grids<'a>(rows: impl Iterator<Item = &'a [u8]> + Clone) -> Result<(), String> {
    let Some(cells) = rows.clone().map(<[u8]>::len).max() else { return Ok(()) };
    let values = || rows.clone().flatten().copied();
    let (smallest, largest) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let depths = (4..=25).flat_map(|side: usize| [(side, side), (side, side + 1)]);
    let one_hot = depths.into_iter().find(|(side, depth)| side * side * depth == cells);
    let side = cells.isqrt();
    match one_hot {
        Some((side, depth)) if largest == 1 && values().filter(|&bit| bit == 1).count() > side => {
            let cube = format!("a.reshape(-1, {}, {depth})", side * side);
            let recipe = if depth > side {
                format!("{cube}.argmax(2)")
            } else {
                format!("{cube} @ numpy.arange(1, {})", side + 1)
            };
            Err(format!(
                "looks one-hot encoded; if the digit runs fastest, convert it with {recipe}"
            ))
        }
        _ if side * side == cells
            && side > 1
            && smallest >= 1
            && usize::from(largest) == side + 1 =>
        {
            Err(format!("holds tokens from 1 to {largest}; subtract 1, so that a blank is 0"))
        }
        _ => Ok(()),
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

/// How many clues a square has, and how many of them repeat an earlier one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Repeats {
    pub clues: usize,
    pub in_lines: usize,
    /// In boxes too, where those can be square.
    pub in_any_unit: usize,
}

impl Repeats {
    /// Rows have at most 64 values, which are under 128, and 0 is a blank.
    pub fn of<'a>(rows: impl Iterator<Item = &'a [u8]>, side: usize) -> Self {
        let size = Some(side.isqrt()).filter(|size| size * size == side);
        let (mut found, mut seen) = (Self::default(), vec![[0_u128; 3]; side]);
        let mut holders = [0; 64];
        for (row, values) in rows.enumerate() {
            // Which cells are blank is unpredictable, so the others are listed without a branch.
            let mut count = 0;
            for (column, &value) in values.iter().enumerate() {
                holders[count % 64] = column as u8;
                count += usize::from(value != 0);
            }
            let band = size.map_or(row, |size| row / size * size);
            for &column in &holders[..count] {
                let block = band + size.map_or(0, |size| usize::from(column / size as u8));
                let bit = 1 << values[usize::from(column)];
                let mut is_repeat = |unit: usize, kind: usize| {
                    let before = seen[unit][kind];
                    seen[unit][kind] |= bit;
                    before & bit != 0
                };
                let in_line = is_repeat(row, 0) | is_repeat(column.into(), 1);
                found.in_lines += usize::from(in_line);
                found.in_any_unit += usize::from(in_line | is_repeat(block, 2));
            }
            found.clues += count;
        }
        found
    }
}
