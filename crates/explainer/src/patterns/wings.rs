//! XY-wing and XYZ-wing: whichever digit a pivot takes, it or one of two wings takes z.

use crate::board::Board;
use crate::deduction::{Deduction, Pattern};
use crate::geometry::*;
use crate::technique::Technique::*;

/// The pivot has `N` candidates.
#[inline(never)]
pub fn find<const N: usize>(board: &Board, changed: CellSet) -> Option<Deduction> {
    let technique = [(XyWing, 42), (XyzWing, 44)][N - 2];
    let (pairs, places) =
        (board.cells_sized(2, 2), std::array::from_fn::<_, 9, _>(|digit| board.cells_with(digit)));
    let near_changes = cells(changed & pairs).fold(changed, |near, cell| near | GRID.peers[cell]);
    cells(board.cells_sized(N, N) & near_changes).find_map(|pivot| {
        let own = board.digits(pivot);
        let mut digits = bits(own).map(|digit| places[digit]);
        let [x, y, z] = [(); 3].map(|()| digits.next().unwrap_or(0));
        let wings = pairs & GRID.peers[pivot] & if N == 2 { x ^ y } else { x & y | (x | y) & z };
        if !has_several(wings) {
            return None;
        }
        let instance = |a: usize, b: usize| {
            let (left, right) = (board.digits(a), board.digits(b));
            let is_wing = left != right && own == if N == 2 { left ^ right } else { left | right };
            let digit = is_wing.then(|| lowest(left & right))?;
            let targets = places[digit] & GRID.peers[a] & GRID.peers[b];
            let targets = if N == 2 { targets } else { targets & GRID.peers[pivot] };
            (targets != 0).then_some((digit, [a, b], targets))
        };
        // The order matters only once there is an instance.
        cells(wings).find_map(|a| cells(wings & (GRID.bit[a] - 1)).find_map(|b| instance(a, b)))?;
        let (digit, wings, targets) = peers_in_order(pivot, wings)
            .find_map(|a| peers_in_order(pivot, wings).find_map(|b| instance(a, b)))?;
        let pattern = Pattern::Wing { digit, pivot, wings };
        Deduction::removing(technique, board.candidates(targets, 1 << digit), pattern)
    })
}
