//! The last cell of a house, hidden singles and naked singles.

use crate::board::{Board, sized};
use crate::deduction::{Deduction, Pattern};
use crate::geometry::*;
use crate::technique::Technique::*;

#[inline(always)]
pub(crate) fn last_cell(board: &Board) -> Option<Deduction> {
    let [low, high] = [0, 16].map(|first| u32::from(sized(&board.empty[first..], 1, 1)));
    let house = bits(low | high << 16).next()?;
    let cell = cell_at(house, lowest(board.empty[house]));
    let candidate = 9 * cell + lowest(board.digits(cell));
    Some(Deduction::placing((LastCell, 10), candidate, Pattern::LastCell { house }))
}

#[inline(always)]
pub(crate) fn hidden(board: &Board) -> Option<Deduction> {
    let first_of_64 = |first: usize| {
        let singles = |at: usize| u64::from(board.groups_sized(first + at, 1, 1)) << at;
        bits(singles(0) | singles(16) | singles(32) | singles(48)).next().map(|at| first + at)
    };
    let group = (0..cell_group(0)).step_by(64).find_map(first_of_64)?;
    let house = house_of_group(group)?;
    let rating = if BOXES.contains(&house) { 12 } else { 15 };
    let candidate = member(group, lowest(board.group(group)));
    Some(Deduction::placing((HiddenSingle, rating), candidate, Pattern::HiddenSingle { house }))
}

pub fn naked(board: &Board) -> Option<Deduction> {
    let cell = cells(board.cells_sized(1, 1)).next()?;
    let candidate = 9 * cell + lowest(board.digits(cell));
    Some(Deduction::placing((NakedSingle, 23), candidate, Pattern::NakedSingle))
}
