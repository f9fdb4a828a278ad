//! Records: puzzles together with where they were read, and with the fields beside them.

use std::any::Any;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use model::{Error, Grid, Layout, Message, Puzzle, PuzzleList, Random, Result, Symbols, those};

use super::fields::Fields;
use super::unapplied::UnappliedRule;
use super::value::Value;

/// Consecutive records of one input.
#[derive(Clone, Debug)]
pub struct Batch {
    pub origin: Arc<Origin>,
    /// A row for each record. An unreadable one has a blank grid.
    pub list: PuzzleList,
    /// The rows of the unreadable records, rising, each with the cause.
    pub faults: Vec<(usize, Box<str>)>,
    /// The rules that records state and their layouts lack, by rising row.
    pub unapplied: Vec<UnappliedRule>,
    /// The first row with a field that the job cannot keep whole, and why.
    loss: Option<(usize, Message)>,
    /// The readable puzzles as objects, made when first asked for.
    puzzles: OnceLock<Vec<Puzzle>>,
    /// Each record's offset in the input, in the formats where records may share a line.
    pub(crate) offsets: Vec<u64>,
    /// [`Origin::carried`] fields for each record.
    pub fields: Fields,
    /// The input's bytes. This and the next two are empty unless the reader keeps whole records.
    pub text: Vec<u8>,
    /// For each record.
    pub places: Vec<Place>,
    /// Those of all records, in order.
    pub solutions: Vec<StoredSolution>,
    /// For each other solver that is being compared, its guesses on each record.
    pub counts: Vec<Vec<Option<u64>>>,
    /// Where the input goes on after it, if a job runs over all of that.
    pub end: u64,
    /// The Arrow arrays of the columns that a Parquet or NumPy input passes on with their own types.
    pub(crate) passed: Option<Arc<dyn Any + Send + Sync>>,
}

/// What all records of one input share.
#[derive(Debug)]
pub struct Origin {
    pub file: String,
    pub symbols: Symbols,
    /// The layout of most puzzles, or else any with as many cells.
    pub layout: Layout,
    /// How many fields each record carries.
    pub carried: usize,
    pub rewriting: Rewriting,
}

/// Where a record and its puzzle are in the batch's text, and which stored solutions are its own.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub whole: Range<usize>,
    pub puzzle: Range<usize>,
    pub solutions: Range<usize>,
}

/// A grid that an input has beside a puzzle, as its solution.
#[derive(Clone, Debug)]
pub struct StoredSolution {
    /// The grid, or why it is unreadable.
    pub grid: Result<Grid, Box<str>>,
    /// Where it is in the batch's text.
    pub span: Range<usize>,
    /// `None` if it stands in no column of the input.
    pub column: Option<usize>,
    /// Whether it is the one of its record's solutions that `check` looks at.
    pub is_checked: bool,
}

/// How another puzzle takes the place of a record's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewriting {
    /// Where the old one stood, and written like it.
    InPlace,
    /// In place, and as a string unless the old one is an array.
    Json,
    /// As one line, without the titles and rules of a drawn grid.
    Alone,
}

/// One record of a [`Batch`]: a puzzle, or the reason why it could not be read.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub batch: &'a Batch,
    pub index: usize,
}

impl Origin {
    /// The origin of puzzles that come from no file.
    pub fn in_memory(name: &str, layout: &Layout, symbols: Symbols) -> Arc<Self> {
        Arc::new(Self {
            file: name.to_owned(),
            symbols,
            layout: layout.clone(),
            carried: 0,
            rewriting: Rewriting::InPlace,
        })
    }
}

impl Batch {
    pub fn new(origin: Arc<Origin>) -> Self {
        Self {
            list: PuzzleList::new(&origin.layout),
            origin,
            faults: Vec::new(),
            unapplied: Vec::new(),
            loss: None,
            puzzles: OnceLock::new(),
            offsets: Vec::new(),
            fields: Fields::default(),
            text: Vec::new(),
            places: Vec::new(),
            solutions: Vec::new(),
            counts: Vec::new(),
            end: 0,
            passed: None,
        }
    }

