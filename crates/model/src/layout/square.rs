//! Making square layouts.

use super::builder::Constraints;
use super::geometry::{Boxes, Geometry, Variant};
use super::{Cell, Layout, MAX_VALUES};
use crate::{Error, Result};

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
        layout_of(Geometry::new(height.saturating_mul(width), boxes, variants)?)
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
        layout_of(Geometry::new(side, Boxes::Regions(numbers), variants)?)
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

fn layout_of(square: Geometry) -> Result<Layout> {
    let side = square.side;
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    let mut not_consecutive = Vec::new();
    groups.extend((0..side).map(|row| square.block(row, 0, 1, side)));
    groups.extend((0..side).map(|column| square.block(0, column, side, 1)));
    groups.extend(square.box_groups());
    for variant in &square.variants {
        match variant {
            Variant::Diagonal => groups.extend([
                (0..side).map(|i| square.cell(i, i)).collect(),
                (0..side).map(|i| square.cell(i, side - 1 - i)).collect(),
            ]),
            Variant::Windoku => groups.extend(square.windows()?),
            Variant::AntiKnight => {
                groups.extend(square.pairs(&[(1, 2), (2, 1), (1, -2), (2, -1)]).map(Vec::from));
            }
            Variant::AntiKing => groups.extend(square.pairs(&[(1, 1), (1, -1)]).map(Vec::from)),
            Variant::NonConsecutive => not_consecutive.extend(square.pairs(&[(0, 1), (1, 0)])),
            Variant::Latin => {}
            Variant::DisjointGroups => groups.extend(square.disjoint_groups()?),
        }
    }
    let constraints = Constraints {
        description: square.description(),
        cells: side * side,
        values: side,
        geometry: Some(square),
        names: Vec::new(),
        groups,
        not_consecutive,
    };
    Ok(constraints.into_layout())
}
