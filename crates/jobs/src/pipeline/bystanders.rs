//! The fields that `shuffle` does not move. One that holds a grid would no longer fit its puzzle.

use formats::input::{LATE_MEMBERS, Meter, Request};
use formats::records::{Record, StoredSolution, Value, real};
use formats::rewrite::is_edited;
use model::{Error, Grid, Puzzle, Result, Symbols};

pub(super) struct Bystanders {
    columns: Vec<Bystander>,
    meter: Meter,
}

struct Bystander {
    column: usize,
    /// Its place among the fields that a record carries. A column of solutions needs none, since
    /// the reader keeps their text.
    field: Option<usize>,
    name: String,
}

impl Bystanders {
    pub fn of(request: &mut Request<'_>) -> Self {
        let mut columns = request.other_columns();
        // A canonical form is the same under every symmetry.
        columns.retain(|(_, name)| name.trim_start_matches("ninefold_") != "canon");
        let named = |(column, name): (usize, String)| {
            let name = if column == LATE_MEMBERS {
                "a member that the first records lack".to_owned()
            } else {
                format!("{name:?}")
            };
            let field = (!request.holds_solutions(column)).then(|| request.carry(column));
            Bystander { column, field, name }
        };
        Self {
            columns: columns.into_iter().map(named).collect(),
            meter: request.input.meter().clone(),
        }
    }

    /// Refuses a field with the shape of a grid, and warns of one that is only large enough.
    pub fn check(&self, record: Record<'_>, puzzle: &Puzzle) -> Result<()> {
        let (cells, values) = (puzzle.layout().cells(), puzzle.layout().values());
        let refusal = |name: &str| {
            let cause = format!(
                "{name} holds a grid in an encoding that cannot be moved with its puzzle; store it as the values from 1, or leave it out"
            );
            Err(Error::at_line(record.batch.file(), record.line(), cause))
        };
        for Bystander { column, field, name } in &self.columns {
            let stored =
                record.stored_solutions().iter().find(|stored| stored.column == Some(*column));
            let value = match (field, stored) {
                (Some(field), _) => record.field(*field),
                (None, Some(stored)) => match &record.batch.text[stored.span.clone()] {
                    list @ [b'[', ..] => Value::Json(list),
                    text => Value::Text(text),
                },
                (None, None) => continue,
            };
            if value.input_text().len() < cells {
                continue;
            }
            let count = match stored {
                Some(StoredSolution { grid: Ok(grid), .. }) if is_shifted(grid, puzzle) => {
                    return refusal(name);
                }
                Some(StoredSolution { grid: Ok(_), .. }) => continue,
                _ if is_edited(record, value.input_text()) => continue,
                _ => items(value.input_text(), record.batch.symbols()),
            };
            // One item for each cell, or one for each of its values, and perhaps tokens at both ends.
            let spare = if matches!(value, Value::Json(_)) { 2 } else { 0 };
            if (1..=values + 2).contains(&(count / cells)) && count % cells <= spare {
                return refusal(name);
            } else if count >= cells {
                self.meter.warn(name, record.line(), || {
                    format!(
                        "{name} was left as it was; if it describes the puzzle, it no longer fits"
                    )
                });
            }
        }
        Ok(())
    }
}

/// Whether `grid` would fit the clues if all its values were one more, or one less.
fn is_shifted(grid: &Grid, puzzle: &Puzzle) -> bool {
    let clues =
        || puzzle.clues().values().iter().zip(grid.values()).filter(|(clue, _)| **clue != 0);
    let fits =
        |shift: i16| clues().all(|(&clue, &value)| i16::from(value) + shift == i16::from(clue));
    puzzle.clue_count() >= puzzle.layout().values() && (fits(1) || fits(-1))
}

/// How many numbers and truths `text` holds. A run of symbols and blanks counts one for each.
fn items(text: &[u8], symbols: &Symbols) -> usize {
    let is_cell = |byte: &u8| symbols.alphabet().contains(byte) || b"0.".contains(byte);
    let words = text.split(|byte| !(byte.is_ascii_alphanumeric() || b".-+".contains(byte)));
    let count = |word: &[u8]| match word {
        _ if word.len() >= 16
            && word.iter().all(is_cell)
            && word.iter().filter(|&&byte| byte == b'.').count() != 1 =>
        {
            word.len()
        }
        b"true" | b"false" | b"True" | b"False" | b"null" | b"." => 1,
        _ => usize::from(real(word).is_some()),
    };
    words.map(count).sum()
}
