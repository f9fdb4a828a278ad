//! Copying the fields that a job wants from a row into its batch.

use model::{Message, Setting};

use super::{LATE_MEMBERS, Schema};
use crate::input::meter::Doubts;
use crate::input::row::{Field, Row};
use crate::input::text;
use crate::records::{Batch, Notation};

const NO_COLUMN_BELOW: &str =
    "the first puzzles have no solution below them, so there is no column for this one";

impl Schema {
    /// Adds the fields that `row` carries.
    #[inline]
    pub fn add_fields(&self, row: &Row<'_>, line: u64, batch: &mut Batch, doubts: &mut Doubts) {
        if self.wanted.carries_all && row.solution.is_some() && self.columns.below.is_none() {
            doubts.add("below", line, || NO_COLUMN_BELOW.into());
        }
        for &column in &self.wanted.carried {
            self.carry(row, line, column, batch, doubts);
        }
    }

    /// Adds the row's field of `column`, which may be absent.
    #[inline]
    fn carry(
        &self,
        row: &Row<'_>,
        line: u64,
        column: usize,
        batch: &mut Batch,
        doubts: &mut Doubts,
    ) {
        let late;
        let (value, notation) = match self.field_of(row, column) {
            Some(field) if self.takes_surplus(row, column) => {
                doubts.add("surplus", line, || self.surplus_warning(column).into());
                let last = &row.columns[row.columns.len() - 1];
                (&row.text[field.span.start..last.span.end], Notation::Text)
            }
            Some(field) => (row.value(field), field.notation),
            None if column == LATE_MEMBERS && row.late.iter().any(|member| !member.is_nested) => {
                late = late_members(row);
                (&late[..], Notation::Json)
            }
            None => (&[][..], Notation::Absent),
        };
        if value.is_ascii() {
            batch.fields.push(value, notation);
            return;
        }
        let text = text::decode(value);
        batch.fields.push(text.as_bytes(), notation);
        if text.as_bytes() != value {
            doubts.add("lossy", line, not_utf8);
        }
    }

    #[inline]
    fn field_of<'a>(&self, row: &'a Row<'_>, column: usize) -> Option<&'a Field> {
        if self.columns.below == Some(column) {
            return row.solution.as_ref();
        }
        match row.columns.get(column) {
            // A record that is only a puzzle has it in the puzzle's column.
            None if column == self.columns.puzzle.unwrap_or(0) => row.puzzle.as_ref(),
            field => field,
        }
    }

    /// Whether `column` is the last, and `row` has fields past it that would otherwise be lost.
    #[inline]
    fn takes_surplus(&self, row: &Row<'_>, column: usize) -> bool {
        self.wanted.carries_all
            && self.columns.groups.columns.is_empty()
            && column + 1 == self.columns.below.unwrap_or(self.columns.types.len())
            && (column + 1..row.columns.len()).any(|extra| !row.column(extra).is_empty())
    }

    fn surplus_warning(&self, column: usize) -> String {
        let name = self.columns.name(column);
        format!(
            "the record has more fields than the first ones; those past {name:?} were joined to it"
        )
    }
}

fn not_utf8() -> Message {
    Message::new("text that is not UTF-8 was written with \u{fffd} in it; name its ")
        .and(Setting::Encoding)
        .and(", such as latin1")
}

/// A JSON object of the row's members that have no column.
fn late_members(row: &Row<'_>) -> Vec<u8> {
    let mut members = Vec::new();
    for member in row.late.iter().filter(|member| !member.is_nested) {
        let value = row.value(&member.field);
        let value = match member.field.notation {
            Notation::Text => json_string(value),
            Notation::Json | Notation::Absent => value.to_vec(),
        };
        members.push([json_string(member.name.as_bytes()), value].join(&b':'));
    }
    [b"{", &members.join(&b',')[..], b"}"].concat()
}

fn json_string(text: &[u8]) -> Vec<u8> {
    serde_json::Value::from(text::decode(text)).to_string().into_bytes()
}
