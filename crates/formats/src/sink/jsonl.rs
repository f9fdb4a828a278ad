//! JSON Lines: an object on each line.

use super::encoder::Format;
use super::framed::Framed;
use super::text_table::TextTable;
use crate::writing::Objects;

pub(super) const FORMAT: Format = Format {
    extensions: &["jsonl", "ndjson"],
    has_columns: true,
    is_binary: false,
    encoder: |table| Ok(Box::new(TextTable::objects(table, Objects::OnLines, Framed::default()))),
};
