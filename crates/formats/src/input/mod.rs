//! The one way in: bytes to records.
//!
//! Opening an [`Input`] (in `reader`) takes two steps:
//!
//! 1. `container` unpacks it, down to text or to a table.
//! 2. `text_rows` or `columnar` has `sniff` settle a `schema` from its head. For text, `detect`
//!    first picks a `syntax`. The first page of that module says how to add one.
//!
//! A job then lists the fields that it wants in a [`Request`], and reads a [`Source`]:
//!
//! 3. A `chunk` of whole records is cut off at a time. Only this is serial.
//! 4. Any thread splits a chunk into a `row` for each record, and the schema reads its puzzle.
//!    `clean` is the fast path for that, and what is no record as it stands goes to `recover`.
//!
//! Each of these modules uses only those below it:
//!
//! | module | job |
//! |---|---|
//! | `detect` | picking the syntax that reads the head best |
//! | `syntax` | the ways in which text lays out records, with a file for each |
//! | `sniff` | the size, the symbols and the columns of the first records |
//! | `schema` | from a row to a record |
//! | `recover` | titles, damaged lines and puzzles among words |
//! | `scan`, `raw` | answers in text of no format, and the lines of such a text |
//! | `roles` | what each field means: a rule, a reference to cells, or nothing to the puzzle |
//! | `drawing` | grids that are drawn over several lines |
//! | `frame`, `row` | where a record lies, and its fields |
//! | `decoder`, `text` | cells, lines and words |

mod chunk;
mod clean;
#[cfg_attr(not(feature = "parquet"), path = "without_columnar.rs")]
mod columnar;
mod container;
mod cutter;
pub(crate) mod decoder;
mod detect;
mod drawing;
mod feed;
mod form;
mod frame;
mod json_map;
mod line_count;
mod mapping;
mod meter;
mod names;
mod numbers;
mod one_puzzle;
mod options;
mod raw;
mod reader;
mod recover;
mod regions;
mod request;
mod roles;
mod row;
mod rows;
pub(crate) mod scan;
mod schema;
mod shape;
mod sniff;
mod source;
mod syntax;
pub(crate) mod text;
mod text_rows;
mod unquote;

pub use chunk::Chunk;
pub use feed::read_text;
pub(crate) use form::SharedEnding;
pub use form::{Beside, Envelope, Form, Storage};
pub use mapping::MayMap;
pub use meter::{Meter, Progress};
pub use one_puzzle::{parse_puzzle, parse_reply, read_classic};
pub use options::{InputFormat, ReadOptions, Shard};
pub(crate) use raw::{RawLines, stored};
pub use reader::Input;
pub(crate) use recover::prose::answer as answer_in_field;
pub use regions::layout_from_region_map;
pub use request::Request;
pub use schema::{LATE_MEMBERS, Wanted};
pub use shape::{IsUnique, WITNESSES, Witnesses};
pub use source::Source;
pub(crate) use syntax::hodoku;
