//! Naked and hidden pairs, triples and quads. `houses` are those to scan.

use super::Take;
use super::subsets::find_subset;
use crate::board::{Board, sized};
use crate::deduction::{Deduction, Pattern, Set};
use crate::geometry::*;
use crate::technique::Technique::*;

/// Those of `houses` with `least` empty cells or more.
#[inline(always)]
fn roomy(board: &Board, houses: u32, least: usize) -> impl Iterator<Item = usize> {
    let [low, high] = [0, 16].map(|first| u32::from(sized(&board.empty[first..], least, 9)));
    bits(houses & (low | high << 16))
}

/// The union of the nine masks that are not `chosen`.
#[inline(always)]
fn rest(masks: &[u16], chosen: u16) -> u16 {
    (0..9).fold(0, |union, at| union | (masks[at] * (!chosen >> at & 1)))
}

#[inline(never)]
pub fn naked<const N: usize>(board: &Board, houses: u32, take: Take<'_>) -> Option<Deduction> {
    let technique = [(NakedPair, 30), (NakedTriple, 36), (NakedQuad, 50)][N - 2];
    roomy(board, houses, 2 * N).find_map(|house| {
        let masks = board.digits_in(house);
        find_subset(&masks, sized(&masks, 2, N), [N, N], |places, digits| {
            if size(digits) != N || rest(&masks, places) & digits == 0 {
                return None;
            }
            let cells = cells_at(house, places);
            let lost = board.candidates(GRID.house_cells[house] & !cells, digits);
            let pattern = Pattern::NakedSet(Set { house, cells, digits });
            take(Deduction::removing(technique, lost, pattern)?)
        })
    })
}

/// Passes `each` the hidden sets that have other digits in their cells, with their positions.
#[inline(always)]
fn scan_hidden<const N: usize>(
    board: &Board,
    mut houses: impl Iterator<Item = usize>,
    mut each: impl FnMut(Set, u16) -> Option<Deduction>,
) -> Option<Deduction> {
    houses.find_map(|house| {
        let masks = board.places_in(house);
        find_subset(masks, sized(masks, 2, N) & ALL, [N, N], |digits, places| {
            if size(places) != N || rest(masks, digits) & places == 0 {
                return None;
            }
            each(Set { house, cells: cells_at(house, places), digits }, places)
        })
    })
}

#[inline(never)]
pub(crate) fn hidden<const N: usize>(
    board: &Board,
    houses: u32,
    take: Take<'_>,
) -> Option<Deduction> {
    let technique = [(HiddenPair, 34), (HiddenTriple, 40), (HiddenQuad, 54)][N - 2];
    scan_hidden::<N>(board, roomy(board, houses, 2 * N + 1), |set, _| {
        let lost = board.candidates(set.cells, !set.digits);
        take(Deduction::removing(technique, lost, Pattern::HiddenSet(set))?)
    })
}

/// The removals would leave a hidden single in the same house.
#[inline(never)]
pub(crate) fn direct_hidden<const N: usize>(board: &Board, houses: u32) -> Option<Deduction> {
    let technique = [(DirectHiddenPair, 20), (DirectHiddenTriple, 25)][N - 2];
    scan_hidden::<N>(board, roomy(board, houses, N + 1), |set, places| {
        let masks = board.places_in(set.house);
        let digit = bits(ALL & !set.digits)
            .find(|&digit| masks[digit] & places != 0 && size(masks[digit] & !places) == 1)?;
        let cell = cell_at(set.house, lowest(masks[digit] & !places));
        Some(Deduction::placing(technique, 9 * cell + digit, Pattern::HiddenSet(set)))
    })
}
