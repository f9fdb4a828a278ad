//! A second file that says something of each puzzle, such as another solver's answer or count.
//!
//! It is held in memory. Its records are matched by puzzle if it has puzzles, and else by order.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use model::{Error, Grid, Layout, Puzzle, Result, Status};

use crate::input::{Chunk, Input, InputFormat, IsUnique, Meter, ReadOptions, Request, Source};
use crate::records::{Batch, Origin, Record, real};

/// What solvers print in place of a solution, unlike their banners and totals.
const VERDICTS: [&str; 11] = [
    "unsolv",
    "no solution",
    "not solv",
    "impossible",
    "unsat",
    "invalid",
    "multiple",
    "gave",
    "fail",
    "none",
    "timeout",
];

pub type Answer = Result<Grid, Box<str>>;

#[derive(Debug)]
pub struct Companion<T> {
    name: String,
    items: Vec<Item<T>>,
    /// For each puzzle, the item that it takes next.
    by_puzzle: Option<HashMap<Key, usize>>,
    asked: usize,
    /// How many puzzles had no item, and where the first is.
    lacking: (u64, Option<String>),
    /// Records that are unreadable here cannot find theirs.
    unreadable: usize,
    /// Where the two files seem to get out of step.
    pub first_misfit: Option<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug)]
struct Item<T> {
    line: u64,
    value: T,
    is_taken: bool,
    /// The next item for the same puzzle.
    next: Option<usize>,
}

/// A puzzle's clues, or the text of its pencilmarks. A 9x9 grid needs no allocation.
type Key = Grid;

fn key(puzzle: &Puzzle) -> Key {
    if puzzle.has_pencilmarks() {
        Key::new(puzzle.to_string().as_bytes())
    } else {
        puzzle.clues().clone()
    }
}

/// What a record with no puzzle says: a verdict, or else why it is unreadable. A title says nothing.
fn failure(record: Record<'_>, cause: &str, input: &Input) -> Option<Box<str>> {
    let text = String::from_utf8_lossy(record.text()).trim().to_lowercase();
    if VERDICTS.iter().any(|word| text.contains(word)) && !text.contains(char::is_numeric) {
        Some(text.into())
    } else if input.is_title(text.as_bytes()) {
        None
    } else {
        Some(cause.into())
    }
}

impl Companion<Answer> {
    /// `options` name the column of solutions, if any, and give the puzzles' shape.
    pub fn of_answers(path: &Path, options: &ReadOptions, is_unique: IsUnique) -> Result<Self> {
        // Every line counts, since a verdict stands for an answer.
        let options = ReadOptions {
            whole_records: true,
            strict: true,
            format: None,
            puzzle_column: None,
            ..options.clone()
        };
        let alone = ReadOptions {
            puzzle_column: options.solution_column.clone(),
            solution_column: None,
            ..options.clone()
        };
        let mut input = open_as_any(path, &[options, alone], is_unique)?;
        let mut all = Vec::new();
        while let Some(batch) = input.next_batch()? {
            for record in batch.records() {
                let own = match record.puzzle() {
                    Ok(puzzle) => Ok(puzzle.clone()),
                    Err(cause) => match failure(record, cause, &input) {
                        Some(failure) => Err(failure),
                        None => continue,
                    },
                };
                let stored =
                    record.stored_solution().map(|stored| stored.cloned().map_err(Box::from));
                all.push((record.line(), own, stored));
            }
        }
        let has_puzzles = input.has_solutions()
            || all.iter().any(|(_, own, stored)| own.is_ok() && stored.is_some());
        let item = |(line, own, stored): (u64, Result<Puzzle, Box<str>>, Option<Answer>)| {
            if has_puzzles {
                let answer = stored.unwrap_or_else(|| Err("it is empty".into()));
                (line, own.ok().as_ref().map(key), answer)
            } else {
                (line, None, own.map(|own| own.clues().clone()))
            }
        };
        Ok(Self::new(&input, all.into_iter().map(item), has_puzzles))
    }
}

impl Companion<Option<u64>> {
    /// The column `guesses` of a table. A count that is empty or was given up is `None`.
    pub fn of_counts(path: &Path, options: &ReadOptions, is_unique: IsUnique) -> Result<Self> {
        const COLUMN: &str = "guesses";
        let options = ReadOptions {
            keep: vec![COLUMN.into()],
            format: None,
            puzzle_column: None,
            solution_column: None,
            ..options.clone()
        };
        // A table with no grid in it is still a table, of records that cannot be read.
        let alone = ReadOptions { puzzle_column: Some(COLUMN.into()), ..options.clone() };
        let forced = ReadOptions { format: Some(InputFormat::Csv), ..alone.clone() };
        let mut input = open_as_any(path, &[options, alone, forced], is_unique)?;
        let mut request = Request::new(&input);
        let status = request.find("status").ok().map(|column| request.carry(column));
        let wanted = request.finish();
        let mut source = input.read(wanted);
        let mut all = Vec::new();
        while let Some(batch) = source.read_batch()? {
            for record in batch.records() {
                let text = record.field(0).input_text().trim_ascii();
                let gave_up = status.is_some_and(|field| {
                    record.field(field).input_text() == Status::GaveUp.name().as_bytes()
                });
                let count = match real(text) {
                    _ if text.is_empty() || gave_up => None,
                    Some(count) if (0.0..1e15).contains(&count) && count.fract() == 0.0 => {
                        Some(count as u64)
                    }
                    _ => {
                        let cause = format!(
                            "{:?} is not a count of guesses",
                            String::from_utf8_lossy(text)
                        );
                        return Err(Error::at_line(batch.file(), record.line(), cause));
                    }
                };
                all.push((record.line(), record.puzzle().ok().map(key), count));
            }
        }
        drop(source);
        Ok(Self::new(&input, all.into_iter(), input.has_blanks()))
    }
}

