//! Keeping the records that meet conditions.

use engine::SolveOptions;
use formats::files::Output;
use formats::records::Batch;
use model::Result;

use super::record_file::RecordFile;
use super::row_format::Piece;
use crate::batch::{EarlyOutput, process};
use crate::measures::{Condition, MeasureOptions, Measurer, Plan};
use crate::{Corpus, Summary};

/// How many records a job read and wrote.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The records that it read, unreadable ones included.
    pub read: u64,
    /// The records or lines that it wrote.
    pub written: u64,
    /// The records that failed a condition on a value that a budget left unknown.
    pub undecided: u64,
    /// The records that it could not read.
    pub unreadable: Summary,
}

impl Tally {
    pub(super) fn of(batch: &Batch) -> Self {
        let mut tally = Self { read: batch.len() as u64, ..Self::default() };
        tally.unreadable.add_unreadable(batch);
        tally
    }

    pub(super) fn merge(&mut self, later: &Self) {
        self.read += later.read;
        self.written += later.written;
        self.undecided += later.undecided;
        self.unreadable.merge(&later.unreadable);
    }
}

/// Writes the records that meet every condition, as they were.
#[derive(Debug)]
pub struct Filter<'a> {
    /// With none, every record is kept.
    pub conditions: Vec<Condition>,
    /// Settings of the optional columns.
    pub measures: MeasureOptions,
    options: SolveOptions,
    file: RecordFile<'a>,
    tally: Tally,
}

impl<'a> Filter<'a> {
    /// A job that writes to `out`, and solves with `options` where a condition needs that.
    pub fn new(out: Output<'a>, options: &SolveOptions) -> Self {
        let (conditions, measures, tally) = Default::default();
        Self { conditions, measures, options: options.clone(), file: RecordFile::new(out), tally }
    }

    /// Filters one input on the current rayon pool.
    ///
    /// # Errors
    /// If a condition does not fit it, reading or writing fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let plan = Plan::new(&[], &self.conditions, &self.options, &self.measures, Some(corpus))?;
        let format = self.file.begin(corpus)?;
        let work = |measurer: &mut Measurer<'_>, batch: &Batch, early: &EarlyOutput<'_, _>| {
            let (mut rows, set) = (format.rows(batch), measurer.measure(batch)?);
            let tally = Tally { written: set.rows.len() as u64, ..Tally::of(batch) };
            rows.stream(set, early, |piece| (piece, Tally::default()))?;
            Ok((rows.finish()?, Tally { undecided: measurer.undecided, ..tally }))
        };
        let sink = |(piece, tally): (Piece, Tally)| {
            self.tally.merge(&tally);
            self.file.put(piece, &format)
        };
        let route = plan.route(corpus.layout())?;
        process(&mut **corpus, route, || Measurer::new(&plan), work, sink)
    }

    /// Ends the output, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.file.finish().map(|()| self.tally)
    }
}
