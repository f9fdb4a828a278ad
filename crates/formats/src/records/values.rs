//! One column of a batch, in the form in which it is stored.

use model::{GridList, OutcomeList, Status, as_range};

use super::batch::Batch;
use super::fields::Fields;
use super::owned::OwnedValues;
use super::value::{Measured, Value};

/// A value for each row. A writer matches on the variant once, and then has a plain loop over the rows.
#[derive(Clone, Copy)]
pub enum Values<'a> {
    /// One value for every row.
    Same(Value<'a>),
    Counts(&'a [u64]),
    Statuses(&'a [Status]),
    Puzzles(&'a Batch),
    Solutions(&'a OutcomeList),
    /// The solution, or else the status.
    Answers(&'a OutcomeList),
    Notes(&'a OutcomeList),
    /// One of the fields that each record carries.
    Fields(&'a Batch, usize),
    Measured(&'a [Measured]),
    Texts(&'a Fields),
    Owned(&'a OwnedValues),
}

impl<'a> Values<'a> {
    /// The value that all `rows` have, if that is quick to see. Many counts are alike in easy puzzles.
    #[inline(always)]
    pub fn constant(self, rows: &[u32]) -> Option<Value<'a>> {
        let is_constant = match self {
            Self::Same(_) => true,
            Self::Notes(outcomes) => outcomes.notes.is_empty(),
            Self::Counts(counts) => are_all_equal(run_of(rows, counts)?),
            Self::Statuses(statuses) => are_all_equal(run_of(rows, statuses)?),
            _ => false,
        };
        if !is_constant {
            return None;
        }
        rows.first().map(|&row| self.get(row as usize))
    }

    /// The grids, if each of `rows` holds a plain one.
    #[inline(always)]
    pub fn grids(self, rows: &[u32]) -> Option<&'a GridList> {
        match self {
            Self::Puzzles(Batch { list, faults, .. }) => {
                (list.is_plain() && faults.is_empty()).then_some(&list.clues)
            }
            Self::Solutions(outcomes) | Self::Answers(outcomes) => {
                let are_solved = match run_of(rows, &outcomes.solutions) {
                    // With no early exit, this loop vectorises.
                    Some(counts) => counts.iter().fold(true, |all, &count| all & (count > 0)),
                    None => rows.iter().all(|&row| outcomes.solutions[row as usize] > 0),
                };
                (outcomes.keeps_grids && are_solved).then_some(&outcomes.grids)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn get(self, row: usize) -> Value<'a> {
        match self {
            Self::Same(value) => value,
            Self::Counts(counts) => Value::Count(counts[row]),
            Self::Statuses(statuses) => Value::Name(statuses[row].name()),
            Self::Puzzles(batch) if batch.fault(row).is_some() => Value::Absent,
            Self::Puzzles(Batch { list, .. }) => {
                list.special(row).map_or_else(|| Value::Grid(list.clues.get(row)), Value::Puzzle)
            }
            Self::Solutions(outcomes) => outcomes.solution(row).map_or(Value::Absent, Value::Grid),
            Self::Answers(outcomes) => outcomes
                .solution(row)
                .map_or(Value::Name(outcomes.statuses[row].name()), Value::Grid),
            Self::Notes(outcomes) => {
                outcomes.notes.get(&row).map_or(Value::Absent, |note| Value::Text(note.as_bytes()))
            }
            Self::Fields(batch, field) => batch.record(row).field(field),
            Self::Texts(texts) => texts.get(row),
            Self::Owned(values) => values.get(row),
            Self::Measured(items) => match &items[row] {
                &Measured::Count(count) => Value::Count(count),
                &Measured::Real(number) => Value::Real(number),
                &Measured::Tenths(tenths) => Value::Tenths(tenths),
                Measured::Name(name) => Value::Name(name),
                Measured::Grid(grid) => Value::Grid(grid.values()),
                Measured::Absent
                | Measured::Undefined(_)
                | Measured::PastScale(_)
                | Measured::Unknown(_) => Value::Absent,
            },
        }
    }
}

#[inline(always)]
fn are_all_equal<T: PartialEq>(items: &[T]) -> bool {
    // Within a block there is no early exit, so that the loop vectorises.
    let is_uniform = |block: &[T]| block.iter().fold(true, |all, item| all & (*item == items[0]));
    items.chunks(64).all(is_uniform)
}

/// The items of `rows`, if those are consecutive.
#[inline(always)]
fn run_of<'a, T>(rows: &[u32], items: &'a [T]) -> Option<&'a [T]> {
    Some(&items[as_range(rows)?])
}
