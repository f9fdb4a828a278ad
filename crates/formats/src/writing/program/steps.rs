//! Compiling columns to steps. Whatever is equal in all rows becomes part of a literal.

use model::{GridList, Status, Symbols};

use super::block::{PIECE, Piece};
use crate::records::{Value, Values};
use crate::writing::decimal;
use crate::writing::rows::Syntax;

/// A column, and where each row is in it.
pub(super) type Column<'a> = (Values<'a>, &'a [u32]);

/// Adds a literal and then a field to each row.
pub(super) struct Step<'a> {
    pub literal: Piece,
    pub field: Field<'a>,
    /// Where each row is among the field's values.
    pub rows: &'a [u32],
}

pub(super) enum Field<'a> {
    None,
    Counts(&'a [u64]),
    Statuses {
        statuses: &'a [Status],
        /// How each of [`Status::ALL`] is written.
        texts: Vec<Piece>,
    },
    Grids(&'a GridList),
    /// The column of this number, which has no loop of its own.
    Other(usize),
}

impl Step<'_> {
    /// The most that it adds to a row, not counting a field that is [`Field::Other`].
    pub fn most_bytes(&self) -> usize {
        let field = match &self.field {
            Field::None | Field::Other(_) => 0,
            Field::Counts(_) => decimal::MOST_BYTES,
            Field::Statuses { texts, .. } => {
                texts.iter().map(|text| text.length).max().unwrap_or(0)
            }
            Field::Grids(grids) => grids.cells(),
        };
        self.literal.length + field
    }
}

#[inline(always)]
pub(super) fn compile<'a>(
    columns: &[Column<'a>],
    syntax: &Syntax,
    symbols: &Symbols,
) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    let mut literal = syntax.opening().to_vec();
    for (column, &(values, rows)) in columns.iter().enumerate() {
        if let Some(value) = values.constant(rows) {
            syntax.write_field(column, value, symbols, &mut literal);
            continue;
        }
        let key = syntax.key(column);
        match (values, values.grids(rows)) {
            (Values::Counts(counts), _) => {
                literal.extend(key);
                add_step(&mut steps, &mut literal, Field::Counts(counts), rows);
            }
            (Values::Statuses(statuses), _) => {
                literal.extend(key);
                let texts = status_texts(syntax, symbols);
                add_step(&mut steps, &mut literal, Field::Statuses { statuses, texts }, rows);
            }
            (_, Some(grids)) if !symbols.alphabet().is_empty() => {
                literal.extend(key);
                literal.extend(syntax.quote());
                add_step(&mut steps, &mut literal, Field::Grids(grids), rows);
                literal.extend(syntax.quote());
                literal.push(syntax.separator());
            }
            _ => add_step(&mut steps, &mut literal, Field::Other(column), rows),
        }
    }
    if !literal.is_empty() {
        add_step(&mut steps, &mut literal, Field::None, &[]);
    }
    steps
}

/// Adds a step for `literal` and `field`, and empties `literal`. What does not fit its piece gets
/// steps of its own.
fn add_step<'a>(
    steps: &mut Vec<Step<'a>>,
    literal: &mut Vec<u8>,
    field: Field<'a>,
    rows: &'a [u32],
) {
    let (earlier, last) = literal.split_at(literal.len().saturating_sub(PIECE));
    for text in earlier.chunks(PIECE) {
        steps.push(Step { literal: Piece::of(text), field: Field::None, rows });
    }
    steps.push(Step { literal: Piece::of(last), field, rows });
    literal.clear();
}

fn status_texts(syntax: &Syntax, symbols: &Symbols) -> Vec<Piece> {
    let piece = |status: &Status| {
        let mut text = Vec::new();
        syntax.write_value(Value::Name(status.name()), symbols, &mut text);
        Piece::of(&text)
    };
    Status::ALL.iter().map(piece).collect()
}
