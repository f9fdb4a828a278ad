//! Clues that are plainly needed, which saves about a third of the costliest tests.
//!
//! Four cells in two boxes that read `a b` over `b a` could just as well read `b a` over `a b`. So
//! a unique puzzle keeps a clue among them.
//!
//! This runs for every puzzle that is made, on unpredictable data, so it is written without branches.

use model::{Grid, Layout, ones};

/// A bit for each rectangle that holds a cell. More are rare, and leaving one out only costs a test.
pub(super) type Holding = u16;
const MOST: usize = Holding::BITS as usize;

/// The rectangles of a classic solution, by cell.
pub(super) struct Rectangles([Holding; 81]);

impl Rectangles {
    /// Finds the rectangles of `solution`. Unless the layout is classic, it looks for none.
    pub fn of(solution: &Grid, layout: &Layout) -> Self {
        let mut found = Self([0; 81]);
        if !layout.is_classic() {
            return found;
        }
        let Some(rows) = solution.as_81() else { return found };
        let columns = std::array::from_fn(|cell| rows[cell % 9 * 9 + cell / 9]);
        let mut count = 0;
        found.add_along(rows, |row, at| 9 * row + at, &mut count);
        found.add_along(&columns, |column, at| column + 9 * at, &mut count);
        found
    }

    /// Adds the rectangles that lie on two lines of one band. `values` has the grid line by line, and
    /// `cell_of` gives the cell at a place in a line. `count` is how many have been found so far.
    #[inline(always)]
    fn add_along(
        &mut self,
        values: &[u8; 81],
        cell_of: impl Fn(usize, usize) -> usize,
        count: &mut usize,
    ) {
        let lines = values.as_chunks::<9>().0;
        // The mask changes no value, but spares the checks of bounds.
        let index = |value: u8| usize::from(value & 15);
        for upper in 0..9 {
            // Each two lines of a band come up once.
            let lower = upper / 3 * 3 + (upper + 1) % 3;
            // For each value of the upper line: the value under it, and its place.
            let mut under = [0; 16];
            let mut place = [0; 16];
            for (at, (&a, &b)) in lines[upper].iter().zip(&lines[lower]).enumerate() {
                under[index(a)] = b;
                place[index(a)] = at as u8;
            }
            let is_corner = |at: usize| under[index(lines[lower][at])] == lines[upper][at];
            // A left corner is in one of the first two boxes.
            let corners = (0..6).fold(0, |corners, at| corners | u64::from(is_corner(at)) << at);
            for left in ones(corners) {
                let right = usize::from(place[index(lines[lower][left])]);
                let is_new = right > left && *count < MOST;
                let bit = Holding::from(is_new) << (*count % MOST);
                for (line, at) in [(upper, left), (upper, right), (lower, left), (lower, right)] {
                    self.0[cell_of(line, at)] |= bit;
                }
                *count += usize::from(is_new);
            }
        }
    }

    /// The rectangles that have a corner in `cell`.
    #[inline]
    pub fn holding(&self, cell: usize) -> Holding {
        self.0.get(cell).copied().unwrap_or(0)
    }
}

/// For each rectangle, how many of its clues could go: one less than it has. That is a counter of two
/// bits, and all the counters are kept as a word of low bits and a word of high bits.
#[derive(Clone, Copy)]
pub(super) struct Spare {
    low: Holding,
    high: Holding,
}

impl Spare {
    /// Counts `clues`, each given as the rectangles that hold it.
    pub fn of(clues: impl Iterator<Item = Holding>) -> Self {
        // Every counter starts at -1.
        let mut spare = Self { low: !0, high: !0 };
        for holding in clues {
            spare.high ^= holding & spare.low;
            spare.low ^= holding;
        }
        spare
    }

    /// Takes a clue from each of these rectangles.
    #[inline]
    pub fn remove(&mut self, holding: Holding) {
        self.high ^= holding & !self.low;
        self.low ^= holding;
    }

    /// Whether each of these rectangles has another clue.
    #[inline]
    pub fn can_lose(self, holding: Holding) -> bool {
        holding & !(self.low | self.high) == 0
    }
}
