//! An opened input, whatever its format.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use model::{Error, Layout, Result, Symbols};

#[cfg(feature = "parquet")]
use super::arrays::ArrayCutter;
use super::chunk::Chunk;
use super::container::{self, Content, Stream, Unpacked};
use super::cutter::Cutter;
use super::meter::{Meter, Progress};
use super::options::{InputFormat, ReadOptions};
use super::records::Records;
use super::recover::{maps, titles};
use super::schema::{LATE_MEMBERS, Schema};
use super::shape::IsUnique;
use super::source::{self, Source};
use super::syntax::{Dialect, Envelope, Syntax, json, xml};
use super::{sniff, text};
use crate::files::OutputFormat;
#[cfg(feature = "parquet")]
use crate::records::FieldType;
use crate::records::{Batch, Origin, Rewriting};

/// Stands among the layers of an input whose records were gathered from a map.
const MAP: &str = "JSON map";

/// An input whose format has been detected, ready to be read once from start to end.
///
/// It displays as what was detected.
pub struct Input {
    name: String,
    rows: Rows,
    schema: Arc<Schema>,
    /// The names that carried columns were asked for by, where an empty input has none of its own.
    asked: Option<Vec<String>>,
    kept: usize,
    envelope: Envelope,
    layers: Vec<&'static str>,
    /// A regular file, and its length when it was opened.
    file: Option<(File, u64)>,
    size: Option<u64>,
    meter: Meter,
}

enum Rows {
    Text(Cutter),
    #[cfg(feature = "parquet")]
    Arrays(ArrayCutter),
}

impl Input {
    /// Opens a file, or standard input if `path` is `-`.
    ///
    /// # Errors
    /// If it cannot be read, holds no puzzle, is ambiguous, or does not fit the options.
    pub fn open(
        path: impl AsRef<Path>,
        options: &ReadOptions,
        is_unique: IsUnique,
    ) -> Result<Self> {
        let name = path.as_ref().to_string_lossy();
        let (stream, file) =
            source::open(path.as_ref()).map_err(|cause| Error::read(&name, cause))?;
        Self::new(&name, stream, file, options, is_unique)
    }

