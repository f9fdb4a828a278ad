//! Square layouts: boxes, jigsaw regions and variants.

use super::builder::Constraints;
use super::{Cell, Layout, MAX_VALUES};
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

impl Layout {
    /// The height and width of the squarest boxes for `side` rows that are no higher than wide.
    pub fn usual_box(side: usize) -> (usize, usize) {
        let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
        (height, side / height)
    }

    /// A square Sudoku whose boxes are `height` cells high and `width` wide.
    ///
    /// # Errors
    /// If the side, `height * width`, is not from 2 to 64, or a variant does not fit.
    pub fn sudoku(height: usize, width: usize, variants: &[Variant]) -> Result<Self> {
        // A box one cell thick is a row or a column over again.
        let boxless = variants.contains(&Variant::Latin) || height.min(width) == 1;
        let boxes = if boxless { Boxes::None } else { Boxes::Rectangles { height, width } };
        Geometry::new(height.saturating_mul(width), boxes, variants)?.into_layout()
    }

    /// A jigsaw Sudoku. `regions` has a label for each cell in reading order, such as the bytes of
    /// `"112222333..."`; cells with the same label form a region.
    ///
    /// # Errors
    /// If the labels do not cut a square into regions as large as a row, or a variant does not fit.
    pub fn jigsaw(regions: &[impl PartialEq], variants: &[Variant]) -> Result<Self> {
        let side = regions.len().isqrt();
        let fault = |cause: String| Err(Error::invalid(format!("region map: {cause}")));
        if side * side != regions.len() || side > MAX_VALUES {
            return fault(format!("{} cells do not make a square up to 64x64", regions.len()));
        }
        if variants.contains(&Variant::Latin) {
            return fault("a Latin square has no regions".into());
        }
        let mut labels = Vec::new();
        let mut numbers = Vec::with_capacity(regions.len());
        for (cell, label) in regions.iter().enumerate() {
            let number = labels.iter().position(|seen| *seen == label).unwrap_or(labels.len());
            if number == labels.len() {
                let size = regions.iter().filter(|other| *other == label).count();
                if size != side {
                    let at = format!("r{}c{}", cell / side + 1, cell % side + 1);
                    return fault(format!("the region at {at} has {size} cells, expected {side}"));
                }
                labels.push(label);
            }
            numbers.push(number as u8);
        }
        Geometry::new(side, Boxes::Regions(numbers), variants)?.into_layout()
    }

    /// Whether it is a jigsaw whose regions these labels describe.
    pub fn has_regions(&self, labels: &[impl PartialEq]) -> bool {
        let Some(Boxes::Regions(regions)) = self.geometry().map(|square| &square.boxes) else {
            return false;
        };
        // Regions are numbered as they first appear.
        let mut known = Vec::new();
        regions.len() == labels.len()
            && regions.iter().zip(labels).all(|(&region, label)| {
                if usize::from(region) == known.len() && !known.contains(&label) {
                    known.push(label);
                }
                known.get(usize::from(region)) == Some(&label)
            })
    }
}

impl Geometry {
    fn new(side: usize, boxes: Boxes, variants: &[Variant]) -> Result<Self> {
        if !(2..=MAX_VALUES).contains(&side) {
            return Err(Error::invalid(format!("a grid has 2 to {MAX_VALUES} rows, not {side}")));
        }
        let chosen = |variant: &Variant| *variant != Variant::Latin && variants.contains(variant);
        Ok(Self { side, boxes, variants: Variant::ALL.iter().copied().filter(chosen).collect() })
    }

    pub(super) fn is_classic(&self) -> bool {
        self.boxes == Boxes::Rectangles { height: 3, width: 3 } && self.variants.is_empty()
    }

    fn into_layout(self) -> Result<Layout> {
        let side = self.side;
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        let mut not_consecutive = Vec::new();
        groups.extend((0..side).map(|row| self.block(row, 0, 1, side)));
        groups.extend((0..side).map(|column| self.block(0, column, side, 1)));
        groups.extend(self.box_groups());
        for variant in &self.variants {
            match variant {
                Variant::Diagonal => groups.extend([
                    (0..side).map(|i| self.cell(i, i)).collect(),
                    (0..side).map(|i| self.cell(i, side - 1 - i)).collect(),
                ]),
                Variant::Windoku => groups.extend(self.windows()?),
                Variant::AntiKnight => {
                    groups.extend(self.pairs(&[(1, 2), (2, 1), (1, -2), (2, -1)]).map(Vec::from));
                }
                Variant::AntiKing => groups.extend(self.pairs(&[(1, 1), (1, -1)]).map(Vec::from)),
                Variant::NonConsecutive => not_consecutive.extend(self.pairs(&[(0, 1), (1, 0)])),
                Variant::Latin => {}
                Variant::DisjointGroups => groups.extend(self.disjoint_groups()?),
            }
        }
        let constraints = Constraints {
            description: self.description(),
            cells: side * side,
            values: side,
            geometry: Some(self),
            names: Vec::new(),
            groups,
            not_consecutive,
        };
        Ok(constraints.into_layout())
    }

    fn description(&self) -> String {
        let boxes = match self.boxes {
            Boxes::None => " latin".to_owned(),
            Boxes::Rectangles { height, width } if height == width => String::new(),
            Boxes::Rectangles { height, width } => format!(" with {height}x{width} boxes"),
            Boxes::Regions(_) => " jigsaw".to_owned(),
        };
        let variants: String = self.variants.iter().map(|variant| format!(" {variant}")).collect();
        format!("{0}x{0}{variants}{boxes}", self.side)
    }

    fn cell(&self, row: usize, column: usize) -> Cell {
        (row * self.side + column) as Cell
    }

    fn block(&self, top: usize, left: usize, height: usize, width: usize) -> Vec<Cell> {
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

    fn box_groups(&self) -> Vec<Vec<Cell>> {
        if self.boxes == Boxes::None {
            return Vec::new();
        }
        let mut groups = vec![Vec::new(); self.side];
        for cell in 0..self.side * self.side {
            groups[self.box_of(cell / self.side, cell % self.side)].push(cell as Cell);
        }
        groups
    }

    fn windows(&self) -> Result<Vec<Vec<Cell>>> {
        let size = self.side.isqrt();
        if size * size != self.side {
            return Err(Error::invalid("windoku needs a side of 4, 9, 16 or another square"));
        }
        let starts = || (0..size - 1).map(|index| 1 + index * (size + 1));
        let corners = starts().flat_map(|top| starts().map(move |left| (top, left)));
        Ok(corners.map(|(top, left)| self.block(top, left, size, size)).collect())
    }

    fn disjoint_groups(&self) -> Result<Vec<Vec<Cell>>> {
        if !matches!(self.boxes, Boxes::Rectangles { .. }) {
            return Err(Error::invalid("disjoint-groups needs rectangular boxes"));
        }
        let boxes = self.box_groups();
        Ok((0..self.side).map(|place| boxes.iter().map(|cells| cells[place]).collect()).collect())
    }

    /// Every two cells that lie one of `steps` (down, right) apart.
    fn pairs(&self, steps: &[(usize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        let side = self.side;
        (0..side * side).flat_map(move |cell| {
            steps.iter().filter_map(move |&(down, right)| {
                let (row, column) = (cell / side + down, (cell % side).checked_add_signed(right)?);
                (row < side && column < side).then(|| [cell as Cell, self.cell(row, column)])
            })
        })
    }
}
