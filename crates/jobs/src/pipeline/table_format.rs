//! Rows as typed arrays, for Parquet and NumPy.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::{Field, Schema, SchemaRef};
use formats::columnar;
use formats::columnar::Builder;
use formats::corpus::Edit;
use formats::files::OutputFormat;
use formats::records::{Batch, FieldType, Record};
use model::{Error, Result, Symbols};

use super::columns::Origin;
use super::options::WriteOptions;
use crate::Corpus;
use crate::measures::{Column, RowSet, Subject};

pub(super) struct TableFormat {
    pub schema: SchemaRef,
    /// The columns that hold puzzles or solutions.
    pub grids: Vec<String>,
    sources: Vec<Source>,
    puzzle_column: Option<usize>,
}

enum Source {
    Built(Subject, FieldType),
    /// One of the batch's arrays, and which column of the input that is.
    Passed(usize, usize),
}

pub(super) struct TableRows {
    /// For each column that is built: its place in the schema, its source and its values so far.
    builders: Vec<(usize, Subject, Builder)>,
    /// The record of each row.
    records: Vec<u32>,
    /// For columns of the input, new texts for some rows.
    edits: HashMap<usize, Vec<Option<Vec<u8>>>>,
    /// Rows past the batch's own number are copies or further solutions, of about this size.
    expected: usize,
    row_bytes: usize,
}

impl TableFormat {
    pub fn new(
        columns: &[(Origin, String)],
        options: &WriteOptions,
        corpus: &mut Corpus,
    ) -> Result<Self> {
        let input = corpus.table().map(|table| table.schema.clone());
        let is_numpy = options.format != OutputFormat::Parquet;
        if options.format == OutputFormat::Npy && columns.len() > 1 {
            return Err(Error::invalid("an .npy file cannot hold several columns; name it .npz"));
        }
        let (mut fields, mut sources, mut grids) = (Vec::new(), Vec::new(), Vec::new());
        for (origin, name) in columns {
            let field_type = match *origin {
                Origin::Ours(subject) => subject.value_type().into(),
                Origin::Input(column) => corpus.column_type(column),
            };
            let field_type = match (*origin, field_type) {
                _ if !is_numpy => field_type,
                (Origin::Ours(_), FieldType::Grid) => FieldType::Cells(corpus.cells()),
                // An optional count may be empty, which only NaN can say.
                (Origin::Ours(Subject::Ours(column)), FieldType::Integer)
                    if column > Column::Note =>
                {
                    FieldType::Real
                }
                (_, FieldType::Integers | FieldType::RowsOfIntegers) => FieldType::Text,
                _ => field_type,
            };
            let passes = |column: usize| {
                input
                    .as_ref()
                    .and_then(|input| input.fields().get(column).map(|field| &**field))
                    .filter(|field| !is_numpy || columnar::fits_numpy(field))
            };
            let built = |subject| {
                (
                    Field::new(name, columnar::data_type(field_type), true),
                    Source::Built(subject, field_type),
                )
            };
            let (field, source) = match *origin {
                Origin::Ours(subject) => built(subject),
                Origin::Input(column) => {
                    match passes(column) {
                        Some(field) if columnar::loses_its_order(field) => {
                            corpus.meter().warn(name, 0, || format!("the categories of {name:?} keep their values, but not their order"));
                            (
                                field.clone().with_name(name).with_dict_is_ordered(false),
                                Source::Passed(corpus.pass(column), column),
                            )
                        }
                        Some(field) => (
                            field.clone().with_name(name),
                            Source::Passed(corpus.pass(column), column),
                        ),
                        None => built(Subject::Field(corpus.carry(column))),
                    }
                }
            };
            grids.extend((field_type == FieldType::Grid).then(|| name.clone()));
            fields.push(field);
            sources.push(source);
        }
        // It tells pandas which column is the index, for example.
        let metadata = input.map(|input| {
            if options.append { input.metadata().clone() } else { columnar::types_only(&input) }
        });
        let schema = Arc::new(Schema::new_with_metadata(fields, metadata.unwrap_or_default()));
        Ok(Self { schema, grids, sources, puzzle_column: corpus.puzzle_column() })
    }

