//! The first records of an input, split into fields, with each field read as a grid if it is one.

use std::collections::{HashMap, HashSet};

use model::{Grid, Message, Result, Symbols};

use super::context::Context;
use super::size::{CLASSIC, Reading, Size, Sizer};
use crate::input::decoder::Decoder;
use crate::input::frame::Frame;
use crate::input::recover::prose;
use crate::input::row::{Field, Groups, Row};
use crate::records::Notation;

/// So many records are searched for puzzles among words.
const MOST_PROSE: usize = 32;
/// A text no longer than the smallest grid has no room for words beside one.
const TOO_SHORT_FOR_PROSE: usize = 16;
/// So many puzzles show every symbol.
const PUZZLES_FOR_SYMBOLS: usize = 64;

#[derive(Clone, Default)]
pub(in crate::input) struct Sample {
    pub records: Vec<Record>,
    /// The columns' names, from a header or from the records' own keys.
    pub names: Vec<String>,
    /// Of keys, those that are not nested, in the order of the input.
    pub outer_names: Vec<String>,
    pub groups: Groups,
    /// The columns whose grids stand among words. Their texts here are just the grids.
    pub prose: HashSet<usize>,
    /// Where the syntax could not read on to the end of the head, and why.
    pub fatal: Option<(usize, Message)>,
}

#[derive(Clone, Default)]
pub(in crate::input) struct Record {
    pub frame: Frame,
    pub(super) columns: Vec<Text>,
    /// What could be the puzzle, where it stands in no column.
    pub(super) loose: Vec<Text>,
}

/// The value of one field.
#[derive(Clone, Default)]
pub(super) struct Text {
    pub bytes: Vec<u8>,
    pub notation: Notation,
    pub reading: Option<Reading>,
}

/// How many records speak for one size.
#[derive(Default)]
struct Votes {
    /// Those that read as grids with both clues and blanks.
    open: usize,
    /// Those that read as any grid.
    fitting: usize,
    /// Those that have the cells, but other symbols.
    misfitting: usize,
}

impl Text {
    pub fn new(bytes: &[u8], notation: Notation, sizer: &Sizer<'_>) -> Self {
        Self { bytes: bytes.to_vec(), notation, reading: sizer.read(bytes) }
    }

    /// Its reading, if it is a grid of this size.
    pub fn as_size(&self, size: Size) -> Option<&Reading> {
        self.reading.as_ref().filter(|reading| reading.size == size && reading.grid.is_some())
    }

    /// Its grid, if it is one of this size.
    pub fn grid(&self, size: Size) -> Option<&Grid> {
        self.as_size(size)?.grid.as_ref()
    }

    /// Whether it is nothing but white space.
    pub fn is_empty(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }

    /// Whether it is a grid with both clues and blanks.
    fn is_open(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| reading.is_open)
    }

    /// The grid that stands among its words, as a text of its own.
    fn grid_in_prose(&self, sizer: &Sizer<'_>) -> Option<Self> {
        let is_grid = self.reading.as_ref().is_some_and(|reading| reading.grid.is_some());
        if is_grid || self.bytes.len() <= TOO_SHORT_FOR_PROSE || self.bytes.starts_with(b"{\"") {
            return None;
        }
        let reading = sizer.read_prose(&prose::text_of(&self.bytes, self.notation))?;
        let (_, values) = reading.size;
        let bytes = Symbols::standard(values).grid_text(reading.grid.as_ref()?).into_bytes();
        Some(Self { bytes, notation: Notation::Text, reading: Some(reading) })
    }
}

impl Record {
    pub(super) fn texts(&self) -> impl Iterator<Item = &Text> {
        self.columns.iter().chain(&self.loose)
    }

    /// The first grid of this size that stands in no column.
    pub fn loose_grid(&self, size: Size) -> Option<&Grid> {
        self.loose.iter().find_map(|text| text.grid(size))
    }

    /// Its largest grid, or that in the column `chosen`.
    fn best_reading(&self, chosen: Option<usize>) -> Option<&Reading> {
        if let Some(column) = chosen {
            return self.texts().nth(column)?.reading.as_ref();
        }
        let readings = self.texts().filter_map(|text| text.reading.as_ref());
        readings.max_by_key(|reading| (reading.grid.is_some(), reading.size, reading.is_open))
    }
}

impl Sample {
    /// Enough for a column for each cell of two 64x64 grids. Wider rows are damage.
    pub const MOST_COLUMNS: usize = 8200;

