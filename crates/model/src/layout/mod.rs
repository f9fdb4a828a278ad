//! Layouts: cells, values, and what must hold between cells. Every puzzle is one of these.

mod builder;
mod flip;
mod geometry;
mod square;

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

pub use builder::LayoutBuilder;
pub use geometry::{Boxes, Geometry, Variant};

use self::flip::Flip;
use super::Candidates;

/// A cell's index in its layout.
pub type Cell = u16;

/// A cell's candidates fit one 64-bit word.
pub const MAX_VALUES: usize = 64;
/// Enough for 64x64. It also bounds the memory of a search, which copies every cell per guess.
pub const MAX_CELLS: usize = MAX_VALUES * MAX_VALUES;

/// The shape of a puzzle: its cells, its values, the groups and pairs of cells that must differ,
/// and the pairs that must not be consecutive. Cells count from 0 and values from 1.
///
/// Cloning is cheap.
#[derive(Clone)]
pub struct Layout(Arc<Tables>);

struct Tables {
    description: String,
    values: usize,
    classic: bool,
    only_units: bool,
    geometry: Option<Geometry>,
    /// Empty for a square, whose cells are named by row and column.
    names: Vec<String>,
    units: Vec<Box<[Cell]>>,
    peers: Vec<Box<[Cell]>>,
    neighbours: Vec<Box<[Cell]>>,
    /// The units of each cell, end to end, and where each cell's begin.
    memberships: Vec<usize>,
    first_membership: Vec<usize>,
    /// For each cell, bit `u % 64` of every unit `u` that it is in.
    unit_bits: Vec<u64>,
    crossings: OnceLock<Vec<Crossing>>,
    flips: OnceLock<Vec<Flip>>,
    peer_bits: OnceLock<Vec<u64>>,
}

/// Where two units share two cells or more, such as a row and a box.
pub struct Crossing {
    /// The bits of both units, as in [`Layout::unit_bits`].
    pub unit_bits: u64,
    pub units: [usize; 2],
    /// The shared cells, then the other cells of each unit.
    cells: Vec<Cell>,
    shared: usize,
}

impl Crossing {
    #[inline]
    pub fn shared(&self) -> &[Cell] {
        &self.cells[..self.shared]
    }

    /// The other cells of each unit.
    #[inline]
    pub fn rests(&self) -> (&[Cell], &[Cell]) {
        let rests = &self.cells[self.shared..];
        rests.split_at(rests.len() / 2)
    }
}

