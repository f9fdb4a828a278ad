//! One JSON array, with an object on each line.

use model::Result;

use super::encoder::{Encoder, Format};
use super::framed::Framed;
use super::table::Table;
use super::text_table::TextTable;
use crate::writing::Objects;

pub(super) const FORMAT: Format =
    Format { extensions: &["json"], has_columns: true, is_binary: false, encoder };

fn encoder(table: &mut Table<'_, '_>) -> Result<Box<dyn Encoder>> {
    // Each object comes after a comma and a line break, and the first loses its comma.
    let frame = Framed {
        head: b"[".into(),
        stripped: 1,
        tail: b"\n]\n".into(),
        tail_if_empty: b"]\n".into(),
        ..Framed::default()
    };
    Ok(Box::new(TextTable::objects(table, Objects::InArray, frame)))
}
