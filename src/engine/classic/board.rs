//! Positions side by side, one in each lane, and the geometry of a band's word.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Slot;
use super::count::Seen;
use super::position::{CELLS, EACH_ROW, Position, ROW_STRIDE, WORDS};
use super::vector::{Vector, nine, three};

/// The first column of each box, in each row.
pub(super) const EACH_BOX: u32 = 0o111 * EACH_ROW;
/// The spare bit above each row.
const GUARDS: u32 = EACH_ROW << 9;

/// A set of cells in each lane: one word for each band.
#[derive(Clone, Copy)]
pub(super) struct Board<V>(pub [V; 3]);

/// A position in each lane: the places of each digit.
#[derive(Clone, Copy)]
pub(super) struct Digits<V>(pub [Board<V>; 9]);

/// Moves and tests on a band's word. Rotations leave junk in the spare bits, but never read it.
pub(super) trait Band: Vector {
    /// Each cell takes the bit of the cell one row below, round the band.
    #[inline(always)]
    fn next_row(self) -> Self {
        Self::splat((1 << (2 * ROW_STRIDE)) - 1).blend(self >> ROW_STRIDE, self << (2 * ROW_STRIDE))
    }

    /// Each cell takes the bit of the cell one box to the right, round the row.
    #[inline(always)]
    fn next_box(self) -> Self {
        Self::splat(0o077 * EACH_ROW).blend(self >> 3, self << 6)
    }

    /// Each cell takes the bit of the cell one column to the right, round the box.
    #[inline(always)]
    fn next_column(self) -> Self {
        Self::splat(0o333 * EACH_ROW).blend(self >> 1, self << 2)
    }

    /// All cells of the rows that have any. A row that is not empty carries into its spare bit.
    #[inline(always)]
    fn whole_rows(self) -> Self {
        (self + Self::splat(CELLS)).rows_under_spare_bits()
    }

    /// All cells of the rows whose spare bit is set.
    #[inline(always)]
    fn rows_under_spare_bits(self) -> Self {
        let spare = self & Self::splat(GUARDS);
        spare - (spare >> 9)
    }

    /// Without the first cell of each row. The spare bits stop an empty row from borrowing.
    #[inline(always)]
    fn without_first_in_rows(self) -> Self {
        self & ((self | Self::splat(GUARDS)) - Self::splat(EACH_ROW))
    }
}

impl<V: Vector> Band for V {}

/// A word or a tally of words, with its two rotations along one axis.
macro_rules! around {
    ($item:expr, $rotate:ident) => {{
        let (first, second) = ($item, $item.$rotate());
        [first, second, second.$rotate()]
    }};
}
pub(super) use around;

impl<V: Vector> Seen<V> {
    #[inline(always)]
    fn next_row(self) -> Self {
        Self { once: self.once.next_row(), twice: self.twice.next_row() }
    }

    #[inline(always)]
    fn next_column(self) -> Self {
        Self { once: self.once.next_column(), twice: self.twice.next_column() }
    }
}

impl<V: Vector> Seen<Board<V>> {
    #[inline(always)]
    fn by_band(bands: [Seen<V>; 3]) -> Self {
        Self { once: Board(three!(|b| bands[b].once)), twice: Board(three!(|b| bands[b].twice)) }
    }
}

impl<V: Vector> Board<V> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self([V::zero(); 3])
    }

    #[inline(always)]
    pub fn full() -> Self {
        Self([V::splat(CELLS); 3])
    }

    /// Not zero in the lanes that have any cell.
    #[inline(always)]
    pub fn any(self) -> V {
        (self.0[0] | self.0[1] | self.0[2]) & V::splat(CELLS)
    }

    #[inline(always)]
    pub fn count(self) -> V {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones()
    }

    /// The cells whose row has one, and two, of these cells.
    #[inline(always)]
    pub fn in_rows(self) -> Seen<Self> {
        Seen::by_band(three!(|b| Seen {
            once: self.0[b].whole_rows(),
            twice: self.0[b].without_first_in_rows().whole_rows(),
        }))
    }

    /// The cells whose column has one, and two, of these cells.
    #[inline(always)]
    pub fn in_columns(self) -> Seen<Self> {
        let across_bands = Seen::among_three(self.0);
        Seen::by_band([Seen::merge(around!(across_bands, next_row)); 3])
    }

    /// The cells whose box has one, and two, of these cells.
    #[inline(always)]
    pub fn in_boxes(self) -> Seen<Self> {
        Seen::by_band(three!(|b| {
            let mini_columns = Seen::among_three(around!(self.0[b], next_row));
            Seen::merge(around!(mini_columns, next_column))
        }))
    }
}

