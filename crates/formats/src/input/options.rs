//! What a caller can choose about reading.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use model::{Error, Layout, Message, Result, Setting, Symbols, Variant, named_enum};

use super::mapping::MayMap;
use super::regions::layout_from_region_map;

named_enum! {
    /// How an input lays out its records.
    pub enum InputFormat as "input format" {
        /// One puzzle on each line, with any text before or after it.
        Lines = "lines",
        /// A table with a separator between fields, which need not be a comma.
        Csv = "csv",
        /// Grids drawn over several lines.
        Grid = "grid",
        /// A JSON array of records, or one record.
        Json = "json",
        /// One JSON record on each line.
        Jsonl = "jsonl",
        /// OpenSudoku's XML.
        Xml = "xml",
    }
}

/// How to read. Start from `default()`, which detects everything, and set fields.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, instead of detecting it.
    pub format: Option<InputFormat>,
    /// The column that holds the puzzle, by name or by number from 1.
    pub puzzle_column: Option<String>,
    /// The column that holds the stored solution, by name or by number from 1.
    pub solution_column: Option<String>,
    /// Columns to carry along, by name or by number from 1.
    pub keep: Vec<String>,
    /// Fields whose meaning does not matter, by name or by number from 1. They are carried along like
    /// any other, though they may look like a rule, a solution or a reference to cells.
    pub ignore_columns: Vec<String>,
    /// The layout of every puzzle. Without one, the size is detected.
    pub layout: Option<Layout>,
    /// The height and width of a box, where no `layout` is given.
    pub box_shape: Option<(usize, usize)>,
    /// Extra rules, where no `layout` is given.
    pub variants: Vec<Variant>,
    /// How values are written, instead of detecting it.
    pub symbols: Option<Symbols>,
    /// Maps regular files into memory, which is faster than reading them.
    pub map: Option<MayMap>,
    /// Keeps each record's text and stored solution, at some cost in speed.
    pub whole_records: bool,
    /// Reads only the records that start in one part of each file.
    pub shard: Option<Shard>,
    /// The encoding of text that is neither UTF-8 nor UTF-16, such as `latin1`.
    pub encoding: Option<String>,
    /// Takes an input with no puzzle as zero records, where it would otherwise be an error.
    pub allow_empty: bool,
    /// Passes on each line of a pipe as it comes. The format is settled from the first record.
    pub line_buffered: bool,
    /// Turns recovery off. A line that is no record like the first ones, no header, no comment and
    /// not empty is then an unreadable record, even if it looks like a title.
    pub strict: bool,
}

impl ReadOptions {
    /// These options for a jigsaw with the regions of `map`. Their variants become its rules.
    pub fn with_region_map(&self, map: &str) -> Result<Self> {
        let layout = Some(layout_from_region_map(map, &self.variants)?);
        Ok(Self { layout, variants: Vec::new(), ..self.clone() })
    }

    /// The symbols that were chosen, if they fit `layout`, or else the standard ones.
    pub fn symbols_for(&self, layout: &Layout) -> Result<Symbols> {
        let symbols = self.symbols.clone().unwrap_or_else(|| Symbols::standard(layout.values()));
        symbols.check_fits(layout)?;
        Ok(symbols)
    }

    /// Whether the column of the puzzles or that of the solutions is given.
    pub(super) fn chooses_column(&self) -> bool {
        self.puzzle_column.is_some() || self.solution_column.is_some()
    }

    /// The layout that these options give a grid with `side` rows. Where they leave the boxes open,
    /// those are the squarest that fit, and no higher than wide.
    ///
    /// # Errors
    /// If there is no such layout, as for a side of 7 without regions.
    pub fn layout_for(&self, side: usize) -> Result<Layout> {
        if let Some(layout) = &self.layout {
            return Ok(layout.clone());
        }
        let (height, width) = Layout::usual_box(side);
        if height == 1 && self.box_shape.is_none() && !self.variants.contains(&Variant::Latin) {
            let cause = format!("a {side}x{side} grid has no rectangular boxes; give ");
            let advice = Message::new(Setting::Regions).and(", or ");
            let advice = advice.and(Setting::Variant.set_to(Variant::Latin));
            return Err(Error::invalid(Message::new(cause).and(advice)));
        }
        match self.box_shape.unwrap_or((height, width)) {
            (3, 3) if self.variants.is_empty() => Ok(Layout::classic().clone()),
            (height, width) => Layout::sudoku(height, width, &self.variants),
        }
    }
}

/// One of several equal ranges of a file: of its bytes, or of the rows of Parquet and NumPy.
/// It parses from `I/N`, with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The `number`-th of `count` ranges.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Result<Self> {
        if !(1..=count).contains(&number) {
            return Err(Error::invalid(format!("shard {number}/{count}: I/N needs I from 1 to N")));
        }
        Ok(Self { number, count })
    }

    pub(super) fn range(self, length: u64) -> Range<u64> {
        let edge =
            |index: u64| (u128::from(length) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.number - 1)..edge(self.number)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) => Self::new(number, count),
            _ => Err(Error::invalid(format!("shard {text:?}: expected I/N, such as 3/16"))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
