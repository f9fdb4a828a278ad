//! Keeping the first of each class of equivalent puzzles.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use engine::Route;
use formats::files::Output;
use formats::input::{ReadOptions, Request, Wanted};
use formats::records::{Batch, FieldType, Record, Value};
use formats::sink::{Encoding, Rows, Sheet, Writer, begin_records};
use model::{Cancel, Error, Message, Result, Setting};

use super::canon::{Class, canonical_forms, class_of, classic_route};
use super::tally::Tally;
use crate::batch::{Aim, process};
use crate::{Corpus, Summary};

const DROPPED: [(&str, FieldType); 6] = [
    ("file", FieldType::Text),
    ("line", FieldType::Integer),
    ("reason", FieldType::Text),
    ("matched_file", FieldType::Text),
    ("matched_line", FieldType::Integer),
    ("note", FieldType::Text),
];

/// Writes the first record of each class of equivalent classic 9x9 puzzles, as it was.
#[derive(Debug)]
pub struct Dedupe<'a> {
    firsts: HashMap<Class, First>,
    inputs: Vec<SeenInput>,
    kept: Writer<'a>,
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

/// Where the first record of a class is.
#[derive(Clone, Copy, Debug)]
struct First {
    /// An index into the inputs.
    input: u32,
    line: u64,
}

#[derive(Debug)]
struct SeenInput {
    name: String,
    is_excluded: bool,
    kinds: Kinds,
}

/// Which kinds of grid some records have. One of each kind is never equivalent to one of the other.
#[derive(Clone, Copy, Debug, Default)]
struct Kinds {
    has_full: bool,
    has_open: bool,
}

impl Kinds {
    fn add(&mut self, batch: &Batch) {
        let cells = batch.list.clues.cells() as u64;
        for (row, &clues) in batch.list.clue_counts.iter().enumerate() {
            let is_readable = batch.fault(row).is_none();
            self.has_full |= is_readable && clues == cells;
            self.has_open |= is_readable && clues < cells;
        }
    }

    /// The kind in words, if there is just one.
    fn only(self) -> Option<&'static str> {
        match (self.has_full, self.has_open) {
            (true, false) => Some("full grids"),
            (false, true) => Some("puzzles with blanks"),
            _ => None,
        }
    }
}

struct Classified {
    batch: Batch,
    /// For each record, its class or why it has none.
    classes: Vec<Result<Class, String>>,
    tally: Tally,
}