macro_rules! board_operator {
    ($trait:ident, $method:ident) => {
        impl<V: Vector> $trait for Board<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(three!(|b| self.0[b].$method(other.0[b])))
            }
        }
    };
}
board_operator!(BitAnd, bitand);
board_operator!(BitOr, bitor);
board_operator!(BitXor, bitxor);

impl<V: Vector> Not for Board<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(three!(|b| !self.0[b]))
    }
}

impl<V: Vector> Digits<V> {
    /// The positions of `slots`. Spare lanes repeat the last one, so they do no harm.
    #[inline(always)]
    pub fn gather(tops: &[Position], slots: &[Slot]) -> Self {
        let words = words_of::<V>(
            #[inline(always)]
            |lane| &tops[slot_in(slots, lane)],
        );
        let mut digits = [Board::empty(); 9];
        for digit in 0..9 {
            digits[digit] = Board(three!(|band| words[9 * band + digit]));
        }
        Self(digits)
    }

    /// Undoes `gather`.
    #[inline(always)]
    pub fn scatter(&self, tops: &mut [Position], slots: &[Slot]) {
        store_words(
            #[inline(always)]
            |word| self.0[word % 9].0[word / 9],
            tops,
            #[inline(always)]
            |lane| slot_in(slots, lane),
        );
    }

    /// The nine words of one band.
    #[inline(always)]
    pub fn band(&self, band: usize) -> [V; 9] {
        nine!(|digit| self.0[digit].0[band])
    }

    /// The cells that have one candidate or more, and two or more.
    #[inline(always)]
    pub fn in_cells(&self) -> Seen<Board<V>> {
        Seen::by_band(three!(|band| Seen::among_nine(&self.band(band))))
    }
}

#[inline(always)]
fn slot_in(slots: &[Slot], lane: usize) -> usize {
    slots[lane.min(slots.len() - 1)].into()
}

/// Turns a position for each lane into a vector for each word.
#[inline(always)]
pub(super) fn words_of<'a, V: Vector>(position: impl Fn(usize) -> &'a Position) -> [V; 32] {
    let mut words = [V::zero(); 32];
    for lane in 0..V::LANES {
        let position = position(lane);
        for block in 0..WORDS.div_ceil(V::LANES) {
            words[block * V::LANES + lane] = V::load(&position.words[block * V::LANES..]);
        }
    }
    for block in 0..WORDS.div_ceil(V::LANES) {
        V::transpose(&mut words[block * V::LANES..][..V::LANES]);
    }
    words
}

/// Turns a vector for each word into a position for each lane, at `tops[slot(lane)]`.
#[inline(always)]
pub(super) fn store_words<V: Vector>(
    word: impl Fn(usize) -> V,
    tops: &mut [Position],
    slot: impl Fn(usize) -> usize,
) {
    let mut words = [V::zero(); 32];
    for index in 0..WORDS {
        words[index] = word(index);
    }
    for block in 0..WORDS.div_ceil(V::LANES) {
        V::transpose(&mut words[block * V::LANES..][..V::LANES]);
    }
    for lane in 0..V::LANES {
        let position = &mut tops[slot(lane)];
        for block in 0..WORDS.div_ceil(V::LANES) {
            words[block * V::LANES + lane].store(&mut position.words[block * V::LANES..]);
        }
    }
}
