//! Drawings: each record beside its answer, or puzzles alone.

use model::{Error, Result, Symbols};

use super::encoder::{Encoder, Format, Piece, Rows};
use crate::records::{Value, Values};
use crate::writing::SideBySide;

pub(super) const FORMAT: Format = Format {
    extensions: &[],
    has_columns: false,
    is_binary: false,
    encoder: |table| Ok(Box::new(Drawings(table.symbols.clone()))),
};

struct Drawings(Symbols);

impl Encoder for Drawings {
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        let (text, drawings) = piece.parts::<SideBySide>();
        let (values, places) = rows.own[0];
        for (&record, &place) in rows.records.iter().zip(places) {
            if let Values::Answers(outcomes) = values {
                drawings.write(
                    (rows.input(), record as usize),
                    (outcomes, place as usize),
                    &self.0,
                    text,
                );
            } else if let Value::Puzzle(puzzle) = values.get(place as usize) {
                drawings.draw(puzzle.layout(), puzzle.clues().values(), None, &self.0, text);
                text.push(b'\n');
            } else {
                return Err(Error::invalid("the format grid takes only puzzles"));
            }
        }
        Ok(())
    }
}