    /// Reads from a stream. `name` stands for it in rows and messages.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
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
        let Unpacked { content, mut layers, stored_bytes_read } =
            container::unpack(name, stream, file.as_ref(), options).map_err(failed)?;
        let length = file
            .as_ref()
            .map(|file| file.metadata().map(|file| file.len()))
            .transpose()
            .map_err(failed)?;
        let unsplittable =
            |why: &str| Err(Error::in_file(name, format!("cannot be split into shards: {why}")));
        let layer = layers.first().copied();
        let (rows, schema, envelope, size, skipped_lines) = match (content, options.shard, layer) {
            (_, Some(_), _) if file.is_none() => return unsplittable("it is not a regular file"),
            (Content::Text(_), Some(_), Some(layer)) => {
                return unsplittable(&format!("it is {layer}; convert it to plain text first"));
            }
            (Content::Text(stream), shard, layer) => {
                let mut plain = file.as_ref().filter(|_| layer.is_none());
                let is_by_line = options.line_buffered && file.is_none();
                let mut source = Source::new(stream, plain.zip(options.map), is_by_line);
                let mut sniffed = sniff::of_text(&mut source, name, options, is_unique);
                if let Some(lines) =
                    records_of_map(&mut source, &sniffed, options).map_err(failed)?
                {
                    if shard.is_some() {
                        return unsplittable("it is a JSON map; convert it to JSON Lines first");
                    }
                    (source, plain) =
                        (Source::new(Box::new(io::Cursor::new(lines)), None, false), None);
                    let options =
                        ReadOptions { format: Some(InputFormat::Jsonl), ..options.clone() };
                    sniffed =
                        match (sniff::of_text(&mut source, name, &options, is_unique), sniffed) {
                            (Ok((_, Some(schema), _)), Err(error))
                                if !schema.columns.has_blanks =>
                            {
                                Err(error)
                            }
                            (again, _) => again,
                        };
                    layers.push(MAP);
                }
                let (dialect, schema, mut envelope) = sniffed?;
                if dialect.syntax == Syntax::Xml
                    && (options.encoding.is_some() || layers.contains(&"UTF-16"))
                {
                    envelope.head = xml::declared_as_utf8(&envelope.head);
                }
                let wanted =
                    shard.zip(length).map_or(0..u64::MAX, |(shard, length)| shard.range(length));
                let (is_first, size) =
                    (wanted.start == 0, length.map(|length| length.min(wanted.end) - wanted.start));
                let (cutter, above) =
                    Cutter::new(source, dialect, wanted, plain.and(length), stored_bytes_read);
                (Rows::Text(cutter), schema, envelope, size, above * u64::from(is_first))
            }
            #[cfg(feature = "parquet")]
            (Content::Table(reader), ..) => {
                let (cutter, schema) =
                    ArrayCutter::new(reader, name, length.unwrap_or(0), options, is_unique)?;
                let size = length.map(|_| cutter.size());
                (Rows::Arrays(cutter), schema, Envelope::default(), size, 0)
            }
        };
        let asked = schema.is_none().then(Vec::new);
        let schema = match schema {
            Some(schema) => schema,
            None if options.allow_empty => sniff::empty(options, is_unique)?,
            None => return Err(Error::in_file(name, "no puzzle found")),
        };
        let (meter, schema) = (schema.meter.clone(), Arc::new(schema));
        meter.add(Progress { skipped_lines, ..Progress::default() });
        let (name, file, kept) = (name.to_owned(), file.zip(length), options.keep.len());
        let mut corpus =
            Self { name, rows, schema, asked, kept, envelope, layers, file, size, meter };
        for wanted in &options.keep {
            let column = corpus.find_column(wanted)?;
            Arc::make_mut(&mut corpus.schema).carried.push(column);
        }
        Ok(corpus)
    }

    /// Its path as given, or `-` for standard input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The layout of its puzzles, unless each has regions of its own.
    pub fn layout(&self) -> Option<&Layout> {
        self.schema.layout.as_ref()
    }

    /// How it writes values.
    pub fn symbols(&self) -> &Symbols {
        &self.schema.decoder.symbols
    }

    /// The names of the columns that are kept. One without a name is `column` and its number.
    pub fn kept_columns(&self) -> Vec<String> {
        self.kept().iter().map(|&column| self.column_name(column)).collect()
    }

    /// Its format and columns in words. Inputs that agree in this can share one output file.
    pub fn structure(&self) -> String {
        let Schema { columns, decoder, .. } = &*self.schema;
        let symbols = text::decode(decoder.symbols.alphabet()).to_uppercase();
        let mut words =
            vec![format!("{} of {} cells from {symbols}", self.format_name(), decoder.cells)];
        match &self.rows {
            Rows::Text(cutter) if cutter.dialect.syntax.has_members() => {}
            _ => words.extend(
                (!columns.names.is_empty()).then(|| format!("columns {}", columns.names.join(","))),
            ),
        }
        words.extend(self.syntax().and_then(Syntax::details));
        let roles = [("puzzles", columns.puzzle), ("regions", columns.regions)];
        // Under a header, the names settle which column has the solutions.
        let solution = columns.solutions.first().filter(|_| columns.names.is_empty());
        for (role, column) in roles.into_iter().chain([("solutions", solution.copied())]) {
            words.extend(column.map(|column| format!("{role} in {}", columns.name(column))));
        }
        words.join(", ")
    }

    /// What goes around its records.
    pub fn envelope(&self) -> &Envelope {
        &self.envelope
    }

    /// The bytes to be read, as they are stored, unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether it can be read in [shards](crate::corpus::Shard).
    pub fn is_splittable(&self) -> bool {
        self.file.is_some() && (self.syntax().is_none() || self.layers.is_empty())
    }

    /// What the jobs so far guessed, could not read or could not keep, each with its file and line.
    pub fn warnings(&self) -> Vec<String> {
        self.meter.warnings(self.name())
    }

    /// Its progress.
    pub fn meter(&self) -> Meter {
        self.meter.clone()
    }

    /// Reads the next records on the calling thread. [`process`](Self::process) uses every core.
    ///
    /// # Errors
    /// If the input cannot be read, is cut short, or passes a limit.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        self.read_batch()
    }

    /// Cuts text into chunks of about this many bytes, which must change no record.
    pub fn limit_chunks(&mut self, bytes: usize) -> Result<()> {
        self.divide(1, bytes.max(1)).map(drop)
    }

    fn syntax(&self) -> Option<&Syntax> {
        match &self.rows {
            Rows::Text(cutter) => Some(&cutter.dialect.syntax),
            #[cfg(feature = "parquet")]
            Rows::Arrays(_) => None,
        }
    }

    fn format_name(&self) -> String {
        match &self.rows {
            Rows::Text(cutter) => cutter.dialect.syntax.to_string(),
            #[cfg(feature = "parquet")]
            Rows::Arrays(cutter) => cutter.reader.container.name().into(),
        }
    }
}

