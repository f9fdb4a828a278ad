//! The candidates, as a mask for each group.
//!
//! Unlike in the solver, a placed cell has no candidates, and one with a single candidate stays
//! empty until a step places it.

use model::Puzzle;
use wide::i16x16;

use super::geometry::*;

const LANES: usize = 16;

#[derive(Clone)]
pub struct Board {
    /// The padding lets a vector be loaded from any group.
    groups: [u16; GROUPS + LANES],
    /// For each house, the positions that are not placed.
    pub(super) empty: [u16; 2 * LANES],
    /// For each digit, how often it is placed.
    pub(super) placed: [u8; 9],
}

/// What has lost a candidate.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub cells: CellSet,
    pub houses: u32,
    pub digits: u16,
}

impl Changes {
    pub const EVERYTHING: Self =
        Self { cells: (1 << CELLS) - 1, houses: (1 << HOUSES) - 1, digits: ALL };

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.cells |= other.cells;
        self.houses |= other.houses;
        self.digits |= other.digits;
    }

    #[inline(always)]
    pub fn add_candidate(&mut self, candidate: usize) {
        let (cell, digits) = (candidate / 9, GRID.memberships[candidate][0].bit);
        self.add(Self { cells: GRID.bit[cell], houses: GRID.house_bits[cell], digits });
    }
}

/// Which of the first sixteen masks have from `least` to `most` members.
#[inline(always)]
pub(super) fn sized(masks: &[u16], least: usize, most: usize) -> u16 {
    let masks: i16x16 = bytemuck::cast(*masks.first_chunk::<LANES>().expect("they are padded"));
    let at_most = |count| {
        let rest = (0..count).fold(masks, |rest, _| rest & (rest - i16x16::ONE));
        rest.simd_eq(i16x16::ZERO)
    };
    (at_most(most) ^ at_most(least - 1)).to_bitmask() as u16
}

impl Board {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let mut board = Self { groups: [0; _], empty: [0; _], placed: [0; 9] };
        let (clues, mut used) = (puzzle.clues().values(), [0; HOUSES]);
        let blanks = clues.iter().rev().fold(0, |set, &clue| set << 1 | CellSet::from(clue == 0));
        for cell in cells(Changes::EVERYTHING.cells & !blanks) {
            board.placed[usize::from(clues[cell]) - 1] += 1;
            houses_of(cell).iter().for_each(|&house| used[house] |= 1 << (clues[cell] - 1));
        }
        for cell in cells(blanks) {
            let mut digits = puzzle.candidates(cell).0 as u16;
            for (house, own) in houses_of(cell).into_iter().zip(&GRID.memberships[9 * cell][1..]) {
                board.empty[house] |= own.bit;
                digits &= !used[house];
            }
            for own in bits(digits).flat_map(|digit| &GRID.memberships[9 * cell + digit]) {
                board.groups[usize::from(own.group)] |= own.bit;
            }
        }
        board
    }

    #[inline(always)]
    pub(super) fn group(&self, group: impl Into<usize>) -> u16 {
        self.groups[group.into()]
    }

    /// The digits of a cell.
    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u16 {
        self.groups[cell_group(cell)]
    }

    /// The candidates of every cell.
    pub(super) fn marks(&self) -> &[u16; CELLS] {
        self.groups[cell_group(0)..].first_chunk().expect("every cell has a group")
    }

    /// The digits of each position of a house, padded for [`sized`].
    #[inline(always)]
    pub(super) fn digits_in(&self, house: usize) -> [u16; LANES] {
        std::array::from_fn(|at| if at < 9 { self.digits(cell_at(house, at)) } else { 0 })
    }

    /// The positions of each digit in a house, and then whatever follows.
    #[inline(always)]
    pub(super) fn places_in(&self, house: usize) -> &[u16; LANES] {
        self.groups[house_group(house, 0)..].first_chunk().expect("they are padded")
    }

    /// Which of the sixteen groups from `first` have from `least` to `most` members.
    #[inline(always)]
    pub(super) fn groups_sized(&self, first: usize, least: usize, most: usize) -> u16 {
        sized(&self.groups[first..], least, most)
    }

    /// The cells with from `least` to `most` candidates.
    #[inline(always)]
    pub(super) fn cells_sized(&self, least: usize, most: usize) -> CellSet {
        (0..CELLS).step_by(LANES).fold(0, |set, first| {
            set | CellSet::from(self.groups_sized(cell_group(first), least, most)) << first
        })
    }

    /// The cells that have `digit` as a candidate.
    #[inline(always)]
    pub(super) fn cells_with(&self, digit: usize) -> CellSet {
        let row = |row: usize| CellSet::from(self.group(house_group(ROWS.start + row, digit)));
        (0..9).fold(0, |set, at| set | row(at) << (9 * at))
    }

    /// Which of `digits` the cells of `set` have, as candidates in reading order.
    pub(super) fn candidates(&self, set: CellSet, digits: u16) -> Vec<u16> {
        let mut candidates = Vec::new();
        for cell in cells(set) {
            let own = bits(self.digits(cell) & digits);
            candidates.extend(own.map(|digit| (9 * cell + digit) as u16));
        }
        candidates
    }

    pub(super) fn candidate_count(&self) -> usize {
        self.marks().iter().map(|&digits| size(digits)).sum()
    }

    /// The candidates that cannot be true together with this one, each with the first group that
    /// they share: the cell if `in_cell`, and then the box, row and column.
    #[inline(always)]
    pub(super) fn for_each_weak_link(
        &self,
        candidate: usize,
        in_cell: bool,
        mut each: impl FnMut(usize, u16),
    ) {
        for own in &GRID.memberships[candidate][usize::from(!in_cell)..] {
            for place in bits(self.group(own.group) & own.others) {
                each(member(own.group.into(), place), own.group);
            }
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, candidate: usize) {
        for own in &GRID.memberships[candidate] {
            self.groups[usize::from(own.group)] &= !own.bit;
        }
    }

    #[inline(always)]
    pub(super) fn place(&mut self, candidate: usize, changes: &mut Changes) {
        let (cell, digit) = (candidate / 9, candidate % 9);
        for other in bits(self.digits(cell)) {
            self.remove(9 * cell + other);
            changes.add_candidate(9 * cell + other);
        }
        for peer in cells(self.cells_with(digit) & GRID.peers[cell]) {
            self.remove(9 * peer + digit);
            changes.add_candidate(9 * peer + digit);
        }
        for (house, own) in houses_of(cell).into_iter().zip(&GRID.memberships[candidate][1..]) {
            self.empty[house] &= !own.bit;
        }
        self.placed[digit] += 1;
    }

    pub(super) fn is_full(&self) -> bool {
        self.empty[BOXES] == [0; 9]
    }
}
