//! Writing the canonical form of each record.

use engine::{Route, SolveOptions, canon};
use formats::files::{Chores, Output, OutputFormat};
use formats::records::{Batch, FieldType, Value};
use model::{Cancel, Error, Layout, Puzzle, Result, Status};

use super::filter::Tally;
use super::sheet::Sheet;
use crate::Corpus;
use crate::batch::{EarlyOutput, process};

/// Writes a line for each record: its canonical form, or `invalid`, so that lines stay aligned.
#[derive(Debug)]
pub struct Canon<'a> {
    out: Target<'a>,
    tally: Tally,
}

#[derive(Debug)]
enum Target<'a> {
    Lines(Box<Output<'a>>),
    Column(Box<Sheet<'a>>),
}

impl<'a> Canon<'a> {
    /// A job that writes to `out`.
    pub fn new(out: Output<'a>) -> Self {
        Self { out: Target::Lines(out.into()), tally: Tally::default() }
    }

    /// The same, but in a format that has columns, it writes one called `canon`.
    pub fn in_format(out: Output<'a>, format: OutputFormat) -> Result<Self> {
        if format == OutputFormat::Lines {
            return Ok(Self::new(out));
        }
        let sheet = Sheet::new(out, format, &[("canon", FieldType::Grid)])?;
        Ok(Self { out: Target::Column(sheet.into()), tally: Tally::default() })
    }

    /// Takes one input through on the current rayon pool.
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, or reading or writing fails.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let route = classic_route(corpus)?;
        let chores =
            if let Target::Lines(out) = &self.out { out.chores() } else { Chores::default() };
        let work = |(): &mut (), batch: &Batch, _: &EarlyOutput<'_, _>| {
            chores.do_all();
            let ((forms, tally), mut lines) = (forms(batch, &Cancel::default())?, Vec::new());
            for form in forms {
                match form {
                    Ok(form) => batch.symbols().write_puzzle(&form, &mut lines),
                    Err(_) => lines.extend(Status::Invalid.name().bytes()),
                }
                lines.push(b'\n');
            }
            Ok((lines, Tally { written: tally.read, ..tally }))
        };
        let sink = |(lines, tally): (Vec<u8>, Tally)| {
            self.tally.merge(&tally);
            match &mut self.out {
                Target::Lines(out) => out.put(&lines),
                Target::Column(sheet) => {
                    lines.split_inclusive(|&byte| byte == b'\n').try_for_each(|line| {
                        let form = line.trim_ascii_end();
                        sheet.push([if form == Status::Invalid.name().as_bytes() {
                            Value::Absent
                        } else {
                            Value::Text(form)
                        }])
                    })
                }
            }
        };
        process(&mut **corpus, route, || Ok(()), work, sink)
    }

    /// Puts the output in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        match self.out {
            Target::Lines(out) => out.finish()?,
            Target::Column(sheet) => sheet.finish()?,
        }
        Ok(self.tally)
    }
}

/// How to cut an input into batches, if its puzzles have canonical forms.
pub(super) fn classic_route(corpus: &Corpus) -> Result<Route> {
    if !corpus.layout().is_some_and(Layout::is_classic) {
        let cause = format!("only classic 9x9 puzzles have a canonical form, and this is {corpus}");
        return Err(Error::in_file(corpus.name(), cause));
    }
    Route::new(&SolveOptions::default(), corpus.layout())
}

/// Each record's canonical form or why it has none, and a tally that counts those as unreadable.
pub fn forms(batch: &Batch, cancel: &Cancel) -> Result<(Vec<Result<Puzzle, String>>, Tally)> {
    let mut tally = Tally { read: batch.len() as u64, ..Tally::default() };
    let forms = batch.records().map(|record| {
        cancel.check()?;
        let form = match batch.fault(record.index) {
            Some(cause) => Err(cause.to_owned()),
            None => canon(&batch.list.get(record.index)).map_err(|error| error.to_string()),
        };
        Ok(form
            .inspect_err(|cause| tally.unreadable.add_invalid(batch.file(), record.line(), cause)))
    });
    Ok((forms.collect::<Result<_>>()?, tally))
}
