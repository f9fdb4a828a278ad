//! Keyword arguments as the library's options.

use std::path::PathBuf;
use std::str::FromStr;

use engine::SolveOptions;
use formats::input::ReadOptions;
use jobs::MeasureOptions;
use model::{Error, Layout, Result};
use pyo3::prelude::*;

use crate::heuristics::Strategy;
use crate::running::Caller;

pub fn parsed<T: FromStr<Err = Error>>(texts: &[String]) -> Result<Vec<T>> {
    texts.iter().map(|text| text.parse()).collect()
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Measures {
    rating_budget: Option<u64>,
    shuffles: Option<u32>,
    seed: u64,
}

impl Measures {
    pub fn options(&self) -> MeasureOptions {
        let mut options = MeasureOptions::default();
        options.rating_budget = self.rating_budget.unwrap_or(options.rating_budget);
        options.shuffles = self.shuffles.unwrap_or(options.shuffles);
        options.seed = self.seed;
        options
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    strategy: Strategy,
    limit: u64,
    max_guesses: Option<u64>,
    backend: String,
    pub threads: usize,
}

impl Settings {
    pub fn solve_options(&self, caller: &Caller) -> Result<SolveOptions> {
        let mut options = SolveOptions::default();
        options.strategy = self.strategy.build(caller, 1)?;
        options.limit = self.limit;
        options.max_guesses = self.max_guesses;
        options.backend = self.backend.parse()?;
        options.cancel = caller.cancel.clone();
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
    pub layout: Option<PathBuf>,
    symbols: Option<String>,
}

impl Shape {
    pub fn without_regions(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.box_shape = self.box_shape;
        options.variants = parsed(&self.variants)?;
        options.symbols = self.symbols.as_deref().map(str::parse).transpose()?;
        options.layout = self.layout.as_ref().map(formats::shapes::load_layout).transpose()?;
        Ok(options)
    }

    /// For a job that has one region map at most.
    pub fn read_options(&self) -> Result<ReadOptions> {
        match &self.regions[..] {
            [] => self.without_regions(),
            [map] => self.without_regions()?.with_region_map(map),
            _ => Err(Error::Invalid("give one region map here, not one for each puzzle".into())),
        }
    }
}