    /// Puzzles that come from no file, and all stand on line 1.
    pub fn of_puzzles<'a>(layout: &Layout, puzzles: impl Iterator<Item = &'a Puzzle>) -> Self {
        let symbols = Symbols::standard(layout.values());
        let mut batch = Self::new(Origin::in_memory("", layout, symbols));
        for puzzle in puzzles {
            batch.push(1, Ok(puzzle));
        }
        batch
    }

    /// Removes every record, and keeps the buffers.
    pub fn clear(&mut self) {
        self.list.clear();
        self.faults.clear();
        self.unapplied.clear();
        self.loss = None;
        self.puzzles.take();
        self.offsets.clear();
        self.fields.clear();
        self.text.clear();
        self.places.clear();
        self.solutions.clear();
        self.counts.clear();
        self.passed = None;
    }

    /// The input's name: its path as given, or `-` for standard input.
    pub fn file(&self) -> &str {
        &self.origin.file
    }

    /// How the input writes values.
    pub fn symbols(&self) -> &Symbols {
        &self.origin.symbols
    }

    /// The puzzles of the readable records, in order.
    fn puzzles(&self) -> &[Puzzle] {
        self.puzzles.get_or_init(|| {
            let mut puzzles = Vec::with_capacity(self.len());
            let readable = (0..self.len()).filter(|&row| self.fault(row).is_none());
            puzzles.extend(readable.map(|row| self.list.get(row).into_owned()));
            puzzles
        })
    }

    /// Every record, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.len()).map(|index| self.record(index))
    }

    #[inline]
    pub fn record(&self, index: usize) -> Record<'_> {
        Record { batch: self, index }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A record's place among the readable ones, or else why it is unreadable.
    #[inline]
    fn locate(&self, row: usize) -> Result<usize, &str> {
        match self.faults.binary_search_by_key(&row, |fault| fault.0) {
            Ok(at) => Err(&self.faults[at].1),
            Err(before) => Ok(row - before),
        }
    }

    /// Why the record in `row` is unreadable, if it is.
    #[inline]
    pub fn fault(&self, row: usize) -> Option<&str> {
        self.locate(row).err()
    }

    /// Those of `rows` that have a puzzle.
    pub fn readable<'a>(&self, rows: &'a [u32]) -> Cow<'a, [u32]> {
        if self.faults.is_empty() {
            return rows.into();
        }
        those(rows, |row| self.fault(row).is_none()).into()
    }

    /// Notes that the last record has a field that the job cannot keep whole.
    #[cold]
    pub(crate) fn add_loss(&mut self, cause: impl FnOnce() -> Message) {
        let row = self.len() - 1;
        self.loss.get_or_insert_with(|| (row, cause()));
    }

    /// Fails if a record has a field that the job asked for, and cannot keep whole.
    pub fn check_whole(&self) -> Result<()> {
        match &self.loss {
            Some((row, cause)) => Err(self.record(*row).error(cause.clone())),
            None => Ok(()),
        }
    }

    /// Adds a record: its puzzle, or why that is unreadable.
    pub fn push(&mut self, line: u64, puzzle: Result<&Puzzle, &str>) {
        match puzzle {
            Ok(puzzle) => self.list.push(line, puzzle),
            Err(cause) => {
                self.faults.push((self.len(), cause.into()));
                self.list.push_clues(line, 1, |clues| {
                    clues.fill(0);
                    Some(0)
                });
            }
        }
    }
}

impl<'a> Record<'a> {
    /// The line on which it starts, from 1. In Parquet and NumPy files, its row, from 1.
    #[inline]
    pub fn line(self) -> u64 {
        self.batch.list.lines[self.index]
    }

    /// An error that names its file and line.
    pub fn error(self, cause: impl Into<Message>) -> Error {
        Error::at_line(self.batch.file(), self.line(), cause)
    }

    /// Its puzzle.
    ///
    /// # Errors
    /// The reason why it could not be read, such as "82 cells, expected 81".
    #[inline]
    pub fn puzzle(self) -> Result<&'a Puzzle, &'a str> {
        self.batch.locate(self.index).map(|at| &self.batch.puzzles()[at])
    }

    /// A random-looking number for its `index`-th use, to give as the stream of
    /// [`Puzzle::shuffled`]. It depends on the record's place and clues, not on its batch.
    pub fn stream(self, index: u64) -> u64 {
        let clues = match self.batch.fault(self.index) {
            None => self.batch.list.clues.get(self.index),
            Some(_) => &[],
        };
        let words = clues
            .chunks(8)
            .map(|eight| eight.iter().fold(0, |word, &clue| word << 8 | u64::from(clue)));
        let place = self.batch.offsets.get(self.index).copied().unwrap_or(self.line());
        words.fold(Random::mix(Random::mix(index, 0), place), Random::mix)
    }

    /// One of the fields that it carries.
    #[inline]
    pub fn field(self, field: usize) -> Value<'a> {
        self.batch.fields.get(self.index * self.batch.origin.carried + field)
    }

    /// Where it is in the batch's text, if the reader keeps whole records.
    pub fn place(self) -> Option<&'a Place> {
        self.batch.places.get(self.index)
    }

    /// Every grid beside the puzzle that is meant as its solution.
    pub fn stored_solutions(self) -> &'a [StoredSolution] {
        self.place().map_or(&[], |place| &self.batch.solutions[place.solutions.clone()])
    }

    /// The solution stored beside the puzzle, or why that could not be read.
    /// Needs [`ReadOptions::whole_records`](crate::input::ReadOptions::whole_records).
    pub fn stored_solution(self) -> Option<Result<&'a Grid, &'a str>> {
        let checked = self.stored_solutions().iter().find(|stored| stored.is_checked)?;
        Some(checked.grid.as_ref().map_err(|cause| &**cause))
    }

    /// The record as it stands in an input of text.
    /// Needs [`ReadOptions::whole_records`](crate::input::ReadOptions::whole_records).
    pub fn text(self) -> &'a [u8] {
        self.place().map_or(&[], |place| &self.batch.text[place.whole.clone()])
    }
}
