//! Judging the records of one batch.

use std::collections::{BTreeMap, BTreeSet};

use formats::companion::Unanswered;
use formats::records::Record;
use formats::sink::Piece;
use formats::writing::value_text;
use model::{Outcome, Result, Status};

use crate::measures::{ChosenColumn, RowSet};
use crate::pipeline::score::{Score, ScoreColumns};

/// What [`Check`](super::Check) found.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// How many records there were.
    pub records: u64,
    /// How many of them were listed.
    pub offending: u64,
    /// The score of all stored solutions.
    pub score: Score,
    /// The score for each value of [`Check::by`](super::Check::by).
    pub scores_by_value: BTreeMap<String, Score>,
    /// The columns whose solutions were checked. One without a name is `column` and its number.
    pub checked_columns: BTreeSet<String>,
    /// Other columns that hold solutions.
    pub unchecked_columns: BTreeSet<String>,
    /// How many records are full grids.
    pub(super) full_grids: u64,
    /// How many puzzles have no solution, and so no right answer.
    pub unsolvable: u64,
    /// How the file of answers has too few or too many, if it has.
    pub mismatch: Option<String>,
    pub(super) unanswered: Unanswered,
}

/// What one batch holds.
#[derive(Default)]
pub(super) struct Findings {
    pub audit: Audit,
    pub offenders: Vec<Offender>,
    /// The sound records, if they are copied.
    pub clean: Option<Piece>,
    /// A row of scores for each record, if those are written.
    pub scores: Option<Piece>,
    /// The columns with solutions, and whether those were checked.
    pub columns: BTreeSet<(Option<usize>, bool)>,
}

/// How the records of one input are judged.
pub(super) struct Standard {
    pub grouping: Option<ChosenColumn>,
    /// Whether a record without a solution is at fault.
    pub needs_solutions: bool,
}

pub(super) struct Offender {
    pub line: u64,
    pub puzzle: String,
    pub problem: &'static str,
    pub note: String,
}

impl Audit {
    pub(super) fn merge(&mut self, later: Self) {
        self.full_grids += later.full_grids;
        self.unsolvable += later.unsolvable;
        self.unanswered.merge(later.unanswered);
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
    pub fn add(&mut self, set: RowSet<'_>, row: usize, standard: &Standard) -> bool {
        let (record, symbols) = (set.batch.record(row), set.batch.symbols());
        let outcome = &set.outcomes.get(row);
        self.audit.records += 1;
        self.columns.extend(
            record.stored_solutions().iter().map(|stored| (stored.column, stored.is_checked)),
        );
        self.audit.full_grids += u64::from(
            record
                .puzzle()
                .is_ok_and(|puzzle| puzzle.clues().is_full() && !puzzle.has_pencilmarks()),
        );
        let score = match (record.stored_solution(), record.puzzle()) {
            (None, _) => Score { missing: 1, ..Score::default() },
            (_, Err(_)) => Score { stored: 1, ..Score::default() },
            (Some(stored), Ok(puzzle)) => Score::of(puzzle, outcome, stored.ok()),
        };
        self.audit.score.add(score);
        self.audit.unsolvable += u64::from(outcome.status == Status::Unsolvable);
        if score.missing > 0 && outcome.solution.is_some() {
            self.audit.unanswered.add(record);
        }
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

/// The scores of each record of `set`.
pub(super) fn scores(set: RowSet<'_>) -> ScoreColumns {
    let mut scores = ScoreColumns::default();
    for record in set.batch.records() {
        let answer = record.stored_solution().and_then(Result::ok);
        scores.push(record.puzzle().ok(), &set.outcomes.get(record.index), answer);
    }
    scores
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
