//! Comma-separated values, as RFC 4180 has them.

use super::encoder::Format;
use super::text_table::TextTable;

pub(super) const FORMAT: Format = Format {
    extensions: &["csv"],
    has_columns: true,
    is_binary: false,
    encoder: |table| Ok(Box::new(TextTable::delimited(table, b','))),
};
