//! A table in a file, which any thread can read any rows of.

use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::SchemaRef;
use model::{Error, Result};

use super::numpy_reader::{NumpyArrays, OtherArray};
use super::parquet_reader::ParquetFile;
use crate::files::Slice;

/// About the most memory that the arrays of one job take.
const JOB_BYTES: u64 = 8 << 20;

/// The formats that hold arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Parquet,
    Npy,
    Npz,
}

/// An open Parquet or NumPy file.
pub struct Reader {
    pub container: Container,
    pub schema: SchemaRef,
    pub rows: u64,
    file: Arc<Stored>,
}

enum Stored {
    Parquet { file: Box<ParquetFile>, name: String },
    Numpy(NumpyArrays),
}

/// Reads the wanted columns of some rows.
pub type Job = Box<dyn FnOnce() -> io::Result<Vec<ArrayRef>> + Send>;

impl Container {
    pub fn name(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet",
            Self::Npy => "NumPy array",
            Self::Npz => "NumPy archive",
        }
    }
}

impl Reader {
    pub fn parquet(name: &str, file: Slice) -> Result<Self> {
        let file =
            guarded(name, || ParquetFile::open(file)).map_err(|cause| Error::read(name, cause))?;
        Ok(Self {
            container: Container::Parquet,
            schema: file.schema(),
            rows: file.rows(),
            file: Arc::new(Stored::Parquet { file: Box::new(file), name: name.to_owned() }),
        })
    }

    pub fn npy(name: &str, file: Slice) -> Result<Self> {
        let arrays = NumpyArrays::single(file).map_err(|cause| Error::read(name, cause))?;
        Ok(Self::numpy(Container::Npy, arrays))
    }

    /// If the arrays differ in length, `chosen` names the one whose length counts.
    pub fn npz(name: &str, members: Vec<(String, Slice)>, chosen: Option<&str>) -> Result<Self> {
        Ok(Self::numpy(Container::Npz, NumpyArrays::archive(name, members, chosen)?))
    }

    fn numpy(container: Container, arrays: NumpyArrays) -> Self {
        Self {
            container,
            schema: arrays.schema(),
            rows: arrays.rows,
            file: Arc::new(Stored::Numpy(arrays)),
        }
    }

    /// What an archive holds beside its columns.
    pub fn other_arrays(&self) -> &[OtherArray] {
        if let Stored::Numpy(arrays) = &*self.file { &arrays.others } else { &[] }
    }

    /// The most rows that a job should have.
    pub fn rows_per_job(&self, columns: &[usize]) -> u64 {
        /// The arrays of this many rows stay in the cache.
        const CACHED_ROWS: u64 = 1 << 12;
        let most = match &*self.file {
            // Where threads take turns, each job decodes a dictionary and part of a page for
            // itself, which takes more rows to pay for.
            Stored::Parquet { .. } if rayon::current_num_threads() > 1 => 8 * CACHED_ROWS,
            Stored::Parquet { .. } => CACHED_ROWS,
            Stored::Numpy(_) => 2 * CACHED_ROWS,
        };
        (JOB_BYTES / self.row_bytes(columns).max(1)).clamp(1, most)
    }

    /// The start of `rows` that one job should read.
    pub fn trimmed(&self, rows: Range<u64>) -> Range<u64> {
        match &*self.file {
            Stored::Parquet { file, .. } => file.trimmed(rows),
            Stored::Numpy(_) => rows,
        }
    }

    /// About the memory that these columns take for one row. It is known without reading any.
    pub fn row_bytes(&self, columns: &[usize]) -> u64 {
        match &*self.file {
            Stored::Parquet { file, .. } => file.row_bytes(columns),
            Stored::Numpy(arrays) => arrays.row_bytes(columns),
        }
    }

    /// A job that reads these `rows` of these `columns`, which must be in rising order.
    ///
    /// Rows that are slow to skip to are read at once. That keeps the reads in order, so that each
    /// goes on from the last.
    pub fn job(&self, rows: Range<u64>, columns: &[usize]) -> Job {
        if let Stored::Parquet { file, .. } = &*self.file
            && file.skips_slowly(&rows, columns)
        {
            let arrays = self.file.read(rows, columns);
            return Box::new(|| arrays);
        }
        let file = Arc::clone(&self.file);
        let columns = columns.to_vec();
        Box::new(move || file.read(rows, &columns))
    }
}

impl Stored {
    fn read(&self, rows: Range<u64>, columns: &[usize]) -> io::Result<Vec<ArrayRef>> {
        match self {
            Self::Parquet { file, name } => guarded(name, || file.read(rows, columns)),
            Self::Numpy(arrays) => arrays.read(rows, columns),
        }
    }
}

const CORRUPT: &str = "the Parquet data is cut or corrupt";

thread_local! {
    /// The name of the Parquet file that this thread is decoding.
    static DECODING: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Turns a panic in `read` into an error, since the `parquet` crate panics on some corrupt pages.
fn guarded<T>(name: &str, read: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    DECODING.set(Some(name.to_owned()));
    let result = catch_unwind(AssertUnwindSafe(read));
    DECODING.set(None);
    result.unwrap_or_else(|_| Err(io::Error::other(CORRUPT)))
}

/// For a panic hook: the error that the current panic stands for, if it is a corrupt file's.
pub fn error_behind_panic() -> Option<String> {
    DECODING.with_borrow(|name| name.as_ref().map(|name| format!("{name}: {CORRUPT}")))
}
