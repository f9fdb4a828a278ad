//! An opened input, whatever its format.

use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use model::{Error, Layout, Message, Result, Symbols};

use super::chunk::Chunk;
use super::container::{self, Content, Stream, Unpacked};
use super::decoder::Decoder;
use super::form::{Beside, Form, Storage};
use super::meter::{Meter, Progress};
use super::names::SOLUTION_NAMES;
use super::options::ReadOptions;
use super::rows::{Opened, Rows};
use super::schema::{Schema, Wanted};
use super::shape::{IsUnique, Witnesses};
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
    /// A regular file, and how it was when it was opened.
    file: Option<(File, Metadata)>,
    size: Option<u64>,
    /// How many of the lines above the data are its header, or open its document.
    header_lines: u64,
    warnings: Vec<Message>,
}

/// How many of the `lines_above` the data are its header, or open its document.
fn header_lines(form: &Form, schema: &Schema, lines_above: u64) -> u64 {
    // A list of grids may be headed by a word for them, though it has no columns.
    let head = form.envelope.head.trim_ascii();
    let heads_solutions = SOLUTION_NAMES.iter().any(|name| name.as_bytes() == head);
    let has_header = heads_solutions || !(form.has_members || schema.columns.names.is_empty());
    match form.storage {
        Storage::Json | Storage::Xml => lines_above,
        _ if has_header => lines_above.min(1),
        _ => 0,
    }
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
        let metadata = file.as_ref().map(File::metadata).transpose().map_err(failed)?;
        let length = metadata.as_ref().map(Metadata::len);
        let Unpacked { content, layers, stored_bytes_read } =
            container::unpack(stream, file.as_ref(), options).map_err(failed)?;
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
        for Beside { name: part, value } in &form.beside {
            schema.check_rule_beside(part, value).map_err(|cause| Error::in_file(name, cause))?;
        }
        schema.meter.add(Progress { skipped_lines, ..Progress::default() });
        for (index, wanted) in options.keep.iter().enumerate() {
            let column = match blank {
                Some(_) => index,
                None => find_column(name, &form, &schema, wanted)?,
            };
            schema.wanted.carried.push(column);
        }
        let header_lines = header_lines(&form, &schema, skipped_lines);
        let schema = Arc::new(schema);
        Ok(Self {
            name: name.to_owned(),
            rows,
            schema,
            form,
            blank,
            file: file.zip(metadata),
            size,
            header_lines,
            warnings: Vec::new(),
        })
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

    /// Leaves out the records before the [end](Progress::end) of a chunk of an earlier reading.
    pub fn skip_to(&mut self, position: u64) {
        self.rows.skip_to(position);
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

    /// Its progress.
    pub fn meter(&self) -> &Meter {
        &self.schema.meter
    }

    /// How many lines so far were titles, comments or empty.
    pub fn skipped_lines(&self) -> u64 {
        self.meter().skipped_lines() - self.header_lines
    }

    /// Adds a remark for the user. It must be about something that leaves the results right.
    pub fn warn(&mut self, text: Message) {
        self.warnings.push(Message::new(format!("{}: ", self.name)).and(text));
    }

    pub fn warnings(&self) -> &[Message] {
        &self.warnings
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

    /// Its first puzzles, unless each has regions of its own.
    pub fn witnesses(&self) -> Option<&Witnesses> {
        self.schema.witnesses.as_ref()
    }

    /// Whether it has a column, or a line below each puzzle, for a solution.
    pub fn has_place_for_solutions(&self) -> bool {
        self.has_solutions() || self.schema.columns.below.is_some()
    }

    /// Fails if it matters that a copy of its records would lack what stands beside them.
    pub(crate) fn check_has_nothing_beside(&self) -> Result<()> {
        for beside in &self.form.beside {
            self.schema
                .check_may_leave_out(&beside.name)
                .map_err(|cause| Error::in_file(&self.name, cause))?;
        }
        Ok(())
    }

    /// Whether the user said that the meaning of this field does not matter.
    #[cfg(feature = "parquet")]
    pub(crate) fn ignores(&self, name: &str) -> bool {
        self.schema.roles.ignored.has(name)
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

    /// Whether a header or the keys of its records say where its answers are, beside their puzzles or
    /// in a column for each cell.
    pub(crate) fn names_answers(&self) -> bool {
        let columns = &self.schema.columns;
        let has_pairs = columns.has_blanks && self.has_solutions();
        !columns.names.is_empty() && (has_pairs || !columns.groups.columns.is_empty())
    }

    pub(crate) fn decoder(&self) -> &Decoder {
        &self.schema.decoder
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

    /// Its records could then be part old and part new. A mapped file that was cut short even reads
    /// as zeros up to the end of its last page.
    fn check_unchanged(&self) -> Result<()> {
        let Some((file, before)) = &self.input.file else { return Ok(()) };
        let failed = |cause| Error::read(&self.input.name, cause);
        let now = file.metadata().map_err(failed)?;
        if now.len() < before.len() {
            return Err(failed(io::Error::other("the file was cut short while it was being read")));
        }
        if now.len() > before.len() || now.modified().ok() != before.modified().ok() {
            return Err(failed(io::Error::other("the file changed while it was being read")));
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
