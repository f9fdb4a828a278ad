//! Writing how a person would solve each puzzle.

use engine::SolveOptions;
use explainer::Resources;
use formats::files::{Output, OutputFormat};
use formats::records::Batch;
use model::{Error, Layout, Result, Status};

use super::columns::named;
use super::filter::Tally;
use super::options::{WriteOptions, selected};
use super::row_file::RowFile;
use super::row_format::{Piece, RowFormat, Style};
use crate::Corpus;
use crate::batch::{EarlyOutput, process};
use crate::measures::{
    Column, Condition, MeasureOptions, Measurer, Plan, StepColumn, StepList, Subject, Test,
};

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
    file: RowFile<'a>,
    tally: Tally,
}

impl<'a> Steps<'a> {
    /// A job that writes to `out`, and proves each puzzle unique with `options`.
    pub fn new(out: Output<'a>, options: &SolveOptions) -> Self {
        let (columns, conditions, measures, tally) = Default::default();
        let (format, file) = (OutputFormat::Csv, RowFile::new(out));
        let options = SolveOptions { limit: options.limit.max(2), ..options.clone() };
        Self {
            format,
            columns,
            header: true,
            zero_blanks: false,
            conditions,
            hint: false,
            measures,
            options,
            file,
            tally,
        }
    }

    fn subjects(&self) -> Result<Vec<Subject>> {
        let usual = StepColumn::ALL.iter().filter(|&&column| column <= StepColumn::Reason);
        let mut subjects = Vec::from([Column::File, Column::Line].map(Subject::Ours));
        subjects.extend(usual.copied().map(Subject::Step));
        selected(&mut subjects, &self.columns, |name| Subject::find_beside_steps(name, None))?;
        Ok(subjects)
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
        if self.format == OutputFormat::Npy {
            return Err(Error::invalid("an .npy file cannot hold several columns; name it .npz"));
        }
        let mut subjects = self.subjects()?;
        let write = WriteOptions {
            format: self.format,
            zero_blanks: self.zero_blanks,
            ..WriteOptions::default()
        };
        let columns = named(subjects.iter().copied(), false, corpus);
        let mut format = RowFormat::of(columns, &write, corpus, self.file.out.chores())?;
        if !self.format.has_columns() {
            format.style = Style::Steps;
        }
        let tests = self
            .conditions
            .iter()
            .map(|condition| Test::new(condition, Some(corpus), Subject::find_beside_steps));
        let (of_steps, of_puzzles): (Vec<_>, _) =
            tests.collect::<Result<Vec<_>>>()?.into_iter().partition(Test::is_of_steps);
        subjects.extend(of_steps.iter().flat_map(Test::subjects));
        let measured = Vec::from_iter(
            subjects.iter().filter_map(|subject| subject.ours()).chain([Column::Status]),
        );
        let wanted = Vec::from_iter(subjects.iter().filter_map(|subject| subject.step()));
        let plan = Plan::with_tests(&measured, of_puzzles, &self.options, &self.measures)?;
        self.file.begin(corpus, &format, self.header)?;

        let (budget, cancel, is_hint) =
            (self.measures.rating_budget, &self.options.cancel, self.hint);
        let resources = Resources { budget, cancel, needs_reasons: false };
        let work = |(measurer, steps): &mut (Measurer<'_>, StepList),
                    batch: &Batch,
                    early: &EarlyOutput<'_, _>| {
            let (mut rows, set) = (format.rows(batch), measurer.measure(batch)?);
            let mut tally = Tally { read: batch.len() as u64, ..Tally::default() };
            let mut records = set.rows.iter().peekable();
            for record in batch.records() {
                let is_chosen = records.next_if_eq(&&(record.index as u32)).is_some();
                let lack = match batch.fault(record.index) {
                    Some(cause) => Some(cause.to_owned()),
                    None if !is_chosen => None,
                    None => match set.outcomes.statuses[record.index] {
                        Status::Unique => {
                            let puzzle = (record.index as u32, &*batch.list.get(record.index));
                            steps.add(puzzle, format.symbols(), resources, is_hint).err()
                        }
                        status => Some(no_path(
                            status,
                            set.outcomes.notes.get(&record.index).map(|note| &**note),
                        )),
                    },
                };
                cancel.check()?;
                lack.inspect(|cause| {
                    tally.unreadable.add_invalid(batch.file(), record.line(), cause)
                });
                if steps.records.len() >= STEPS_AT_ONCE || record.index + 1 == batch.len() {
                    let mut kept = Vec::from_iter(0..steps.records.len() as u32);
                    for test in &of_steps {
                        kept = test.passing(set.with_steps(&[], steps, &kept));
                    }
                    let owners =
                        Vec::from_iter(kept.iter().map(|&step| steps.records[step as usize]));
                    rows.write(set.with_steps(&owners, steps, &kept))?;
                    rows.relieve(early, |piece| (piece, Tally::default()))?;
                    tally.written += kept.len() as u64;
                    steps.clear();
                }
            }
            Ok((rows.finish()?, Tally { undecided: measurer.undecided, ..tally }))
        };
        let sink = |(piece, tally): (Piece, Tally)| {
            self.tally.merge(&tally);
            self.file.put(piece, &format)
        };
        let (route, init) = (plan.route(corpus.layout())?.uneven(), || {
            Ok((Measurer::new(&plan)?, StepList::new(&wanted)))
        });
        process(&mut **corpus, route, init, work, sink)
    }

    /// Ends the output, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.file.close()?.finish().map(|()| self.tally)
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
