//! How an input stores its records, as far as a job or a writer needs to know.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use model::Message;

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
    /// What the input holds beside its records, as far as that is known before they are read.
    pub beside: Vec<Beside>,
    /// The `columnar::Reader` of a Parquet or NumPy file, whose types a writer of tables keeps.
    pub table: Option<Arc<dyn Any + Send + Sync>>,
}

/// A part of an input that belongs to no record: a title in a JSON map, the key of one of several
/// maps, or a NumPy array of another length.
pub struct Beside {
    pub name: String,
    /// As text, or the start of it.
    pub value: Vec<u8>,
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
    Xml,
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

/// What a copy of a document needs to know at its end, and can only once all of it has been read.
#[derive(Debug, Default)]
pub(crate) struct Ending {
    /// What follows the last record. If it stays empty, [`Envelope::tail`] serves.
    pub tail: Vec<u8>,
    /// How many records a member says that there are, and why a copy must have as many.
    pub count: Option<(usize, Message)>,
}

/// The [`Ending`], which the reader and the writer both add to.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedEnding(Arc<Mutex<Ending>>);

impl SharedEnding {
    pub fn lock(&self) -> MutexGuard<'_, Ending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
