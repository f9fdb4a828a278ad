//! Clues that are plainly needed, which saves about a third of the costliest tests.
//!
//! Four cells in two boxes that read `a b` over `b a` could just as well read `b a` over `a b`. So
//! a unique puzzle keeps a clue among them.

use model::{Grid, Layout, ones};

/// A bit for each rectangle that holds a cell. More are rare, and leaving one out only costs a test.
pub(super) type Holding = u16;
const MOST: usize = Holding::BITS as usize;

/// The rectangles of a classic solution, by cell.
pub(super) struct Rectangles([Holding; 81]);

impl Rectangles {
    /// None, unless the layout is classic.
    pub fn of(solution: &Grid, layout: &Layout) -> Self {
        let mut found = Self([0; 81]);
        let Some(rows) = solution.as_81().filter(|_| layout.is_classic()) else { return found };
        let columns = std::array::from_fn(|cell| rows[cell % 9 * 9 + cell / 9]);
        let mut count = 0;
        for (values, down, across) in [(rows, 9, 1), (&columns, 1, 9)] {
            let lines = values.as_chunks::<9>().0;
            for upper in 0..9 {
                // Each two lines of a band come up once.
                let lower = upper / 3 * 3 + (upper + 1) % 3;
                let (mut under, mut place) = ([0; 16], [0; 16]);
                for (at, (&a, &b)) in lines[upper].iter().zip(&lines[lower]).enumerate() {
                    (under[usize::from(a & 15)], place[usize::from(a & 15)]) = (b, at as u8);
                }
                let is_corner =
                    |at: usize| under[usize::from(lines[lower][at] & 15)] == lines[upper][at];
                let corners =
                    (0..6).fold(0, |corners, at| corners | u64::from(is_corner(at)) << at);
                for left in ones(corners) {
                    let right = usize::from(place[usize::from(lines[lower][left] & 15)]);
                    let is_new = right > left && count < MOST;
                    for (line, at) in [(upper, left), (upper, right), (lower, left), (lower, right)]
                    {
                        found.0[line * down + at * across] |=
                            Holding::from(is_new) << (count % MOST);
                    }
                    count += usize::from(is_new);
                }
            }
        }
        found
    }

    #[inline]
    pub fn holding(&self, cell: usize) -> Holding {
        self.0.get(cell).copied().unwrap_or(0)
    }
}

/// For each rectangle, the two bits of how many clues it has, less one.
#[derive(Clone, Copy)]
pub(super) struct Spare([Holding; 2]);

impl Spare {
    pub fn of(clues: impl Iterator<Item = Holding>) -> Self {
        Self(clues.fold([!0; 2], |[low, high], holding| [low ^ holding, high ^ (holding & low)]))
    }

    #[inline]
    pub fn remove(&mut self, holding: Holding) {
        self.0 = [self.0[0] ^ holding, self.0[1] ^ (holding & !self.0[0])];
    }

    /// Whether each of these rectangles has another clue.
    #[inline]
    pub fn can_lose(self, holding: Holding) -> bool {
        holding & !(self.0[0] | self.0[1]) == 0
    }
}