/// The records as JSON Lines, if the input is one object that cannot be read as it streams.
fn records_of_map(
    source: &mut Source,
    sniffed: &Result<(Dialect, Option<Schema>, Envelope)>,
    options: &ReadOptions,
) -> io::Result<Option<Vec<u8>>> {
    if source.is_by_line() || !matches!(options.format, None | Some(InputFormat::Json)) {
        return Ok(None);
    }
    let head = source.window(64, true)?.0;
    let head = head.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(head);
    let is_read = matches!(sniffed, Ok((dialect, Some(schema), _)) if schema.columns.has_blanks && dialect.syntax.has_members() && !schema.columns.is_keyed());
    if !head.trim_ascii_start().starts_with(b"{")
        || is_read && !maps::is_announced(head)
        || matches!(sniffed, Ok((Dialect { syntax: Syntax::JsonLines, .. }, ..)))
    {
        return Ok(None);
    }
    let mut size = text::MAX_RECORD_BYTES;
    while !source.window(size, true)?.1 {
        if size >= maps::MOST_BYTES {
            return Ok(None);
        }
        size *= 2;
    }
    let document = source.window(size, true)?.0;
    Ok(maps::as_lines(document.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(document)))
}

impl Records<'static> for Input {
    fn next_chunk(&mut self) -> Result<Option<Chunk<'static>>> {
        let chunk = match &mut self.rows {
            Rows::Text(cutter) => cutter.next_chunk(&self.name, &self.schema),
            #[cfg(feature = "parquet")]
            Rows::Arrays(cutter) => Ok(cutter.next_chunk(&self.schema)),
        };
        chunk.or_else(|error| self.check_unchanged().and(Err(error)))
    }

    fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>> {
        match &mut self.rows {
            Rows::Text(cutter) => {
                cutter.divide(pieces, largest).map_err(|cause| Error::read(&self.name, cause))
            }
            #[cfg(feature = "parquet")]
            Rows::Arrays(cutter) => {
                // A chunk of arrays is a whole batch, which would be several chunks of text.
                cutter.divide(pieces, (5 * largest / self.schema.decoder.cells) as u64);
                Ok(None)
            }
        }
    }

    fn joins_chunks(&self) -> bool {
        matches!(&self.rows, Rows::Text(cutter) if !cutter.source.is_by_line())
    }

    /// A mapped file that was cut short reads as zeros up to the end of its last page.
    fn check_unchanged(&self) -> Result<()> {
        let is_shorter =
            |(file, length): &(File, u64)| file.metadata().is_ok_and(|now| now.len() < *length);
        match self.file.as_ref().filter(|file| is_shorter(file)) {
            Some(_) => Err(Error::read(
                &self.name,
                io::Error::other("the file was cut short while it was being read"),
            )),
            None => Ok(()),
        }
    }

    fn origin(&self) -> Arc<Origin> {
        Arc::new(Origin {
            file: self.name.clone(),
            symbols: self.symbols().clone(),
            layout: self.schema.usual_layout(),
            carried: self.schema.carried.len(),
            kept: self.kept,
            rewriting: self.syntax().map_or(Rewriting::InPlace, Syntax::rewriting),
        })
    }

    fn layout(&self) -> Option<&Layout> {
        self.layout()
    }

    fn meter(&self) -> Meter {
        self.meter()
    }
}

