//! Writing how a person would solve each puzzle.

use engine::SolveOptions;
use explainer::Resources;
use formats::files::Output;
use formats::input::Request;
use formats::records::{Batch, Record};
use formats::sink::{Encoder, Encoding, OutputFormat, Table, Writer};
use model::{Error, Layout, Result, Status, Symbols};

use super::columns::columns;
use super::rows::{BatchRows, remaining, resumed_totals, write_rows};
use super::step_text::{self, StepText};
use super::tally::Tally;
use crate::Corpus;
use crate::measures::{
    Column, Condition, MeasureOptions, Measurer, PROVING_LIMIT, Plan, RowSet, StepColumn, StepList,
    Subject, Test, proving_uniqueness, selected,
};

const USUAL_COLUMNS: [Subject; 8] = [
    Subject::Ours(Column::File),
    Subject::Ours(Column::Line),
    Subject::Step(StepColumn::Step),
    Subject::Step(StepColumn::Technique),
    Subject::Step(StepColumn::Rating),
    Subject::Step(StepColumn::Places),
    Subject::Step(StepColumn::Removes),
    Subject::Step(StepColumn::Reason),
];
/// Steps are written once there are this many, which bounds memory and keeps them in the cache.
const STEPS_AT_ONCE: usize = 256;

/// Writes a row for each step of the path that the column `se` rates, easiest step first.
///
/// In its [`Tally`], the records that have no whole path count as unreadable.
pub struct Steps<'a> {
    /// CSV by default. `Lines` is text for reading, and has no columns to choose.
    pub format: OutputFormat,
    /// Names of a step's columns or of a puzzle's. With none, they are `file`, `line`, `step`,
    /// `technique`, `rating`, `places`, `removes` and `reason`; a `+` before the first adds to those.
    pub columns: Vec<String>,
    /// Whether CSV starts with the names of its columns.
    pub header: bool,
    /// Writes blanks as `0` rather than `.`.
    pub zero_blanks: bool,
    /// Writes only the steps that meet all of these.
    pub conditions: Vec<Condition>,
    /// Stops each path at its first placement.
    pub hint: bool,
    /// The budget of a path, and settings of the optional columns.
    pub measures: MeasureOptions,
    options: SolveOptions,
    writer: Writer<'a>,
    tally: Tally,
}

impl<'a> Steps<'a> {
    /// A job that writes to `out`, and proves each puzzle unique with `options`.
    pub fn new(out: Output<'a>, options: &SolveOptions) -> Self {
        Self {
            format: OutputFormat::Csv,
            columns: Vec::new(),
            header: true,
            zero_blanks: false,
            conditions: Vec::new(),
            hint: false,
            measures: MeasureOptions::default(),
            options: proving_uniqueness(options),
            tally: resumed_totals(&out),
            writer: Writer::new(out),
        }
    }

    /// Takes one input through on the current rayon pool.
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, a column or a condition does not fit it, reading or
    /// writing fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        if !corpus.layout().is_some_and(Layout::is_classic) {
            let cause = format!("steps are only for classic 9x9 puzzles, and this is {corpus}");
            return Err(Error::in_file(corpus.name(), cause));
        }
        let mut request = Request::new(&corpus.input);
        let subjects = self.subjects()?;
        let mut of_steps = Vec::new();
        let mut of_puzzles = Vec::new();
        for condition in &self.conditions {
            let test = Test::new(condition, Some(&mut request), Subject::find_beside_steps)?;
            if test.is_of_steps() { &mut of_steps } else { &mut of_puzzles }.push(test);
        }
        let needed = || subjects.iter().copied().chain(of_steps.iter().flat_map(Test::subjects));
        let measured = Vec::from_iter(needed().filter_map(Subject::ours).chain([Column::Status]));
        let step_columns = Vec::from_iter(needed().filter_map(Subject::step));
        let plan = Plan::with_tests(&measured, of_puzzles, &self.options, &self.measures)?;
        let (encoding, symbols) = self.begin(&subjects, &mut request)?;
        let route = plan.route(corpus.layout())?.uneven();
        let wanted = request.finish();

        let budget = self.measures.rating_budget;
        let resources = Resources { budget, cancel: &self.options.cancel, needs_reasons: false };
        let paths = Paths { subjects, tests: of_steps, symbols, resources, is_hint: self.hint };
        write_rows(
            (&mut remaining(&mut corpus.input, wanted, &self.writer), route),
            (&mut self.writer, &encoding),
            || Ok((Measurer::new(&plan)?, StepList::new(&step_columns))),
            |(measurer, steps), batch, rows| paths.write_batch(measurer, steps, batch, rows),
            &mut self.tally,
        )
    }

    /// The totals so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Ends the output, and puts it in place. If faults have left it with nothing, an older file stays.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.tally.finish(self.writer.close()?)?;
        Ok(self.tally)
    }

    fn is_text(&self) -> bool {
        !self.format.has_columns() && !self.format.is_binary()
    }

    /// Our own columns of each row.
    fn subjects(&self) -> Result<Vec<Subject>> {
        let mut subjects = USUAL_COLUMNS.to_vec();
        selected(&mut subjects, &self.columns, |name| Subject::find_beside_steps(name, None))?;
        Ok(if self.is_text() { step_text::SUBJECTS.to_vec() } else { subjects })
    }

    /// Also returns the symbols that grids are written in.
    fn begin(
        &mut self,
        subjects: &[Subject],
        request: &mut Request<'_>,
    ) -> Result<(Encoding<'static>, Symbols)> {
        let columns = columns(subjects, false, request);
        let mut table = Table::about(request, columns);
        table.has_header = self.header;
        if self.zero_blanks {
            table.symbols = table.symbols.with_blank('0')?;
        }
        let encoder: Box<dyn Encoder> = if self.is_text() {
            Box::new(StepText(table.symbols.clone()))
        } else {
            self.format.encoder(&mut table)?
        };
        Ok((self.writer.begin(encoder, &table)?, table.symbols))
    }
}

