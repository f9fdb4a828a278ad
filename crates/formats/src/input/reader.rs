//! An opened input, whatever its format.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use model::{Error, Layout, Message, Result, Symbols};

use super::chunk::Chunk;
use super::container::{self, Content, Stream, Unpacked};
use super::form::{Form, Storage};
use super::meter::{Meter, Progress};
use super::options::ReadOptions;
use super::recover::titles;
use super::rows::{Opened, Rows};
use super::schema::{Schema, Wanted};
use super::shape::IsUnique;
use super::source::Source;
use super::text_rows::{self, Text};
use super::{columnar, feed, sniff, text};
use crate::records::{Batch, Origin};

/// An input whose format has been detected, ready to be read once from start to end.
///
/// It displays as what was detected.
pub struct Input {
    name: String,
    rows: Box<dyn Rows>,
    /// It wants what the options asked for.
    pub(super) schema: Arc<Schema>,
    form: Form,
    /// For an input with no puzzle and no header, the names of the columns that are to be kept.
    pub(super) blank: Option<Vec<String>>,
    /// A regular file, and its length when it was opened.
    file: Option<(File, u64)>,
    size: Option<u64>,
}

impl Input {
    /// Opens a file, or standard input if `path` is `-`.
    pub fn open(
        path: impl AsRef<Path>,
        options: &ReadOptions,
        is_unique: IsUnique,
    ) -> Result<Self> {
        let name = path.as_ref().to_string_lossy();
        let (stream, file) =
            feed::open(path.as_ref()).map_err(|cause| Error::read(&name, cause))?;
        Self::new(&name, stream, file, options, is_unique)
    }

    /// Reads from a stream. `name` stands for it in rows and messages.
    pub fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        options: &ReadOptions,
        is_unique: IsUnique,
    ) -> Result<Self> {
        Self::new(name, Box::new(reader), None, options, is_unique)
    }

    fn new(
        name: &str,
        stream: Stream,
        file: Option<File>,
        options: &ReadOptions,
        is_unique: IsUnique,
    ) -> Result<Self> {
        let failed = |cause| Error::read(name, cause);
        let Unpacked { content, layers, stored_bytes_read } =
            container::unpack(stream, file.as_ref(), options).map_err(failed)?;
        let metadata = file.as_ref().map(File::metadata).transpose().map_err(failed)?;
        let length = metadata.map(|metadata| metadata.len());
        if options.shard.is_some() && file.is_none() {
            return Err(text_rows::unsplittable(name, "it is not a regular file"));
        }
        let Opened { rows, schema, form, size, skipped_lines } = match content {
            Content::Text(stream) => {
                let file = file.as_ref().zip(length);
                let text = Text { stream, layers, stored_bytes_read, file };
                text_rows::open(name, text, options, is_unique)?
            }
            Content::Table(table) => {
                columnar::open(name, table, (layers, length), options, is_unique)?
            }
        };

        let blank = schema.is_none().then(|| options.keep.clone());
        let mut schema = match schema {
            Some(schema) => schema,
            None if options.allow_empty => sniff::empty(options, is_unique)?,
            None => return Err(Error::in_file(name, "no puzzle found")),
        };
        schema.meter.add(Progress { skipped_lines, ..Progress::default() });
        for (index, wanted) in options.keep.iter().enumerate() {
            let column = match blank {
                Some(_) => index,
                None => find_column(name, &form, &schema, wanted)?,
            };
            schema.wanted.carried.push(column);
        }
        let schema = Arc::new(schema);
        Ok(Self { name: name.to_owned(), rows, schema, form, blank, file: file.zip(length), size })
    }

    /// Its records, with the fields that a [`Request`](super::Request) has gathered.
    pub fn read(&mut self, wanted: Wanted) -> impl Source<'static> {
        let schema = Arc::new(Schema { wanted, ..Schema::clone(&self.schema) });
        Reading { input: self, schema }
    }

    /// Reads the next records on the calling thread, with the fields that the options asked for.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        Reading { schema: Arc::clone(&self.schema), input: self }.read_batch()
    }

    /// Cuts text into chunks of about this many bytes, which must change no record.
    pub fn limit_chunks(&mut self, bytes: usize) -> Result<()> {
        Reading { schema: Arc::clone(&self.schema), input: self }.divide(1, bytes.max(1))?;
        Ok(())
    }

    /// Its path as given, or `-` for standard input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The layout of its puzzles, unless each has regions of its own.
    pub fn layout(&self) -> Option<&Layout> {
        self.schema.layout.as_ref()
    }

    /// How many cells each puzzle has.
    pub fn cells(&self) -> usize {
        self.schema.decoder.cells
    }

    /// How it writes values.
    pub fn symbols(&self) -> &Symbols {
        &self.schema.decoder.symbols
    }

    pub fn form(&self) -> &Form {
        &self.form
    }

    /// Its progress and its warnings.
    pub fn meter(&self) -> &Meter {
        &self.schema.meter
    }

    /// Its warnings so far, each with its file and line.
    pub fn warnings(&self) -> Vec<Message> {
        self.meter().warnings(&self.name)
    }

    /// The bytes to be read, as they are stored, unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether it can be read in [shards](super::Shard).
    pub fn is_splittable(&self) -> bool {
        self.file.is_some() && (self.form.table.is_some() || self.form.layers.is_empty())
    }

    /// Whether it has no puzzle and no header, and so no structure of its own.
    pub fn is_blank(&self) -> bool {
        self.blank.is_some()
    }

    /// Whether its puzzles stand among words.
    pub fn is_prose(&self) -> bool {
        self.schema.columns.is_prose
    }

    /// Warns if another box or a further rule would make its first puzzles unique.
    pub fn suggest_shape(&self) {
        let witnesses = self.schema.witnesses.as_ref();
        if let Some(text) = witnesses.and_then(|witnesses| witnesses.better_shape()) {
            self.meter().warn("shape", 0, || text);
        }
    }

    /// Its format and columns in words. Inputs that agree in this can share one output file.
    pub(crate) fn structure(&self) -> String {
        let Schema { columns, decoder, .. } = &*self.schema;
        let symbols = text::decode(decoder.symbols.alphabet()).to_uppercase();
        let mut words =
            vec![format!("{} of {} cells from {symbols}", self.form.name, decoder.cells)];
        if !self.form.has_members && !columns.names.is_empty() {
            words.push(format!("columns {}", columns.names.join(",")));
        }
        words.extend(self.form.details.clone());
        // Under a header, the names settle which column has the solutions.
        let solutions = if columns.names.is_empty() { columns.solutions.first() } else { None };
        let roles = [
            ("puzzles", columns.puzzle),
            ("regions", columns.regions),
            ("solutions", solutions.copied()),
        ];
        for (role, column) in roles {
            words.extend(column.map(|column| format!("{role} in {}", columns.name(column))));
        }
        words.join(", ")
    }

    /// Whether the puzzles of its head have blanks.
    pub(crate) fn has_blanks(&self) -> bool {
        self.schema.columns.has_blanks
    }

    pub(crate) fn has_solutions(&self) -> bool {
        !self.schema.columns.solutions.is_empty()
    }

    /// Whether `line` would have been skipped, but for `strict`.
    pub(crate) fn is_title(&self, line: &[u8]) -> bool {
        self.schema.columns.names.is_empty()
            && self.form.table.is_none()
            && !self.form.has_members
            && titles::is_title(line, &self.schema.decoder, titles::Place::AboveData)
    }
}

