//! Copying the fields that a job wants from a row into its batch.

use model::{Message, Setting};

use super::{LATE_MEMBERS, Schema};
use crate::input::row::{Field, Row};
use crate::input::text;
use crate::records::{Batch, Notation};

impl Schema {
    /// Adds the fields that `row`, the last record of `batch`, carries.
    #[inline]
    pub fn add_fields(&self, row: &Row<'_>, batch: &mut Batch) {
        if self.wanted.carries_all {
            self.check_all_have_columns(row, batch);
        }
        for &column in &self.wanted.carried {
            self.carry(row, column, batch);
        }
    }

    #[inline]
    fn check_all_have_columns(&self, row: &Row<'_>, batch: &mut Batch) {
        let advice = |cause: &str| {
            Message::new(cause).and("; mend it, or choose columns with ").and(Setting::Keep)
        };
        if row.solution.is_some() && self.columns.below.is_none() {
            batch.add_loss(|| {
                advice("the first puzzles have no solution below them, so this one has no column")
            });
        }
        // With a column for each cell, a field too many has made the record invalid already.
        let width = self.columns.below.unwrap_or(self.columns.types.len());
        let has_surplus = (width..row.columns.len()).any(|extra| !row.column(extra).is_empty());
        if has_surplus && self.columns.groups.columns.is_empty() {
            batch.add_loss(|| advice("the record has more fields than the first ones"));
        }
    }

    /// Adds the row's field of `column`, which may be absent.
    #[inline]
    fn carry(&self, row: &Row<'_>, column: usize, batch: &mut Batch) {
        let late;
        let field = self.field_of(row, column);
        let (value, notation) = match field {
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
        // The value of a JSON string may have been decoded already, so its source is what counts.
        let is_utf8 = |field: &Field| {
            str::from_utf8(row.text.get(field.span.clone()).unwrap_or_default()).is_ok()
        };
        if !field.into_iter().chain(row.late.iter().map(|member| &member.field)).all(is_utf8) {
            batch.add_loss(not_utf8);
        }
        batch.fields.push(text::decode(value).as_bytes(), notation);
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
}

pub(in crate::input) fn not_utf8() -> Message {
    Message::new("the text is not UTF-8; name its encoding, as in ")
        .and(Setting::Encoding.set_to("latin1"))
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
