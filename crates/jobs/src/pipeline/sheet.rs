//! A table of a job's own rows, such as the faults that `check` lists, in any format that has columns.

use std::fmt;

use formats::files::{Output, OutputFormat};
use formats::records::{FieldType, Value};
use formats::writing::{Syntax, csv_row};
use model::{Result, Symbols};

use super::row_file::RowFile;

/// Rows go to the file in groups of this many.
const GROUP: usize = 1 << 10;

pub struct Sheet<'a> {
    file: RowFile<'a>,
    syntax: Syntax,
    /// CSV's waits for the first row.
    header: Vec<u8>,
    /// How grids are spelt.
    pub symbols: Symbols,
    text: Vec<u8>,
    #[cfg(feature = "parquet")]
    builders: Vec<(FieldType, formats::columnar::Builder)>,
    waiting: usize,
}

impl<'a> Sheet<'a> {
    /// In the format that the name of `out` asks for, or else CSV.
    pub fn named(out: Output<'a>, columns: &[(&str, FieldType)]) -> Result<Self> {
        let format = out.path().map(OutputFormat::named).transpose()?.flatten();
        Self::new(out, format.unwrap_or(OutputFormat::Csv), columns)
    }

    pub fn new(
        out: Output<'a>,
        format: OutputFormat,
        columns: &[(&str, FieldType)],
    ) -> Result<Self> {
        let names = Vec::from_iter(columns.iter().map(|(name, _)| name.to_string()));
        let (syntax, header) = match format {
            OutputFormat::Csv | OutputFormat::Tsv => (Syntax::Csv, csv_row(&names)),
            _ => (Syntax::Json(Syntax::json_keys(&names), 0), Vec::new()),
        };
        let mut file = RowFile::new(out);
        file.begin_own(format, columns)?;
        Ok(Self {
            file,
            syntax,
            header,
            symbols: Symbols::standard(9),
            text: Vec::new(),
            #[cfg(feature = "parquet")]
            builders: Vec::from_iter(
                columns
                    .iter()
                    .filter(|_| format.is_binary())
                    .map(|&(_, kind)| (kind, formats::columnar::Builder::new(kind, GROUP))),
            ),
            waiting: 0,
        })
    }

    pub fn without_header(self) -> Self {
        Self { header: Vec::new(), ..self }
    }

    pub fn push<'v>(&mut self, row: impl IntoIterator<Item = Value<'v>>) -> Result<()> {
        let mut row = row.into_iter();
        #[cfg(feature = "parquet")]
        for ((_, builder), value) in self.builders.iter_mut().zip(&mut row) {
            builder.push(value, &self.symbols).expect("a job's values are of its columns' types");
        }
        self.text.append(&mut self.header);
        self.syntax.write_row(&mut row, &self.symbols, &mut self.text);
        self.waiting += 1;
        if self.waiting < GROUP { Ok(()) } else { self.pass_on() }
    }

    /// Passes text on, so that its reader need not wait for a whole group.
    pub fn pass_on(&mut self) -> Result<()> {
        #[cfg(feature = "parquet")]
        if !self.builders.is_empty() && self.waiting > 0 {
            let renewed = |(kind, builder): &mut (_, _)| {
                std::mem::replace(builder, formats::columnar::Builder::new(*kind, GROUP)).finish()
            };
            self.file.put_arrays(self.builders.iter_mut().map(renewed).collect())?;
            self.file.out.chores().do_all();
        }
        self.waiting = 0;
        self.file.put_text(&self.text).map(|()| self.text.clear())
    }

    /// Ends the file, and puts it in place. CSV with no row has its header.
    pub fn finish(mut self) -> Result<()> {
        self.text.append(&mut self.header);
        self.pass_on()?;
        self.file.close()?.finish()
    }
}

impl fmt::Debug for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sheet").field(&self.file.out).finish()
    }
}
