//! Puzzles in memory.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;

use formats::input::{InputFormat, ReadOptions};
use formats::records::Batch;
use model::{Error, Grid, Layout, Puzzle, Result, Symbols, check_plain_grids};

use crate::Corpus;

/// What stands for the input in messages and reports.
pub(super) const NAME: &str = "puzzles";
/// The rows that the size and the symbols are settled from.
const HEAD_ROWS: usize = 64;

/// The rows themselves.
#[derive(Clone, Copy, Debug)]
pub enum Items<'a> {
    /// The values of all rows end to end, and the length of a row.
    Values(&'a [u8], usize),
    /// A line of text for each.
    Texts(&'a [&'a str]),
}

/// Rows, with what they share settled from the first ones.
#[derive(Debug)]
pub struct Input<'a> {
    items: Items<'a>,
    options: ReadOptions,
    /// A region map for each row, or none.
    regions: &'a [String],
    pub(super) layout: Layout,
    pub(super) symbols: Symbols,
    /// Rows that the caller could not convert, each with the cause.
    pub faults: BTreeMap<usize, String>,
    /// Whether an unreadable row is marked as invalid, rather than being an error.
    pub marks_faults: bool,
}

impl<'a> Input<'a> {
    /// `regions` has no map, one for all rows, or one for each.
    ///
    /// # Errors
    /// If the rows cannot be meant as puzzles of the shape that the options describe.
    pub fn new(items: Items<'a>, regions: &'a [String], options: &ReadOptions) -> Result<Self> {
        let first =
            regions.first().map_or(Ok(options.clone()), |map| options.with_region_map(map))?;
        let (layout, symbols) = match items {
            Items::Values(values, cells) => shape_of_values(values, cells, &first)?,
            Items::Texts(texts) => shape_of_texts(texts, first)?,
        };
        let regions = if regions.len() > 1 { regions } else { &[] };
        let (options, faults) = (options.clone(), BTreeMap::new());
        let input = Self { items, options, regions, layout, symbols, faults, marks_faults: false };
        if !regions.is_empty() && regions.len() != input.rows() {
            let (maps, rows) = (regions.len(), input.rows());
            return Err(Error::invalid(format!("{maps} region maps for {rows} puzzles")));
        }
        Ok(input)
    }

    /// Other rows of the same shape, such as solutions.
    ///
    /// # Errors
    /// If there are more or fewer of them, or of their cells.
    pub fn beside(&self, items: Items<'a>) -> Result<Self> {
        let (options, layout, symbols) =
            (self.options.clone(), self.layout.clone(), self.symbols.clone());
        let other = Self { items, options, layout, symbols, faults: BTreeMap::new(), ..*self };
        if let Items::Values(values, cells) = items {
            // A poor prediction may hold any value, but full grids as tokens have no 1.
            if cells != self.cells() || !head(values, cells).any(|row| row.contains(&1)) {
                check_encoding(values, cells)?;
            }
            check_cells(cells, &self.layout)?;
        }
        match (other.rows(), self.rows()) {
            (theirs, ours) if theirs == ours => Ok(other),
            (theirs, ours) => Err(Error::invalid(format!("{theirs} solutions for {ours} puzzles"))),
        }
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        match self.items {
            Items::Values(values, cells) => values.len() / cells.max(1),
            Items::Texts(texts) => texts.len(),
        }
    }

    /// How many cells each has.
    pub fn cells(&self) -> usize {
        self.layout.cells()
    }

    /// The most characters that a full grid takes as text.
    pub fn grid_width(&self) -> usize {
        let is_spaced = self.symbols.value_text(self.layout.values() as u8).len() > 1;
        self.cells() * if is_spaced { 3 } else { 1 }
    }

    /// The same for one of these puzzles, which may list candidates.
    pub fn puzzle_width(&self) -> usize {
        self.grid_width() * if self.has_pencilmarks() { self.layout.values() } else { 1 }
    }

    /// Whether any row lists candidates, which an array of values cannot hold.
    pub fn has_pencilmarks(&self) -> bool {
        let Items::Texts(texts) = self.items else { return false };
        let is_long = |row: &usize| texts[*row].len() >= self.cells() * self.layout.values();
        (0..texts.len())
            .filter(is_long)
            .any(|row| self.read(row).is_ok_and(|own| own.has_pencilmarks()))
    }

    /// Symmetries depend on the line, and rows with regions count as if under a header.
    pub fn first_line_in_comparison(&self) -> u64 {
        1 + u64::from(!self.regions.is_empty())
    }

    /// The layout of every row, unless each has its own.
    pub(super) fn shared_layout(&self) -> Option<&Layout> {
        self.regions.is_empty().then_some(&self.layout)
    }

