//! From constraints to the tables that the engines read.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::{Cell, Crossing, Geometry, Layout, MAX_CELLS, MAX_VALUES, Tables};
use crate::{Error, Result, ones};

/// Builds a [`Layout`] from named cells.
///
/// ```
/// # use ninefold_model as ninefold;
/// // Three cells in a row take 1 to 3, and the ends are not consecutive.
/// let layout = ninefold::Layout::builder(3, ["A", "B", "C"])
///     .all_different(["A", "B", "C"])
///     .not_consecutive("A", "C")
///     .build()?;
/// let puzzle = ninefold::Puzzle::new(&layout, &[1, 0, 0])?;
/// assert!(puzzle.is_solved_by(&ninefold::Grid::new(&[1, 2, 3])));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LayoutBuilder {
    constraints: Constraints,
    indices: HashMap<String, Cell>,
    /// The first mistake, kept for `build` so that calls can be chained.
    mistake: Option<String>,
}

/// A layout as it is stated, before tables are derived from it.
#[derive(Clone, Debug, Default)]
pub(super) struct Constraints {
    pub description: String,
    pub cells: usize,
    pub values: usize,
    pub geometry: Option<Geometry>,
    pub names: Vec<String>,
    /// Cells that all differ. A pair is a group of two.
    pub groups: Vec<Vec<Cell>>,
    pub not_consecutive: Vec<[Cell; 2]>,
}

impl Layout {
    /// Starts a layout whose cells take the values 1 to `values`. Puzzles list cells in this order.
    pub fn builder(values: usize, cells: impl IntoIterator<Item: Into<String>>) -> LayoutBuilder {
        let names: Vec<String> = cells.into_iter().map(Into::into).collect();
        let mut indices = HashMap::new();
        let mut mistake = None;
        if !(1..=MAX_VALUES).contains(&values) {
            mistake = Some(format!("{values} values; a layout has 1 to {MAX_VALUES}"));
        } else if !(1..=MAX_CELLS).contains(&names.len()) {
            mistake = Some(format!("{} cells; a layout has 1 to {MAX_CELLS}", names.len()));
        }
        for (index, name) in names.iter().enumerate() {
            if indices.insert(name.clone(), index as Cell).is_some() {
                mistake.get_or_insert_with(|| format!("cell {name:?} is named twice"));
            }
        }
        let cells = names.len();
        let description = format!("{cells} cells with {values} values");
        let constraints = Constraints { description, cells, values, names, ..Default::default() };
        LayoutBuilder { constraints, indices, mistake }
    }
}

impl LayoutBuilder {
    /// These cells all differ. A group with as many cells as there are values is a unit.
    pub fn all_different(mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let group = self.look_up(cells);
        let values = self.constraints.values;
        if group.len() > values.max(2) {
            let cause = format!("{} cells cannot all differ with {values} values", group.len());
            self.mistake.get_or_insert(cause);
        }
        self.constraints.groups.push(group);
        self
    }

    /// These two cells differ.
    pub fn different(self, a: &str, b: &str) -> Self {
        self.all_different([a, b])
    }

    /// The values of these two cells are not one apart. They may be equal.
    pub fn not_consecutive(mut self, a: &str, b: &str) -> Self {
        if let [a, b] = self.look_up([a, b])[..] {
            self.constraints.not_consecutive.push([a, b]);
        }
        self
    }

    /// The finished layout.
    ///
    /// # Errors
    /// The first mistake made: an unknown or repeated cell, or a size past the limits.
    pub fn build(self) -> Result<Layout> {
        match self.mistake {
            Some(cause) => Err(Error::invalid(cause)),
            None => Ok(self.constraints.into_layout()),
        }
    }

    pub fn mistake(&self) -> Option<&str> {
        self.mistake.as_deref()
    }

