//! Keeping the records that meet conditions.

use engine::SolveOptions;
use formats::files::Output;
use formats::input::Request;
use formats::records::Batch;
use formats::sink::{Writer, begin_records};
use model::Result;

use super::rows::{BatchRows, write_rows};
use super::tally::Tally;
use crate::Corpus;
use crate::measures::{Condition, MeasureOptions, Measurer, Plan};

/// Writes the records that meet every condition, as they were.
#[derive(Debug)]
pub struct Filter<'a> {
    /// With none, every record is kept.
    pub conditions: Vec<Condition>,
    /// Settings of the optional columns.
    pub measures: MeasureOptions,
    options: SolveOptions,
    writer: Writer<'a>,
    tally: Tally,
}

impl<'a> Filter<'a> {
    /// A job that writes to `out`, and solves with `options` where a condition needs that.
    pub fn new(out: Output<'a>, options: &SolveOptions) -> Self {
        Self {
            conditions: Vec::new(),
            measures: MeasureOptions::default(),
            options: options.clone(),
            writer: Writer::new(out),
            tally: Tally::default(),
        }
    }

    /// Filters one input on the current rayon pool.
    ///
    /// # Errors
    /// If a condition does not fit it, reading or writing fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let mut request = Request::new(&corpus.input);
        let plan =
            Plan::new(&[], &self.conditions, &self.options, &self.measures, Some(&mut request))?;
        let encoding = begin_records(&mut self.writer, &mut request)?;
        let route = plan.route(corpus.layout())?;
        let wanted = request.finish();

        let work = |measurer: &mut Measurer<'_>, batch: &Batch, rows: &mut BatchRows<'_>| {
            let set = measurer.measure(batch)?;
            let written = set.rows.len() as u64;
            rows.write(set, &[])?;
            Ok(Tally { written, undecided: measurer.undecided, ..Tally::of(batch) })
        };
        write_rows(
            (&mut corpus.input.read(wanted), route),
            (&mut self.writer, &encoding),
            || Measurer::new(&plan),
            work,
            |tally| self.tally.merge(&tally),
        )
    }

    /// Ends the output, and puts it in place. If faults have left it with nothing, an older file stays.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.tally.finish(self.writer.close()?)?;
        Ok(self.tally)
    }
}