/// What jobs ask of an input's columns, before they read it.
impl Input {
    /// Whether it has no puzzle and no header, and so no structure of its own.
    pub fn is_blank(&self) -> bool {
        self.asked.is_some()
    }

    #[cfg(feature = "parquet")]
    pub fn cells(&self) -> usize {
        self.schema.decoder.cells
    }

    /// The format of results that its records are in already, if there is one.
    pub fn output_format(&self) -> Option<OutputFormat> {
        #[cfg(feature = "parquet")]
        if let Rows::Arrays(cutter) = &self.rows {
            use crate::columnar::Container;
            return Some(match cutter.reader.container {
                Container::Parquet => OutputFormat::Parquet,
                Container::Npy => OutputFormat::Npy,
                Container::Npz => OutputFormat::Npz,
            });
        }
        match self.syntax()? {
            Syntax::Table { delimiter: b'\t' } | Syntax::Lines { delimiter: b'\t', .. } => {
                Some(OutputFormat::Tsv)
            }
            Syntax::Table { .. } => Some(OutputFormat::Csv),
            Syntax::Lines { .. } => Some(OutputFormat::Lines),
            Syntax::Json { .. } if self.envelope.tail.len() > 1 => Some(OutputFormat::Json),
            Syntax::Json { .. } | Syntax::JsonLines => Some(OutputFormat::Jsonl),
            Syntax::Grids(_) | Syntax::Xml => None,
        }
    }

    /// Whether its records stand in a document whose other parts a copy of them lacks.
    pub fn is_wrapped(&self) -> bool {
        self.layers.contains(&MAP)
            || matches!(self.syntax(), Some(Syntax::Json { depth: json::Depth::InMembers, .. }))
    }

    pub(super) fn has_blanks(&self) -> bool {
        self.schema.columns.has_blanks
    }

    pub(super) fn has_solutions(&self) -> bool {
        !self.schema.columns.solutions.is_empty()
    }

    pub fn holds_solutions(&self, column: usize) -> bool {
        self.schema.columns.solutions.contains(&column)
    }

    /// Whether `line` would have been skipped, but for `strict`.
    pub(super) fn is_title(&self, line: &[u8]) -> bool {
        self.schema.columns.names.is_empty()
            && self.syntax().is_some_and(|syntax| !syntax.has_members())
            && titles::is_title(line, &self.schema.decoder, titles::Place::AboveData)
    }

    pub fn is_prose(&self) -> bool {
        self.schema.columns.is_prose
    }

    /// Warns if another box or a further rule would make its first puzzles unique.
    pub fn suggest_shape(&self) {
        if let Some(text) =
            self.schema.witnesses.as_ref().and_then(|witnesses| witnesses.better_shape())
        {
            self.meter.warn("shape", 0, || text);
        }
    }

    pub fn is_drawn(&self) -> bool {
        matches!(self.syntax(), Some(Syntax::Grids(_)))
    }

    pub fn read_whole_records(&mut self) {
        Arc::make_mut(&mut self.schema).whole_records = true;
    }

    pub fn kept(&self) -> &[usize] {
        &self.schema.carried[..self.kept]
    }

    /// The column that a user named or numbered.
    pub fn find_column(&mut self, wanted: &str) -> Result<usize> {
        let (is_drawn, columns) = (self.is_drawn(), &self.schema.columns);
        match &mut self.asked {
            Some(asked) => {
                asked.push(wanted.to_owned());
                Ok(asked.len() - 1)
            }
            None if is_drawn => Err(Error::in_file(&self.name, sniff::GRIDS_HAVE_NO_COLUMNS)),
            None => sniff::find_column(wanted, &columns.names, columns.types.len())
                .map_err(|cause| Error::in_file(&self.name, cause)),
        }
    }

