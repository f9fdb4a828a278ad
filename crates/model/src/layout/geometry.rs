//! The geometry of a square: boxes, jigsaw regions and variants.

use super::{Cell, MAX_VALUES};
use crate::{Error, Result, named_enum};

named_enum! {
    /// An extra rule of a square grid. Variants combine.
    pub enum Variant as "variant" {
        /// Both long diagonals hold every value once.
        Diagonal = "diagonal",
        /// So do the box-sized windows that lie one cell apart, from row 2 and column 2.
        Windoku = "windoku",
        /// Cells a knight's move apart differ.
        AntiKnight = "anti-knight",
        /// Cells a king's move apart differ.
        AntiKing = "anti-king",
        /// Cells that share an edge are not consecutive.
        NonConsecutive = "non-consecutive",
        /// There are no boxes: a Latin square.
        Latin = "latin",
        /// Cells in the same place of each box all differ. Some collections call it "colour".
        DisjointGroups = "disjoint-groups",
    }
}

/// How a square layout was specified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub side: usize,
    pub boxes: Boxes,
    /// Sorted, and without `Latin`, which is `Boxes::None`.
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Boxes {
    None,
    Rectangles {
        height: usize,
        width: usize,
    },
    /// The region of each cell, from 0.
    Regions(Vec<u8>),
}

impl Geometry {
    pub(super) fn new(side: usize, boxes: Boxes, variants: &[Variant]) -> Result<Self> {
        if !(2..=MAX_VALUES).contains(&side) {
            return Err(Error::invalid(format!("a grid has 2 to {MAX_VALUES} rows, not {side}")));
        }
        let chosen = |variant: &Variant| *variant != Variant::Latin && variants.contains(variant);
        Ok(Self { side, boxes, variants: Variant::ALL.iter().copied().filter(chosen).collect() })
    }

    pub(super) fn is_classic(&self) -> bool {
        self.boxes == Boxes::Rectangles { height: 3, width: 3 } && self.variants.is_empty()
    }

    pub(super) fn description(&self) -> String {
        let boxes = match self.boxes {
            Boxes::None => " latin".to_owned(),
            Boxes::Rectangles { height, width } if height == width => String::new(),
            Boxes::Rectangles { height, width } => format!(" with {height}x{width} boxes"),
            Boxes::Regions(_) => " jigsaw".to_owned(),
        };
        let variants: String = self.variants.iter().map(|variant| format!(" {variant}")).collect();
        format!("{0}x{0}{variants}{boxes}", self.side)
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> Cell {
        (row * self.side + column) as Cell
    }

    pub(super) fn block(&self, top: usize, left: usize, height: usize, width: usize) -> Vec<Cell> {
        (0..height * width).map(|i| self.cell(top + i / width, left + i % width)).collect()
    }

    /// The box or region that holds a cell. All cells of a Latin square are in number 0.
    pub fn box_of(&self, row: usize, column: usize) -> usize {
        match &self.boxes {
            Boxes::None => 0,
            &Boxes::Rectangles { height, width } => row / height * height + column / width,
            Boxes::Regions(regions) => regions[row * self.side + column].into(),
        }
    }

    /// The row, column, box or region that has all these cells, if one does.
    pub(super) fn unit_name(&self, cells: &[usize]) -> Option<String> {
        let numbers = |cell: usize| {
            let (row, column) = (cell / self.side, cell % self.side);
            [row, column, self.box_of(row, column)]
        };
        let kinds: &[&str] = match self.boxes {
            Boxes::None => &["row", "column"],
            Boxes::Rectangles { .. } => &["row", "column", "box"],
            Boxes::Regions(_) => &["row", "column", "region"],
        };
        let first = numbers(cells[0]);
        let is_shared =
            |&kind: &usize| cells.iter().all(|&cell| numbers(cell)[kind] == first[kind]);
        (0..kinds.len()).find(is_shared).map(|kind| format!("{} {}", kinds[kind], first[kind] + 1))
    }

    pub(super) fn box_groups(&self) -> Vec<Vec<Cell>> {
        if self.boxes == Boxes::None {
            return Vec::new();
        }
        let mut groups = vec![Vec::new(); self.side];
        for cell in 0..self.side * self.side {
            groups[self.box_of(cell / self.side, cell % self.side)].push(cell as Cell);
        }
        groups
    }

    pub(super) fn windows(&self) -> Result<Vec<Vec<Cell>>> {
        let size = self.side.isqrt();
        if size * size != self.side {
            return Err(Error::invalid("windoku needs a side of 4, 9, 16 or another square"));
        }
        let starts = || (0..size - 1).map(|index| 1 + index * (size + 1));
        let corners = starts().flat_map(|top| starts().map(move |left| (top, left)));
        Ok(corners.map(|(top, left)| self.block(top, left, size, size)).collect())
    }

    pub(super) fn disjoint_groups(&self) -> Result<Vec<Vec<Cell>>> {
        if !matches!(self.boxes, Boxes::Rectangles { .. }) {
            return Err(Error::invalid("disjoint-groups needs rectangular boxes"));
        }
        let boxes = self.box_groups();
        Ok((0..self.side).map(|place| boxes.iter().map(|cells| cells[place]).collect()).collect())
    }

    /// Every two cells that lie one of `steps` (down, right) apart.
    pub(super) fn pairs(&self, steps: &[(usize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        let side = self.side;
        (0..side * side).flat_map(move |cell| {
            steps.iter().filter_map(move |&(down, right)| {
                let (row, column) = (cell / side + down, (cell % side).checked_add_signed(right)?);
                (row < side && column < side).then(|| [cell as Cell, self.cell(row, column)])
            })
        })
    }
}
