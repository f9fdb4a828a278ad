//! Pointing and claiming: a digit's places in a base house all lie in a cover house.

use std::ops::Range;

use wide::i16x16;

use super::Take;
use crate::board::Board;
use crate::deduction::{Deduction, Pattern};
use crate::geometry::*;
use crate::technique::Technique::*;

/// The positions of a box in one of its columns, and of any house in one of its thirds.
const COLUMN: u16 = 0o111;
const THIRD: u16 = 0o7;

/// Passes `each` the base, the cover and the digit of every instance that would remove something,
/// with its base among `houses`. There must be no hidden single that would.
#[inline(always)]
fn scan<T>(
    board: &Board,
    houses: u32,
    mut each: impl FnMut(usize, usize, usize) -> Option<T>,
) -> Option<T> {
    let places = |house: usize| bytemuck::cast::<_, i16x16>(*board.places_in(house));
    let lacks =
        |places: i16x16, part: u16| (places & i16x16::splat(part as i16)).simd_eq(i16x16::ZERO);
    // For each of the three covers of a base: the base's positions in it, itself, and its positions in the base.
    let mut scan_bases = |bases: Range<usize>, crossing: fn(usize, usize) -> (u16, usize, u16)| {
        bits(houses >> bases.start & u32::from(ALL)).find_map(|at| {
            let own = places(bases.start + at);
            let confined = [0, 1, 2].map(|third| {
                let (inside, cover, theirs) = crossing(at, third);
                let lacking = lacks(own, inside) | lacks(places(cover), !theirs);
                (lacks(own, !inside) & !lacking).to_bitmask() as u16 & ALL
            });
            if confined == [0; 3] {
                return None;
            }
            (0..3).find_map(|third| {
                bits(confined[third])
                    .find_map(|digit| each(bases.start + at, crossing(at, third).1, digit))
            })
        })
    };
    scan_bases(BOXES, |at, third| {
        (COLUMN << third, COLUMNS.start + at % 3 * 3 + third, THIRD << (at / 3 * 3))
    })
    .or_else(|| {
        scan_bases(BOXES, |at, third| {
            (THIRD << (3 * third), ROWS.start + at / 3 * 3 + third, THIRD << (at % 3 * 3))
        })
    })
    .or_else(|| {
        scan_bases(COLUMNS, |at, third| {
            (THIRD << (3 * third), 3 * third + at / 3, COLUMN << (at % 3))
        })
    })
    .or_else(|| {
        scan_bases(ROWS, |at, third| {
            (THIRD << (3 * third), at / 3 * 3 + third, THIRD << (at % 3 * 3))
        })
    })
}

#[inline(never)]
pub fn find(board: &Board, houses: u32, take: Take<'_>) -> Option<Deduction> {
    scan(board, houses, |base, cover, digit| {
        let rest = GRID.house_cells[cover] & !GRID.house_cells[base];
        let technique = if BOXES.contains(&base) { (Pointing, 26) } else { (Claiming, 28) };
        let pattern = Pattern::Intersection { digit, base, cover, beside: None };
        take(Deduction::removing(technique, board.candidates(rest, 1 << digit), pattern)?)
    })
}

/// The removals would leave a hidden single in another house of the base's kind.
#[inline(never)]
pub(crate) fn find_direct(board: &Board) -> Option<Deduction> {
    scan(board, !0, |base, cover, digit| {
        let (places, covered) = (board.cells_with(digit), GRID.house_cells[cover]);
        (base / 9 * 9..).take(9).find_map(|house| {
            let own = places & GRID.house_cells[house];
            let outside = own & !covered;
            (own != outside && outside.is_power_of_two()).then(|| {
                let is_pointing = BOXES.contains(&base);
                let technique =
                    if is_pointing { (DirectPointing, 17) } else { (DirectClaiming, 19) };
                let pattern = Pattern::Intersection { digit, base, cover, beside: Some(house) };
                Deduction::placing(technique, 9 * outside.ilog2() as usize + digit, pattern)
            })
        })
    })
}