    #[inline]
    pub(super) fn read(&self, row: usize) -> Result<Puzzle, String> {
        if let Some(cause) = self.faults.get(&row) {
            return Err(cause.clone());
        }
        let own = self
            .regions
            .get(row)
            .map(|map| formats::input::layout_from_region_map(map, &self.options.variants));
        let own = own.transpose().map_err(|error| error.to_string())?;
        let layout = own.as_ref().unwrap_or(&self.layout);
        let puzzle = match self.items {
            Items::Values(values, cells) => Puzzle::new(layout, &values[row * cells..][..cells]),
            Items::Texts(texts) => formats::input::parse_puzzle(texts[row], layout, &self.symbols),
        };
        puzzle.map_err(|error| error.to_string())
    }

    /// A row as a grid, whose values need not fit the layout.
    pub(super) fn grid(&self, row: usize) -> Option<Grid> {
        match self.items {
            Items::Values(values, cells) => Some(Grid::new(&values[row * cells..][..cells])),
            Items::Texts(_) => self.read(row).ok().map(|puzzle| puzzle.clues().clone()),
        }
    }

    /// Passes on a row's result. A fault becomes `None` if faults are marked, and else an error.
    #[inline]
    pub(super) fn allow<T>(
        &self,
        row: usize,
        result: Result<T, impl ToString>,
    ) -> Result<Option<T>> {
        match result {
            Ok(item) => Ok(Some(item)),
            Err(_) if self.marks_faults => Ok(None),
            Err(cause) => Err(Error::invalid(format!("row {row}: {}", cause.to_string()))),
        }
    }

    /// Adds these rows to `batch`, with the first on `line`.
    pub(super) fn fill(&self, mut rows: Range<usize>, mut line: u64, batch: &mut Batch) {
        while !rows.is_empty() {
            let mut count = 0;
            if let (Items::Values(values, cells), []) = (self.items, self.regions) {
                let end = self.faults.range(rows.clone()).next().map_or(rows.end, |(&row, _)| row);
                let (mut grids, most) =
                    (values[rows.start * cells..].chunks(cells), self.layout.values());
                count = batch.list.push_clues(line, end - rows.start, |clues| match cells {
                    // As a constant, the size lets the loops unroll.
                    81 => copy_clues(&grids.next()?[..81], &mut clues[..81], most),
                    _ => copy_clues(grids.next()?, clues, most),
                });
            }
            if count == 0 {
                batch.push(line, self.read(rows.start).as_ref().map_err(String::as_str));
            }
            (rows.start, line) = (rows.start + count.max(1), line + count.max(1) as u64);
        }
    }
}

/// Returns how many clues there are, unless one is over `most`.
#[inline(always)]
fn copy_clues(values: &[u8], clues: &mut [u8], most: usize) -> Option<usize> {
    clues.copy_from_slice(values);
    let count = |some: &[u8]| usize::from(some.iter().map(|&value| value.min(1)).sum::<u8>());
    let largest = values.iter().fold(0, |largest, &value| value.max(largest));
    (usize::from(largest) <= most).then(|| values.chunks(128).map(count).sum())
}

fn check_cells(cells: usize, layout: &Layout) -> Result<()> {
    match layout.cells() {
        expected if expected == cells => Ok(()),
        expected => Err(Error::invalid(format!("rows of {cells} cells, expected {expected}"))),
    }
}

fn head(values: &[u8], cells: usize) -> impl Iterator<Item = &[u8]> + Clone {
    values.chunks(cells.max(1)).take(HEAD_ROWS)
}

fn check_encoding(values: &[u8], cells: usize) -> Result<()> {
    check_plain_grids(head(values, cells))
        .map_err(|cause| Error::invalid(format!("the array {cause}")))
}

fn shape_of_values(
    values: &[u8],
    cells: usize,
    options: &ReadOptions,
) -> Result<(Layout, Symbols)> {
    if options.layout.as_ref().is_none_or(|layout| layout.geometry().is_some()) {
        check_encoding(values, cells)?;
    }
    let layout = options.layout_for((cells as f64).sqrt().round() as usize)?;
    check_cells(cells, &layout)?;
    options.symbols_for(&layout).map(|symbols| (layout, symbols))
}

/// Reads the first texts as the lines of a file.
fn shape_of_texts(texts: &[&str], mut options: ReadOptions) -> Result<(Layout, Symbols)> {
    (options.format, options.allow_empty) = (Some(InputFormat::Lines), true);
    let head = texts.iter().filter(|text| !text.is_empty()).take(HEAD_ROWS);
    let head = String::from_iter(head.map(|text| text.replace(['\n', '\r'], " ") + "\n"));
    let corpus = Corpus::from_reader(NAME, Cursor::new(head), &options)?;
    let layout = corpus.layout().cloned();
    let lacks_maps = || Error::invalid("give region maps as `regions`, apart from the puzzles");
    Ok((layout.ok_or_else(lacks_maps)?, corpus.symbols().clone()))
}
