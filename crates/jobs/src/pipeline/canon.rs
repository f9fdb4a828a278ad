//! Writing the canonical form of each record.

use engine::{Route, SolveOptions, canon};
use formats::files::Output;
use formats::input::Request;
use formats::records::{Batch, FieldType, OwnedValues, Value, Values};
use formats::sink::{Column, OutputFormat, Table, Writer};
use model::{Cancel, Error, Layout, Puzzle, Result, Status};

use super::rows::{BatchRows, write_rows};
use super::tally::Tally;
use crate::{Corpus, check_fields};

/// A whole canonical form, so that no two classes can collide: 81 digits, two to a byte.
pub(crate) type Class = [u8; 41];

/// Writes a row for each record, with its canonical form in a column called `canon`. As `Lines`, a
/// record that has none is `invalid`, so that lines stay aligned.
#[derive(Debug)]
pub struct Canon<'a> {
    writer: Writer<'a>,
    format: OutputFormat,
    tally: Tally,
}

impl<'a> Canon<'a> {
    /// A job that writes to `out`.
    pub fn new(out: Output<'a>, format: OutputFormat) -> Self {
        Self { writer: Writer::new(out), format, tally: Tally::default() }
    }

    /// Takes one input through on the current rayon pool.
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, or reading or writing fails.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let route = classic_route(corpus)?;
        let mut table = Table::of_columns(vec![Column::own("canon", FieldType::Grid)]);
        table.symbols = corpus.symbols().clone();
        let encoding = self.writer.begin(self.format.encoder(&mut table)?, &table)?;
        let wanted = Request::new(&corpus.input).finish();

        let no_form = match self.format {
            OutputFormat::Lines => Value::Name(Status::Invalid.name()),
            _ => Value::Absent,
        };
        let work = |column: &mut OwnedValues, batch: &Batch, rows: &mut BatchRows<'_>| {
            let (forms, tally) = canonical_forms(batch, &Cancel::default())?;
            column.clear();
            for form in &forms {
                column.push(form.as_ref().map_or(no_form, Value::Puzzle));
            }
            let records = Vec::from_iter(0..batch.len() as u32);
            rows.write_values(&records, &[(Values::Owned(column), &records)])?;
            Ok(Tally { written: tally.read, ..tally })
        };
        write_rows(
            (&mut corpus.input.read(wanted), route),
            (&mut self.writer, &encoding),
            || Ok(OwnedValues::default()),
            work,
            &mut self.tally,
        )
    }

    /// Ends the output, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.writer.finish().map(|()| self.tally)
    }
}

/// How to cut an input into batches, if its puzzles have canonical forms.
pub(super) fn classic_route(corpus: &Corpus) -> Result<Route> {
    if !corpus.layout().is_some_and(Layout::is_classic) {
        let cause = format!("only classic 9x9 puzzles have a canonical form, and this is {corpus}");
        return Err(Error::in_file(corpus.name(), cause));
    }
    corpus.check_shape()?;
    Route::new(&SolveOptions::default(), corpus.layout())
}

/// Each record's canonical form or why it has none, and a tally that counts those as unreadable.
pub(crate) fn canonical_forms(
    batch: &Batch,
    cancel: &Cancel,
) -> Result<(Vec<Result<Puzzle, String>>, Tally)> {
    check_fields(batch)?;
    let mut tally = Tally { read: batch.len() as u64, ..Tally::default() };
    let mut forms = Vec::with_capacity(batch.len());
    for record in batch.records() {
        cancel.check()?;
        let form = match batch.fault(record.index) {
            Some(cause) => Err(cause.to_owned()),
            None => canon(&batch.list.get(record.index)).map_err(|error| error.to_string()),
        };
        if let Err(cause) = &form {
            tally.unreadable.add_invalid(batch.file(), record.line(), cause);
        }
        forms.push(form);
    }
    Ok((forms, tally))
}

pub(crate) fn class_of(form: &Puzzle) -> Class {
    let mut class = [0; 41];
    for (byte, digits) in class.iter_mut().zip(form.clues().values().chunks(2)) {
        *byte = digits.iter().fold(0, |byte, digit| byte << 4 | digit);
    }
    class
}
