//! The main job: solving one puzzle, a slice, or a corpus.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use rayon::prelude::*;

use super::Early;
use crate::canon::canon;
use crate::corpus::{Corpus, ReadOptions};
use crate::engine::{Route, SolveOptions, Solver};
use crate::model::{Batch, Error, Layout, Outcome, Puzzle, Result, Status};
use crate::report::{Column, Row, RowBuffer, RowWriter, Summary, WriteOptions};

/// Rows are passed on early past this size, which only many solutions or wide rows reach.
const FLUSH_BYTES: usize = 4 << 20;

/// Solves one puzzle with the default options. For many, [`solve_batch`] is far faster.
///
/// ```
/// let puzzle = "1.....2..3.....4".parse()?;
/// let outcome = ninefold::solve(&puzzle);
/// assert_eq!(outcome.status, ninefold::Status::Unique);
/// assert_eq!(outcome.solution.unwrap().to_string(), "1243342143122134");
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome {
    let mut outcome = [Outcome::INVALID];
    Solver::new(&SolveOptions::default())
        .and_then(|mut solver| solver.solve_into(std::slice::from_ref(puzzle), &mut outcome))
        .expect("the default options are valid, and nobody holds their cancel flag");
    let [outcome] = outcome;
    outcome
}

/// An outcome for each puzzle, in order, from every thread of the current rayon pool.
///
/// # Errors
/// If the options are invalid, or the run is cancelled.
pub fn solve_batch(puzzles: &[Puzzle], options: &SolveOptions) -> Result<Vec<Outcome>> {
    let layout = puzzles.first().map_or(Layout::classic(), Puzzle::layout);
    let length = options.batch_length(layout, puzzles.len())?;
    let mut outcomes = Vec::new();
    outcomes.par_extend(rayon::iter::repeat_n(Outcome::INVALID, puzzles.len()));
    puzzles.par_chunks(length).zip(outcomes.par_chunks_mut(length)).try_for_each_init(
        || Solver::sharing(options).expect("the options were checked"),
        |solver, (puzzles, outcomes)| solver.solve_into(puzzles, outcomes),
    )?;
    Ok(outcomes)
}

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
///
/// # Errors
/// If the options are invalid, reading or writing fails, or the run is cancelled.
/// An unreadable record is no error: it gets a row, and the summary counts it.
pub fn solve_corpus(
    corpus: &mut Corpus,
    options: &SolveOptions,
    write: &WriteOptions,
    mut out: impl Write + Send,
) -> Result<Summary> {
    let writer = RowWriter::new(write, corpus.name(), corpus.symbols(), &corpus.kept_columns())?;
    if writer.shows(Column::Canon) && !corpus.layout().is_some_and(Layout::is_classic) {
        return Err(Error::in_file(
            corpus.name(),
            "the canon column is only for classic 9x9 puzzles",
        ));
    }
    let route = Route::new(options, corpus.layout())?;
    if write.header {
        out.write_all(&writer.header()).map_err(Error::Write)?;
    }

    // Fresh buffers would cost a page fault for every twenty rows.
    let spare_buffers = Mutex::new(Vec::new());
    let mut total = Summary::default();
    let work = |worker: &mut Worker, batch: &Batch, early: &Early<'_, Piece>| {
        let buffer = spare_buffers.lock().ok().and_then(|mut spare| spare.pop());
        let mut rows = Rows { writer: &writer, early, bytes: buffer.unwrap_or_default() };
        let summary = worker.run(batch, &mut rows)?;
        Ok((rows.bytes, Some(summary)))
    };
    let sink = |(mut bytes, summary): Piece| {
        out.write_all(bytes.rows()).map_err(Error::Write)?;
        if let (Some(summary), Ok(mut spare)) = (summary, spare_buffers.lock()) {
            total.merge(&summary);
            bytes.clear();
            spare.push(bytes);
        }
        Ok(())
    };
    corpus.process_with(route, || Worker::new(options, write.all_solutions), work, sink)?;
    out.flush().map_err(Error::Write)?;
    Ok(total)
}

/// Rows, and with the last rows of a batch its summary.
type Piece = (RowBuffer, Option<Summary>);

struct Rows<'a> {
    writer: &'a RowWriter,
    early: &'a Early<'a, Piece>,
    bytes: RowBuffer,
}

impl Rows<'_> {
    #[inline(always)]
    fn write(&mut self, row: Row<'_>) -> Result<()> {
        self.writer.write(row, &mut self.bytes);
        if self.bytes.rows().len() < FLUSH_BYTES {
            Ok(())
        } else {
            self.early.send((std::mem::take(&mut self.bytes), None))
        }
    }
}

struct Worker {
    solver: Solver,
    /// Lists the solutions of the puzzles that have several, one puzzle at a time.
    lister: Option<Solver>,
}

impl Worker {
    fn new(options: &SolveOptions, all_solutions: bool) -> Result<Self> {
        let lister = all_solutions.then(|| Solver::new(options)).transpose()?;
        let limit = if all_solutions { options.limit.min(2) } else { options.limit };
        Ok(Self { solver: Solver::sharing(&SolveOptions { limit, ..options.clone() })?, lister })
    }

    fn run(&mut self, batch: &Batch, rows: &mut Rows<'_>) -> Result<Summary> {
        let mut summary = Summary::default();
        let grades = if rows.writer.shows(Column::Grade) {
            self.solver.grade(batch.puzzles())?
        } else {
            Vec::new()
        };
        let with_canon = if rows.writer.shows(Column::Canon) { batch.puzzles() } else { &[] };
        let canons: Vec<_> = with_canon.iter().map(|puzzle| canon(puzzle).ok()).collect();
        let outcomes = self.solver.solve(batch.puzzles())?;
        let invalid = Outcome::INVALID;
        for record in batch.records() {
            let row = Row {
                record,
                outcome: record.pick(outcomes).unwrap_or(&invalid),
                grade: record.pick(&grades).copied(),
                canon: record.pick(&canons).and_then(|form| Some(form.as_ref()?.clues())),
            };
            let may_have_more =
                || row.outcome.status == Status::Multiple || row.outcome.handed_over;
            match (record.puzzle(), &mut self.lister) {
                (Ok(puzzle), Some(lister)) if may_have_more() => {
                    summary.add(&list_solutions(lister, puzzle, row, rows)?);
                    continue;
                }
                (Ok(_), _) => summary.add(row.outcome),
                (Err(cause), _) => summary.add_invalid(batch.file(), record.line(), cause),
            }
            rows.write(row)?;
        }
        summary.backends.extend(self.solver.backends_used());
        Ok(summary)
    }
}

/// Writes a row for each solution, with the counters as they stood when it was found. Each is held
/// back until the next, so that the last row can have the search's totals, status and time.
fn list_solutions(
    solver: &mut Solver,
    puzzle: &Puzzle,
    row: Row<'_>,
    rows: &mut Rows<'_>,
) -> Result<Outcome> {
    let mut held = Outcome { status: Status::Multiple, ..Outcome::INVALID };
    let mut written = Ok(());
    let mut last = solver.for_each_solution(puzzle, |solution, counters| {
        if held.solution.is_some() {
            written = rows.write(Row { outcome: &held, ..row });
        }
        (held.solution, held.counters) = (Some(solution), counters);
        held.solutions += 1;
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    last.solution = held.solution;
    written.and_then(|()| rows.write(Row { outcome: &last, ..row }))?;
    Ok(last)
}