/// How the paths of one input are found and written.
struct Paths<'a> {
    subjects: Vec<Subject>,
    /// The conditions on steps.
    tests: Vec<Test>,
    symbols: Symbols,
    resources: Resources<'a>,
    is_hint: bool,
}

impl Paths<'_> {
    fn write_batch(
        &self,
        measurer: &mut Measurer<'_>,
        steps: &mut StepList,
        batch: &Batch,
        rows: &mut BatchRows<'_>,
    ) -> Result<Tally> {
        let set = measurer.measure(batch)?;
        let mut tally = Tally { read: batch.len() as u64, ..Tally::default() };
        let mut chosen = set.rows.iter().peekable();
        for record in batch.records() {
            let is_chosen = chosen.next_if_eq(&&(record.index as u32)).is_some();
            let added = match batch.fault(record.index) {
                Some(cause) => Err(cause.to_owned()),
                None if is_chosen => self.add_path(record, set, steps),
                None => Ok(()),
            };
            self.resources.cancel.check()?;
            if let Err(cause) = added {
                tally.unreadable.add_invalid(batch.file(), record.line(), &cause);
            }
            if steps.records.len() >= STEPS_AT_ONCE {
                tally.written += self.write_steps(set, steps, rows)?;
            }
        }
        tally.written += self.write_steps(set, steps, rows)?;
        Ok(Tally { undecided: measurer.undecided, ..tally })
    }

    /// Adds the steps of a record. The error says why they are not a whole path.
    fn add_path(
        &self,
        record: Record<'_>,
        set: RowSet<'_>,
        steps: &mut StepList,
    ) -> Result<(), String> {
        let status = set.outcomes.statuses[record.index];
        if status != Status::Unique {
            return Err(no_path(status, set.outcomes.notes.get(&record.index).map(|note| &**note)));
        }
        let puzzle = record.batch.list.get(record.index);
        steps.add((record.index as u32, &puzzle), &self.symbols, self.resources, self.is_hint)
    }

    /// Writes those of `steps` that meet the conditions, and returns how many. It empties the list.
    fn write_steps(
        &self,
        set: RowSet<'_>,
        steps: &mut StepList,
        rows: &mut BatchRows<'_>,
    ) -> Result<u64> {
        let mut kept = Vec::from_iter(0..steps.records.len() as u32);
        if kept.is_empty() {
            return Ok(0);
        }
        for test in &self.tests {
            let set = set.with_steps(&[], steps, &kept);
            let sifted = test.sift(set, PROVING_LIMIT);
            if let Some(&(row, cause)) = sifted.open.first() {
                return Err(test.refusal(set, row, cause));
            }
            kept = sifted.passing;
        }
        let owners = Vec::from_iter(kept.iter().map(|&step| steps.records[step as usize]));
        rows.write_together(set.with_steps(&owners, steps, &kept), &self.subjects)?;
        steps.clear();
        Ok(kept.len() as u64)
    }
}

fn no_path(status: Status, note: Option<&str>) -> String {
    let cause = match status {
        Status::Multiple => "the puzzle has several solutions",
        Status::Unsolvable => "the puzzle has no solution",
        _ => status.name(),
    };
    note.map_or_else(|| format!("no steps: {cause}"), |note| format!("no steps: {cause} ({note})"))
}
