//! The head of an input, read as one syntax would read it.

use std::collections::{HashMap, HashSet};

use model::Symbols;

use super::size::{CLASSIC, Reading, Size, Sizer};
use crate::input::recover::prose;
use crate::input::row::{Field, Groups, Row};
use crate::input::syntax::{Dialect, Frame, Framer, Splitter, Syntax, Window, lines};
use crate::input::text;
use crate::records::Notation;

/// So many records are searched for puzzles among words.
const MOST_PROSE: usize = 32;
/// Enough for a column for each cell of two 64x64 grids. Wider rows are damage.
const MOST_COLUMNS: usize = 8200;
/// More records than this add nothing to detection, and a head of tiny lines has many more.
const MOST_RECORDS: usize = 1 << 14;

#[derive(Clone, Default)]
pub(super) struct Sample {
    pub records: Vec<Record>,
    /// The columns' names, from a header or from the records' own keys.
    pub names: Vec<String>,
    /// Of keys, those that are not nested, in the order of the input.
    pub outer_names: Vec<String>,
    pub groups: Groups,
    /// The columns whose grids stand among words. Their texts here are just the grids.
    pub prose: HashSet<usize>,
    /// Why the syntax could not read to the end of the head, and where.
    pub fatal: Option<(usize, String)>,
}

#[derive(Clone, Default)]
pub(super) struct Record {
    pub frame: Frame,
    pub columns: Vec<Text>,
    /// What could be the puzzle, where it stands in no column.
    pub loose: Vec<Text>,
}

#[derive(Clone, Default)]
pub(super) struct Text {
    pub bytes: Vec<u8>,
    pub notation: Notation,
    pub reading: Option<Reading>,
}

impl Text {
    pub fn new(bytes: &[u8], notation: Notation, sizer: &Sizer<'_>) -> Self {
        Self { bytes: bytes.to_vec(), notation, reading: sizer.read(bytes) }
    }

    /// Its reading, if it is a grid of this size.
    pub fn as_size(&self, size: Size) -> Option<&Reading> {
        self.reading.as_ref().filter(|reading| reading.size == size && reading.grid.is_some())
    }
}

impl Record {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.columns.iter().chain(&self.loose)
    }
}

