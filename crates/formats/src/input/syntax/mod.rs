//! The ways in which text lays out records.
//!
//! To add one, write a file with a type that implements [`Syntax`], and give it a line in
//! [`SYNTAXES`]. `json_lines` is the shortest example.
//!
//! | file | job |
//! |---|---|
//! | `interface` | the trait |
//! | `xml`, `json_lines`, `json`, `lines`, `table`, `grids` | the syntaxes |
//! | `head` | reading the head of an input in one syntax |
//! | `skipped` | the titles and the header, which are no records |
//! | `json_scanner`, `json_record` | the records of a JSON document, and the members of one |
//! | `fields`, `quoted_rows` | the fields of a table's row, and rows of several lines |
//! | `line_puzzle`, `hodoku`, `line_pairs` | the puzzle on a line, and a solution on the next |
//! | `grid_styles` | the styles in which a head could be drawn |

pub(super) mod fields;
mod grid_styles;
mod grids;
mod head;
pub(crate) mod hodoku;
mod interface;
mod json;
mod json_lines;
pub(super) mod json_record;
mod json_scanner;
mod line_pairs;
pub(super) mod line_puzzle;
mod lines;
mod quoted_rows;
mod skipped;
mod table;
mod xml;

use model::Result;

pub(super) use self::interface::{Candidate, Description, FastPath, Framer, Framing, Syntax};
pub(super) use self::skipped::SkippedLines;
use super::sniff::Context;

type Propose = fn(Context<'_>, &[Candidate]) -> Result<Vec<Candidate>>;

/// Each sees the candidates of those above it, which also win an exact tie. So the syntaxes that
/// are quick to recognise come first, and those that must be searched for come last.
const SYNTAXES: &[Propose] = &[
    xml::Xml::propose,
    json_lines::JsonLines::propose,
    json::Json::propose,
    lines::Lines::propose,
    table::Table::propose,
    grids::Grids::propose,
];

/// What is frozen about how an input of text is laid out.
pub(super) struct Dialect {
    pub syntax: Box<dyn Syntax>,
    /// Where the records begin, after any titles and header.
    pub data_start: usize,
    pub skipped: SkippedLines,
    /// The mean length of a record in the head.
    pub record_bytes: usize,
}

/// Every reading of the head that some syntax thinks worth weighing.
pub(super) fn propose(context: Context<'_>) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for propose in SYNTAXES {
        let more = propose(context, &candidates)?;
        candidates.extend(more);
    }
    Ok(candidates)
}

/// The dialect of an input of this `length` that has no records.
pub(super) fn without_records(length: usize) -> Dialect {
    Dialect {
        syntax: Box::new(lines::Lines::plain()),
        data_start: length,
        skipped: SkippedLines::default(),
        record_bytes: length.max(1),
    }
}
