//! Records: puzzles together with where they were read.

use std::ops::Range;
use std::sync::Arc;

use super::{Grid, Puzzle, Random, Symbols};

/// Consecutive records of one input.
#[derive(Debug)]
pub struct Batch {
    pub(crate) origin: Arc<Origin>,
    /// Apart from the entries, so that a solver can take them as one slice.
    pub(crate) puzzles: Vec<Puzzle>,
    pub(crate) entries: Vec<Entry>,
    /// The input's bytes, if the reader was asked to keep them.
    pub(crate) text: Vec<u8>,
}

/// What all records of one input share.
#[derive(Debug)]
pub(crate) struct Origin {
    pub file: String,
    pub symbols: Symbols,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub line: u64,
    /// The index of its puzzle in the batch, or the cause if it is unreadable.
    pub content: Result<usize, Box<str>>,
    /// Only when asked for, since the main job cannot afford an allocation per record.
    pub extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// Its place in the input, in the formats where records may share a line.
    pub offset: Option<u64>,
    pub kept: Vec<String>,
    pub stored_solution: Option<Result<Grid, Box<str>>>,
    /// Where in the batch's text the record, its puzzle and its stored solution are.
    pub span: Range<usize>,
    pub puzzle_span: Range<usize>,
    pub solution_span: Range<usize>,
    pub rewriting: Rewriting,
}

impl Extras {
    pub fn shift(&mut self, bytes: usize) {
        for span in [&mut self.span, &mut self.puzzle_span, &mut self.solution_span] {
            *span = span.start + bytes..span.end + bytes;
        }
    }
}

/// How another puzzle takes the place of a record's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rewriting {
    #[default]
    InPlace,
    /// As a JSON string.
    InQuotes,
    /// Without the titles and rules of a drawn grid, which have no place among one-line puzzles.
    Alone,
}

/// One record of a [`Batch`]: a puzzle, or the reason why it could not be read.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    batch: &'a Batch,
    entry: &'a Entry,
}

impl Batch {
    pub(crate) fn new(origin: Arc<Origin>) -> Self {
        Self { origin, puzzles: Vec::new(), entries: Vec::new(), text: Vec::new() }
    }

    /// Keeps the buffers.
    pub(crate) fn clear(&mut self) {
        self.puzzles.clear();
        self.entries.clear();
        self.text.clear();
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
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// Every record, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.entries.iter().map(|entry| Record { batch: self, entry })
    }

    /// Adds a classic puzzle whose clues `read` writes in place, unless that returns `None`.
    #[inline(always)]
    pub(crate) fn push_classic<T>(
        &mut self,
        line: u64,
        read: impl FnOnce(&mut [u8; 81]) -> Option<T>,
    ) -> Option<T> {
        let index = self.puzzles.len();
        self.puzzles.resize_with(index + 1, || Puzzle::classic([0; 81]));
        let result = self.puzzles[index].clues_mut().as_81_mut().and_then(read);
        if result.is_some() {
            self.entries.resize_with(self.entries.len() + 1, || Entry {
                line,
                content: Ok(index),
                extras: None,
            });
        } else {
            self.puzzles.pop();
        }
        result
    }

    pub(crate) fn push(
        &mut self,
        line: u64,
        puzzle: Result<Puzzle, String>,
        extras: Option<Box<Extras>>,
    ) {
        let content = puzzle.map_err(String::into_boxed_str).map(|puzzle| {
            self.puzzles.push(puzzle);
            self.puzzles.len() - 1
        });
        self.entries.push(Entry { line, content, extras });
    }
}

impl<'a> Record<'a> {
    /// The line on which it starts, from 1.
    #[inline]
    pub fn line(self) -> u64 {
        self.entry.line
    }

    /// Its puzzle.
    ///
    /// # Errors
    /// The reason why it could not be read, such as "82 cells, expected 81".
    #[inline]
    pub fn puzzle(self) -> Result<&'a Puzzle, &'a str> {
        self.entry
            .content
            .as_ref()
            .map(|&index| &self.batch.puzzles[index])
            .map_err(|cause| &**cause)
    }

    /// Its item among `results`, which has one for each of [`Batch::puzzles`].
    /// An unreadable record has none.
    #[inline]
    pub fn pick<T>(self, results: &[T]) -> Option<&T> {
        results.get(*self.entry.content.as_ref().ok()?)
    }

    /// A random-looking number for its `index`-th use, to give as the stream of
    /// [`Puzzle::shuffled`]. It depends on the record's place and clues, not on its batch.
    pub fn stream(self, index: u64) -> u64 {
        let clues = self.puzzle().map_or(&[][..], |puzzle| puzzle.clues().values());
        let words = clues
            .chunks(8)
            .map(|eight| eight.iter().fold(0, |word, &clue| word << 8 | u64::from(clue)));
        let place =
            self.entry.extras.as_ref().and_then(|extras| extras.offset).unwrap_or(self.line());
        words.fold(Random::mix(Random::mix(index, 0), place), Random::mix)
    }

    /// The fields that [`ReadOptions::keep`](crate::ReadOptions::keep) names.
    pub fn kept(self) -> &'a [String] {
        self.entry.extras.as_ref().map_or(&[], |extras| &extras.kept)
    }

    /// The solution stored beside the puzzle, or why that could not be read.
    /// Needs [`ReadOptions::whole_records`](crate::ReadOptions::whole_records).
    pub fn stored_solution(self) -> Option<Result<&'a Grid, &'a str>> {
        Some(
            self.entry
                .extras
                .as_ref()?
                .stored_solution
                .as_ref()?
                .as_ref()
                .map_err(|cause| &**cause),
        )
    }

    /// The record as it stands in the input.
    /// Needs [`ReadOptions::whole_records`](crate::ReadOptions::whole_records).
    pub fn text(self) -> &'a [u8] {
        let span = self.entry.extras.as_ref().map_or(0..0, |extras| extras.span.clone());
        self.batch.text.get(span).unwrap_or_default()
    }

    /// [`text`](Self::text) with another puzzle in place of its own, and likewise the stored
    /// solution if one is given. Each is written as one line, with the blank that the record used.
    pub fn text_with(self, puzzle: &Puzzle, solution: Option<&Grid>) -> Vec<u8> {
        let Some(extras) = self.entry.extras.as_ref().filter(|_| !self.text().is_empty()) else {
            return Vec::new();
        };
        let (text, symbols) = (&self.batch.text, self.batch.symbols());
        let old = text.get(extras.puzzle_span.clone()).unwrap_or_default();
        let uses = |blank: &&u8| old.len() == puzzle.layout().cells() && old.contains(blank);
        let mut blanks = Symbols::BLANKS.iter().filter(uses);
        let same_blank = blanks.find_map(|&blank| symbols.with_blank(blank.into()).ok());
        let symbols = same_blank.as_ref().unwrap_or(symbols);

        let mut edits = vec![(extras.puzzle_span.clone(), symbols.puzzle_text(puzzle))];
        let solution = solution.filter(|_| extras.stored_solution.is_some());
        edits.extend(solution.map(|grid| (extras.solution_span.clone(), symbols.grid_text(grid))));
        edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        let mut edited = self.text().to_vec();
        for (span, line) in edits {
            let line = match extras.rewriting {
                Rewriting::InPlace => line,
                Rewriting::InQuotes => format!("\"{line}\""),
                Rewriting::Alone => return line.into_bytes(),
            };
            let within = span.start - extras.span.start..span.end - extras.span.start;
            edited.splice(within, line.into_bytes());
        }
        edited
    }
}
