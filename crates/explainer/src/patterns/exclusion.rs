//! Aligned exclusion: two or three cells must not take all the candidates of a cell that they see.
//!
//! Such a cell is an *excluder*. The assignments of two cells are a 9x9 matrix of bits, so that one
//! operation forbids all that use up an excluder.

use crate::board::Board;
use crate::deduction::{Deduction, Pattern};
use crate::geometry::*;
use crate::technique::Technique::*;

/// Bit `9 * y + z` stands for digit y in one cell and z in the other.
type Matrix = u128;

const FIRST_COLUMN: Matrix = ((1 << 81) - 1) / 0x1ff;
const DIAGONAL: Matrix = ((1 << 90) - 1) / 0x3ff;

/// For each set of digits: the first column of their rows, and the assignments that use all of them.
static TABLES: [[Matrix; 2]; 512] = {
    let (mut tables, mut digits) = ([[0, !0]; 512], 1_usize);
    while digits < 512 {
        let (digit, [rows, using]) = (digits.trailing_zeros(), tables[digits & (digits - 1)]);
        let using_digit = 0x1ff << (9 * digit) | FIRST_COLUMN << digit;
        tables[digits] = [rows | 1 << (9 * digit), using & using_digit];
        digits += 1;
    }
    tables
};

#[inline(always)]
fn using(digits: u16) -> Matrix {
    TABLES[usize::from(digits & ALL)][1]
}

/// The assignments with a digit of `first` in one cell and of `second` in the other.
#[inline(always)]
fn product(first: u16, second: u16) -> Matrix {
    TABLES[usize::from(first & ALL)][0] * Matrix::from(second)
}

/// It takes `N` cells.
#[inline(never)]
pub fn find<const N: usize>(board: &Board, changed: CellSet) -> Option<Deduction> {
    let (open, small) = (board.cells_sized(2, 9), board.cells_sized(2, N));
    let places: [CellSet; 9] = std::array::from_fn(|digit| board.cells_with(digit));
    cells(open).find_map(|second| {
        let (peers, earlier) = (GRID.peers[second], GRID.bit[second] - 1);
        let excluders = peers & small;
        if !has_several(excluders) {
            return None;
        }
        // An excluder of a pair has a digit of each.
        let useful = if N == 2 {
            excluders & bits(board.digits(second)).fold(0, |set, digit| set | places[digit])
        } else {
            excluders
        };
        let mut firsts = seeing_two(useful) & open & earlier;
        if N == 2 {
            // The common peers of other peers lie in one house, where sets have done all there is.
            let [own, row, column] = houses_of(second).map(|house| GRID.house_cells[house]);
            firsts &= !peers | own & (row | column);
            let near = cells(excluders & changed).fold(changed, |set, cell| set | GRID.peers[cell]);
            firsts &= if has(changed, second) { !0 } else { near };
        }
        cells(firsts).find_map(|first| {
            let (pair, common) = ([first, second], excluders & GRID.peers[first]);
            if N == 2 {
                return exclude(board, None, pair, common);
            }
            let involved = GRID.bit[first] | GRID.bit[second] | common;
            let mut thirds = seeing_two(common) & small & !repeated(pair, small);
            thirds &= (GRID.peers[first] | peers) & !GRID.bit[first] & !GRID.bit[second];
            thirds &= if involved & changed == 0 { changed } else { !0 };
            shared_houses(involved).for_each(|house| thirds &= !GRID.house_cells[house]);
            let with = |third: usize| exclude(board, Some(third), pair, common & GRID.peers[third]);
            // The order matters only once there is an instance.
            cells(thirds).find_map(with)?;
            peers_in_order(first, thirds).chain(peers_in_order(second, thirds)).find_map(with)
        })
    })
}

/// The third cells with which the scan has already had these two, as part of an earlier pair.
#[inline(always)]
fn repeated(pair: [usize; 2], small: CellSet) -> CellSet {
    let are_peers = has(GRID.peers[pair[0]], pair[1]);
    let as_third = |cell: usize| {
        let partners = if are_peers { !0 } else { GRID.peers[cell] };
        if has(small, cell) { partners & (GRID.bit[cell] - 1) } else { 0 }
    };
    as_third(pair[0]) | as_third(pair[1])
}

#[inline(always)]
fn exclude(
    board: &Board,
    third: Option<usize>,
    [first, second]: [usize; 2],
    excluders: CellSet,
) -> Option<Deduction> {
    let sees = |a: usize, b: usize| has(GRID.peers[a], b);
    let (ys, zs) = (board.digits(first), board.digits(second));
    let repeats = if sees(first, second) { DIAGONAL } else { 0 };
    // What is left when the third cell takes `x`, which is in sight of those that `sight` masks.
    let allowed_with = |x: u16, sight: [u16; 2]| {
        let all = product(ys & !(x & sight[0]), zs & !(x & sight[1])) & !repeats;
        cells(excluders).fold(all, |left, cell| left & !using(board.digits(cell) & !x))
    };
    let (mut allowed, mut lost_x) = (0, 0);
    if let Some(third) = third {
        let sight = [first, second].map(|cell| if sees(third, cell) { ALL } else { 0 });
        for x in bits(board.digits(third)) {
            let own = allowed_with(1 << x, sight);
            (allowed, lost_x) = (allowed | own, lost_x | u16::from(own == 0) << x);
        }
    } else {
        allowed = allowed_with(0, [0; 2]);
    }
    let (mut lost_y, mut lost_z) = (ys, zs);
    for y in 0..9 {
        let row = (allowed >> (9 * y)) as u16 & ALL;
        (lost_y, lost_z) = (lost_y & !(u16::from(row != 0) << y), lost_z & !row);
    }
    if lost_x | lost_y | lost_z == 0 {
        return None;
    }
    let losses = [(first, lost_y), (second, lost_z)].into_iter().chain(third.zip(Some(lost_x)));
    let cells = losses.clone().fold(0, |set, (cell, _)| set | GRID.bit[cell]);
    let mut lost =
        Vec::from_iter(losses.flat_map(|(cell, digits)| board.candidates(GRID.bit[cell], digits)));
    lost.sort_unstable();
    let technique = if third.is_some() { (AlignedTriple, 75) } else { (AlignedPair, 62) };
    Deduction::removing(technique, lost, Pattern::Exclusion { cells, excluders })
}
