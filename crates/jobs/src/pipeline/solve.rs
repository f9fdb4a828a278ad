//! The main job: a row of columns for each record.

use std::io::Write;
use std::path::Path;

use engine::{SolveOptions, Solver};
use formats::files::Output;
use formats::input::{ReadOptions, Request};
use formats::records::Batch;
use formats::sink::{Encoding, OutputFormat, Table, Writer};
use model::{Error, Result, Status};

use super::columns::{columns, own_column};
use super::listing::list_solutions;
use super::options::WriteOptions;
use super::ranking::Leaders;
use super::rows::{BatchRows, Totals, remaining, resumed_totals, write_rows};
use crate::measures::{ChosenColumn, Column, Measurer, Plan, Subject};
use crate::{Corpus, Ratings, Summary};

/// Solves a file in any format and writes the default CSV. [`solve_corpus`] has all the options.
///
/// # Errors
/// As for [`Corpus::open`] and [`solve_corpus`].
pub fn solve_file(
    path: impl AsRef<Path>,
    options: &SolveOptions,
    out: impl Write + Send,
) -> Result<Summary> {
    solve_corpus(
        &mut Corpus::open(path, &ReadOptions::default())?,
        options,
        &WriteOptions::default(),
        out,
    )
}

/// Solves every record on the current rayon pool, and writes the rows in the input's order.
/// [`Solve`] does so for several inputs.
///
/// # Errors
/// If the options are invalid, reading or writing fails, or the run is cancelled.
/// An unreadable record is no error: it gets a row, and the summary counts it.
pub fn solve_corpus(
    corpus: &mut Corpus,
    options: &SolveOptions,
    write: &WriteOptions,
    out: impl Write + Send,
) -> Result<Summary> {
    let mut job = Solve::new(Output::to_writer(out), options, write);
    let summary = job.run(corpus)?;
    job.finish().map(|()| summary)
}

/// Writes a row for each record.
#[derive(Debug)]
pub struct Solve<'a> {
    writer: Writer<'a>,
    options: SolveOptions,
    write: WriteOptions,
    leaders: Option<Leaders>,
    /// Of all inputs so far, in this run and any that it goes on from.
    total: Summary,
}

/// How the rows of one input are made.
struct Task<'t> {
    plan: &'t Plan,
    subjects: &'t [Subject],
    ratings: Vec<Column>,
    ranking: Option<(&'t Leaders, ChosenColumn)>,
}

/// The totals of one input, and of the job.
struct BothTotals<'t> {
    input: Summary,
    job: &'t mut Summary,
}

impl Totals<Summary> for BothTotals<'_> {
    fn add_batch(&mut self, found: Summary) {
        self.input.merge(&found);
        self.job.merge(&found);
    }

    fn saved(&self) -> String {
        serde_json::to_string(self.job).expect("a summary is plain data")
    }
}

/// What one thread solves with.
struct Solvers<'p> {
    measurer: Measurer<'p>,
    /// If there is a row for each solution.
    lister: Option<Solver>,
}

impl<'a> Solve<'a> {
    /// A job that writes to `out`.
    pub fn new(out: Output<'a>, options: &SolveOptions, write: &WriteOptions) -> Self {
        let total = resumed_totals(&out);
        let mut writer = Writer::new(out);
        writer.flushes_each_piece = write.line_buffered;
        let leaders = write.ranking.as_ref().map(Leaders::new);
        Self { writer, options: options.clone(), write: write.clone(), leaders, total }
    }

