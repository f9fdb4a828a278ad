//! Keeping the records that meet conditions.

use engine::SolveOptions;
use formats::files::Output;
use formats::input::Request;
use formats::records::Batch;
use formats::sink::{Writer, begin_records};
use model::Result;

use super::ranking::{Leaders, Ranking};
use super::rows::{BatchRows, remaining, resumed_totals, write_rows};
use super::tally::Tally;
use crate::measures::{Condition, MeasureOptions, Measurer, Plan};
use crate::{Corpus, Ratings};

/// Writes the records that meet every condition, as they were.
#[derive(Debug)]
pub struct Filter<'a> {
    /// With none, every record is kept.
    pub conditions: Vec<Condition>,
    /// Settings of the optional columns.
    pub measures: MeasureOptions,
    options: SolveOptions,
    leaders: Option<Leaders>,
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
            leaders: None,
            tally: resumed_totals(&out),
            writer: Writer::new(out),
        }
    }

    /// Keeps only the highest or lowest of the records that meet the conditions.
    pub fn rank(&mut self, ranking: &Ranking) {
        self.leaders = Some(Leaders::new(ranking));
    }

    /// Filters one input on the current rayon pool.
    ///
    /// # Errors
    /// If a condition does not fit it, reading or writing fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let mut request = Request::new(&corpus.input);
        let by = self.leaders.as_mut().map(|leaders| leaders.begin(&mut request)).transpose()?;
        let columns = Vec::from_iter(by.as_ref().and_then(|by| by.subject.ours()));
        let plan = Plan::new(
            &columns,
            &self.conditions,
            &self.options,
            &self.measures,
            Some(&mut request),
        )?;
        let encoding = begin_records(&mut self.writer, &mut request)?;
        let route = plan.route(corpus.layout())?;
        let wanted = request.finish();

        let ratings = plan.ratings();
        let ranking = self.leaders.as_ref().zip(by);
        let work = |measurer: &mut Measurer<'_>, batch: &Batch, rows: &mut BatchRows<'_>| {
            let set = measurer.measure(batch)?;
            let mut tally = Tally { ratings: Ratings::of(set, &ratings), ..Tally::of(batch) };
            if let Some((leaders, by)) = &ranking {
                tally.undecided = leaders.offer((set, plan.solve.limit), by, (rows, &[]))?;
            } else {
                tally.written = set.rows.len() as u64;
                rows.write(set, &[])?;
            }
            tally.undecided += measurer.undecided;
            Ok(tally)
        };
        write_rows(
            (&mut remaining(&mut corpus.input, wanted, &self.writer), route),
            (&mut self.writer, &encoding),
            || Measurer::new(&plan),
            work,
            &mut self.tally,
        )
    }

    /// Ends the output, and puts it in place. If faults have left it with nothing, an older file stays.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self) -> Result<Tally> {
        if let Some(leaders) = self.leaders {
            self.tally.written = leaders.write(&mut self.writer)?;
        }
        self.tally.finish(self.writer.close()?)?;
        Ok(self.tally)
    }
}
