//! Tab-separated values, quoted as CSV is.

use super::encoder::Format;
use super::text_table::TextTable;

pub(super) const FORMAT: Format = Format {
    extensions: &["tsv"],
    has_columns: true,
    is_binary: false,
    encoder: |table| Ok(Box::new(TextTable::delimited(table, b'\t'))),
};
