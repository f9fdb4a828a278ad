//! The fields that `shuffle` does not move. One that holds a grid would no longer fit its puzzle.

use formats::input::{LATE_MEMBERS, Meter, Request};
use formats::records::{Record, StoredSolution, Value, real};
use formats::rewrite::is_edited;
use model::{Error, Grid, Puzzle, Result, Symbols};

use crate::measures::Column;

/// The input's columns that are written as they were.
pub(super) struct Bystanders {
    columns: Vec<Bystander>,
    /// Collects the warnings.
    meter: Meter,
}

struct Bystander {
    column: usize,
    /// Its place among the fields that a record carries. Lists that are read as solutions need
    /// none, which spares writing each a second time, as JSON.
    field: Option<usize>,
    /// What messages call it.
    name: String,
}

/// How much a field looks like a grid that is left behind.
enum Likeness {
    None,
    /// It has at least an item for each cell.
    LargeEnough,
    /// It has just the shape of one.
    Grid,
}

impl Bystanders {
    /// Asks the reader to carry the fields that [`check`](Self::check) needs.
    pub fn of(request: &mut Request<'_>) -> Self {
        let mut columns = Vec::new();
        for (column, name) in request.other_columns() {
            // A canonical form is the same under every symmetry.
            if name.trim_start_matches("ninefold_") == Column::Canon.name() {
                continue;
            }
            let name = if column == LATE_MEMBERS {
                "a member that the first records lack".to_owned()
            } else {
                format!("{name:?}")
            };
            let field = if request.holds_solution_lists(column) {
                None
            } else {
                Some(request.carry(column))
            };
            columns.push(Bystander { column, field, name });
        }
        Self { columns, meter: request.input.meter().clone() }
    }

    /// Refuses a field with the shape of a grid, and warns of one that is only large enough.
    pub fn check(&self, record: Record<'_>, puzzle: &Puzzle) -> Result<()> {
        for bystander in &self.columns {
            let name = &bystander.name;
            match bystander.likeness(record, puzzle) {
                Likeness::None => {}
                Likeness::LargeEnough => self.meter.warn(name, record.line(), || {
                    format!(
                        "{name} was left as it was; if it describes the puzzle, it no longer fits"
                    )
                    .into()
                }),
                Likeness::Grid => {
                    let cause = format!(
                        "{name} holds a grid in an encoding that cannot be moved with its puzzle; store it as the values from 1, or leave it out"
                    );
                    return Err(Error::at_line(record.batch.file(), record.line(), cause));
                }
            }
        }
        Ok(())
    }
}

impl Bystander {
    fn likeness(&self, record: Record<'_>, puzzle: &Puzzle) -> Likeness {
        let stored =
            record.stored_solutions().iter().find(|stored| stored.column == Some(self.column));
        let value = match (self.field, stored) {
            (Some(field), _) => record.field(field),
            (None, Some(stored)) => match &record.batch.text[stored.span.clone()] {
                list @ [b'[', ..] => Value::Json(list),
                text => Value::Text(text),
            },
            (None, None) => return Likeness::None,
        };
        let text = value.input_text();
        let cells = puzzle.layout().cells();
        if text.len() < cells {
            return Likeness::None;
        }
        // A stored solution moves with its puzzle, but only if their values mean the same.
        if let Some(StoredSolution { grid: Ok(grid), .. }) = stored {
            return if is_shifted(grid, puzzle) { Likeness::Grid } else { Likeness::None };
        }
        if is_edited(record, text) {
            return Likeness::None;
        }

        // A grid has one item for each cell, or about one for each of a cell's values. A JSON list
        // may also have a token at each end.
        let count = items(text, record.batch.symbols());
        let most_per_cell = puzzle.layout().values() + 2;
        let spare = if matches!(value, Value::Json(_)) { 2 } else { 0 };
        if count < cells {
            Likeness::None
        } else if count / cells <= most_per_cell && count % cells <= spare {
            Likeness::Grid
        } else {
            Likeness::LargeEnough
        }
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

/// How many numbers, booleans and nulls `text` holds. A run of symbols and blanks counts one for each.
fn items(text: &[u8], symbols: &Symbols) -> usize {
    let words = text.split(|byte| !(byte.is_ascii_alphanumeric() || b".-+".contains(byte)));
    let count = |word: &[u8]| match word {
        _ if is_run_of_cells(word, symbols) => word.len(),
        b"true" | b"false" | b"True" | b"False" | b"null" | b"." => 1,
        _ => usize::from(real(word).is_some()),
    };
    words.map(count).sum()
}

/// Whether `word` is many symbols and blanks. With just one `.`, it is more likely a long decimal.
fn is_run_of_cells(word: &[u8], symbols: &Symbols) -> bool {
    const SHORTEST: usize = 16;
    let is_cell = |byte: &u8| symbols.alphabet().contains(byte) || b"0.".contains(byte);
    word.len() >= SHORTEST
        && word.iter().all(is_cell)
        && word.iter().filter(|&&byte| byte == b'.').count() != 1
}
