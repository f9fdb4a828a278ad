//! Finding the puzzles that are not unique, and scoring stored solutions.

use std::collections::{BTreeMap, BTreeSet};

use engine::SolveOptions;
use formats::corpus::{Accompanied, Answer, Companion};
use formats::files::Output;
use formats::records::{Batch, FieldType, Record, StoredSolution, Value};
use formats::writing::value_text;
use model::{Error, Grid, Outcome, Puzzle, Result, Status, those};

use super::record_file::RecordFile;
use super::row_format::Piece;
use super::sheet::Sheet;
use crate::Corpus;
use crate::batch::{EarlyOutput, process};
use crate::measures::{Column, MeasureOptions, Measurer, Plan, RowSet, Subject};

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
    pub answers: Option<Companion<Answer>>,
    options: SolveOptions,
    out: Sheet<'a>,
    clean: Option<RecordFile<'a>>,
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

/// How good some stored solutions are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many there are.
    pub stored: u64,
    /// How many records have none.
    pub missing: u64,
    /// How many solve their puzzle.
    pub right: u64,
    /// The blank cells of those puzzles that are unique.
    pub blanks: u64,
    /// How many of those cells have the right value. In a solution that is no grid, none has.
    pub right_blanks: u64,
}

impl Score {
    /// The score of one stored solution, which is `None` if it is no grid.
    pub fn of(puzzle: &Puzzle, outcome: &Outcome, stored: Option<&Grid>) -> Self {
        let Some(solution) = outcome.solution.as_ref().filter(|_| outcome.status == Status::Unique)
        else {
            return Self {
                stored: 1,
                right: stored.is_some_and(|grid| puzzle.is_solved_by(grid)).into(),
                ..Self::default()
            };
        };
        let (clues, right) = (puzzle.clues().values(), solution.values());
        let cells = clues.iter().zip(right).zip(stored.map_or(&[][..], Grid::values));
        Self {
            stored: 1,
            missing: 0,
            right: (stored == Some(solution)).into(),
            blanks: (clues.len() - puzzle.clue_count()) as u64,
            right_blanks: cells
                .map(|((&clue, right), stored)| u64::from((clue == 0) & (right == stored)))
                .sum(),
        }
    }

    fn add(&mut self, other: Self) {
        self.stored += other.stored;
        self.missing += other.missing;
        self.right += other.right;
        self.blanks += other.blanks;
        self.right_blanks += other.right_blanks;
    }
}

/// What one batch holds.
#[derive(Default)]
struct Findings {
    audit: Audit,
    /// The line, puzzle, problem and note of each offending record.
    rows: Vec<(u64, String, &'static str, String)>,
    clean: Option<Piece>,
    /// The columns with solutions, and whether those were checked.
    columns: BTreeSet<(Option<usize>, bool)>,
}

impl<'a> Check<'a> {
    /// A job that lists offending records in `out`, and copies the others to `clean`. Both outlive
    /// their readers, since the verdict matters too.
    ///
    /// # Errors
    /// If the limit is 1, which cannot tell whether a puzzle is unique.
    pub fn new(out: Output<'a>, clean: Option<Output<'a>>, options: &SolveOptions) -> Result<Self> {
        if options.limit == 1 {
            return Err(Error::invalid("`limit` 1 cannot tell whether a puzzle is unique"));
        }
        let (out, clean) = (
            Sheet::named(out.outliving_reader(), &COLUMNS)?,
            clean.map(|clean| RecordFile::new(clean.outliving_reader())),
        );
        let (by, measures, audit) = Default::default();
        Ok(Self { by, measures, answers: None, options: options.clone(), out, clean, audit })
    }

    /// Checks one input on the current rayon pool.
    ///
    /// # Errors
    /// If it has no column [`by`](Self::by), reading or writing fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        corpus.read_whole_records();
        let by = self.by.as_deref().map(|name| Subject::find(name, Some(corpus))).transpose()?;
        let mut columns = vec![Column::Solution];
        columns.extend(if let Some(Subject::Ours(column)) = by { Some(column) } else { None });
        let plan = Plan::new(&columns, &[], &self.options, &self.measures, Some(corpus))?;
        let format = self.clean.as_mut().map(|clean| clean.begin(corpus)).transpose()?;

