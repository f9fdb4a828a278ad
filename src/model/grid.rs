//! A value for each cell.

use std::fmt;

use super::Symbols;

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

    pub(crate) fn new(values: &[u8]) -> Self {
        values.try_into().map_or_else(|_| Self(Storage::Heap(values.into())), Self::of_81)
    }

    #[inline]
    pub(crate) fn blank(cells: usize) -> Self {
        if cells == 81 { Self::of_81([0; 81]) } else { Self(Storage::Heap(vec![0; cells].into())) }
    }

    #[inline]
    pub(crate) const fn of_81(values: [u8; 81]) -> Self {
        Self(Storage::Inline(values))
    }

    #[inline]
    pub(crate) fn as_81(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Storage::Inline(values) => Some(values),
            Storage::Heap(_) => None,
        }
    }

    #[inline]
    pub(crate) fn as_81_mut(&mut self) -> Option<&mut [u8; 81]> {
        self.values_mut().try_into().ok()
    }

    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Inline(values) => values,
            Storage::Heap(values) => values,
        }
    }

    /// How many cells are not blank.
    #[inline]
    pub(crate) fn filled(&self) -> usize {
        match &self.0 {
            // Summing in bytes, with values capped at 1, compiles to a few vector instructions.
            Storage::Inline(values) => values.iter().map(|&v| v.min(1)).sum::<u8>().into(),
            Storage::Heap(values) => values.iter().filter(|&&value| value != 0).count(),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let largest = self.values().iter().copied().max().unwrap_or(0);
        f.write_str(&Symbols::standard(largest.into()).grid_text(self))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
