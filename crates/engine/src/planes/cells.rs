//! The candidates of every cell, in every slot.

use model::Layout;
use vector::Vector;

/// The largest layout that the planes take.
pub(super) const MAX_VALUES: usize = 16;
pub(super) const MAX_CELLS: usize = MAX_VALUES * MAX_VALUES;
/// The bits of a count of values, and of a count of cells.
pub(super) const VALUE_COUNT_BITS: usize = 5;
pub(super) const CELL_COUNT_BITS: usize = 9;

pub(super) struct Cells<V> {
    /// A plane for each value of each cell: it is a candidate there.
    pub candidates: Vec<V>,
    /// For each cell: it has two candidates or more. It may lag, but is exact at a fixpoint.
    pub open: Vec<V>,
    pub values: usize,
}

impl<V: Vector> Cells<V> {
    pub fn new(layout: &Layout) -> Self {
        let (cells, values) = (layout.cells(), layout.values());
        let zeroed = |length| vec![V::zeroed(); length];
        Self { candidates: zeroed(cells * values), open: zeroed(cells), values }
    }

    /// The planes of a square grid, by cell and digit, and its open cells.
    #[inline(always)]
    pub fn square<const N: usize>(&mut self) -> (&mut [[V; N]], &mut [V]) {
        (&mut self.candidates.as_chunks_mut().0[..N * N], &mut self.open[..N * N])
    }
}

/// What a pass of rules did.
#[derive(Clone, Copy)]
pub(super) struct Effect<V> {
    pub changed: V,
    pub dead: V,
}

impl<V: Vector> Effect<V> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { changed: V::none(), dead: V::none() }
    }

    /// Takes a candidate out of the slots `lost`.
    #[inline(always)]
    pub fn remove(&mut self, candidate: &mut V, lost: V) {
        self.changed |= *candidate & lost;
        *candidate &= !lost;
    }
}

/// A [`pass`](vector::pass) over a layout with `values` values. Nine, and on wide vectors
/// sixteen, get copies of their own in which the number is a constant, so that loops unroll.
macro_rules! sized_pass {
    ($values:expr, |$size:ident| $body:expr) => {
        match $values {
            9 => vector::pass!({
                let $size: usize = 9;
                $body
            }),
            16 if const { V::LANES > 4 } => vector::pass!({
                let $size: usize = 16;
                $body
            }),
            values => vector::pass!({
                let $size = values.min($crate::planes::cells::MAX_VALUES);
                $body
            }),
        }
    };
}
pub(super) use sized_pass;

/// Keeps the compiler from mixing the code before this with the code after it. It would hold the
/// planes of both in registers, and spill.
#[inline(always)]
pub(super) fn keep_apart() {
    std::hint::black_box(());
}
