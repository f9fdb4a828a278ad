//! A record with another puzzle in place of its own.

mod imitate;

use model::{Grid, Puzzle};

use self::imitate::written_like;
use crate::input::hodoku;
use crate::input::text::Span;
use crate::records::{Batch, Record, Rewriting};

/// New text for a field of a record.
pub struct Edit {
    /// Which of the record's stored solutions it is, unless it is the puzzle.
    pub solution: Option<usize>,
    /// What it replaces in the batch's text.
    span: Span,
    pub text: Vec<u8>,
}

/// The edits that give `record` another puzzle. Each grid is written the way the old one was, though
/// a drawn one becomes one line.
///
/// `solutions` has an item for each stored solution, which is `None` to leave it as it is.
pub fn edits(
    record: Record<'_>,
    puzzle: &Puzzle,
    solutions: impl Iterator<Item = Option<Grid>>,
) -> Vec<Edit> {
    let Some(place) = record.place() else { return Vec::new() };
    let origin = &record.batch.origin;
    let is_hodoku = record.text().starts_with(b":") && hodoku::is_line(record.text());
    let edit = |solution: Option<usize>, span: &Span, new: &Puzzle| {
        let old = &record.batch.text[span.clone()];
        let text = match origin.rewriting {
            Rewriting::Alone => origin.symbols.puzzle_text(new).into_bytes(),
            _ if is_hodoku && solution.is_none() => {
                (origin.symbols.puzzle_text(new) + ":").into_bytes()
            }
            rewriting => written_like(old, new, &origin.symbols, rewriting),
        };
        Edit { solution, span: span.clone(), text }
    };
    let mut edits = vec![edit(None, &place.puzzle, puzzle)];
    for (index, (stored, grid)) in record.stored_solutions().iter().zip(solutions).enumerate() {
        if let Some(grid) = grid {
            edits.push(edit(Some(index), &stored.span, &Puzzle::from_grid(puzzle.layout(), grid)));
        }
    }
    if origin.rewriting != Rewriting::Alone {
        edits.sort_unstable_by_key(start);
    }
    edits
}

fn start(edit: &Edit) -> usize {
    edit.span.start
}

/// The edits that take the stored solutions out of `record`, and leave its puzzle as it is.
pub fn erasures(record: Record<'_>) -> Vec<Edit> {
    let Some(place) = record.place() else { return Vec::new() };
    let Batch { text, origin, .. } = record.batch;
    let zeroed = |&byte: &u8| if byte.is_ascii_alphanumeric() { b'0' } else { byte };
    let stored = record.stored_solutions().iter().enumerate();
    let readable = stored.filter(|(_, stored)| stored.grid.is_ok());
    let mut edits = Vec::from_iter(readable.map(|(index, stored)| {
        let old = &text[stored.span.clone()];
        let new = match origin.rewriting {
            // A table of Parquet or NumPy needs a value of the same type.
            _ if record.batch.passed.is_some() => old.iter().map(zeroed).collect(),
            Rewriting::Json => b"null".to_vec(),
            _ => Vec::new(),
        };
        Edit { solution: Some(index), span: stored.span.clone(), text: new }
    }));
    if origin.rewriting == Rewriting::Alone && !edits.is_empty() {
        let drawing = text[place.puzzle.clone()].to_vec();
        return vec![Edit { solution: None, span: place.puzzle.clone(), text: drawing }];
    }
    edits.sort_unstable_by_key(start);
    edits
}

/// Appends the text of `record` with its [`edits`] made.
pub(crate) fn write_edited(record: Record<'_>, edits: &[Edit], out: &mut Vec<u8>) {
    let Some(place) = record.place() else { return };
    if record.batch.origin.rewriting == Rewriting::Alone {
        let grids = Vec::from_iter(edits.iter().map(|edit| &edit.text[..]));
        out.extend(grids.join(&b','));
        return;
    }
    let text = &record.batch.text;
    let mut at = place.whole.start;
    for edit in edits {
        out.extend_from_slice(&text[at..edit.span.start.max(at)]);
        out.extend_from_slice(&edit.text);
        at = edit.span.end.max(at);
    }
    out.extend_from_slice(&text[at..place.whole.end]);
}
