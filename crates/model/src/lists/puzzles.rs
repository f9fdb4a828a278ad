//! Puzzles as columns.

use std::borrow::Cow;

use super::grids::GridList;
use crate::{Grid, Layout, Puzzle};

/// Puzzles that all have as many cells. Most are nothing but clues on one layout.
#[derive(Clone, Debug)]
pub struct PuzzleList {
    layout: Layout,
    pub clues: GridList,
    pub clue_counts: Vec<u64>,
    /// Where each puzzle stands in its input, from 1.
    pub lines: Vec<u64>,
    /// The puzzles that have pencilmarks or another layout.
    special: Vec<Puzzle>,
    /// Where each row is among those. It ends with the last row that is.
    special_at: Vec<Option<u32>>,
    /// Whether any of those has another layout, or rests on pencilmarks.
    is_mixed: bool,
}

impl PuzzleList {
    pub fn new(layout: &Layout) -> Self {
        let mut list = Self {
            layout: layout.clone(),
            clues: GridList::new(),
            clue_counts: Vec::new(),
            lines: Vec::new(),
            special: Vec::new(),
            special_at: Vec::new(),
            is_mixed: false,
        };
        list.reset(layout);
        list
    }

    /// Empties it for puzzles that are mostly on `layout`, and keeps its buffers.
    pub fn reset(&mut self, layout: &Layout) {
        self.layout.clone_from(layout);
        self.clues.reserve(0, layout.cells());
        self.clear();
    }

    pub fn clear(&mut self) {
        self.clue_counts.clear();
        self.lines.clear();
        self.special.clear();
        self.special_at.clear();
        self.is_mixed = false;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.clue_counts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.clue_counts.is_empty()
    }

    /// Adds up to `most` puzzles of plain clues from `line` on, and returns how many. `read` writes
    /// the clues of each in place and counts them, until it returns `None`.
    #[inline(always)]
    pub fn push_clues(
        &mut self,
        line: u64,
        most: usize,
        mut read: impl FnMut(&mut [u8]) -> Option<usize>,
    ) -> usize {
        let (before, cells) = (self.len(), self.clues.cells());
        self.clues.reserve(before + most, cells);
        let mut room = self.clues.tail_mut(before);
        for _ in 0..most {
            let Some(clues) = room.split_off_mut(..cells) else { break };
            let Some(count) = read(clues) else { break };
            self.clue_counts.push(count as u64);
        }
        self.lines.extend(line..line + (self.len() - before) as u64);
        self.len() - before
    }

    #[inline]
    pub fn push(&mut self, line: u64, puzzle: &Puzzle) {
        if puzzle.has_pencilmarks() || !puzzle.is_on(&self.layout) {
            self.special_at.resize(self.len(), None);
            self.special_at.push(Some(self.special.len() as u32));
            self.special.push(puzzle.clone());
            self.is_mixed |= puzzle.rests_on_pencilmarks() || !puzzle.is_on(&self.layout);
        }
        self.push_clues(line, 1, |clues| {
            match (puzzle.clues().as_81(), clues.first_chunk_mut()) {
                (Some(values), Some(clues)) => *clues = *values,
                _ => clues.copy_from_slice(puzzle.clues().values()),
            }
            Some(puzzle.clue_count())
        });
    }

    /// Whether every puzzle is nothing but clues on the list's layout.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.special.is_empty()
    }

    /// Whether its puzzles may need different plans of search.
    #[inline]
    pub fn is_mixed(&self) -> bool {
        self.is_mixed
    }

    /// The puzzle, if its clues are not all that there is to it.
    #[inline(always)]
    pub fn special(&self, row: usize) -> Option<&Puzzle> {
        Some(&self.special[(*self.special_at.get(row)?)? as usize])
    }

    #[inline]
    pub fn layout(&self, row: usize) -> &Layout {
        self.special(row).map_or(&self.layout, Puzzle::layout)
    }

    #[inline]
    pub fn rests_on_pencilmarks(&self, row: usize) -> bool {
        self.special(row).is_some_and(Puzzle::rests_on_pencilmarks)
    }

    #[inline]
    pub fn get(&self, row: usize) -> Cow<'_, Puzzle> {
        let plain = || Cow::Owned(Puzzle::from_grid(&self.layout, Grid::new(self.clues.get(row))));
        self.special(row).map_or_else(plain, Cow::Borrowed)
    }
}
