//! One reading of the head, and the evidence by which readings are ranked.

use std::cmp::Reverse;

use super::sample::Sample;
use super::size::Size;
use crate::input::frame::Frame;

pub(in crate::input) struct Proposal {
    /// Without the titles and the header.
    pub sample: Sample,
    pub size: Size,
    pub data_start: usize,
    /// The header, or without one the last title above the data.
    pub header: Option<Frame>,
    pub evidence: Evidence,
}

/// What a syntax knows about a sample, beyond its records.
#[derive(Default)]
pub(in crate::input) struct Hints {
    /// Where the records begin, after any titles and header.
    pub data_start: usize,
    /// The header, or without one the last title above the data.
    pub header: Option<Frame>,
    /// The side of the grids, if the syntax fixes it.
    pub side: Option<usize>,
    /// Whether the names of the columns may be just the words of a title.
    pub has_doubtful_names: bool,
}

/// The greatest wins. Fields are compared in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) struct Evidence {
    /// The input says what it is: by JSON's keys, by XML's tags, or by a header that fits its rows.
    pub is_declared: bool,
    /// The cells of the puzzles that have both clues and blanks, discounted for repeated clues:
    /// a wrong reading can give whole grids, but ones that are full of repeats.
    pub open_cells: usize,
    /// Failing those, the cells of all grids: full, empty or clashing.
    pub other_cells: usize,
    /// Failing those too, the bytes of what is left of damaged puzzles.
    pub damaged_bytes: usize,
    pub cells_per_grid: usize,
    pub repeats_in_boxes: Reverse<usize>,
    pub preference: Preference,
    pub damaged_records: Reverse<usize>,
}

/// Breaks the tie between syntaxes that read the same puzzles. The greater wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) enum Preference {
    #[default]
    Drawing = 0,
    /// A table that tells no more than its lines do.
    PlainTable = 1,
    Lines = 2,
    /// A table whose puzzles stand among words, which another delimiter might set apart.
    TableOfProse = 3,
    /// A table that tells more, such as the names of its columns.
    RichTable = 4,
    Markup = 5,
    /// Markup with a record on each line, where damage harms only that line.
    MarkupByLine = 6,
}

impl Evidence {
    pub fn has_puzzles(&self) -> bool {
        self.open_cells + self.other_cells + self.damaged_bytes > 0
    }
}

impl Proposal {
    /// How many cells each puzzle has.
    pub fn cells(&self) -> usize {
        self.size.0
    }

    /// How many values each puzzle has.
    pub fn values(&self) -> usize {
        self.size.1
    }

    /// How many records do not read as grids.
    pub fn damaged_records(&self) -> usize {
        self.evidence.damaged_records.0
    }

    /// How many records read as grids.
    pub fn support(&self) -> usize {
        self.sample.records.len() - self.damaged_records()
    }

    /// The mean length of a record, which is taken to be at least a byte for each cell.
    pub fn record_bytes(&self) -> usize {
        let records = &self.sample.records;
        let bytes: usize = records.iter().map(|record| record.frame.whole.len()).sum();
        (bytes / records.len().max(1)).max(self.cells())
    }
}