/// The column that a user named or numbered.
pub(super) fn find_column(file: &str, form: &Form, schema: &Schema, wanted: &str) -> Result<usize> {
    if form.storage == Storage::Drawn {
        return Err(Error::in_file(file, sniff::GRIDS_HAVE_NO_COLUMNS));
    }
    let columns = &schema.columns;
    sniff::find_column(wanted, &columns.names, columns.types.len())
        .map_err(|cause| Error::in_file(file, cause))
}

/// An input under the schema of one job.
struct Reading<'a> {
    input: &'a mut Input,
    schema: Arc<Schema>,
}

impl Source<'static> for Reading<'_> {
    fn origin(&self) -> Arc<Origin> {
        Arc::new(Origin {
            file: self.input.name.clone(),
            symbols: self.input.symbols().clone(),
            layout: self.schema.usual_layout(),
            carried: self.schema.wanted.carried.len(),
            rewriting: self.input.form.rewriting,
        })
    }

    fn layout(&self) -> Option<&Layout> {
        self.input.layout()
    }

    fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>> {
        let chunks = self.input.rows.divide(pieces, largest, self.schema.decoder.cells);
        chunks.map_err(|cause| Error::read(&self.input.name, cause))
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk<'static>>> {
        let chunk = self.input.rows.next_chunk(&self.input.name, &self.schema);
        if chunk.is_err() {
            self.check_unchanged()?;
        }
        chunk
    }

    fn joins_chunks(&self) -> bool {
        self.input.rows.joins_chunks()
    }

    fn meter(&self) -> Meter {
        self.schema.meter.clone()
    }

    /// A mapped file that was cut short reads as zeros up to the end of its last page.
    fn check_unchanged(&self) -> Result<()> {
        if let Some((file, length)) = &self.input.file
            && file.metadata().is_ok_and(|now| now.len() < *length)
        {
            let cause = io::Error::other("the file was cut short while it was being read");
            return Err(Error::read(&self.input.name, cause));
        }
        Ok(())
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Schema { columns, layout, decoder, .. } = &*self.schema;
        self.form.layers.iter().try_for_each(|layer| write!(f, "{layer}, "))?;
        write!(f, "{}, ", self.form.name)?;
        match columns.puzzle {
            Some(column) if columns.names.is_empty() && columns.groups.columns.is_empty() => {
                write!(f, "puzzles in column {}, ", column + 1)?;
            }
            Some(column) => write!(f, "puzzles in {:?}, ", columns.name(column))?,
            None => {}
        }
        match layout {
            Some(layout) => write!(f, "{layout}")?,
            None => write!(f, "{0}x{0} jigsaw", decoder.values)?,
        }
        if decoder.symbols != Symbols::standard(decoder.values) {
            write!(f, ", symbols {}", text::decode(decoder.symbols.alphabet()))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Input({}: {self})", self.name)
    }
}
