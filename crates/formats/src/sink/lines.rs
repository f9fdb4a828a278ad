//! One value on each line, with no header: a grid, or a word in its place.

use model::{Result, Symbols};

use super::encoder::{Encoder, Format, Piece, Rows};
use crate::writing::{Program, Scratch, Syntax};

pub(super) const FORMAT: Format = Format {
    extensions: &[],
    has_columns: false,
    is_binary: false,
    encoder: |table| Ok(Box::new(Lines(table.symbols.clone()))),
};

struct Lines(Symbols);

impl Encoder for Lines {
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        let (text, scratch) = piece.parts::<Scratch>();
        let program = Program { columns: &rows.own[..1], syntax: &Syntax::CSV, symbols: &self.0 };
        program.write(rows.records.len(), scratch, text);
        Ok(())
    }
}
