//! How an input stores its records, as far as a job or a writer needs to know.

use std::any::Any;
use std::sync::Arc;

use crate::records::Rewriting;

pub struct Form {
    /// The format in words, such as `CSV`.
    pub name: String,
    pub storage: Storage,
    /// What else two inputs must agree in, to be read back from one file.
    pub details: Option<String>,
    /// What was undone to reach the records, outermost first, such as `gzip`.
    pub layers: Vec<&'static str>,
    pub envelope: Envelope,
    pub rewriting: Rewriting,
    /// Whether each record names its own fields, as a JSON object does.
    pub has_members: bool,
    /// Whether the records stand in a document whose other parts a copy of them would lack.
    pub is_wrapped: bool,
    /// The names of the arrays in a NumPy archive that are no columns, being of another length.
    pub other_arrays: Vec<String>,
    /// The `columnar::Reader` of a Parquet or NumPy file, whose types a writer of tables keeps.
    pub table: Option<Arc<dyn Any + Send + Sync>>,
}

/// The kinds of storage that writers tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Lines,
    /// Grids drawn over several lines.
    Drawn,
    Csv,
    Tsv,
    /// A JSON array.
    Json,
    Jsonl,
    /// Any other text.
    OtherText,
    Parquet,
    Npy,
    Npz,
}

/// What goes around [`Record::text`](crate::records::Record::text) to make a file like the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Envelope {
    /// Titles and the header line, or the opening of an array or a document.
    pub head: Vec<u8>,
    /// Goes between records. If it is empty, each record must end with a line break.
    pub separator: Vec<u8>,
    /// Closes what the head opened.
    pub tail: Vec<u8>,
}
