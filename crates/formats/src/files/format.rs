//! The formats of results, and the one table of the names that ask for them.

use std::path::Path;

use model::{Error, Result, named_enum};

use super::compression::extension;

named_enum! {
    /// How results are written.
    pub enum OutputFormat as "format" {
        /// A row of comma-separated columns for each record.
        Csv = "csv",
        /// The same columns as a JSON object on each line.
        Jsonl = "jsonl",
        /// The solution alone, or the status where there is none.
        Lines = "lines",
        /// Puzzle and solution drawn side by side.
        Grid = "grid",
        /// The same columns with their types, and grids as strings. Needs the feature `parquet`.
        Parquet = "parquet",
        /// CSV with tabs for its commas.
        Tsv = "tsv",
        /// The objects of `Jsonl` in one array.
        Json = "json",
        /// A NumPy array for each column, with grids as rows of `uint8`. Needs the feature `parquet`.
        Npz = "npz",
        /// That of the solutions alone.
        Npy = "npy",
    }
}

/// Those with no format are known, but we cannot write them. Any other name says nothing.
const NAMES: [(Option<OutputFormat>, &str); 8] = [
    (Some(OutputFormat::Csv), "csv"),
    (Some(OutputFormat::Tsv), "tsv"),
    (Some(OutputFormat::Jsonl), "jsonl ndjson"),
    (Some(OutputFormat::Json), "json"),
    (Some(OutputFormat::Parquet), "parquet pq"),
    (Some(OutputFormat::Npz), "npz"),
    (Some(OutputFormat::Npy), "npy"),
    (
        None,
        "arrow avro feather h5 hdf5 ipc joblib mat msgpack ods orc pdf pickle pkl pt pth rds safetensors sqlite tfrecord xls xlsx",
    ),
];

impl OutputFormat {
    /// The format that a file's name asks for, before any `.gz` or `.zst`. By default it is CSV.
    pub fn for_name(path: impl AsRef<Path>) -> Self {
        Self::named(path.as_ref()).ok().flatten().unwrap_or(Self::Csv)
    }

    /// The same with no default.
    ///
    /// # Errors
    /// If the name is that of a format that cannot be written.
    pub fn named(path: &Path) -> Result<Option<Self>> {
        let extension = extension(path).unwrap_or_default();
        match NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == extension)) {
            Some((None, _)) => Err(Error::invalid(format!(
                "{}: .{extension} files cannot be written; name it .csv, .tsv, .jsonl, .json, .parquet or .npz",
                path.display()
            ))),
            found => Ok(found.and_then(|(format, _)| *format)),
        }
    }

    /// Whether its columns can be chosen.
    pub fn has_columns(self) -> bool {
        !matches!(self, Self::Lines | Self::Grid | Self::Npy)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Parquet | Self::Npz | Self::Npy)
    }
}
