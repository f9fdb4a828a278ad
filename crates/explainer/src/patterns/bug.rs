//! Bivalue universal grave: if every group had two members or none, no solution could be unique.

use super::subsets::find_subset;
use crate::board::{Board, sized};
use crate::deduction::{Deduction, Pattern, Set, Support};
use crate::geometry::*;
use crate::technique::Technique::Bug;

#[inline(never)]
pub fn find(board: &Board) -> Option<Deduction> {
    let wide = board.cells_sized(3, 9);
    // Every type removes from a cell that is, or sees, each of those.
    cells(wide).try_fold(!0, |near, cell| {
        Some(near & (GRID.peers[cell] | GRID.bit[cell])).filter(|&near| near != 0)
    })?;
    let (extras, rest) = extras(board, wide)?;
    let digits = extras.iter().fold(0, |digits, extra| digits | 1 << (extra % 9));
    let first = usize::from(*extras.first()?) / 9;
    let deduce = |rating, lost, support| {
        Deduction::removing((Bug, rating), lost, Pattern::Bug { extras: extras.clone(), support })
    };
    let by_common_peers = || {
        if size(digits) != 1 {
            return None;
        }
        deduce(57, board.candidates(seeing_all(wide), digits), Support::None)
    };
    let by_locked_digit = || {
        let house = shared_houses(wide).next().filter(|_| wide.count_ones() == 2)?;
        let common = cells(wide).fold(!digits, |common, cell| common & board.digits(cell));
        let digit = (size(common) == 1).then(|| lowest(common))?;
        deduce(57, rest.candidates(wide, !common), Support::Locked { house, digit })
    };
    let by_naked_set = |house: usize| {
        let others = Vec::from_iter(peers_in_order(first, GRID.house_cells[house] & !wide));
        let masks: [u16; 16] =
            std::array::from_fn(|at| others.get(at).map_or(0, |&cell| board.digits(cell)));
        (2..=6).find_map(|count| {
            find_subset(&masks, sized(&masks, 2, count), [count - 1, count], |chosen, held| {
                if size(held) != count || digits & !held != 0 {
                    return None;
                }
                let cells = bits(chosen).fold(0, |set, at| set | GRID.bit[others[at]]);
                let lost = board.candidates(GRID.house_cells[house] & !wide & !cells, held);
                deduce(56 + count as u8, lost, Support::Naked(Set { house, cells, digits: held }))
            })
        })
    };
    if !has_several(wide) {
        return deduce(56, rest.candidates(wide, ALL), Support::None);
    }
    by_common_peers()
        .or_else(by_locked_digit)
        .or_else(|| shared_houses(wide).filter(|_| size(digits) > 1).find_map(by_naked_set))
}

/// The candidates that keep the grid from being a grave, in the order found, and that grave.
fn extras(board: &Board, wide: CellSet) -> Option<(Vec<u16>, Board)> {
    let (mut extras, mut rest) = (Vec::new(), board.clone());
    for house in BOXES.chain(ROWS).chain(COLUMNS) {
        let wide = places_of(house, wide);
        for (digit, &places) in board.places_in(house)[..9].iter().enumerate() {
            match (size(places), size(places & wide)) {
                (0 | 2, _) | (_, 2..) => {}
                (_, 0) => return None,
                (_, 1) => {
                    let extra = 9 * cell_at(house, lowest(places & wide)) + digit;
                    extras.extend(Some(extra as u16).filter(|extra| !extras.contains(extra)));
                    rest.remove(extra);
                }
            }
        }
    }
    let is_grave = (0..GROUPS).all(|group| matches!(size(rest.group(group)), 0 | 2))
        && wide & !rest.cells_sized(2, 2) == 0;
    is_grave.then_some((extras, rest))
}
