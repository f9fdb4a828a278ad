//! Unique rectangles and loops: cells that could swap two digits must not be left with just those.

use super::subsets::find_subset;
use crate::board::{Board, Changes, sized};
use crate::deduction::{Deduction, Pattern, Set, Support};
use crate::geometry::*;
use crate::technique::Technique::*;

/// The rating, whether it comes late among its equals, and the type.
type Rank = (u8, bool, u8);

/// A loop is new only if one of its cells has changed. But an old one may have come to remove
/// something, so `idle` keeps for each start the houses in which a change could do that.
#[inline(never)]
pub fn find(board: &Board, changed: Changes, idle: &mut [u32; CELLS]) -> Option<Deduction> {
    let (pairs, triples) = (board.cells_sized(2, 2), board.cells_sized(3, 3));
    let places: [CellSet; 9] = std::array::from_fn(|digit| board.cells_with(digit));
    let (start, pair, usable, bivalue_houses, same_extra_houses, best) = Default::default();
    let mut search = Search {
        board,
        bivalue: pairs,
        start,
        pair,
        usable,
        bivalue_houses,
        same_extra_houses,
        idle: 0,
        tried: [(0, 0); 4],
        best,
    };
    for start in cells(pairs) {
        let pair = board.digits(start);
        let both = places[lowest(pair)] & places[pair.ilog2() as usize];
        // With no second bivalue cell, all the others must have one and the same extra.
        let usable = if has_several(both & pairs) { both } else { both & (pairs | triples) };
        let is_due =
            |usable: CellSet| usable & changed.cells != 0 || idle[start] & changed.houses != 0;
        if !is_due(usable) || !has_partners(start, usable) {
            continue;
        }
        let usable = with_partners(usable);
        if is_due(usable) && has(usable, start) {
            (search.start, search.pair, search.usable) = (start, pair, usable);
            search.list_houses(pairs, triples);
            search.extend(Path::default(), start, None);
            idle[start] = std::mem::take(&mut search.idle);
        }
    }
    search.best.map(|(_, deduction)| deduction)
}

#[inline(always)]
fn has_partners(cell: usize, usable: CellSet) -> bool {
    let others = usable & GRID.peers[cell];
    houses_of(cell).iter().fold(true, |all, &house| all & (others & GRID.house_cells[house] != 0))
}

/// What is left of `usable` once every cell has a partner in each of its houses.
#[inline(always)]
fn with_partners(mut usable: CellSet) -> CellSet {
    loop {
        let add = |[once, twice]: [u32; 2], cell: usize| {
            [once | GRID.house_bits[cell], twice | once & GRID.house_bits[cell]]
        };
        let [once, twice] = cells(usable).fold([0; 2], add);
        if once == twice {
            return usable;
        }
        bits(once ^ twice).for_each(|house| usable &= !GRID.house_cells[house]);
    }
}

struct Search<'a> {
    board: &'a Board,
    bivalue: CellSet,
    start: usize,
    pair: u16,
    usable: CellSet,
    /// The houses of the other bivalue cells.
    bivalue_houses: u32,
    /// For each digit, those of the cells with just that extra too, if there are three or more.
    same_extra_houses: [u32; 10],
    idle: u32,
    /// The last loops that were tried, with their first cells that have extras. Each is met from
    /// every bivalue cell, in both directions.
    tried: [(CellSet, usize); 4],
    best: Option<(Rank, Deduction)>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: CellSet,
    length: usize,
    /// The houses of its even cells, and of its odd ones.
    houses: [u32; 2],
    extras: u16,
    cells_with_extras: usize,
    first_with_extras: usize,
    /// The original also counts the extras of the alternatives that it has looked at, and so
    /// misses some loops.
    extras_seen: u16,
    is_missed: bool,
}

