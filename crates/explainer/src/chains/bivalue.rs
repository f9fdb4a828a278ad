//! The starts from which the search finds a cycle of bivalue cells that has removals. Most grids
//! have none, and that is much quicker to show than to search for.

use crate::board::Board;
use crate::geometry::*;

/// The cells of the cycles that may have removals, and for each digit the cells that may lose it.
#[derive(Clone, Copy, Default)]
pub(super) struct Rings {
    pub cells: CellSet,
    targets: [CellSet; 9],
}

/// Two for each cell fill a word.
const MOST_CELLS: usize = 32;

impl Rings {
    /// `places` are the cells of each digit.
    pub fn of(board: &Board, places: &[CellSet; 9]) -> Self {
        // A cell on a cycle has, for each of its digits, a peer on it with that digit. They are
        // two peers, since a cycle of two cells is a naked pair, which has nothing left to remove.
        let (mut core, mut before) = (board.cells_sized(2, 2), 0);
        while core != before {
            before = core;
            for cell in cells(core) {
                let near = core & GRID.peers[cell];
                let [low, high] = ends(board, cell).map(|digit| near & places[digit]);
                let stays = (low != 0) & (high != 0) & has_several(low | high);
                core &= !(GRID.bit[cell] * CellSet::from(!stays));
            }
        }
        match core.count_ones() as usize {
            0 => Self::default(),
            1..=MOST_CELLS => Self::among(board, places, core),
            _ => Self { cells: core, targets: places.map(|own| own & seeing_two(own & core)) },
        }
    }

    /// A cycle lies in a strongly connected component of the graph in which each candidate of the
    /// `core`, if true, points to those that it makes true.
    fn among(board: &Board, places: &[CellSet; 9], core: CellSet) -> Self {
        let (mut nodes, mut count) = ([(0, 0); 2 * MOST_CELLS], 0);
        let (mut by_digit, mut by_house) = ([0_u64; 9], [0_u64; HOUSES]);
        for cell in cells(core) {
            houses_of(cell).iter().for_each(|&house| by_house[house] |= 3 << count);
            for digit in ends(board, cell) {
                (nodes[count], by_digit[digit]) = ((cell, digit), by_digit[digit] | 1 << count);
                count += 1;
            }
        }
        const EVEN: u64 = u64::MAX / 3;
        let partners = |set: u64| (set & EVEN) << 1 | set >> 1 & EVEN;
        let mut reach = [0; 2 * MOST_CELLS];
        for (node, &(cell, digit)) in nodes[..count].iter().enumerate() {
            let near = houses_of(cell).iter().fold(0, |near, &house| near | by_house[house]);
            reach[node] = partners(near & by_digit[digit] & !(1 << node));
        }
        // Warshall's closure.
        let reach = &mut reach[..count];
        for via in 0..count {
            let onward = reach[via];
            reach.iter_mut().for_each(|own| *own |= onward & (*own >> via & 1).wrapping_neg());
        }

        let mut left = (0..count).fold(0, |set, node| set | reach[node] & 1 << node);
        let mut rings = Self::default();
        while let Some(first) = bits(left).next() {
            // Whatever leads to a node, the node's partner leads to the partner of.
            let component = reach[first] & partners(reach[first ^ 1]);
            left &= !(component | partners(component));
            let (mut seeing, mut own) = ([[0; 2]; 9], 0);
            for node in bits(component) {
                let (cell, peers) = (nodes[node].0, GRID.peers[nodes[node].0]);
                [node, node ^ 1]
                    .iter()
                    .zip(0..)
                    .for_each(|(&end, at)| seeing[nodes[end].1][at] |= peers);
                own |= GRID.bit[cell];
            }
            let targets: [CellSet; 9] =
                std::array::from_fn(|digit| places[digit] & seeing[digit][0] & seeing[digit][1]);
            (0..9).for_each(|digit| rings.targets[digit] |= targets[digit]);
            rings.cells |= if targets == [0; 9] { 0 } else { own };
        }
        rings
    }

    /// Adds each start with the complexity of its first such cycle. This is the breadth-first
    /// search of `short`, with a bit for each target in place of the facts on the way.
    pub fn starts(&self, board: &Board, places: &[CellSet; 9], starts: &mut Vec<(u32, u16)>) {
        let (mut marks, mut number) = ([Marks::default(); CELLS], 0_u32);
        for (digit, target) in
            (0..9).flat_map(|digit| cells(self.targets[digit]).map(move |cell| (digit, cell)))
        {
            // Past the last bit, targets share it, and can only add starts that come to nothing.
            let bit = 1 << number.min(127);
            marks[target].own |= if number < 127 { bit } else { 0 };
            for cell in cells(GRID.peers[target] & self.cells & places[digit]) {
                marks[cell].sees[usize::from(digit != lowest(board.digits(cell)))] |= bit;
            }
            number += 1;
        }
        // A visit is a cell, its digit that is on, its depth, and the marks of its path: off, and on.
        let mut visits = Vec::with_capacity(2 * CELLS);
        let visit = |cell: usize, off: usize, depth: u32, before: Marks| {
            let ([low, high], Marks { sees, own }) = (ends(board, cell), marks[cell]);
            let end = usize::from(off != low);
            let sees = [before.sees[0] | sees[end], before.sees[1] | sees[end ^ 1]];
            (cell, low ^ high ^ off, depth, Marks { sees, own: before.own | own })
        };
        for (start, entry) in
            cells(self.cells).flat_map(|cell| ends(board, cell).map(|digit| (cell, digit)))
        {
            let (mut unseen, mut at) = (places.map(|own| own & self.cells), 0);
            unseen[entry] &= !GRID.bit[start];
            visits.clear();
            visits.push(visit(start, entry, 1, Marks::default()));
            while let Some(&(cell, on, depth, path)) = visits.get(at) {
                let removes = path.sees[0] & path.sees[1] & !path.own != 0;
                if (on == entry) & has(GRID.peers[cell], start) & removes {
                    starts.push((2 * depth, (9 * start + visits[0].1) as u16));
                    break;
                }
                peers_in_order(cell, unseen[on])
                    .for_each(|next| visits.push(visit(next, on, depth + 1, path)));
                (unseen[on], at) = (unseen[on] & !GRID.peers[cell], at + 1);
            }
        }
        starts.sort_unstable();
    }
}

/// The targets that see each candidate of a cell, and those that lie in it.
#[derive(Clone, Copy, Default)]
struct Marks {
    sees: [u128; 2],
    own: u128,
}

#[inline(always)]
fn ends(board: &Board, cell: usize) -> [usize; 2] {
    [lowest(board.digits(cell)), (board.digits(cell) | 1).ilog2() as usize]
}
