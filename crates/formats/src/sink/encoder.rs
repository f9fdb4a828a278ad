//! What a format has to provide.

use std::any::Any;
use std::collections::BTreeMap;

use model::{Error, Message, Result, Setting};
use serde::de::IgnoredAny;

use super::framed::Framed;
use super::table::Table;
use crate::files::{Chores, Output};
use crate::records::{Batch, Record, Value, Values};
use crate::rewrite::Edit;
use crate::writing::strict_json;

/// A format, as the list in `format` has it.
pub(super) struct Format {
    /// The ends of the names of files that ask for it.
    pub extensions: &'static [&'static str],
    /// Whether its columns can be chosen. Any other format takes one column.
    pub has_columns: bool,
    pub is_binary: bool,
    pub encoder: fn(&mut Table<'_, '_>) -> Result<Box<dyn Encoder>>,
}

/// The half of a format that runs on every thread. There is one for each input.
pub trait Encoder: Send + Sync {
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()>;

    /// Is called on a piece when it has all its rows, which are of this `batch`.
    fn seal(&self, _batch: Option<&Batch>, _piece: &mut Piece) -> Result<()> {
        Ok(())
    }

    /// The serial half. Only the first input's is asked for.
    fn sink(&self, _chores: &Chores) -> Result<Box<dyn Sink>> {
        Ok(Box::new(Framed::default()))
    }

    /// In words, what the rows of two inputs must have in common to share a file.
    fn structure(&self) -> String {
        String::new()
    }

    /// Whether it makes the [`Rows::edits`].
    fn can_edit(&self) -> bool {
        false
    }

    /// Whether its file gets the arrays of a NumPy archive that are no columns.
    fn keeps_other_arrays(&self) -> bool {
        false
    }
}

/// The half of a format that puts pieces in a file. By default, their text is the whole file.
pub trait Sink: Send {
    fn begin(&mut self, _out: &mut Output<'_>) -> Result<()> {
        Ok(())
    }

    /// Is called before the pieces of each input but the first.
    fn next_input(&mut self, _out: &mut Output<'_>) -> Result<()> {
        Ok(())
    }

    fn put(&mut self, piece: &mut Piece, out: &mut Output<'_>) -> Result<()> {
        out.put(&piece.text)
    }

    fn end(self: Box<Self>, _out: &mut Output<'_>) -> Result<()> {
        Ok(())
    }

    /// Takes up a file that has so many rows already. Returns whether its format allows that.
    fn resume(&mut self, _rows: u64) -> bool {
        false
    }
}

/// Some rows, as columns.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// The batch that they are about, if the table has an input.
    pub batch: Option<&'a Batch>,
    /// For each row, its record in that batch.
    pub records: &'a [u32],
    /// For each of the job's own columns: its values, and where each row is among them.
    pub own: &'a [(Values<'a>, &'a [u32])],
    /// New grids for the record, if there is just one row.
    pub edits: &'a [Edit],
}

impl<'a> Rows<'a> {
    /// Rows that have only the input's columns.
    pub fn of_records(batch: &'a Batch, records: &'a [u32]) -> Self {
        Self { batch: Some(batch), records, own: &[], edits: &[] }
    }

    /// The batch, for a format that writes the input's fields.
    pub(super) fn input(&self) -> &'a Batch {
        self.batch.expect("the table is about an input")
    }

    pub(super) fn each_record(&self) -> impl Iterator<Item = Record<'a>> {
        self.records.iter().map(|&record| self.input().record(record as usize))
    }

    /// Refuses a record whose `field` has JSON members that the first records lacked, unless the
    /// format `takes` them.
    pub(super) fn check_late_members(
        &self,
        field: usize,
        takes: impl Fn(&[u8]) -> bool,
    ) -> Result<()> {
        for record in self.each_record() {
            let Value::Json(members) = record.field(field) else { continue };
            if takes(members) {
                continue;
            }
            let members: BTreeMap<String, IgnoredAny> =
                serde_json::from_slice(&strict_json(members)).unwrap_or_default();
            let names = Vec::from_iter(members.keys().map(|key| format!("{key:?}"))).join(", ");
            let cause = format!(
                "the first records lack {names}, so the table has no such column; write JSON Lines, or choose columns with "
            );
            let cause = Message::new(cause).and(Setting::Keep);
            return Err(Error::at_line(self.input().file(), record.line(), cause));
        }
        Ok(())
    }
}

/// Encoded rows on their way to the file. Pieces are used again, with their buffers.
#[derive(Default)]
pub struct Piece {
    pub text: Vec<u8>,
    /// About the memory of the rows that are not text, beyond what their batch accounts for.
    pub other_bytes: usize,
    pub(super) rows: u64,
    state: Option<Box<dyn Any + Send>>,
}

impl Piece {
    /// Takes out the rows, in no more memory than they need. Text leaves its buffers for other rows.
    pub(super) fn detach(&mut self) -> Self {
        if self.text.is_empty() {
            return std::mem::take(self);
        }
        Self { text: self.text.clone(), rows: self.rows, ..Self::default() }
    }

    /// The text, and whatever else the format keeps in a piece. That must always be of one type.
    pub fn parts<State: Any + Default + Send>(&mut self) -> (&mut Vec<u8>, &mut State) {
        let state = self.state.get_or_insert_with(|| Box::new(State::default()));
        (&mut self.text, state.downcast_mut().expect("a piece serves one format"))
    }
}