/// With the first of `choices` that fits, or else the first one's error. A pipe has one try.
fn open_as_any(path: &Path, choices: &[ReadOptions], is_unique: IsUnique) -> Result<Input> {
    let mut later = choices[1..].iter().filter(|_| path.is_file());
    Input::open(path, &choices[0], is_unique).or_else(|error| {
        later.find_map(|options| Input::open(path, options, is_unique).ok()).ok_or(error)
    })
}

impl<T: Clone> Companion<T> {
    fn new(
        input: &Input,
        all: impl DoubleEndedIterator<Item = (u64, Option<Key>, T)> + ExactSizeIterator,
        has_puzzles: bool,
    ) -> Self {
        let mut items = Vec::with_capacity(all.len());
        let mut by_puzzle = HashMap::with_capacity(if has_puzzles { all.len() } else { 0 });
        // From the end, each item takes the place of the next one for its puzzle.
        for (index, (line, key, value)) in all.enumerate().rev() {
            let next = key.and_then(|key| by_puzzle.insert(key, index));
            items.push(Item { line, value, is_taken: false, next });
        }
        items.reverse();
        let (name, by_puzzle) = (input.name().to_owned(), has_puzzles.then_some(by_puzzle));
        let warnings = if has_puzzles { input.meter().warnings(input.name()) } else { Vec::new() };
        Self {
            name,
            items,
            by_puzzle,
            asked: 0,
            lacking: (0, None),
            unreadable: 0,
            first_misfit: None,
            warnings,
        }
    }

    /// The item of the next record. One that `fits` says nothing against the order.
    pub fn take(&mut self, record: Record<'_>, fits: impl Fn(&T) -> bool) -> Option<T> {
        let place = || format!("{}:{}", record.batch.file(), record.line());
        self.asked += 1;
        let at = match (&mut self.by_puzzle, record.puzzle()) {
            (None, _) => Some(self.asked - 1),
            (Some(_), Err(_)) => {
                self.unreadable += 1;
                return None;
            }
            // A puzzle that comes more often than its item has the same one again.
            (Some(known), Ok(puzzle)) => known
                .get_mut(&key(puzzle))
                .map(|at| std::mem::replace(at, self.items[*at].next.unwrap_or(*at))),
        };
        let Some(Item { line, value, is_taken, .. }) = at.and_then(|at| self.items.get_mut(at))
        else {
            self.lacking.0 += 1;
            self.lacking.1.get_or_insert_with(place);
            return None;
        };
        *is_taken = true;
        if self.first_misfit.is_none() && self.by_puzzle.is_none() && !fits(value) {
            self.first_misfit = Some(format!(
                "{}:{line} is the first that does not fit its puzzle, {}",
                self.name,
                place()
            ));
        }
        Some(value.clone())
    }

    /// Where it has too few or too many, once every puzzle has asked.
    pub fn mismatch(&self) -> Option<String> {
        let spare =
            Vec::from_iter(self.items.iter().filter(|item| !item.is_taken).map(|item| item.line));
        let faults = [
            self.lacking.1.as_ref().map(|first| {
                format!("nothing for {} of the puzzles, from {first} on", self.lacking.0)
            }),
            (spare.len() > self.unreadable).then(|| {
                format!("{} too many, from line {} on", spare.len() - self.unreadable, spare[0])
            }),
        ];
        let faults = Vec::from_iter(faults.into_iter().flatten());
        let (way, misfit) = (
            if self.by_puzzle.is_some() { "puzzle" } else { "order" },
            self.first_misfit.iter().map(|misfit| format!("; {misfit}")),
        );
        (!faults.is_empty()).then(|| {
            format!(
                "{}, matched by {way}, has {}{}",
                self.name,
                faults.join(", and "),
                String::from_iter(misfit)
            )
        })
    }
}

/// A source whose batches are read in turn, so that `attach` sees its records in their order.
pub struct Accompanied<'a, F> {
    pub source: &'a mut dyn Source<'static>,
    pub attach: F,
}

impl<F: FnMut(&mut Batch) + Send> Source<'static> for Accompanied<'_, F> {
    fn origin(&self) -> Arc<Origin> {
        self.source.origin()
    }

    fn layout(&self) -> Option<&Layout> {
        self.source.layout()
    }

    fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>> {
        self.source.divide(pieces, largest)
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk<'static>>> {
        let Some(Chunk { records, weight, parse }) = self.source.next_chunk()? else {
            return Ok(None);
        };
        let mut read = Batch::new(self.origin());
        let progress = parse(&mut read)?;
        (self.attach)(&mut read);
        let parse = Box::new(move |batch: &mut Batch| {
            *batch = read;
            Ok(progress)
        });
        Ok(Some(Chunk { records, weight, parse }))
    }

    fn joins_chunks(&self) -> bool {
        false
    }

    fn meter(&self) -> Meter {
        self.source.meter()
    }

    fn check_unchanged(&self) -> Result<()> {
        self.source.check_unchanged()
    }
}
