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

/// Parses each of `texts`.
pub fn parsed<T: FromStr<Err = Error>>(texts: &[String]) -> Result<Vec<T>> {
    texts.iter().map(|text| text.parse()).collect()
}

/// The settings of the optional columns.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Measures {
    rating_budget: Option<u64>,
    shuffles: Option<u32>,
    seed: u64,
}

impl Measures {
    pub fn options(&self) -> MeasureOptions {
        let usual = MeasureOptions::default();
        MeasureOptions {
            rating_budget: self.rating_budget.unwrap_or(usual.rating_budget),
            shuffles: self.shuffles.unwrap_or(usual.shuffles),
            seed: self.seed,
        }
    }
}

/// How to solve.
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
        let options = SolveOptions {
            strategy: self.strategy.build(caller, 1)?,
            limit: self.limit,
            max_guesses: self.max_guesses,
            backend: self.backend.parse()?,
            cancel: caller.cancel.clone(),
            ..SolveOptions::default()
        };
        // This refuses a limit of 0 or a missing back end, even if there is nothing to solve.
        options.backend_for(Layout::classic())?;
        Ok(options)
    }
}

/// The layout of the puzzles, and their symbols.
#[derive(FromPyObject)]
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
    /// The options for reading, but for the region maps.
    pub fn without_regions(&self) -> Result<ReadOptions> {
        Ok(ReadOptions {
            box_shape: self.box_shape,
            variants: parsed(&self.variants)?,
            symbols: self.symbols.as_deref().map(str::parse).transpose()?,
            layout: self.layout.as_ref().map(formats::shapes::load_layout).transpose()?,
            ..ReadOptions::default()
        })
    }

    /// The options for reading, for a job that takes one region map at most.
    pub fn read_options(&self) -> Result<ReadOptions> {
        match &self.regions[..] {
            [] => self.without_regions(),
            [map] => self.without_regions()?.with_region_map(map),
            _ => Err(Error::invalid("give one region map here, not one for each puzzle")),
        }
    }
}