    /// Adds the record that lies in `frame` and was split into `row`.
    pub fn push(&mut self, row: &Row<'_>, mut frame: Frame, context: Context<'_>) {
        let text = |field: &Field| Text::new(row.value(field), field.notation, context.sizer);
        let columns = row.columns.iter().take(Self::MOST_COLUMNS).map(text).collect();
        let loose = row.puzzle.iter().chain(&row.loose).map(text).collect();
        frame.fault = frame.fault.or_else(|| row.fault.clone());
        self.records.push(Record { frame, columns, loose });
    }

    /// Whether it is read as having a column for each cell.
    pub fn has_groups(&self) -> bool {
        !self.groups.columns.is_empty()
    }

    /// How many columns there are, groups included.
    pub fn width(&self) -> usize {
        let widest = self.records.iter().map(|record| record.columns.len()).max();
        widest.unwrap_or(0).max(self.names.len())
    }

    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = &Text> + Clone {
        self.records.iter().filter_map(move |record| record.columns.get(column))
    }

    /// Looks for grids among the words of the first records. If there is a puzzle, only those
    /// records are kept, and each such text is replaced by its grid.
    pub(super) fn find_prose(&mut self, sizer: &Sizer<'_>) {
        let mut records = Vec::from_iter(self.records.iter().take(MOST_PROSE).cloned());
        let mut prose = HashSet::new();
        for record in &mut records {
            for (column, text) in record.columns.iter_mut().enumerate() {
                if let Some(grid) = text.grid_in_prose(sizer) {
                    *text = grid;
                    prose.insert(column);
                }
            }
        }
        let has_puzzle = |record: &Record| {
            prose.iter().any(|&column| record.columns.get(column).is_some_and(Text::is_open))
        };
        if records.iter().any(has_puzzle) {
            self.records = records;
            self.prose = prose;
        }
    }

    /// A copy with a further column for each of `groups`, which holds that group's cells.
    pub(super) fn with_groups(&self, groups: Groups, sizer: &Sizer<'_>) -> Self {
        let mut sample = self.clone();
        for Record { columns, .. } in &mut sample.records {
            let surplus = columns.get(groups.width..);
            let fits = surplus.is_some_and(|surplus| surplus.iter().all(Text::is_empty));
            columns.resize(groups.width, Text::default());
            if !fits {
                continue;
            }
            for group in &groups.columns {
                let cells =
                    Vec::from_iter(columns[group.clone()].iter().map(|text| &text.bytes[..]));
                columns.push(Text::new(&cells.join(&b','), Notation::Text, sizer));
            }
        }
        Self { groups, ..sample }
    }

    /// The size that most records have, each going by its largest grid, or by column `chosen`.
    pub(super) fn size(&self, chosen: Option<usize>) -> Option<Size> {
        let mut votes: HashMap<Size, Votes> = HashMap::new();
        for reading in self.records.iter().filter_map(|record| record.best_reading(chosen)) {
            let votes = votes.entry(reading.size).or_default();
            votes.open += usize::from(reading.is_open);
            match reading.grid {
                Some(_) => votes.fitting += 1,
                None => votes.misfitting += 1,
            }
        }
        // Rows of a large grid read as small puzzles only where their values happen to be small.
        votes.retain(|&size, votes| {
            votes.fitting > 0 && (size == CLASSIC || votes.fitting >= votes.misfitting)
        });
        let best = votes
            .into_iter()
            .max_by_key(|(size, votes)| (votes.open, votes.fitting, *size == CLASSIC, *size));
        best.map(|(size, _)| size)
    }

    /// A decoder with the symbols of the puzzles, in `column` or else anywhere.
    pub(super) fn decoder(
        &self,
        column: Option<usize>,
        size: Size,
        sizer: &Sizer<'_>,
    ) -> Result<Decoder> {
        let texts = self.records.iter().flat_map(|record| {
            let columns = match column {
                Some(column) => record.columns.get(column..=column).unwrap_or_default(),
                None => &record.columns,
            };
            columns.iter().chain(&record.loose)
        });
        let grids = texts.filter(|text| text.as_size(size).is_some());
        let (open, others): (Vec<&Text>, Vec<&Text>) = grids.partition(|text| text.is_open());
        let telling = if open.is_empty() { others } else { open };
        let telling = telling.iter().take(PUZZLES_FOR_SYMBOLS).map(|text| &text.bytes[..]);
        sizer.decoder(size, &Vec::from_iter(telling))
    }
}