    pub fn column_name(&self, column: usize) -> String {
        self.asked
            .as_ref()
            .map_or_else(|| self.schema.columns.name(column), |asked| asked[column].clone())
    }

    #[cfg(feature = "parquet")]
    pub fn column_type(&self, column: usize) -> FieldType {
        let columns = &self.schema.columns;
        let holds_grids = columns.puzzle == Some(column) || columns.solutions.contains(&column);
        match columns.types.get(column).copied().unwrap_or(FieldType::Text) {
            FieldType::Text if holds_grids => FieldType::Grid,
            field_type => field_type,
        }
    }

    /// Every column of a record with its name as it was, and then any [`LATE_MEMBERS`].
    pub fn all_columns(&mut self) -> Vec<(usize, String)> {
        let has_members = self.syntax().is_some_and(Syntax::has_members);
        let schema = Arc::make_mut(&mut self.schema);
        schema.carries_all = true;
        let columns = &schema.columns;
        let name = |column: usize| match columns.names.get(column) {
            Some(name) => name.clone(),
            None if column == 0 && columns.own.len() == 1 + columns.below.iter().len() => {
                "puzzle".to_owned()
            }
            None => columns.name(column),
        };
        let own = columns.own.iter().map(|&column| (column, name(column)));
        own.chain(has_members.then(|| (LATE_MEMBERS, String::new()))).collect()
    }

    /// Those that hold neither the puzzle nor its regions, nor a part or a whole of other columns.
    pub fn other_columns(&self) -> Vec<(usize, String)> {
        let columns = &self.schema.columns;
        let is_outer = |column: usize| {
            let inner = format!("{}.", columns.name(column));
            columns.names.iter().any(|name| name.starts_with(&inner))
        };
        let is_other = |&column: &usize| {
            ![columns.puzzle, columns.regions, columns.below].contains(&Some(column))
                && !is_outer(column)
        };
        let late = self.syntax().is_some_and(Syntax::has_members).then_some(LATE_MEMBERS);
        let has_others =
            !self.is_drawn() && !self.is_blank() && columns.types.len() + late.iter().len() > 1;
        let others =
            (0..columns.types.len()).filter(is_other).map(|column| (column, columns.name(column)));
        others.chain(late.map(|late| (late, String::new()))).filter(|_| has_others).collect()
    }

    /// Makes each record carry its field of `column`, and says which of its fields that is.
    pub fn carry(&mut self, column: usize) -> usize {
        let carried = &mut Arc::make_mut(&mut self.schema).carried;
        carried.iter().position(|&known| known == column).unwrap_or_else(|| {
            carried.push(column);
            carried.len() - 1
        })
    }

    /// The column of the puzzles, unless they have none or a column for each cell.
    #[cfg(feature = "parquet")]
    pub fn puzzle_column(&self) -> Option<usize> {
        self.schema.columns.puzzle.filter(|_| self.schema.columns.groups.columns.is_empty())
    }

    #[cfg(feature = "parquet")]
    pub fn table(&self) -> Option<&crate::columnar::Reader> {
        match &self.rows {
            Rows::Arrays(cutter) if self.asked.is_none() => Some(&cutter.reader),
            _ => None,
        }
    }

    /// Makes each batch of a [`table`](Self::table) pass on `column`, and says which array that is.
    #[cfg(feature = "parquet")]
    pub fn pass(&mut self, column: usize) -> usize {
        let Rows::Arrays(cutter) = &mut self.rows else { unreachable!("it is a table") };
        cutter.passed.push(column);
        cutter.passed.len() - 1
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Schema { columns, layout, decoder, .. } = &*self.schema;
        self.layers.iter().try_for_each(|layer| write!(f, "{layer}, "))?;
        write!(f, "{}, ", self.format_name())?;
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