    pub fn rows(&self, batch: &Batch) -> TableRows {
        let builder = |(at, source): (usize, &Source)| match *source {
            Source::Built(subject, kind) => Some((at, subject, Builder::new(kind, batch.len()))),
            Source::Passed(..) => None,
        };
        let cells = batch.list.clues.cells();
        let passed: usize = batch.arrays.iter().map(|array| array.get_array_memory_size()).sum();
        TableRows {
            builders: self.sources.iter().enumerate().filter_map(builder).collect(),
            records: Vec::with_capacity(batch.len()),
            edits: HashMap::new(),
            expected: batch.len(),
            row_bytes: 4 * cells + passed / batch.len().max(1),
        }
    }
}

impl TableRows {
    pub fn push(&mut self, format: &TableFormat, set: RowSet<'_>, symbols: &Symbols) -> Result<()> {
        for (at, subject, builder) in &mut self.builders {
            let (values, rows) = set.column(*subject);
            builder.extend(values, rows, symbols).map_err(|misfit| {
                let (name, record) = (format.schema.field(*at).name(), set.rows[misfit] as usize);
                let cause = match subject {
                    Subject::Field(_) => "is not of the type that it has in the first records; write JSON Lines",
                    _ => "has pencilmarks, which an array of values cannot hold; leave it out with `columns`",
                };
                Error::at_line(
                    set.batch.file(),
                    set.batch.list.lines[record],
                    format!("{name:?} {cause}"),
                )
            })?;
        }
        self.records.extend(set.rows);
        Ok(())
    }

    /// Rewrites grids in the last row, which is that of `record`.
    pub fn edit_last(
        &mut self,
        format: &TableFormat,
        record: Record<'_>,
        edits: Vec<Edit>,
    ) -> Result<()> {
        for edit in edits {
            let column = edit
                .solution
                .map_or(format.puzzle_column, |at| record.stored_solutions()[at].column);
            let cause =
                "a grid with a column for each cell cannot be rewritten here; convert it to CSV";
            let column =
                column.ok_or_else(|| Error::at_line(record.batch.file(), record.line(), cause))?;
            let texts = self.edits.entry(column).or_default();
            texts.resize(self.records.len() - 1, None);
            texts.push(Some(edit.text));
        }
        Ok(())
    }

    /// About the memory of the rows that the batch did not account for.
    pub fn bytes(&self) -> usize {
        self.records.len().saturating_sub(self.expected) * self.row_bytes
    }

    pub fn finish(mut self, format: &TableFormat, batch: &Batch) -> Result<Vec<ArrayRef>> {
        let is_every_record = self.records.iter().copied().eq(0..batch.len() as u32);
        let (records, mut builders) = (self.records, self.builders.into_iter());
        let array = |(source, field): (&Source, &Arc<Field>)| {
            let &Source::Passed(at, column) = source else {
                return Ok(builders.next().expect("one for each").2.finish());
            };
            let mut array = Arc::clone(&batch.arrays[at]);
            if !is_every_record {
                array = columnar::take(&array, &records)
                    .map_err(|cause| Error::in_file(batch.file(), cause))?;
            }
            let Some(mut texts) = self.edits.remove(&column) else { return Ok(array) };
            texts.resize(array.len(), None);
            let cause = || {
                format!(
                    "{:?} has the type {}, which cannot be rewritten",
                    field.name(),
                    field.data_type()
                )
            };
            columnar::with_texts(&array, &texts)
                .ok_or_else(|| Error::in_file(batch.file(), cause()))
        };
        let arrays = format.sources.iter().zip(format.schema.fields()).map(array).collect();
        match self.edits.is_empty() {
            true => arrays,
            false => Err(Error::in_file(
                batch.file(),
                "a grid inside a struct cannot be rewritten; give it a column of its own",
            )),
        }
    }
}
