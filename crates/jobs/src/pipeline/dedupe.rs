//! Keeping the first of each class of equivalent puzzles.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use formats::corpus::ReadOptions;
use formats::files::Output;
use formats::records::{Batch, FieldType, Value};
use model::{Cancel, Puzzle, Result};

use super::canon::{classic_route, forms};
use super::filter::Tally;
use super::record_file::RecordFile;
use super::row_format::RowFormat;
use super::sheet::Sheet;
use crate::batch::{EarlyOutput, process};
use crate::measures::RowSet;
use crate::{Corpus, Summary};

const DROPPED: [(&str, FieldType); 6] = [
    ("file", FieldType::Text),
    ("line", FieldType::Integer),
    ("reason", FieldType::Text),
    ("matched_file", FieldType::Text),
    ("matched_line", FieldType::Integer),
    ("note", FieldType::Text),
];

/// A whole canonical form, so that no two classes can collide: 81 digits, two to a byte.
pub(crate) type Class = [u8; 41];

/// Writes the first record of each class of equivalent classic 9x9 puzzles, as it was.
#[derive(Debug)]
pub struct Dedupe<'a> {
    /// The first record of each class: its input, as an index into `inputs`, and its line.
    firsts: HashMap<Class, (u32, u64)>,
    /// Each input's name, and whether it is only excluded.
    inputs: Vec<(String, bool)>,
    kept: RecordFile<'a>,
    dropped: Option<Sheet<'a>>,
    counts: Duplicates,
}

/// What [`Dedupe`] did with the records that it could keep.
#[derive(Clone, Debug, Default)]
pub struct Duplicates {
    /// The first of their classes.
    pub kept: u64,
    /// Those equivalent to one that was kept.
    pub duplicates: u64,
    /// Those equivalent to one that was excluded.
    pub excluded: u64,
    /// Those with no canonical form.
    pub invalid: u64,
    /// The same, together with those of the excluded inputs.
    pub unreadable: Summary,
}

/// A batch, and each record's class or why it has none.
type Classified = (Batch, Vec<Result<Class, String>>, Tally);

impl<'a> Dedupe<'a> {
    /// A job that writes to `out`, and to `dropped` a row for each other record, as CSV or as its name asks.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(out: Output<'a>, dropped: Option<Output<'a>>) -> Result<Self> {
        let out = if dropped.is_some() { out.outliving_reader() } else { out };
        let dropped =
            dropped.map(|file| Sheet::named(file.outliving_reader(), &DROPPED)).transpose()?;
        let (firsts, inputs, counts) = Default::default();
        Ok(Self { firsts, inputs, kept: RecordFile::new(out), dropped, counts })
    }

    /// Opens a file to [`exclude`](Self::exclude). It may have other columns than the input that
    /// `options` are for, so a column's name counts only if the file has it, and a number only if
    /// the file is ambiguous.
    ///
    /// # Errors
    /// As for [`Corpus::open`].
    pub fn open_excluded(path: &Path, options: &ReadOptions) -> Result<Corpus> {
        let options = &ReadOptions { solution_column: None, ..options.clone() };
        let Some(column) = options.puzzle_column.as_ref().filter(|_| path.is_file()) else {
            return Corpus::open(path, options);
        };
        let detecting = &ReadOptions { puzzle_column: None, ..options.clone() };
        let [first, second] = if column.parse::<usize>().is_ok() {
            [detecting, options]
        } else {
            [options, detecting]
        };
        Corpus::open(path, first).or_else(|_| Corpus::open(path, second))
    }

    /// Makes later inputs lose the puzzles that are equivalent to one of these.
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, or reading fails.
    pub fn exclude(&mut self, corpus: &mut Corpus) -> Result<()> {
        self.read(corpus, None)
    }

    /// Takes one input through on the current rayon pool.
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, or reading or writing fails.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        classic_route(corpus)?;
        let format = self.kept.begin(corpus)?;
        self.read(corpus, Some(&format))
    }

    /// Ends the outputs, and puts them in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Duplicates> {
        let kept = self.kept.close()?;
        self.dropped.map(Sheet::finish).transpose()?;
        kept.finish().map(|()| self.counts)
    }

    fn read(&mut self, corpus: &mut Corpus, format: Option<&RowFormat>) -> Result<()> {
        self.inputs.push((corpus.name().to_owned(), format.is_none()));
        let work = |(): &mut (), batch: &Batch, _: &EarlyOutput<'_, Classified>| {
            format.inspect(|format| format.help_output());
            let (copy, (forms, tally)) = (batch.clone(), forms(batch, &Cancel::default())?);
            Ok((
                copy,
                forms.into_iter().map(|form| form.map(|form| class_of(&form))).collect(),
                tally,
            ))
        };
        let route = classic_route(corpus)?;
        process(&mut **corpus, route, || Ok(()), work, |classified| self.sift(classified, format))
    }

    fn sift(
        &mut self,
        (batch, classes, tally): Classified,
        format: Option<&RowFormat>,
    ) -> Result<()> {
        let (input, counts) = (self.inputs.len() as u32 - 1, &mut self.counts);
        counts.unreadable.merge(&tally.unreadable);
        let mut kept = Vec::new();
        for (record, class) in batch.records().zip(classes) {
            let (count, reason, first, note) =
                match (class.map(|class| self.firsts.entry(class)), format) {
                    (Ok(Entry::Vacant(entry)), _) => {
                        entry.insert((input, record.line()));
                        kept.push(record.index as u32);
                        continue;
                    }
                    (_, None) => continue,
                    (Ok(Entry::Occupied(first)), _) if self.inputs[first.get().0 as usize].1 => {
                        (&mut counts.excluded, "excluded", Some(*first.get()), String::new())
                    }
                    (Ok(Entry::Occupied(first)), _) => {
                        (&mut counts.duplicates, "duplicate", Some(*first.get()), String::new())
                    }
                    (Err(cause), _) => (&mut counts.invalid, "invalid", None, cause),
                };
            *count += 1;
            if let Some(dropped) = &mut self.dropped {
                let (file, line) = first.map_or((Value::Absent, Value::Absent), |(input, line)| {
                    (Value::text(&self.inputs[input as usize].0), Value::Count(line))
                });
                let (own_file, own_line) = (Value::text(batch.file()), Value::Count(record.line()));
                dropped.push([
                    own_file,
                    own_line,
                    Value::Name(reason),
                    file,
                    line,
                    Value::text(&note),
                ])?;
            }
        }
        let Some(format) = format else { return Ok(()) };
        counts.kept += kept.len() as u64;
        let mut rows = format.rows(&batch);
        rows.write(RowSet::bare(&batch, &kept))?;
        self.kept.put(rows.finish()?, format)
    }
}

pub(crate) fn class_of(form: &Puzzle) -> Class {
    let mut class = [0; 41];
    for (byte, digits) in class.iter_mut().zip(form.clues().values().chunks(2)) {
        *byte = digits.iter().fold(0, |byte, digit| byte << 4 | digit);
    }
    class
}
