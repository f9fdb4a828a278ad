//! Finding the puzzles that are not unique, and scoring stored solutions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use engine::SolveOptions;
use formats::companion::{Accompanied, Answer, Companion};
use formats::files::Output;
use formats::input::{ReadOptions, Request, Source};
use formats::records::{Batch, FieldType, Record, StoredSolution, Value};
use formats::sink::{Encoding, Piece, Rows, Sheet, Writer, begin_records};
use formats::writing::value_text;
use model::{Error, Grid, Message, Outcome, Puzzle, Result, Setting, Status, those};

use super::score::Score;
use crate::batch::process;
use crate::corpus::{Corpus, is_quickly_unique};
use crate::measures::{Column, MeasureOptions, Measurer, Open, Plan, RowSet, Subject, Test};

const COLUMNS: [(&str, FieldType); 5] = [
    ("file", FieldType::Text),
    ("line", FieldType::Integer),
    ("puzzle", FieldType::Grid),
    ("problem", FieldType::Text),
    ("note", FieldType::Text),
];

/// Lists each record whose puzzle is not unique or whose stored solution is wrong, as CSV or as
/// the output's name asks.
#[derive(Debug)]
pub struct Check<'a> {
    /// Also scores stored solutions for each value of this column, ours or the input's.
    pub by: Option<String>,
    /// Settings of the optional columns.
    pub measures: MeasureOptions,
    /// They take the place of the stored solutions.
    answers: Option<Companion<Answer>>,
    options: SolveOptions,
    out: Sheet<'a>,
    clean: Option<Writer<'a>>,
    audit: Audit,
}

/// What [`Check`] found.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// How many records there were.
    pub records: u64,
    /// How many of them were listed.
    pub offending: u64,
    /// The score of all stored solutions.
    pub score: Score,
    /// The score for each value of [`Check::by`].
    pub scores_by_value: BTreeMap<String, Score>,
    /// The columns whose solutions were checked. One without a name is `column` and its number.
    pub checked_columns: BTreeSet<String>,
    /// Other columns that hold solutions.
    pub unchecked_columns: BTreeSet<String>,
    /// How many records are full grids.
    full_grids: u64,
}

/// What one batch holds.
#[derive(Default)]
struct Findings {
    audit: Audit,
    offenders: Vec<Offender>,
    /// The sound records, if they are copied.
    clean: Option<Piece>,
    /// The columns with solutions, and whether those were checked.
    columns: BTreeSet<(Option<usize>, bool)>,
}

/// How the records of one input are judged.
struct Standard {
    grouping: Option<Grouping>,
    /// Whether a record without a solution is at fault.
    needs_solutions: bool,
}

/// The column of [`Check::by`].
struct Grouping {
    subject: Subject,
    /// If it is one of ours, and the input has one of that name too: the test that they are equal.
    agreement: Option<Test>,
}

impl Grouping {
    fn new(name: &str, request: &mut Request<'_>) -> Result<Self> {
        let subject = Subject::find(name, Some(request))?;
        let mut agreement = None;
        if subject.namesake(name, request) != subject {
            agreement = Some(Test::new(
                &format!("{name}=input_{name}").parse()?,
                Some(request),
                Subject::find,
            )?);
        }
        Ok(Self { subject, agreement })
    }

    fn check_one_meaning(&self, set: RowSet<'_>, limit: u64) -> Result<()> {
        let Some(test) = &self.agreement else { return Ok(()) };
        match test.sift(set, limit).open.iter().find(|(_, cause)| *cause == Open::TwoMeanings) {
            Some(&(row, cause)) => Err(test.refusal(set, row, cause)),
            None => Ok(()),
        }
    }
}

struct Offender {
    line: u64,
    puzzle: String,
    problem: &'static str,
    note: String,
}

impl<'a> Check<'a> {
    /// A job that lists offending records in `out`, and copies the others to `clean`. It goes on
    /// after a closed pipe, so that its verdict is right.
    ///
    /// # Errors
    /// If the limit is 1, which cannot tell whether a puzzle is unique.
    pub fn new(out: Output<'a>, clean: Option<Output<'a>>, options: &SolveOptions) -> Result<Self> {
        if options.limit == 1 {
            let cause = Setting::Limit.set_to(1).and(" cannot tell whether a puzzle is unique");
            return Err(Error::invalid(cause));
        }
        Ok(Self {
            by: None,
            measures: MeasureOptions::default(),
            answers: None,
            options: options.clone(),
            out: Sheet::named(out.outliving_reader(), &COLUMNS)?,
            clean: clean.map(|clean| Writer::new(clean.outliving_reader())),
            audit: Audit::default(),
        })
    }

