//! From a source to a writer: the loop of every job that writes rows.

use engine::Route;
use formats::files::Output;
use formats::input::{Input, Source, Wanted};
use formats::records::{Batch, Record, Values};
use formats::rewrite::Edit;
use formats::sink::{Encoding, Piece, Rows, Writer};
use model::Result;
use serde::de::DeserializeOwned;

use crate::batch::{Aim, EarlyOutput, process};
use crate::measures::{RowSet, Subject};

/// Rows are passed on early past this size, which only many solutions, copies or wide rows reach.
const FLUSH_BYTES: usize = 4 << 20;
/// Text whose turn has come is passed on at this size already, while it is still in the cache.
const CACHED_BYTES: usize = 48 << 10;
/// How many rows are written between two looks at their size.
const ROWS_AT_ONCE: usize = 512;

/// A piece, and with the last piece of a batch what the job found there and where that ends. An error
/// waits for its turn too, so that of several the first in the input is reported.
type Done<T> = Result<(Piece, Option<(T, u64)>)>;

/// What a job adds up over its batches, in the input's order.
pub(crate) trait Totals<T>: Send {
    fn add_batch(&mut self, found: T);

    /// As JSON, for a later run to go on from. Only a job that can be resumed is asked.
    fn saved(&self) -> String {
        String::new()
    }
}

impl<T: Send> Totals<Vec<T>> for Vec<T> {
    fn add_batch(&mut self, found: Vec<T>) {
        self.extend(found);
    }
}

/// The totals of the earlier run that `out` goes on from, or else those of no record.
pub(crate) fn resumed_totals<T: Default + DeserializeOwned>(out: &Output<'_>) -> T {
    let saved = out.resumed().map(|checkpoint| serde_json::from_str(&checkpoint.totals));
    saved.map_or_else(T::default, |totals| totals.expect("this build saved them for this job"))
}

/// The records of `input` that the file of `writer` lacks.
pub(crate) fn remaining<'a>(
    input: &'a mut Input,
    wanted: Wanted,
    writer: &Writer<'_>,
) -> impl Source<'static> + use<'a> {
    if let Some(position) = writer.resumed_position() {
        input.skip_to(position);
    }
    input.read(wanted)
}

/// Calls `work` on each batch, on every thread, and adds what it returns to `totals`. The rows that it
/// writes go to `writer`. Each thread has a state from `init`.
pub(crate) fn write_rows<S, T: Send>(
    (source, route): (&mut dyn Source<'_>, Route),
    (writer, encoding): (&mut Writer<'_>, &Encoding<'_>),
    init: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, &Batch, &mut BatchRows<'_>) -> Result<T> + Sync,
    totals: &mut dyn Totals<T>,
) -> Result<()> {
    let aim = if writer.is_resumable() { Aim::Checkpoints } else { Aim::Speed };
    let encode = |state: &mut S, batch: &Batch, early: &EarlyOutput<'_, Done<T>>| -> Done<T> {
        let mut rows = BatchRows { encoding, batch, piece: encoding.piece(), early: Some(early) };
        let found = work(state, batch, &mut rows)?;
        Ok((encoding.seal(Some(batch), rows.piece)?, Some((found, batch.end))))
    };
    let write = |done: Done<T>| {
        let (piece, last) = done?;
        writer.put(piece, encoding)?;
        let Some((found, end)) = last else { return Ok(()) };
        totals.add_batch(found);
        writer.reach(end, &|| totals.saved())
    };
    let work =
        |state: &mut S, batch: &Batch, early: &EarlyOutput<'_, _>| Ok(encode(state, batch, early));
    process(source, (route, aim), init, work, write)
}

/// Calls `work` on one batch on this thread, for an encoder that keeps nothing in its pieces.
pub(crate) fn encode_rows<T>(
    batch: &Batch,
    encoding: &Encoding<'_>,
    work: impl FnOnce(&mut BatchRows<'_>) -> Result<T>,
) -> Result<T> {
    work(&mut BatchRows { encoding, batch, piece: Piece::default(), early: None })
}

/// Takes the pieces of a batch before its last.
trait Early {
    fn is_next(&self) -> bool;
    fn send(&self, piece: Piece) -> Result<()>;
}

impl<T> Early for EarlyOutput<'_, Done<T>> {
    fn is_next(&self) -> bool {
        EarlyOutput::is_next(self)
    }

    fn send(&self, piece: Piece) -> Result<()> {
        EarlyOutput::send(self, Ok((piece, None)))
    }
}

/// The rows of one batch, in the making. It passes them on as they pile up.
pub(crate) struct BatchRows<'a> {
    encoding: &'a Encoding<'a>,
    batch: &'a Batch,
    piece: Piece,
    early: Option<&'a dyn Early>,
}

impl BatchRows<'_> {
    /// Writes a row for each of `set`, with `subjects` as the job's own columns.
    pub fn write(&mut self, set: RowSet<'_>, subjects: &[Subject]) -> Result<()> {
        set.chunks(ROWS_AT_ONCE).try_for_each(|part| self.write_together(part, subjects))
    }

    /// As [`write`](Self::write), for a format that must see the rows in one call.
    pub fn write_together(&mut self, set: RowSet<'_>, subjects: &[Subject]) -> Result<()> {
        let own = Vec::from_iter(subjects.iter().map(|&subject| set.column(subject)));
        self.write_values(set.rows, &own)
    }

    /// Writes a row for each of `records`, with these values in the job's own columns.
    pub fn write_values(&mut self, records: &[u32], own: &[(Values<'_>, &[u32])]) -> Result<()> {
        self.add(&Rows { own, ..Rows::of_records(self.batch, records) })
    }

    /// Encodes the one row of `set` by itself, to be written later if at all.
    pub fn detached(&self, set: RowSet<'_>, subjects: &[Subject]) -> Result<Piece> {
        let own = Vec::from_iter(subjects.iter().map(|&subject| set.column(subject)));
        self.encoding
            .detached_piece_of(&Rows { own: &own, ..Rows::of_records(self.batch, set.rows) })
    }

    /// Writes a record as it was, but for `edits`.
    pub fn write_edited(&mut self, record: Record<'_>, edits: &[Edit]) -> Result<()> {
        self.add(&Rows { edits, ..Rows::of_records(self.batch, &[record.index as u32]) })
    }

    fn add(&mut self, rows: &Rows<'_>) -> Result<()> {
        self.encoding.encode(rows, &mut self.piece)?;
        let Some(early) = self.early else { return Ok(()) };
        let text = self.piece.text.len();
        let is_large = text + self.piece.other_bytes >= FLUSH_BYTES;
        if is_large || (text >= CACHED_BYTES && early.is_next()) {
            let piece = std::mem::take(&mut self.piece);
            early.send(self.encoding.seal(Some(self.batch), piece)?)?;
            self.piece = self.encoding.piece();
        }
        Ok(())
    }
}
