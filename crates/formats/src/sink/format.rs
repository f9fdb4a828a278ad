//! The formats of results. To add one, write a file with a `Format` and give it a line here.

use std::path::Path;

use model::{Result, named_enum};

use super::encoder::{Encoder, Format};
use super::table::Table;
use crate::files::{Output, check_name, is_named};

macro_rules! formats {
    ($($(#[$help:meta])* $variant:ident = $name:literal => $format:expr,)+) => {
        named_enum! {
            /// How results are written.
            pub enum OutputFormat as "format" {
                $($(#[$help])* $variant = $name,)+
            }
        }

        impl OutputFormat {
            fn format(self) -> &'static Format {
                match self {
                    $(Self::$variant => &$format,)+
                }
            }
        }
    };
}

formats! {
    /// A row of comma-separated columns for each record.
    Csv = "csv" => super::csv::FORMAT,
    /// The same columns as a JSON object on each line.
    Jsonl = "jsonl" => super::jsonl::FORMAT,
    /// The solution alone, or the status where there is none.
    Lines = "lines" => super::lines::FORMAT,
    /// Puzzle and solution drawn side by side.
    Grid = "grid" => super::grid::FORMAT,
    /// The same columns with their types, and grids as strings. Needs the feature `parquet`.
    Parquet = "parquet" => super::columnar::PARQUET,
    /// CSV with tabs for its commas.
    Tsv = "tsv" => super::tsv::FORMAT,
    /// The objects of `Jsonl` in one array.
    Json = "json" => super::json::FORMAT,
    /// A NumPy array for each column, with grids as rows of `uint8`. Needs the feature `parquet`.
    Npz = "npz" => super::columnar::NPZ,
    /// That of the solutions alone.
    Npy = "npy" => super::columnar::NPY,
    /// A book to print: numbered puzzles with the columns as captions, and the solutions at the back.
    Html = "html" => super::book::FORMAT,
}

impl OutputFormat {
    /// The format that a file's name asks for, before any `.gz` or `.zst`.
    ///
    /// # Errors
    /// If the name is that of a format that cannot be written.
    pub fn named(path: &Path) -> Result<Option<Self>> {
        let named = Self::ALL.iter().copied().find(|own| is_named(path, own.extensions()));
        if named.is_none() {
            check_name(path, &["csv", "tsv", "jsonl", "json", "parquet", "npz", "html"])?;
        }
        Ok(named)
    }

    /// The format that `out` was [given](Self::give_to), or else the one that its name asks for.
    ///
    /// # Errors
    /// As for [`named`](Self::named).
    pub fn of(out: &Output<'_>) -> Result<Option<Self>> {
        let named = out.path().map(Self::named).transpose()?.flatten();
        Ok(out.format.map(str::parse).transpose()?.or(named))
    }

    /// Chooses this format for a job that would otherwise go by the name of `out`.
    pub fn give_to(self, out: &mut Output<'_>) {
        out.format = Some(self.name());
    }

    /// The ends of the names of files that ask for it.
    pub fn extensions(self) -> &'static [&'static str] {
        self.format().extensions
    }

    /// Whether its columns can be chosen.
    pub fn has_columns(self) -> bool {
        self.format().has_columns
    }

    /// Whether it is anything but text.
    pub fn is_binary(self) -> bool {
        self.format().is_binary
    }

    /// The encoder of rows with the columns of `table`.
    pub fn encoder(self, table: &mut Table<'_, '_>) -> Result<Box<dyn Encoder>> {
        table.check_names()?;
        (self.format().encoder)(table)
    }
}