    /// Takes the solutions from this file, in place of the stored ones: matched by puzzle if it has
    /// puzzles, and otherwise by order.
    ///
    /// # Errors
    /// As for [`Corpus::open`].
    pub fn load_answers(&mut self, path: &Path, options: &ReadOptions) -> Result<()> {
        self.answers = Some(Companion::of_answers(path, options, is_quickly_unique)?);
        Ok(())
    }

    /// Checks one input on the current rayon pool.
    ///
    /// # Errors
    /// If it has no column [`by`](Self::by), reading or writing fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let mut request = Request::new(&corpus.input);
        request.keep_whole_records();
        let grouping =
            self.by.as_deref().map(|name| Grouping::new(name, &mut request)).transpose()?;
        let by = grouping.as_ref().and_then(|grouping| grouping.subject.ours());
        let columns = Vec::from_iter([Column::Solution].into_iter().chain(by));
        let needs_solutions = self.answers.is_some() || corpus.input.has_place_for_solutions();
        let standard = Standard { grouping, needs_solutions };
        let plan = Plan::new(&columns, &[], &self.options, &self.measures, Some(&mut request))?;
        let clean =
            self.clean.as_mut().map(|clean| begin_records(clean, &mut request)).transpose()?;
        let wanted = request.finish();

        let found = self.read(&mut corpus.input.read(wanted), &plan, &standard, clean.as_ref())?;

        let Audit { records, offending, full_grids, .. } = found.audit;
        if records > 0 && full_grids == records {
            let text = "it holds only full grids, which were checked as puzzles; to check them as the solutions of another file, give ";
            corpus.input.warn(Message::new(text).and(Setting::Answers));
        } else if 2 * offending > records {
            corpus.suggest_shape();
        }
        self.audit.merge(found.audit);
        let names = Request::new(&corpus.input);
        for (column, is_checked) in found.columns {
            let name = column.map(|column| names.name(column));
            if is_checked {
                self.audit.checked_columns.extend(name);
            } else {
                self.audit
                    .unchecked_columns
                    .insert(name.unwrap_or_else(|| "a further grid".into()));
            }
        }
        Ok(())
    }

    /// Writes the offenders and the sound records of a source, and returns the rest of what it holds.
    fn read(
        &mut self,
        source: &mut dyn Source<'static>,
        plan: &Plan,
        standard: &Standard,
        clean: Option<&Encoding<'_>>,
    ) -> Result<Findings> {
        let file = source.origin().file.clone();
        let route = plan.route(source.layout())?;
        let examine = |measurer: &mut Measurer<'_>, batch: &Batch| {
            let mut findings = Findings::default();
            let set = measurer.measure(batch)?;
            if let Some(grouping) = &standard.grouping {
                grouping.check_one_meaning(set, plan.solve.limit)?;
            }
            let sound = those(set.rows, |row| findings.add(set, row, standard));
            let sound = Rows::of_records(batch, &sound);
            findings.clean = clean.map(|encoding| encoding.piece_of(&sound)).transpose()?;
            Ok(findings)
        };
        let mut total = Findings::default();
        let write = |findings: Findings| {
            for Offender { line, puzzle, problem, note } in &findings.offenders {
                let [file, puzzle, problem, note] =
                    [&file, puzzle, *problem, note].map(Value::text);
                self.out.push([file, Value::Count(*line), puzzle, problem, note])?;
            }
            total.audit.merge(findings.audit);
            total.columns.extend(findings.columns);
            match (&mut self.clean, findings.clean, clean) {
                (Some(writer), Some(piece), Some(encoding)) => writer.put(piece, encoding),
                _ => Ok(()),
            }
        };
        let mut accompanied;
        let source: &mut dyn Source<'static> = match &mut self.answers {
            Some(answers) => {
                accompanied =
                    Accompanied { source, attach: |batch: &mut Batch| attach(answers, batch) };
                &mut accompanied
            }
            None => source,
        };
        process(
            source,
            route,
            || Measurer::new(plan),
            |measurer, batch, _| examine(measurer, batch),
            write,
        )?;
        Ok(total)
    }

    /// Where the answers are too few or too many for the inputs so far.
    pub fn mismatch(&self) -> Option<String> {
        self.answers.as_ref()?.mismatch()
    }

    /// Ends the outputs, and puts them in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Audit> {
        let (audit, outputs) = self.close()?;
        Output::finish_all(outputs)?;
        Ok(audit)
    }

    /// Ends the outputs, for a caller that puts them in place together with its own.
    ///
    /// # Errors
    /// If writing fails.
    pub fn close(mut self) -> Result<(Audit, Vec<Output<'a>>)> {
        self.out.has_header = self.audit.offending > 0;
        let mut outputs = vec![self.out.close()?];
        if let Some(clean) = self.clean {
            outputs.push(clean.close()?);
        }
        Ok((self.audit, outputs))
    }
}

