//! The main job: a row of columns for each record.

use std::io::Write;
use std::path::Path;

use engine::{SolveOptions, Solver};
use formats::corpus::ReadOptions;
use formats::files::{Output, OutputFormat};
use formats::records::Batch;
use formats::writing::csv_row;
use model::{Result, Status};

use super::listing::list_solutions;
use super::options::WriteOptions;
use super::row_file::RowFile;
use super::row_format::{Piece, RowFormat, Rows};
use crate::batch::{EarlyOutput, process};
use crate::measures::{Column, Measurer, Plan, RowSet};
use crate::{Corpus, Summary};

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
pub struct Solve<'a> {
    file: RowFile<'a>,
    options: SolveOptions,
    write: WriteOptions,
}

/// Rows, and with the last rows of a batch its summary.
type Done = (Piece, Option<Summary>);

impl<'a> Solve<'a> {
    /// A job that writes to `out`.
    pub fn new(out: Output<'a>, options: &SolveOptions, write: &WriteOptions) -> Self {
        Self { file: RowFile::new(out), options: options.clone(), write: write.clone() }
    }

    /// Writes the header of our own columns now, for a program that waits for it before it sends
    /// a puzzle. No input may then have columns kept or appended.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_header(&mut self) -> Result<()> {
        self.file.format = self.write.format;
        if std::mem::take(&mut self.write.header)
            && matches!(self.write.format, OutputFormat::Csv | OutputFormat::Tsv)
        {
            self.file.put_text(&csv_row(self.write.columns.iter().map(|column| column.name())))?;
        }
        self.file.flush()
    }

    /// Solves one input on the current rayon pool.
    ///
    /// # Errors
    /// As for [`solve_corpus`], and if its columns differ from those of an earlier input.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<Summary> {
        let Self { file, options, write } = self;
        // Where solutions are listed, the first pass only has to tell which puzzles have several.
        let is_listed_later = write.all_solutions && write.conditions.is_empty();
        let limit = if is_listed_later { options.limit.min(2) } else { options.limit };
        let shown = if write.format.has_columns() {
            &write.columns[..]
        } else {
            &[Column::Solution, Column::Note]
        };
        let columns = [shown, &[Column::Status]].concat();
        let first_pass = SolveOptions { limit, ..options.clone() };
        let plan =
            Plan::new(&columns, &write.conditions, &first_pass, &write.measures, Some(corpus))?;
        let format = RowFormat::new(write, corpus, file.out.chores())?;
        file.begin(corpus, &format, write.header)?;

        let init = || {
            Ok((
                Measurer::new(&plan)?,
                write.all_solutions.then(|| Solver::new(options)).transpose()?,
            ))
        };
        let work = |(measurer, lister): &mut (Measurer<'_>, Option<Solver>),
                    batch: &Batch,
                    early: &EarlyOutput<'_, Done>| {
            write_batch(measurer, lister.as_mut(), batch, format.rows(batch), early)
        };
        let mut total = Summary::default();
        let sink = |(piece, summary): Done| {
            summary.inspect(|summary| total.merge(summary));
            file.put(piece, &format)?;
            if write.line_buffered { file.flush() } else { Ok(()) }
        };
        let route = plan.route(corpus.layout())?;
        process(&mut **corpus, route, init, work, sink)?;
        if 2 * (total.count(Status::Multiple)
            + total.count(Status::Unsolvable)
            + total.count(Status::Invalid))
            > total.records()
        {
            corpus.suggest_shape();
        }
        Ok(total)
    }

    /// Ends the output, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<()> {
        self.file.close()?.finish()
    }
}

fn write_batch(
    measurer: &mut Measurer<'_>,
    lister: Option<&mut Solver>,
    batch: &Batch,
    mut rows: Rows<'_>,
    early: &EarlyOutput<'_, Done>,
) -> Result<Done> {
    let (set, mut summary) = (measurer.measure(batch)?, Summary::default());
    let mut write = |set: RowSet<'_>| rows.stream(set, early, |piece| (piece, None));
    if let Some(solver) = lister {
        list_solutions(solver, set, &mut write, &mut summary)?;
    } else {
        summary.add(set.outcomes, &batch.readable(set.rows));
        write(set)?;
    }
    summary.left_out = (batch.len() - batch.faults.len()) as u64 - summary.records();
    summary.undecided = measurer.undecided;
    summary.add_unreadable(batch);
    summary.backends.extend(measurer.backends_used());
    Ok((rows.finish()?, Some(summary)))
}
