//! Rows as Arrow arrays.
//!
//! A column is *built* from values, or *passed* on as the array that a Parquet or NumPy input had for
//! it, which keeps its type whatever that is.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::{Field, Schema, SchemaRef};
use model::{Error, Message, Result, Setting, Symbols};

pub(super) use crate::columnar::Container;
use crate::columnar::{self, Builder, OtherArray, Reader};
use crate::files::Chores;
use crate::records::{Batch, FieldType, Values};
use crate::sink::encoder::{Encoder, Piece, Rows, Sink};
use crate::sink::table::{Column, Content, Table};

type MakeSink = fn(&Arrays, &Chores) -> Result<Box<dyn Sink>>;

pub(super) struct Arrays {
    pub container: Container,
    pub schema: SchemaRef,
    /// The names of the columns that hold puzzles or solutions as text.
    pub grids: Vec<String>,
    /// What the input's archive holds beside its columns, if the output is to have all of that.
    pub other_arrays: Vec<OtherArray>,
    sources: Vec<Source>,
    symbols: Symbols,
    late_members: Option<usize>,
    puzzle_column: Option<usize>,
    has_columnar_input: bool,
    make_sink: MakeSink,
}

#[derive(Clone, Copy)]
enum Source {
    /// Built from the job's next own column.
    Own(FieldType),
    /// Built from this one of a record's fields.
    Field(usize, FieldType),
    /// This one of the batch's arrays, which is this column of the input.
    Passed { array: usize, column: usize },
}

/// What a piece holds.
#[derive(Default)]
struct Draft {
    /// One for each column that is built.
    builders: Vec<Builder>,
    /// The record of each row.
    records: Vec<u32>,
    /// For columns of the input, the new text of each row that has one.
    edits: HashMap<usize, Vec<Option<Vec<u8>>>>,
    /// Once it is sealed, an array for each column, unless it has no rows.
    sealed: Option<Vec<ArrayRef>>,
}

/// The arrays of a sealed piece, unless it has no rows.
pub(super) fn take_from(piece: &mut Piece) -> Option<Vec<ArrayRef>> {
    piece.parts::<Draft>().1.sealed.take()
}

impl Arrays {
    pub fn new(table: &mut Table<'_, '_>, container: Container, make_sink: MakeSink) -> Self {
        let late_members = table.take_late_members().map(|(_, field)| field);
        let reader =
            table.input().and_then(|input| input.form().table.as_ref()?.downcast_ref::<Reader>());
        let is_blank = table.input().is_some_and(|input| input.is_blank());
        let reader = if is_blank { None } else { reader };

        let mut fields = Vec::new();
        let mut sources = Vec::new();
        let mut grids = Vec::new();
        for column in std::mem::take(&mut table.columns) {
            let field_type = field_type(&column, table, container);
            let (field, source) = plan_column(&column, field_type, table, reader, container);
            if field_type == FieldType::Grid {
                grids.push(column.name);
            }
            fields.push(field);
            sources.push(source);
        }
        // The metadata tells pandas which column is the index, for example.
        let metadata = match reader {
            Some(reader) if table.is_whole => columnar::metadata_for(&fields, &reader.schema),
            Some(reader) => columnar::types_only(&reader.schema),
            None => Default::default(),
        };
        let mut other_arrays = match reader {
            Some(reader) if table.is_whole => reader.other_arrays().to_vec(),
            _ => Vec::new(),
        };
        for array in &mut other_arrays {
            if table.input().is_some_and(|input| input.ignores(&array.name)) {
                array.indexed_rows = None;
            }
        }
        Self {
            container,
            schema: Arc::new(Schema::new_with_metadata(fields, metadata)),
            grids,
            other_arrays,
            sources,
            symbols: table.symbols.clone(),
            late_members,
            puzzle_column: table.request.as_ref().and_then(|request| request.puzzle_column()),
            has_columnar_input: reader.is_some(),
            make_sink,
        }
    }

    fn build(&self, rows: &Rows<'_>, builders: &mut Vec<Builder>) -> Result<()> {
        // A single row may be all that the piece gets, and be kept for long.
        let batch = rows.batch.filter(|_| rows.records.len() > 1);
        let capacity = batch.map_or(rows.records.len(), Batch::len);
        let mut own = rows.own.iter().copied();
        let mut built = 0;
        for (source, field) in self.sources.iter().zip(self.schema.fields()) {
            let (field_type, (values, places)) = match *source {
                Source::Passed { .. } => continue,
                Source::Own(field_type) => {
                    (field_type, own.next().expect("the job gives each of its columns"))
                }
                Source::Field(field, field_type) => {
                    (field_type, (Values::Fields(rows.input(), field), rows.records))
                }
            };
            if built == builders.len() {
                builders.push(Builder::new(field_type, capacity));
            }
            builders[built].extend(values, places, &self.symbols).map_err(|row| {
                let cause = misfit(field.name(), *source);
                match rows.batch {
                    Some(batch) => Error::at_line(
                        batch.file(),
                        batch.list.lines[rows.records[row] as usize],
                        cause,
                    ),
                    None => Error::invalid(cause),
                }
            })?;
            built += 1;
        }
        Ok(())
    }

    /// Notes the edits of the row that is about to be added.
    fn note_edits(&self, rows: &Rows<'_>, draft: &mut Draft) -> Result<()> {
        for edit in rows.edits {
            let record = rows.input().record(rows.records[0] as usize);
            let column = match edit.solution {
                Some(index) => record.stored_solutions()[index].column,
                None => self.puzzle_column,
            };
            let Some(column) = column else {
                let cause = "a grid with a column for each cell cannot be rewritten here; convert it to CSV";
                return Err(Error::at_line(rows.input().file(), record.line(), cause));
            };
            let texts = draft.edits.entry(column).or_default();
            texts.resize(draft.records.len(), None);
            texts.push(Some(edit.text.clone()));
        }
        Ok(())
    }
}

