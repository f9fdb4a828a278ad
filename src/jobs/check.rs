//! Finding the puzzles that are not unique, and scoring stored solutions.

use std::collections::{BTreeMap, BTreeSet};

use super::record_file::RecordFile;
use super::row_format::Piece;
use super::sheet::Sheet;
use crate::batch::{EarlyOutput, process};
use crate::corpus::Corpus;
use crate::engine::SolveOptions;
use crate::files::Output;
use crate::measures::{Column, MeasureOptions, Measurer, Plan, RowSet, Subject};
use crate::model::{
    Batch, Error, FieldType, Grid, Outcome, Puzzle, Record, Result, Status, Value, those,
};
use crate::report::value_text;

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
    options: SolveOptions,
    out: Sheet<'a>,
    clean: Option<RecordFile<'a>>,
    audit: Audit,
}

/// What [`Check`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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
}

/// How good some stored solutions are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// How many there are.
    pub stored: u64,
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
            right: (stored == Some(solution)).into(),
            blanks: (clues.len() - puzzle.clue_count()) as u64,
            right_blanks: cells
                .map(|((&clue, right), stored)| u64::from((clue == 0) & (right == stored)))
                .sum(),
        }
    }

    fn add(&mut self, other: Self) {
        self.stored += other.stored;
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
        Ok(Self { by, measures, options: options.clone(), out, clean, audit })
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
        process(corpus, route, || Measurer::new(&plan), work, sink)?;
        if 2 * self.audit.offending > self.audit.records {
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

impl Audit {
    fn merge(&mut self, later: Self) {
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
        if let Some(stored) = record.stored_solution() {
            let unscored = Score { stored: 1, ..Score::default() };
            let score =
                record.puzzle().map_or(unscored, |puzzle| Score::of(puzzle, outcome, stored.ok()));
            self.audit.score.add(score);
            if let Some(by) = by {
                self.audit
                    .scores_by_value
                    .entry(value_text(set.value(by, row), symbols))
                    .or_default()
                    .add(score);
            }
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
