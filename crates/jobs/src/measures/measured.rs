//! The fields of the optional columns for one batch, and the notes that say why some are empty.

use formats::records::Measured;
use model::OutcomeList;

use super::columns::Column;

/// For each column that has been worked out, a field for each record of the batch.
pub(super) struct MeasuredColumns {
    /// In step with [`Column::ALL`]. The others are empty.
    fields: Vec<Vec<Measured>>,
}

impl MeasuredColumns {
    pub fn new() -> Self {
        Self { fields: vec![Vec::new(); Column::ALL.len()] }
    }

    pub fn clear(&mut self) {
        self.fields.iter_mut().for_each(Vec::clear);
    }

    /// Whether `column` has been worked out.
    pub fn has(&self, column: Column) -> bool {
        !self.get(column).is_empty()
    }

    pub fn get(&self, column: Column) -> &[Measured] {
        &self.fields[column as usize]
    }

    pub fn set(&mut self, column: Column, fields: Vec<Measured>) {
        self.fields[column as usize] = fields;
    }

    /// Adds to the note of each of `rows` why its fields are empty, giving each reason once.
    pub fn add_notes(&self, rows: &[u32], outcomes: &mut OutcomeList) {
        let columns: Vec<Column> =
            Column::ALL.iter().copied().filter(|&column| self.has(column)).collect();
        if columns.is_empty() {
            return;
        }
        for &row in rows {
            let row = row as usize;
            for Reason { text, undefined } in self.reasons(&columns, row) {
                if undefined.is_empty() {
                    outcomes.add_note(row, text);
                } else {
                    outcomes.add_note(row, &format!("no {}: {text}", undefined.join(", ")));
                }
            }
        }
    }

    /// The distinct reasons why fields of `row` are empty.
    fn reasons(&self, columns: &[Column], row: usize) -> Vec<Reason<'_>> {
        let mut reasons: Vec<Reason<'_>> = Vec::new();
        for &column in columns {
            let (text, name) = match &self.get(column)[row] {
                Measured::Unknown(text) => (text.as_str(), None),
                Measured::Undefined(text) | Measured::PastScale(text) => {
                    (*text, Some(column.name()))
                }
                _ => continue,
            };
            match reasons.iter_mut().find(|reason| reason.text == text) {
                Some(reason) => reason.undefined.extend(name),
                None => reasons.push(Reason { text, undefined: Vec::from_iter(name) }),
            }
        }
        reasons
    }
}

/// Why some fields of a row are empty.
struct Reason<'a> {
    text: &'a str,
    /// The names of the columns that the puzzle has no value in, for this reason.
    undefined: Vec<&'static str>,
}