impl Search<'_> {
    fn list_houses(&mut self, pairs: CellSet, triples: CellSet) {
        let others = cells(self.usable & pairs & !GRID.bit[self.start]);
        self.bivalue_houses = others.fold(0, |houses, cell| houses | GRID.house_bits[cell]);
        let (mut houses, mut counts) = ([self.bivalue_houses; 10], [0; 10]);
        for cell in cells(self.usable & triples) {
            let extra = lowest(self.board.digits(cell) & !self.pair);
            (houses[extra], counts[extra]) =
                (houses[extra] | GRID.house_bits[cell], counts[extra] + 1);
        }
        self.same_extra_houses =
            std::array::from_fn(|at| if counts[at] >= 3 { houses[at] } else { 0 });
    }

    /// Whether the cells that may still join could give a second cell to each of the `open` houses.
    #[inline(always)]
    fn may_close(&self, open: u32, extras: u16, cells_with_extras: usize) -> bool {
        let left = open & !self.bivalue_houses;
        let fits_one_cell =
            [0, 9, 18].iter().fold(true, |fits, kind| fits & (size((left >> kind) as u16) < 2));
        let same_extra = self.same_extra_houses[lowest(extras | 1 << 9)];
        (cells_with_extras == 0)
            | (cells_with_extras == 1) & fits_one_cell
            | (cells_with_extras == 2) & (left == 0)
            | (size(extras) == 1) & (same_extra != 0) & (open & !same_extra == 0)
    }

    fn extend(&mut self, mut path: Path, cell: usize, entered_by: Option<usize>) {
        path.houses[path.length % 2] |= GRID.house_bits[cell];
        (path.cells, path.length) = (path.cells | GRID.bit[cell], path.length + 1);
        let [a, b] = [lowest(self.pair), self.pair.ilog2() as usize];
        for house in houses_of(cell).into_iter().filter(|&house| Some(house) != entered_by) {
            let masks = self.board.places_in(house);
            for next in bits(masks[a] & masks[b]).map(|place| cell_at(house, place)) {
                if next == self.start && path.length >= 4 && path.houses[0] == path.houses[1] {
                    self.use_loop(&path);
                }
                if has(path.cells, next) {
                    continue;
                }
                let own = self.board.digits(next) & !self.pair;
                path.extras_seen |= own;
                let is_free = own == 0 || path.cells_with_extras < 2;
                let (extras, cells_with_extras) =
                    (path.extras | own, path.cells_with_extras + usize::from(own != 0));
                let open = path.houses[0] ^ path.houses[1] ^ GRID.house_bits[next];
                if self.may_close(open, extras, cells_with_extras)
                    & (path.houses[path.length % 2] & GRID.house_bits[next] == 0)
                    & has(self.usable, next)
                {
                    let longer = Path {
                        extras,
                        cells_with_extras,
                        first_with_extras: if path.extras == 0 {
                            next
                        } else {
                            path.first_with_extras
                        },
                        is_missed: path.is_missed || !is_free && size(path.extras_seen) > 1,
                        ..path
                    };
                    self.extend(longer, next, Some(house));
                }
            }
        }
    }

    fn use_loop(&mut self, path: &Path) {
        if path.is_missed {
            return self.idle |= path.houses[0];
        }
        let (board, pair, key) = (self.board, self.pair, (path.cells, path.first_with_extras));
        let wide = path.cells & !self.bivalue;
        self.idle |= cells(wide).fold(!0, |shared, cell| shared & GRID.house_bits[cell]);
        if self.tried.contains(&key) {
            return;
        }
        self.tried = [key, self.tried[0], self.tried[1], self.tried[2]];
        if path.cells_with_extras == 1 {
            self.offer(path, [1, 0], (wide, pair), Support::None);
        } else if size(path.extras) == 1 {
            self.offer(path, [2, 0], (seeing_all(wide), path.extras), Support::None);
        } else if path.cells_with_extras == 2 {
            for count in size(path.extras)..=4 {
                shared_houses(wide).for_each(|house| self.use_sets(path, wide, house, count));
            }
        }
        if path.cells_with_extras != 2 {
            return;
        }
        let mut places =
            bits(pair).flat_map(|digit| shared_houses(wide).map(move |house| (house, digit)));
        if let Some((house, digit)) =
            places.find(|&(house, digit)| size(board.places_in(house)[digit]) == 2)
        {
            self.offer(
                path,
                [4, 0],
                (wide, pair & !(1 << digit)),
                Support::Locked { house, digit },
            );
        }
    }

    /// Type 3: the two cells with extras act as one cell of a set of `count`.
    fn use_sets(&mut self, path: &Path, wide: CellSet, house: usize, count: usize) {
        let (board, pair, first) = (self.board, self.pair, GRID.bit[path.first_with_extras]);
        let (own, empty) = (places_of(house, wide), size(board.empty[house]));
        let masks = board.digits_in(house);
        let common = bits(own).fold(path.extras, |common, at| common & masks[at]);
        let pool = if empty >= 2 * count { sized(&masks, 2, count) & !own } else { 0 };
        find_subset::<()>(&masks, pool, [count - 1, count], |places, digits| {
            let (cells, digits) = (cells_at(house, places), digits | common);
            if size(digits) == count && path.extras & !digits == 0 {
                let lost = (GRID.house_cells[house] & !cells & !wide, digits);
                self.offer(
                    path,
                    [3, count - 1],
                    lost,
                    Support::Naked(Set { house, cells, digits }),
                );
            }
            None
        });
        if empty <= 2 * count {
            return;
        }
        let second = places_of(house, wide & !first);
        let masks = board.places_in(house).map(|places| places & !second);
        let of_pair = bits(pair).fold(0, |places, digit| places | masks[digit]);
        let pool = sized(&masks, 1, count) & ALL & !pair & !path.extras;
        find_subset::<()>(&masks, pool, [count - 2, count], |digits, places| {
            if size(places | of_pair) == count {
                let (cells, digits) = (cells_at(house, places | of_pair) & !first, digits | pair);
                let support = Support::Hidden(Set { house, cells, digits });
                self.offer(path, [3, count - 2], (cells, !digits), support);
            }
            None
        });
    }

    /// `lost` is some cells, and the digits that leave them.
    fn offer(
        &mut self,
        path: &Path,
        [kind, bonus]: [usize; 2],
        lost: (CellSet, u16),
        support: Support,
    ) {
        let rating = (bonus + if path.length >= 10 { 50 } else { 43 + path.length / 2 }) as u8;
        // The original adds floats, and these sums round down.
        let is_early = path.length == 6 && bonus % 2 == 1;
        let rank = (rating, !is_early, kind as u8);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let technique = if path.length == 4 { UniqueRectangle } else { UniqueLoop };
            let pattern = Pattern::Loop { cells: path.cells, pair: self.pair, support };
            let lost = self.board.candidates(lost.0, lost.1);
            if let Some(deduction) = Deduction::removing((technique, rating), lost, pattern) {
                self.best = Some((rank, deduction));
            }
        }
    }
}