        let work = |measurer: &mut Measurer<'_>, batch: &Batch, _: &EarlyOutput<'_, Findings>| {
            let (mut findings, mut clean) =
                (Findings::default(), format.as_ref().map(|format| format.rows(batch)));
            let set = measurer.measure(batch)?;
            let sound = those(set.rows, |row| findings.add(set, row, by));
            clean.iter_mut().try_for_each(|clean| clean.write(RowSet::bare(batch, &sound)))?;
            Ok(Findings { clean: clean.map(|rows| rows.finish()).transpose()?, ..findings })
        };
        let before = (self.audit.records, self.audit.offending, self.audit.full_grids);
        let (mut columns, file) = (BTreeSet::new(), corpus.name().to_owned());
        let sink = |findings: Findings| {
            for (line, puzzle, problem, note) in &findings.rows {
                let [file, puzzle, problem, note] =
                    [&file, puzzle, *problem, note].map(Value::text);
                self.out.push([file, Value::Count(*line), puzzle, problem, note])?;
            }
            self.audit.merge(findings.audit);
            columns.extend(findings.columns);
            match (&mut self.clean, findings.clean, &format) {
                (Some(file), Some(piece), Some(format)) => file.put(piece, format),
                _ => Ok(()),
            }
        };
        let route = plan.route(corpus.layout())?;
        let init = || Measurer::new(&plan);
        match &mut self.answers {
            Some(answers) => process(
                &mut Accompanied { corpus, attach: |batch: &mut Batch| attach(answers, batch) },
                route,
                init,
                work,
                sink,
            )?,
            None => process(&mut **corpus, route, init, work, sink)?,
        }
        let records = self.audit.records - before.0;
        if records > 0 && self.audit.full_grids - before.2 == records {
            let text = "it holds only full grids, which were checked as puzzles; to check them as the solutions of another file, give `answers`";
            corpus.meter().warn("full", 0, || text.into());
        } else if 2 * (self.audit.offending - before.1) > records {
            corpus.suggest_shape();
        }
        for (column, is_checked) in columns {
            let names = if is_checked {
                &mut self.audit.checked_columns
            } else {
                &mut self.audit.unchecked_columns
            };
            names.extend(
                column
                    .map(|column| corpus.column_name(column))
                    .or((!is_checked).then(|| "a further grid".into())),
            );
        }
        Ok(())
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
        self.clean.map(RecordFile::finish).transpose()?;
        let out = if self.audit.offending == 0 { self.out.without_header() } else { self.out };
        out.finish().map(|()| self.audit)
    }
}

/// Makes each record's answer its one stored solution.
fn attach(answers: &mut Companion<Answer>, batch: &mut Batch) {
    let answer = |record: Record<'_>| {
        let fits = |answer: &Answer| {
            answer
                .as_ref()
                .ok()
                .zip(record.puzzle().ok())
                .is_none_or(|(grid, puzzle)| keeps_clues(grid, puzzle))
        };
        let answer = answers.take(record, fits)?;
        let cells = record.batch.list.clues.cells();
        Some(answer.and_then(|grid| {
            if grid.values().len() == cells {
                Ok(grid)
            } else {
                Err("it is of another size".into())
            }
        }))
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
    fn add(&mut self, set: RowSet<'_>, row: usize, by: Option<Subject>) -> bool {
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
        if let Some(by) = by {
            self.audit
                .scores_by_value
                .entry(value_text(set.value(by, row), symbols))
                .or_default()
                .add(score);
        }
        let Some((problem, note)) = fault(record, outcome) else { return true };
        let puzzle = record.puzzle().map(|puzzle| symbols.puzzle_text(puzzle)).unwrap_or_default();
        self.rows.push((record.line(), puzzle, problem, note));
        self.audit.offending += 1;
        false
    }
}

/// The problem with a record, and a note on it.
fn fault(record: Record<'_>, outcome: &Outcome) -> Option<(&'static str, String)> {
    if outcome.status != Status::Unique {
        let note = record.puzzle().err().or(outcome.note.as_deref());
        return Some((outcome.status.name(), note.unwrap_or_default().to_owned()));
    }
    let note = match record.stored_solution()? {
        Err(cause) => format!("the stored solution cannot be read: {cause}"),
        Ok(stored) => {
            let (stored, right) = (
                stored.values(),
                outcome.solution.as_ref().filter(|right| *right != stored)?.values(),
            );
            let cell = (0..right.len()).find(|&cell| stored[cell] != right[cell])?;
            let [stored, right] =
                [stored, right].map(|values| record.batch.symbols().value_text(values[cell]));
            let stored = if stored == "." { "a blank" } else { &stored };
            format!(
                "the stored solution has {stored} at {}, not {right}",
                record.puzzle().ok()?.layout().cell_name(cell)
            )
        }
    };
    Some(("wrong-solution", note))
}