impl Encoder for Arrays {
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        if let Some(field) = self.late_members {
            rows.check_late_members(field, |_| false)?;
        }
        let (_, draft) = piece.parts::<Draft>();
        self.build(rows, &mut draft.builders)?;
        self.note_edits(rows, draft)?;
        draft.records.extend(rows.records);

        // Rows past the batch's own number are copies or further solutions.
        if let Some(batch) = rows.batch
            && draft.records.len() > batch.len()
        {
            let passed: usize =
                passed(batch).iter().map(|array| array.get_array_memory_size()).sum();
            let row_bytes = 4 * batch.list.clues.cells() + passed / batch.len();
            piece.other_bytes = (draft.records.len() - batch.len()) * row_bytes;
        }
        Ok(())
    }

    fn seal(&self, batch: Option<&Batch>, piece: &mut Piece) -> Result<()> {
        let (_, draft) = piece.parts::<Draft>();
        let Draft { builders, records, mut edits, .. } = std::mem::take(draft);
        if records.is_empty() || self.sources.is_empty() {
            return Ok(());
        }
        let mut builders = builders.into_iter();
        let mut arrays = Vec::new();
        for (source, field) in self.sources.iter().zip(self.schema.fields()) {
            arrays.push(match (*source, batch) {
                (Source::Passed { array, column }, Some(batch)) => {
                    passed_rows(batch, array, &records, edits.remove(&column), field)?
                }
                _ => builders.next().expect("each other column has a builder").finish(),
            });
        }
        if let Some(batch) = batch
            && !edits.is_empty()
        {
            let cause = "a grid inside a struct cannot be rewritten; give it a column of its own";
            return Err(Error::in_file(batch.file(), cause));
        }
        draft.sealed = Some(arrays);
        Ok(())
    }

    fn sink(&self, chores: &Chores) -> Result<Box<dyn Sink>> {
        (self.make_sink)(self, chores)
    }

    fn structure(&self) -> String {
        format!("columns {}", columnar::described(&self.schema).join(","))
    }

    fn can_edit(&self) -> bool {
        self.has_columnar_input
    }

    fn keeps_other_arrays(&self) -> bool {
        self.container == Container::Npz
    }
}

/// Why a value does not fit the column `name`, which is built from `source`.
fn misfit(name: &str, source: Source) -> Message {
    if let Source::Own(_) = source {
        let cause = format!("{name:?} has pencilmarks, which an array of values cannot hold");
        return Message::new(cause).and("; leave it out with ").and(Setting::Columns);
    }
    format!("{name:?} is not of the type that it has in the first records; write JSON Lines").into()
}

/// The type that a column has if it is built.
fn field_type(column: &Column, table: &mut Table<'_, '_>, container: Container) -> FieldType {
    let usual = match column.content {
        Content::Own { field_type, .. } => field_type,
        Content::Input(column) => table.request().field_type(column),
    };
    if container == Container::Parquet {
        return usual;
    }
    match (column.content, usual, table.input()) {
        (Content::Own { .. }, FieldType::Grid, Some(input)) => FieldType::Cells(input.cells()),
        // Only NaN can say that a count is empty.
        (Content::Own { may_be_empty: true, .. }, FieldType::Integer, _) => FieldType::Real,
        (_, FieldType::Integers | FieldType::RowsOfIntegers, _) => FieldType::Text,
        _ => usual,
    }
}

/// A column's field in the schema, and where its values come from.
fn plan_column(
    column: &Column,
    field_type: FieldType,
    table: &mut Table<'_, '_>,
    reader: Option<&Reader>,
    container: Container,
) -> (Field, Source) {
    let name = &column.name;
    let built = Field::new(name, columnar::data_type(field_type), true);
    let Content::Input(column) = column.content else { return (built, Source::Own(field_type)) };
    let request = table.request();
    let stored = reader.and_then(|reader| reader.schema.fields().get(column));
    let Some(stored) =
        stored.filter(|field| container == Container::Parquet || columnar::fits_numpy(field))
    else {
        return (built, Source::Field(request.carry(column), field_type));
    };
    let field = Field::clone(stored).with_name(name);
    (field, Source::Passed { array: request.pass(column), column })
}

/// The arrays that `batch` passes on.
fn passed(batch: &Batch) -> &[ArrayRef] {
    let arrays = batch.passed.as_ref().and_then(|passed| passed.downcast_ref::<Vec<ArrayRef>>());
    arrays.map_or(&[], Vec::as_slice)
}

/// One of the arrays of `batch`, with a row for each of `records` and any new `texts` in those rows.
fn passed_rows(
    batch: &Batch,
    array: usize,
    records: &[u32],
    texts: Option<Vec<Option<Vec<u8>>>>,
    field: &Field,
) -> Result<ArrayRef> {
    let mut array = Arc::clone(&passed(batch)[array]);
    if !records.iter().copied().eq(0..batch.len() as u32) {
        array = columnar::take(&array, records)
            .map_err(|cause| Error::in_file(batch.file(), cause.to_string()))?;
    }
    let Some(mut texts) = texts else { return Ok(array) };
    texts.resize(array.len(), None);
    columnar::with_texts(&array, &texts).ok_or_else(|| {
        let (name, data_type) = (field.name(), field.data_type());
        let cause = format!("{name:?} has the type {data_type}, which cannot be rewritten");
        Error::in_file(batch.file(), cause)
    })
}