impl Sample {
    pub fn of_text(syntax: &Syntax, head: Window<'_>, sizer: &Sizer<'_>) -> Self {
        // Only brackets and tags need the true end. Other syntaxes would wait for more lines.
        let text = if syntax.shares_lines() {
            head.text
        } else {
            &head.text[..text::whole_lines(head.text, head.is_end)]
        };
        let cut = Framer::default().cut(
            syntax,
            Window { text, is_end: head.is_end || !syntax.shares_lines() },
            None,
        );
        let mut frames = cut.frames;
        if syntax.is_by_line() {
            let (mut long, mut end) = (frames.into_iter().peekable(), 0);
            let lines = text::lines(&text[..cut.length]).filter_map(|(line, next)| {
                let frame = (line.start >= end).then(|| {
                    long.next_if(|frame| frame.body.start == line.start)
                        .unwrap_or(Frame::of(line, next))
                })?;
                end = frame.next;
                Some(frame).filter(|frame| !text::is_ignored(&text[frame.body.clone()]))
            });
            frames = lines.take(MOST_RECORDS).collect();
        }
        let mut sample =
            Self { fatal: cut.fatal.map(|cause| (cut.length, cause)), ..Self::default() };
        let dialect = Dialect::of(syntax.clone());
        let (mut splitter, mut row) = (Splitter::new(&dialect), Row::new(text));
        let mut split = |frame: &Frame, names: &[String], row: &mut Row<'_>| {
            row.clear();
            frame.start(row);
            match syntax {
                _ if frame.fault.is_some() => {}
                Syntax::Lines { .. } => lines::candidates(frame.body.clone(), row),
                _ => splitter.split_fields(frame.body.clone(), names, row),
            }
        };
        let (mut objects, mut seen) = (Vec::new(), HashSet::new());
        for frame in frames.iter().filter(|_| syntax.has_members()) {
            split(frame, &[], &mut row);
            for member in &row.late {
                if seen.len() < MOST_COLUMNS && !seen.contains(&member.name) {
                    seen.insert(member.name.clone());
                    // Objects come last, so that columns are numbered by their values.
                    let is_object = member.field.notation == Notation::Json
                        && row.value(&member.field).starts_with(b"{");
                    if is_object { &mut objects } else { &mut sample.names }
                        .push(member.name.clone());
                    sample.outer_names.extend((!member.is_nested).then(|| member.name.clone()));
                }
            }
        }
        sample.names.extend(objects);
        for frame in frames {
            split(&frame, &sample.names, &mut row);
            sample.push(&row, frame, sizer);
        }
        sample
    }

    pub fn push(&mut self, row: &Row<'_>, mut frame: Frame, sizer: &Sizer<'_>) {
        let text = |field: &Field| Text::new(row.value(field), field.notation, sizer);
        let columns = row.columns.iter().take(MOST_COLUMNS).map(text).collect();
        frame.fault = frame.fault.or(row.fault.clone());
        self.records.push(Record {
            frame,
            columns,
            loose: row.puzzle.iter().chain(&row.loose).map(text).collect(),
        });
    }

    /// Finds the grids that stand among words, in the first records, and leaves out the others.
    pub fn find_prose(&mut self, sizer: &Sizer<'_>) {
        let mut records = Vec::from_iter(self.records.iter().take(MOST_PROSE).cloned());
        let texts = records.iter_mut().flat_map(|record| record.columns.iter_mut().enumerate());
        let is_unread =
            |text: &Text| text.reading.as_ref().is_none_or(|reading| reading.grid.is_none());
        for (column, text) in texts.filter(|(_, text)| {
            is_unread(text) && text.bytes.len() > 16 && !text.bytes.starts_with(b"{\"")
        }) {
            if let Some(reading) = sizer.read_prose(&prose::text_of(&text.bytes, text.notation)) {
                let bytes = reading.grid.iter().flat_map(|grid| {
                    Symbols::standard(reading.size.1).grid_text(grid).into_bytes()
                });
                *text = Text {
                    bytes: bytes.collect(),
                    notation: Notation::Text,
                    reading: Some(reading),
                };
                self.prose.insert(column);
            }
        }
        let has_puzzle = |record: &Record| {
            self.prose.iter().any(|&column| {
                record.columns.get(column).is_some_and(|text| {
                    text.reading.as_ref().is_some_and(|reading| reading.is_open)
                })
            })
        };
        if records.iter().any(has_puzzle) { self.records = records } else { self.prose.clear() }
    }

    pub fn with_groups(&self, groups: Groups, sizer: &Sizer<'_>) -> Self {
        let mut sample = self.clone();
        for Record { columns, .. } in &mut sample.records {
            let fits = columns
                .get(groups.width..)
                .is_some_and(|extra| extra.iter().all(|text| text.bytes.trim_ascii().is_empty()));
            columns.resize(groups.width, Text::default());
            for group in groups.columns.iter().filter(|_| fits) {
                let cells =
                    Vec::from_iter(columns[group.clone()].iter().map(|text| &text.bytes[..]));
                columns.push(Text::new(&cells.join(&b','), Notation::Text, sizer));
            }
        }
        Self { groups, ..sample }
    }

    /// How many columns there are, groups included.
    pub fn width(&self) -> usize {
        self.records
            .iter()
            .map(|record| record.columns.len())
            .max()
            .unwrap_or(0)
            .max(self.names.len())
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &Text> + Clone {
        self.records.iter().filter_map(move |record| record.columns.get(column))
    }

    /// The size that most records have, each going by its largest grid, or by column `chosen`.
    pub fn size(&self, chosen: Option<usize>) -> Option<Size> {
        // For each size: records that are open, that read at all, and that have the wrong symbols.
        let mut votes: HashMap<Size, [usize; 3]> = HashMap::new();
        for record in &self.records {
            let texts = record
                .texts()
                .enumerate()
                .filter(|(at, _)| chosen.is_none_or(|column| column == *at));
            let readings = texts.filter_map(|(_, text)| text.reading.as_ref());
            if let Some(best) = readings
                .max_by_key(|reading| (reading.grid.is_some(), reading.size, reading.is_open))
            {
                let kinds = [best.is_open, best.grid.is_some(), best.grid.is_none()];
                votes
                    .entry(best.size)
                    .or_default()
                    .iter_mut()
                    .zip(kinds)
                    .for_each(|(count, is)| *count += usize::from(is));
            }
        }
        // Rows of a large grid read as small puzzles only where their values happen to be small.
        let likely = votes
            .into_iter()
            .filter(|&(size, [_, fit, misfit])| fit > 0 && (size == CLASSIC || fit >= misfit));
        likely
            .max_by_key(|&(size, [open, fit, _])| (open, fit, size == CLASSIC, size))
            .map(|(size, _)| size)
    }
}