    /// Writes the header of our own columns now, for a program that waits for it before it sends
    /// a puzzle. No input may then have columns kept or appended.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_header(&mut self) -> Result<()> {
        let format = self.write.format;
        if matches!(format, OutputFormat::Csv | OutputFormat::Tsv) {
            let mut table =
                Table::of_columns(self.subjects().into_iter().map(own_column).collect());
            table.has_header = self.write.header;
            self.writer.begin(format.encoder(&mut table)?, &table)?;
        }
        self.writer.flush()
    }

    /// Solves one input on the current rayon pool.
    ///
    /// # Errors
    /// As for [`solve_corpus`], and if its columns differ from those of an earlier input.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<Summary> {
        let mut request = Request::new(&corpus.input);
        let by = self.leaders.as_mut().map(|leaders| leaders.begin(&mut request)).transpose()?;
        let plan = self.plan(by.as_ref(), &mut request)?;
        let subjects = self.subjects();
        let encoding = self.begin(&subjects, &mut request)?;
        let route = plan.route(corpus.layout())?;
        let wanted = request.finish();

        let init = || {
            let lister =
                self.write.all_solutions.then(|| Solver::new(&self.options)).transpose()?;
            Ok(Solvers { measurer: Measurer::new(&plan)?, lister })
        };
        let ranking = self.leaders.as_ref().zip(by);
        let task = Task { plan: &plan, subjects: &subjects, ratings: plan.ratings(), ranking };
        let mut totals = BothTotals { input: Summary::default(), job: &mut self.total };
        write_rows(
            (&mut remaining(&mut corpus.input, wanted, &self.writer), route),
            (&mut self.writer, &encoding),
            init,
            |solvers, batch, rows| solvers.write_batch(batch, &task, rows),
            &mut totals,
        )?;
        let total = totals.input;
        let not_unique = [Status::Multiple, Status::Unsolvable, Status::Invalid];
        if 2 * not_unique.map(|status| total.count(status)).iter().sum::<u64>() > total.records() {
            corpus.suggest_shape();
        }
        Ok(total)
    }

    /// The totals of all inputs so far.
    pub fn summary(&self) -> &Summary {
        &self.total
    }

    /// Ends the output, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self) -> Result<()> {
        if let Some(leaders) = self.leaders {
            leaders.write(&mut self.writer)?;
        }
        self.writer.finish()
    }

    /// Our own columns of each row.
    fn subjects(&self) -> Vec<Subject> {
        match self.write.format {
            OutputFormat::Npy if !self.write.append => vec![Subject::Ours(Column::Solution)],
            OutputFormat::Html => {
                self.write.columns_of_book().into_iter().map(Subject::Ours).collect()
            }
            format if !format.has_columns() && !format.is_binary() => vec![Subject::Answer],
            _ => self.write.columns.iter().copied().map(Subject::Ours).collect(),
        }
    }

    fn plan(&self, by: Option<&ChosenColumn>, request: &mut Request<'_>) -> Result<Plan> {
        let write = &self.write;
        if write.all_solutions && (by.is_some() || write.format == OutputFormat::Html) {
            return Err(Error::invalid(
                "a ranking or a book has one row for each puzzle, and cannot list solutions",
            ));
        }
        let mut first_pass = self.options.clone();
        // Where solutions are listed, the first pass only has to tell which puzzles have several.
        if write.all_solutions && write.conditions.is_empty() {
            first_pass.limit = first_pass.limit.min(2);
        }
        let mut measured = vec![Column::Status];
        measured.extend(by.and_then(|by| by.subject.ours()));
        if write.format.has_columns() {
            measured.extend(self.subjects().into_iter().filter_map(Subject::ours));
        } else {
            measured.extend([Column::Solution, Column::Note]);
        }
        Plan::new(&measured, &write.conditions, &first_pass, &write.measures, Some(request))
    }

    fn begin(
        &mut self,
        subjects: &[Subject],
        request: &mut Request<'_>,
    ) -> Result<Encoding<'static>> {
        let columns = columns(subjects, self.write.append, request);
        let mut table = Table::about(request, columns);
        table.has_header = self.write.header;
        table.is_whole = self.write.append && self.write.format != OutputFormat::Html;
        table.per_page = Some(self.write.per_page);
        if self.write.zero_blanks {
            table.symbols = table.symbols.with_blank('0')?;
        }
        self.writer.begin(self.write.format.encoder(&mut table)?, &table)
    }
}

impl Solvers<'_> {
    fn write_batch(
        &mut self,
        batch: &Batch,
        task: &Task<'_>,
        rows: &mut BatchRows<'_>,
    ) -> Result<Summary> {
        let set = self.measurer.measure(batch)?;
        let mut summary = Summary::default();
        summary.ratings = Ratings::of(set, &task.ratings);
        if let Some(solver) = &mut self.lister {
            list_solutions(solver, set, &mut |set| rows.write(set, task.subjects), &mut summary)?;
        } else {
            summary.add(set.outcomes, &batch.readable(set.rows));
            match &task.ranking {
                Some((leaders, by)) => {
                    let measured = (set, task.plan.solve.limit);
                    summary.undecided = leaders.offer(measured, by, (rows, task.subjects))?;
                }
                None => rows.write(set, task.subjects)?,
            }
        }
        summary.left_out = (batch.len() - batch.faults.len()) as u64 - summary.records();
        summary.undecided += self.measurer.undecided;
        summary.add_unreadable(batch);
        summary.backends.extend(self.measurer.backends_used());
        Ok(summary)
    }
}
