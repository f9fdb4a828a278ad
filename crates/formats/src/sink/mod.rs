//! The one way out: rows to a file.
//!
//! A job describes its columns as a [`Table`], and a format makes an [`Encoder`] for them. Any thread
//! encodes [`Rows`] into a [`Piece`]. The [`Writer`] takes the pieces in order, and hands them to the
//! format's [`Sink`], which is the only serial part:
//!
//! ```text
//!     rows --Encoder--> piece \
//!     rows --Encoder--> piece  >--Writer--Sink--> output
//!     rows --Encoder--> piece /
//! ```
//!
//! | file | job |
//! |---|---|
//! | `format` | the list of formats, and the names of files that ask for each |
//! | `csv`, `tsv`, `jsonl`, `json`, `lines`, `grid`, `columnar`, `book` | the formats |
//! | `records` | an input's records as they were, in place of a table |
//! | `text_table`, `framed` | the encoder and the sink that most formats of text share |
//! | `sheet` | a table that a job fills a row at a time |

mod book;
#[cfg_attr(not(feature = "parquet"), path = "without_columnar.rs")]
mod columnar;
mod csv;
mod encoder;
mod format;
mod framed;
mod grid;
mod json;
mod jsonl;
mod lines;
mod records;
mod sheet;
mod table;
mod text_table;
mod tsv;
mod writer;

pub use book::PUZZLES_PER_PAGE;
pub use encoder::{Encoder, Piece, Rows, Sink};
pub use format::OutputFormat;
pub use records::begin_records;
pub use sheet::Sheet;
pub use table::{Column, Content, Table};
pub use writer::{Encoding, Writer};