impl Layout {
    /// Classic 9x9 Sudoku.
    #[inline]
    pub fn classic() -> &'static Self {
        static CLASSIC: LazyLock<Layout> =
            LazyLock::new(|| Layout::sudoku(3, 3, &[]).expect("3x3 boxes are valid"));
        &CLASSIC
    }

    /// The number of cells.
    #[inline]
    pub fn cells(&self) -> usize {
        self.0.peers.len()
    }

    /// The number of values.
    #[inline]
    pub fn values(&self) -> usize {
        self.0.values
    }

    /// The groups that hold every value once: for Sudoku, rows, then columns, then boxes.
    #[inline]
    pub fn units(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = usize>> {
        self.0.units.iter().map(|unit| unit.iter().map(|&cell| cell.into()))
    }

    /// The cells that must differ from `cell`, in order.
    ///
    /// # Panics
    /// If there is no such cell.
    #[inline]
    pub fn peers(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> {
        self.peers_of(cell).iter().map(|&peer| peer.into())
    }

    /// A cell's name: `r1c1` in a square, otherwise the one that it was given.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn cell_name(&self, cell: usize) -> String {
        assert!(cell < self.cells(), "the layout has no cell {cell}");
        match self.geometry() {
            Some(square) => format!("r{}c{}", cell / square.side + 1, cell % square.side + 1),
            None => self.0.names[cell].clone(),
        }
    }

    /// A unit's name, such as `row 2`, `box 5` or `the group from r2c2 to r4c4`.
    ///
    /// # Panics
    /// If there is no such unit.
    pub fn unit_name(&self, unit: usize) -> String {
        let cells = Vec::from_iter(self.unit_lists()[unit].iter().map(|&cell| usize::from(cell)));
        match self.geometry() {
            Some(square) => square.unit_name(&cells).unwrap_or_else(|| {
                let [first, last] = [cells[0], cells[cells.len() - 1]].map(|at| self.cell_name(at));
                format!("the group from {first} to {last}")
            }),
            None => {
                let names = Vec::from_iter(cells.iter().map(|&cell| self.cell_name(cell)));
                format!("the group {}", names.join(" "))
            }
        }
    }

    /// The height and width of its boxes, if it has rectangular ones.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        match self.geometry()?.boxes {
            Boxes::Rectangles { height, width } => Some((height, width)),
            _ => None,
        }
    }

    /// Whether it is classic 9x9 Sudoku.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.0.classic
    }

    /// Whether it is a clone of `other`, or a square that was specified alike.
    #[inline]
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.geometry().is_some() && self.geometry() == other.geometry())
    }

    #[inline]
    pub fn all_values(&self) -> Candidates {
        Candidates::up_to(self.0.values)
    }

    #[inline]
    pub fn geometry(&self) -> Option<&Geometry> {
        self.0.geometry.as_ref()
    }

    #[inline]
    pub fn unit_lists(&self) -> &[Box<[Cell]>] {
        &self.0.units
    }

    /// The indices of the units that hold `cell`.
    #[inline]
    pub fn units_of(&self, cell: usize) -> &[usize] {
        let firsts = &self.0.first_membership;
        &self.0.memberships[firsts[cell]..firsts[cell + 1]]
    }

    #[inline]
    pub fn peers_of(&self, cell: usize) -> &[Cell] {
        &self.0.peers[cell]
    }

    /// The cells that must not be consecutive with `cell`.
    #[inline]
    pub fn neighbours_of(&self, cell: usize) -> &[Cell] {
        &self.0.neighbours[cell]
    }

    /// Whether its units are all its constraints.
    #[inline]
    pub fn has_only_units(&self) -> bool {
        self.0.only_units
    }

    #[inline]
    pub fn has_neighbours(&self) -> bool {
        self.0.neighbours.iter().any(|cells| !cells.is_empty())
    }

    /// A one-word digest of the units that hold `cell`, to track which need another look.
    /// Past 64 units, several share a bit, which costs time but never a deduction.
    #[inline]
    pub fn unit_bits(&self, cell: usize) -> u64 {
        self.0.unit_bits[cell]
    }

    /// For each cell, its peers as a set of bits in `cells().div_ceil(64)` words.
    #[inline]
    pub fn peer_bits(&self) -> &[u64] {
        self.0.peer_bits.get_or_init(|| {
            let words = self.cells().div_ceil(64);
            let mut bits = vec![0; self.cells() * words];
            for (cell, own) in bits.chunks_mut(words).enumerate() {
                self.peers(cell).for_each(|peer| own[peer / 64] |= 1 << (peer % 64));
            }
            bits
        })
    }

    /// Found on first use: each jigsaw puzzle has its own layout, and most never need these.
    #[inline]
    pub fn crossings(&self) -> &[Crossing] {
        self.0.crossings.get_or_init(|| builder::crossings(self))
    }

    /// The turns and reflections of a square that map this layout onto itself.
    pub(crate) fn flips(&self) -> &[Flip] {
        self.0.flips.get_or_init(|| Flip::all().filter(|flip| flip.preserves(self)).collect())
    }

    /// The first two filled cells that break a constraint.
    pub fn first_clash(&self, values: &[u8]) -> Option<(usize, usize)> {
        let mut filled = values.iter().enumerate().filter(|&(_, &value)| value != 0);
        filled.find_map(|(cell, &value)| {
            let held = |other: &Cell| values[usize::from(*other)];
            let same = self.peers_of(cell).iter().find(|other| held(other) == value);
            let consecutive = |other: &&Cell| held(other) != 0 && held(other).abs_diff(value) == 1;
            let other = same.or_else(|| self.neighbours_of(cell).iter().find(consecutive))?;
            Some((cell, usize::from(*other)))
        })
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.description)
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({self})")
    }
}
