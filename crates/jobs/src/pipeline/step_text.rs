//! Steps as text for reading.

use std::io::Write;

use formats::sink::{Encoder, Piece, Rows};
use formats::writing::value_text;
use model::{Result, Symbols};

use crate::measures::{Column, StepColumn, Subject};

/// The columns that the text is made from.
pub(super) const SUBJECTS: [Subject; 9] = [
    Subject::Ours(Column::File),
    Subject::Ours(Column::Line),
    Subject::Ours(Column::Puzzle),
    Subject::Step(StepColumn::Step),
    Subject::Step(StepColumn::Rating),
    Subject::Step(StepColumn::Technique),
    Subject::Step(StepColumn::Places),
    Subject::Step(StepColumn::Removes),
    Subject::Step(StepColumn::Reason),
];

/// Writes each puzzle's steps under a line that says where it is from. They must come in one call.
pub(super) struct StepText(pub Symbols);

impl Encoder for StepText {
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        let out = &mut piece.text;
        for (at, &record) in rows.records.iter().enumerate() {
            let text = |column: usize| {
                let (values, places) = rows.own[column];
                value_text(values.get(places[at] as usize), &self.0)
            };
            if at == 0 || rows.records[at - 1] != record {
                let [file, line, puzzle] = [0, 1, 2].map(text);
                let _ = writeln!(out, "{file}:{line}: {puzzle}");
            }
            let [step, rating, technique, places, removes, reason] = [3, 4, 5, 6, 7, 8].map(text);
            let action = if places.is_empty() { removes.replace('=', "<>") } else { places };
            let _ = writeln!(out, "{step:>4}. {rating:>4} {technique}: {action}, since {reason}");
        }
        Ok(())
    }
}