impl<'a> Dedupe<'a> {
    /// A job that writes to `out`, and to `dropped` a row for each other record, as CSV or as its name asks.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(out: Output<'a>, dropped: Option<Output<'a>>) -> Result<Self> {
        let out = if dropped.is_some() { out.outliving_reader() } else { out };
        let dropped =
            dropped.map(|file| Sheet::named(file.outliving_reader(), &DROPPED)).transpose()?;
        Ok(Self {
            firsts: HashMap::new(),
            inputs: Vec::new(),
            kept: Writer::new(out),
            dropped,
            counts: Duplicates::default(),
        })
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
        let wanted = Request::new(&corpus.input).finish();
        let route = classic_route(corpus)?;
        self.read(corpus, wanted, route, None)
    }

    /// Takes one input through on the current rayon pool.
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, or reading or writing fails.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let route = classic_route(corpus)?;
        let mut request = Request::new(&corpus.input);
        let encoding = begin_records(&mut self.kept, &mut request)?;
        let wanted = request.finish();
        self.read(corpus, wanted, route, Some(&encoding))
    }

    /// Ends the outputs, and puts them in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Duplicates> {
        let mut outputs = Vec::new();
        let kept = self.kept.close()?;
        let has_only_faults = self.counts.invalid > 0 && self.counts.kept == 0;
        if !(has_only_faults && kept.would_replace()) {
            outputs.push(kept);
        }
        if let Some(dropped) = self.dropped {
            outputs.push(dropped.close()?);
        }
        Output::finish_all(outputs)?;
        Ok(self.counts)
    }

    /// An input that is only excluded has no `encoding`.
    fn read(
        &mut self,
        corpus: &mut Corpus,
        wanted: Wanted,
        route: Route,
        encoding: Option<&Encoding<'_>>,
    ) -> Result<()> {
        self.inputs.push(SeenInput {
            name: corpus.name().to_owned(),
            is_excluded: encoding.is_none(),
            kinds: Kinds::default(),
        });
        let classify = |batch: &Batch| {
            encoding.inspect(|encoding| encoding.help_output());
            let (forms, tally) = canonical_forms(batch, &Cancel::default())?;
            let classes = forms.into_iter().map(|form| form.map(|form| class_of(&form))).collect();
            Ok(Classified { batch: batch.clone(), classes, tally })
        };
        process(
            &mut corpus.input.read(wanted),
            (route, Aim::Speed),
            || Ok(()),
            |(), batch, _| classify(batch),
            |classified| self.sift(classified, encoding),
        )
    }

    /// Which record of a class comes first depends on their order, so this step is serial.
    fn sift(&mut self, classified: Classified, encoding: Option<&Encoding<'_>>) -> Result<()> {
        let Classified { batch, classes, tally } = classified;
        self.counts.unreadable.merge(&tally.unreadable);
        let input = self.inputs.len() as u32 - 1;
        self.inputs[input as usize].kinds.add(&batch);
        if encoding.is_some() {
            self.check_excluded_can_match()?;
        }
        let mut kept = Vec::new();
        for (record, class) in batch.records().zip(classes) {
            let earlier = match class.map(|class| self.firsts.entry(class)) {
                Ok(Entry::Vacant(entry)) => {
                    entry.insert(First { input, line: record.line() });
                    kept.push(record.index as u32);
                    continue;
                }
                Ok(Entry::Occupied(first)) => Ok(*first.get()),
                Err(cause) => Err(cause),
            };
            if encoding.is_some() {
                self.drop_record(record, earlier)?;
            }
        }
        let Some(encoding) = encoding else { return Ok(()) };
        self.counts.kept += kept.len() as u64;
        self.kept.put(encoding.piece_of(&Rows::of_records(&batch, &kept))?, encoding)
    }

    /// Refuses to compare the solutions of one input with the puzzles of another, which would find
    /// no leak however many there are.
    fn check_excluded_can_match(&self) -> Result<()> {
        let Some(current) = self.inputs.last() else { return Ok(()) };
        let Some(own) = current.kinds.only() else { return Ok(()) };
        for excluded in self.inputs.iter().filter(|input| input.is_excluded) {
            if let Some(theirs) = excluded.kinds.only()
                && theirs != own
            {
                let cause = format!(
                    "it was read as {theirs} and {} as {own}, so none could match; \
                     give the columns to compare one name in both, and that name to ",
                    current.name
                );
                return Err(Error::in_file(
                    &excluded.name,
                    Message::new(cause).and(Setting::PuzzleColumn),
                ));
            }
        }
        Ok(())
    }

    /// Counts and lists a record that matches an `earlier` one, or that has no class for this cause.
    fn drop_record(&mut self, record: Record<'_>, earlier: Result<First, String>) -> Result<()> {
        let counts = &mut self.counts;
        let (count, reason) = match &earlier {
            Ok(first) if self.inputs[first.input as usize].is_excluded => {
                (&mut counts.excluded, "excluded")
            }
            Ok(_) => (&mut counts.duplicates, "duplicate"),
            Err(_) => (&mut counts.invalid, "invalid"),
        };
        *count += 1;
        let Some(dropped) = &mut self.dropped else { return Ok(()) };
        let [matched_file, matched_line, note] = match &earlier {
            Ok(first) => {
                let file = Value::text(&self.inputs[first.input as usize].name);
                [file, Value::Count(first.line), Value::Absent]
            }
            Err(cause) => [Value::Absent, Value::Absent, Value::text(cause)],
        };
        let file = Value::text(record.batch.file());
        dropped.push([
            file,
            Value::Count(record.line()),
            Value::Name(reason),
            matched_file,
            matched_line,
            note,
        ])
    }
}
