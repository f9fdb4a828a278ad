//! The flags that give a puzzle's layout and symbols.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use formats::input::{ReadOptions, layout_from_region_map, read_text};
use formats::shapes::load_layout;
use model::{Layout, Symbols, Variant};

use super::values::one_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Shape")]
pub struct ShapeFlags {
    /// Boxes H cells high and W wide [default: the squarest, wider than high]
    #[arg(long = "box", value_name = "HxW", value_parser = box_shape)]
    box_shape: Option<(usize, usize)>,
    /// An extra rule; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = one_of(Variant::ALL, Variant::name))]
    variant: Vec<Variant>,
    /// Jigsaw regions for every puzzle: a label for each cell, or a file that holds them
    #[arg(long, value_name = "MAP", conflicts_with_all = ["box_shape", "layout"])]
    regions: Option<String>,
    /// Any other shape, from a TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["box_shape", "variant"])]
    layout: Option<PathBuf>,
    /// The symbols of the values in order, such as A-I for nine values
    #[arg(long)]
    symbols: Option<Symbols>,
}

fn box_shape(text: &str) -> Result<(usize, usize), String> {
    match text.split_once(['x', 'X']).map(|(height, width)| (height.parse(), width.parse())) {
        Some((Ok(height), Ok(width))) => Ok((height, width)),
        _ => Err("expected a height and a width, such as 2x3".into()),
    }
}

/// Whether the value of `--regions` is the map itself, and not the name of a file.
fn is_inline_map(text: &str) -> bool {
    /// The cells of a 4x4 grid.
    const SHORTEST_MAP: usize = 16;
    text.len() >= SHORTEST_MAP
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == ',' || c == ' ')
        && !Path::new(text).exists()
}

impl ShapeFlags {
    /// Tells a reader what the flags say. It detects the rest.
    pub(super) fn apply_to(&self, options: &mut ReadOptions) -> Result<()> {
        options.symbols.clone_from(&self.symbols);
        options.layout = self.whole_layout()?;
        if options.layout.is_none() {
            options.box_shape = self.box_shape;
            options.variants.clone_from(&self.variant);
        }
        Ok(())
    }

    /// The layout where there is no input to take a size from: 9x9 unless told otherwise.
    pub fn layout(&self) -> Result<Layout> {
        if let Some(layout) = self.whole_layout()? {
            return Ok(layout);
        }
        let (height, width) = self.box_shape.unwrap_or((3, 3));
        Ok(Layout::sudoku(height, width, &self.variant)?)
    }

    /// The symbols to write puzzles of `layout` with, where there is no input to take them from.
    pub fn symbols_for(&self, layout: &Layout) -> Result<Symbols> {
        let symbols = self.symbols.clone().unwrap_or_else(|| Symbols::standard(layout.values()));
        symbols.check_fits(layout)?;
        Ok(symbols)
    }

    /// The files that these flags may name, which no output may replace.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.layout.as_deref().into_iter().chain(self.regions.as_deref().map(Path::new))
    }

    /// The layout, if the flags give all of it.
    fn whole_layout(&self) -> Result<Option<Layout>> {
        if let Some(path) = &self.layout {
            return Ok(Some(load_layout(path)?));
        }
        let Some(regions) = &self.regions else { return Ok(None) };
        let layout = if is_inline_map(regions) {
            layout_from_region_map(regions, &self.variant).context("--regions")?
        } else {
            const MOST_MEBIBYTES: u64 = 1;
            let map = read_text(Path::new(regions), MOST_MEBIBYTES)?;
            layout_from_region_map(&map, &self.variant).context(regions.clone())?
        };
        Ok(Some(layout))
    }
}
