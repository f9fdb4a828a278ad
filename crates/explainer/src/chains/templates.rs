//! A *template* places a digit once in every house that lacks it. No chain on one digit can remove
//! a candidate that is in a template, and that is far quicker to test than Nishio.

use crate::board::Board;
use crate::geometry::*;

/// Those of `digits` that have a candidate in no template.
pub(super) fn uncovered(board: &Board, digits: u16) -> u16 {
    bits(digits).fold(0, |found, digit| {
        let (places, missing) = (board.cells_with(digit), 9 - board.placed[digit]);
        let mut left = places;
        while let Some(template) =
            cells(left).next().and_then(|cell| through(cell, places, missing))
        {
            left &= !template;
        }
        found | u16::from(left != 0) << digit
    })
}

/// `count` cells among `places`, of which none sees another, and `cell` is one.
fn through(cell: usize, places: CellSet, count: u8) -> Option<CellSet> {
    let rest = places & !GRID.peers[cell] & !GRID.bit[cell];
    let others = match cells(rest).next() {
        None => (count == 1).then_some(0),
        Some(first) => {
            let row = rest & GRID.house_cells[houses_of(first)[1]];
            cells(row).find_map(|next| through(next, rest, count - 1))
        }
    };
    Some(others? | GRID.bit[cell])
}