    fn look_up(&mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Vec<Cell> {
        let mut cells = Vec::new();
        for name in names {
            let name = name.as_ref();
            let cause = match self.indices.get(name) {
                Some(cell) if cells.contains(cell) => format!("cell {name:?} is listed twice"),
                Some(&cell) => {
                    cells.push(cell);
                    continue;
                }
                None => format!("unknown cell {name:?}"),
            };
            self.mistake.get_or_insert(cause);
        }
        cells
    }
}

impl Constraints {
    pub(super) fn into_layout(mut self) -> Layout {
        self.groups.iter_mut().for_each(|group| group.sort_unstable());
        let mut seen = HashSet::new();
        let units: Vec<Box<[Cell]>> = (self.groups.iter())
            .filter(|group| group.len() == self.values && seen.insert(*group))
            .map(|group| group.as_slice().into())
            .collect();
        let mut unit_bits = vec![0; self.cells];
        for (index, unit) in units.iter().enumerate() {
            unit.iter().for_each(|&cell| unit_bits[usize::from(cell)] |= 1 << (index % 64));
        }
        let (memberships, first_membership) = memberships(self.cells, &units);
        Layout(Arc::new(Tables {
            classic: self.geometry.as_ref().is_some_and(Geometry::is_classic),
            only_units: self.not_consecutive.is_empty()
                && self.groups.iter().all(|group| group.len() == self.values),
            peers: linked(self.cells, &self.groups),
            neighbours: linked(self.cells, &self.not_consecutive),
            description: self.description,
            values: self.values,
            geometry: self.geometry,
            names: self.names,
            units,
            memberships,
            first_membership,
            unit_bits,
            crossings: OnceLock::new(),
            flips: OnceLock::new(),
            peer_bits: OnceLock::new(),
        }))
    }
}

/// The units of each cell, end to end, and where each cell's begin: a counting sort.
fn memberships(cells: usize, units: &[Box<[Cell]>]) -> (Vec<usize>, Vec<usize>) {
    let mut bounds = vec![0; cells + 1];
    units.iter().flatten().for_each(|&cell| bounds[usize::from(cell)] += 1);
    (0..cells).for_each(|cell| bounds[cell + 1] += bounds[cell]);
    let mut memberships = vec![0; bounds[cells]];
    for (index, unit) in units.iter().enumerate() {
        for &cell in unit {
            bounds[usize::from(cell)] -= 1;
            memberships[bounds[usize::from(cell)]] = index;
        }
    }
    (memberships, bounds)
}

/// For each cell, the others that share a group with it, in order.
fn linked(cells: usize, groups: &[impl AsRef<[Cell]>]) -> Vec<Box<[Cell]>> {
    let words = cells.div_ceil(64);
    let mut matrix = vec![0_u64; cells * words];
    for group in groups {
        let members = || group.as_ref().iter().map(|&cell| usize::from(cell));
        for a in members() {
            members().filter(|&b| b != a).for_each(|b| matrix[a * words + b / 64] |= 1 << (b % 64));
        }
    }
    let listed = |row: &[u64]| {
        let words = row.iter().enumerate();
        words
            .flat_map(|(word, &bits)| ones(bits).map(move |bit| (word * 64 + bit) as Cell))
            .collect()
    };
    matrix.chunks(words).map(listed).collect()
}

pub(super) fn crossings(layout: &Layout) -> Vec<Crossing> {
    let units = layout.unit_lists();
    let mut found = Vec::new();
    for (a, first) in units.iter().enumerate() {
        let [mut once, mut twice] = [0; 2];
        for bits in first.iter().map(|&cell| layout.unit_bits(cell.into())) {
            (once, twice) = (once | bits, twice | (once & bits));
        }
        for (b, second) in
            units.iter().enumerate().skip(a + 1).filter(|(b, _)| twice >> (b % 64) & 1 == 1)
        {
            let is_in = |cell: Cell, index: usize| {
                layout.unit_bits(cell.into()) >> (index % 64) & 1 == 1
                    && (units.len() <= 64 || units[index].contains(&cell))
            };
            let mut cells = Vec::with_capacity(2 * first.len());
            cells.extend(first.iter().filter(|&&cell| is_in(cell, b)));
            let shared = cells.len();
            if shared >= 2 {
                cells.extend(first.iter().filter(|&&cell| !is_in(cell, b)));
                cells.extend(second.iter().filter(|&&cell| !is_in(cell, a)));
                let unit_bits = 1 << (a % 64) | 1 << (b % 64);
                found.push(Crossing { unit_bits, units: [a, b], cells, shared });
            }
        }
    }
    found
}
