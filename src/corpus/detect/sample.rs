//! The head of an input, read as one syntax would read it.

use super::size::{Sizer, Votes};
use crate::corpus::dialect::Field;
use crate::corpus::syntax::{Frame, Framer, Syntax, Window, lines};
use crate::corpus::text;

/// More records than this add nothing to detection.
const ENOUGH_RECORDS: usize = 64;

pub(super) struct Sample<'a> {
    pub syntax: Syntax,
    pub text: &'a [u8],
    pub rows: Vec<Row<'a>>,
    /// The keys of JSON or XML records, in order of appearance.
    pub keys: Vec<String>,
    pub votes: Votes,
    /// Whether the syntax held to the end of the head.
    pub is_well_formed: bool,
}

pub(super) struct Row<'a> {
    pub frame: Frame,
    /// Empty if the record could not be split. For plain lines, the pieces that could be grids.
    pub fields: Vec<Field<'a>>,
}

impl<'a> Sample<'a> {
    pub fn new(syntax: Syntax, head: Window<'a>, sizer: &Sizer<'_>) -> Self {
        let text = head.text;
        let mut frames = Vec::new();
        let is_well_formed = Framer::new(syntax.clone()).frame(head, &mut frames).is_ok();
        let mut sample = Self {
            syntax,
            text,
            rows: Vec::new(),
            keys: Vec::new(),
            votes: Votes::default(),
            is_well_formed,
        };
        let is_by_line = matches!(
            sample.syntax,
            Syntax::Lines { .. } | Syntax::Table { .. } | Syntax::JsonLines
        );
        for frame in frames {
            if is_by_line && text::is_ignored(&text[frame.body.clone()]) {
                continue;
            }
            let fields = if frame.fault.is_some() { Vec::new() } else { sample.fields(&frame) };
            sizer.vote(&mut sample.votes, fields.iter().map(|field| &*field.text));
            sample.rows.push(Row { frame, fields });
            if sample.has_enough() {
                break;
            }
        }
        sample
    }

    pub fn has_enough(&self) -> bool {
        self.votes.winner().is_some_and(|size| self.votes.support(size) >= ENOUGH_RECORDS)
    }

    fn fields(&mut self, frame: &Frame) -> Vec<Field<'a>> {
        let body = frame.body.clone();
        if matches!(self.syntax, Syntax::Lines { .. }) {
            let line = &self.text[body.clone()];
            let mut pieces = lines::pieces(line);
            // A line with empty cells between its commas is a grid only as a whole.
            pieces.extend(
                line.windows(2)
                    .any(|pair| pair[0] == pair[1] && b",;\t".contains(&pair[0]))
                    .then_some(0..line.len()),
            );
            return pieces
                .iter()
                .map(|piece| Field::at(self.text, body.start + piece.start..body.start + piece.end))
                .collect();
        }
        let named = self.syntax.fields(self.text, body).unwrap_or_default();
        if matches!(self.syntax, Syntax::Table { .. } | Syntax::Grids(_)) {
            return named.into_iter().map(|(_, field)| field).collect();
        }
        /// Objects keyed by id would otherwise make a column of every record.
        const MOST_KEYS: usize = 256;
        let mut fields = Vec::new();
        for (name, field) in named {
            let column = self.keys.iter().position(|key| *key == name).unwrap_or(self.keys.len());
            if column < MOST_KEYS {
                self.keys.extend((column == self.keys.len()).then_some(name));
                fields.resize(fields.len().max(column + 1), Field::default());
                fields[column] = field;
            }
        }
        fields
    }

    pub fn width(&self) -> usize {
        /// Wider rows are damage, and would make every column look empty.
        const MOST_COLUMNS: usize = 1024;
        self.rows.iter().map(|row| row.fields.len()).max().unwrap_or(0).min(MOST_COLUMNS)
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &[u8]> {
        self.rows.iter().filter_map(move |row| row.fields.get(column)).map(|field| &*field.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.rows.iter().flat_map(|row| &row.fields).map(|field| &*field.text)
    }

    /// How many records read as puzzles of the winning size.
    pub fn support(&self) -> usize {
        self.votes.winner().map_or(0, |size| self.votes.support(size))
    }

    /// Whether it has puzzles, and they are not likely to be the rows of larger ones.
    pub fn is_convincing(&self) -> bool {
        self.votes.winner().is_some_and(|size| !self.votes.is_doubtful(size))
    }
}
