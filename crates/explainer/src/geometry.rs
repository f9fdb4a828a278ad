//! Cells, houses and candidates of the classic grid, as tables.
//!
//! Digits and positions count from 0. A *group* is a set of candidates of which just one is true: a
//! digit in a house, or a cell.

use std::ops::Range;

pub(super) const CELLS: usize = 81;
pub(super) const CANDIDATES: usize = 9 * CELLS;
pub(super) const ALL: u16 = 0x1ff;

/// Houses are numbered in the order that most techniques scan them.
pub(super) const BOXES: Range<usize> = 0..9;
pub(super) const COLUMNS: Range<usize> = 9..18;
pub(super) const ROWS: Range<usize> = 18..27;
pub(super) const HOUSES: usize = 27;
pub(super) const GROUPS: usize = 9 * HOUSES + CELLS;

/// A bit for each cell, in reading order.
pub(super) type CellSet = u128;

pub(super) const fn house_group(house: usize, digit: usize) -> usize {
    9 * house + digit
}

pub(super) const fn cell_group(cell: usize) -> usize {
    9 * HOUSES + cell
}

/// The house of a group, unless it is a cell.
pub(super) fn house_of_group(group: usize) -> Option<usize> {
    Some(group / 9).filter(|&house| house < HOUSES)
}

/// A candidate's place in one of its groups.
#[derive(Clone, Copy)]
pub(super) struct Membership {
    pub group: u16,
    pub bit: u16,
    /// The members that no earlier group of the candidate has.
    pub others: u16,
}

pub(super) struct Geometry {
    /// For each cell: its box, row and column.
    houses: [[u8; 3]; CELLS],
    pub house_bits: [u32; CELLS],
    pub peers: [CellSet; CELLS],
    pub bit: [CellSet; CELLS],
    cell_at: [[u8; 9]; HOUSES],
    pub house_cells: [CellSet; HOUSES],
    /// For each candidate: its cell, box, row and column.
    pub memberships: [[Membership; 4]; CANDIDATES],
    members: [[u16; 9]; GROUPS],
    /// Baseline x86-64 has no population count.
    size: [u8; 512],
}

pub(super) static GRID: Geometry = Geometry::new();

impl Geometry {
    const fn new() -> Self {
        let mut grid = Self {
            houses: [[0; 3]; CELLS],
            house_bits: [0; CELLS],
            peers: [0; CELLS],
            bit: [0; CELLS],
            cell_at: [[0; 9]; HOUSES],
            house_cells: [0; HOUSES],
            memberships: [[Membership { group: 0, bit: 0, others: 0 }; 4]; CANDIDATES],
            members: [[0; 9]; GROUPS],
            size: [0; 512],
        };
        let mut at = 0;
        while at < CANDIDATES {
            grid.add_candidate(at);
            grid.size[at % 512] = (at % 512).count_ones() as u8;
            at += 1;
        }
        at = 0;
        while at < 3 * CELLS {
            let house = grid.houses[at / 3][at % 3] as usize;
            grid.peers[at / 3] |= grid.house_cells[house] & !(1 << (at / 3));
            at += 1;
        }
        grid
    }

    const fn add_candidate(&mut self, candidate: usize) {
        let (cell, digit) = (candidate / 9, candidate % 9);
        let (row, column) = (cell / 9, cell % 9);
        let houses = [0, row / 3 * 3 + column / 3, ROWS.start + row, COLUMNS.start + column];
        let places = [digit, row % 3 * 3 + column % 3, column, row];
        let listed = [1 << digit, 1 << places[1], 7 << (column / 3 * 3), 7 << (row / 3 * 3)];
        self.bit[cell] = 1 << cell;
        let mut kind = 0;
        while kind < 4 {
            let (house, place) = (houses[kind], places[kind]);
            let group = if kind == 0 { cell_group(cell) } else { house_group(house, digit) };
            self.memberships[candidate][kind] =
                Membership { group: group as u16, bit: 1 << place, others: ALL & !listed[kind] };
            self.members[group][place] = candidate as u16;
            if kind > 0 {
                self.houses[cell][kind - 1] = house as u8;
                self.house_bits[cell] |= 1 << house;
                self.cell_at[house][place] = cell as u8;
                self.house_cells[house] |= 1 << cell;
            }
            kind += 1;
        }
    }
}

/// The box, row and column of a cell.
#[inline(always)]
pub(super) fn houses_of(cell: usize) -> [usize; 3] {
    GRID.houses[cell].map(usize::from)
}

#[inline(always)]
pub(super) fn cell_at(house: usize, place: usize) -> usize {
    GRID.cell_at[house][place].into()
}

/// The cells at some positions of a house.
pub(super) fn cells_at(house: usize, places: u16) -> CellSet {
    bits(places).fold(0, |cells, place| cells | GRID.bit[cell_at(house, place)])
}

/// The positions of a house that are among `cells`.
pub(super) fn places_of(house: usize, cells: CellSet) -> u16 {
    (0..9).fold(0, |places, at| places | u16::from(has(cells, cell_at(house, at))) << at)
}

#[inline(always)]
pub(super) fn member(group: usize, place: usize) -> usize {
    GRID.members[group][place].into()
}

/// How many digits or positions a mask has.
#[inline(always)]
pub(super) fn size(mask: u16) -> usize {
    GRID.size[usize::from(mask & ALL)].into()
}

#[inline(always)]
pub(super) fn lowest(mask: u16) -> usize {
    mask.trailing_zeros() as usize
}

#[inline(always)]
pub(super) fn bits<T: Into<u64>>(mask: T) -> impl Iterator<Item = usize> {
    model::ones(mask.into())
}

#[inline(always)]
pub(super) fn has(set: CellSet, cell: usize) -> bool {
    set & GRID.bit[cell] != 0
}

#[inline(always)]
pub(super) fn has_several(set: CellSet) -> bool {
    set & set.wrapping_sub(1) != 0
}

#[inline(always)]
pub(super) fn cells(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The peers of `cell` among `set`: those in its box, then in its row, then in its column.
#[inline(always)]
pub(super) fn peers_in_order(cell: usize, set: CellSet) -> impl Iterator<Item = usize> {
    let [own, row, column] =
        houses_of(cell).map(|house| GRID.house_cells[house] & GRID.peers[cell] & set);
    cells(own).chain(cells(row & !own)).chain(cells(column & !own))
}

/// The cells that see every one of `set`.
pub(super) fn seeing_all(set: CellSet) -> CellSet {
    cells(set).fold(!0, |common, cell| common & GRID.peers[cell])
}

/// The cells that see two or more of `set`.
#[inline(always)]
pub(super) fn seeing_two(set: CellSet) -> CellSet {
    let add = |[once, twice]: [CellSet; 2], cell: usize| {
        [once | GRID.peers[cell], twice | once & GRID.peers[cell]]
    };
    cells(set).fold([0; 2], add)[1]
}

/// The houses that hold all of `set`, in the order box, row, column.
#[inline(always)]
pub(super) fn shared_houses(set: CellSet) -> impl Iterator<Item = usize> {
    let houses = houses_of(set.trailing_zeros() as usize);
    houses.into_iter().filter(move |&house| set & !GRID.house_cells[house] == 0)
}
