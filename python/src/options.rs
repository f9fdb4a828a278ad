//! Keyword arguments as the library's options.

use std::path::PathBuf;

use ninefold::{Cancel, Layout, ReadOptions, Result, SolveOptions, Symbols, Variant};
use pyo3::prelude::*;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    strategy: String,
    limit: u64,
    max_guesses: Option<u64>,
    backend: String,
    pub threads: usize,
}

impl Settings {
    pub fn solve_options(&self, cancel: &Cancel) -> Result<SolveOptions> {
        let mut options = SolveOptions::default();
        options.strategy = self.strategy.parse()?;
        options.limit = self.limit;
        options.max_guesses = self.max_guesses;
        options.backend = self.backend.parse()?;
        options.cancel = cancel.clone();
        options.backend_for(Layout::classic())?;
        Ok(options)
    }
}

#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Shape {
    box_shape: Option<(usize, usize)>,
    variants: Vec<String>,
    /// None, one for all puzzles, or one for each.
    pub regions: Vec<String>,
    layout: Option<PathBuf>,
    symbols: Option<String>,
}

impl Shape {
    pub fn read_options(&self, row: usize) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.box_shape = self.box_shape;
        options.variants =
            self.variants.iter().map(|name| name.parse()).collect::<Result<Vec<Variant>>>()?;
        options.symbols = self.symbols.as_ref().map(|symbols| symbols.parse()).transpose()?;
        if let Some(path) = &self.layout {
            options.layout = Some(Layout::load(path)?);
        } else if let Some(map) = self.regions.get(row).or(self.regions.first()) {
            options.layout =
                Some(Layout::from_region_map(map, &std::mem::take(&mut options.variants))?);
        }
        Ok(options)
    }

    /// The layout of the puzzle in `row`. Unless the shape says otherwise, it has `side` rows.
    pub fn layout(&self, side: usize, row: usize) -> Result<Layout> {
        self.read_options(row)?.layout_for(side)
    }

    pub fn symbols(&self, layout: &Layout) -> Result<Symbols> {
        let symbols = self
            .symbols
            .as_ref()
            .map_or(Ok(Symbols::standard(layout.values())), |symbols| symbols.parse())?;
        symbols.check_fits(layout).map(|()| symbols)
    }
}