/// Makes each record's answer its one stored solution.
fn attach(answers: &mut Companion<Answer>, batch: &mut Batch) {
    let cells = batch.list.clues.cells();
    let answer = |record: Record<'_>| {
        let fits = |answer: &Answer| match (answer, record.puzzle()) {
            (Ok(grid), Ok(puzzle)) => keeps_clues(grid, puzzle),
            _ => true,
        };
        Some(match answers.take(record, fits)? {
            Ok(grid) if grid.values().len() != cells => Err("it is of another size".into()),
            answer => answer,
        })
    };
    let found = Vec::from_iter(batch.records().map(answer));
    batch.solutions.clear();
    for (place, answer) in batch.places.iter_mut().zip(found) {
        let first = batch.solutions.len();
        batch.solutions.extend(answer.map(|grid| StoredSolution {
            grid,
            span: 0..0,
            column: None,
            is_checked: true,
        }));
        place.solutions = first..batch.solutions.len();
    }
}

fn keeps_clues(grid: &Grid, puzzle: &Puzzle) -> bool {
    puzzle
        .clues()
        .values()
        .iter()
        .zip(grid.values())
        .all(|(&clue, &value)| clue == 0 || clue == value)
}

impl Audit {
    fn merge(&mut self, later: Self) {
        self.full_grids += later.full_grids;
        self.records += later.records;
        self.offending += later.offending;
        self.score.add(later.score);
        for (value, score) in later.scores_by_value {
            self.scores_by_value.entry(value).or_default().add(score);
        }
    }
}

impl Findings {
    /// Returns whether the record is sound.
    fn add(&mut self, set: RowSet<'_>, row: usize, standard: &Standard) -> bool {
        let (record, symbols) = (set.batch.record(row), set.batch.symbols());
        let outcome = &set.outcomes.get(row);
        self.audit.records += 1;
        self.columns.extend(
            record.stored_solutions().iter().map(|stored| (stored.column, stored.is_checked)),
        );
        self.audit.full_grids += u64::from(record.puzzle().is_ok_and(|puzzle| {
            !puzzle.clues().values().contains(&0) && !puzzle.has_pencilmarks()
        }));
        let score = match (record.stored_solution(), record.puzzle()) {
            (None, _) => Score { missing: 1, ..Score::default() },
            (_, Err(_)) => Score { stored: 1, ..Score::default() },
            (Some(stored), Ok(puzzle)) => Score::of(puzzle, outcome, stored.ok()),
        };
        self.audit.score.add(score);
        if let Some(grouping) = &standard.grouping {
            self.audit
                .scores_by_value
                .entry(value_text(set.value(grouping.subject, row), symbols))
                .or_default()
                .add(score);
        }
        let Some((problem, note)) = fault(record, outcome, standard) else { return true };
        let puzzle = record.puzzle().map(|puzzle| symbols.puzzle_text(puzzle)).unwrap_or_default();
        self.offenders.push(Offender { line: record.line(), puzzle, problem, note });
        self.audit.offending += 1;
        false
    }
}

/// The problem with a record, and a note on it.
fn fault(
    record: Record<'_>,
    outcome: &Outcome,
    standard: &Standard,
) -> Option<(&'static str, String)> {
    if outcome.status != Status::Unique {
        let note = record.puzzle().err().or(outcome.note.as_deref());
        return Some((outcome.status.name(), note.unwrap_or_default().to_owned()));
    }
    let stored = match record.stored_solution() {
        Some(Ok(stored)) => stored,
        None if standard.needs_solutions => {
            return Some(("missing-solution", String::new()));
        }
        None => return None,
        Some(Err(cause)) => {
            return Some((
                "wrong-solution",
                format!("the stored solution cannot be read: {cause}"),
            ));
        }
    };
    let right = outcome.solution.as_ref()?;
    if stored == right {
        return None;
    }
    let cell =
        stored.values().iter().zip(right.values()).position(|(stored, right)| stored != right)?;
    let symbols = record.batch.symbols();
    let found = match stored.values()[cell] {
        0 => "a blank".to_owned(),
        value => symbols.value_text(value),
    };
    let place = record.puzzle().ok()?.layout().cell_name(cell);
    let expected = symbols.value_text(right.values()[cell]);
    Some(("wrong-solution", format!("the stored solution has {found} at {place}, not {expected}")))
}
