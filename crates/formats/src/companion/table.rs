//! The entries in a table whose columns have names: one for each row.

use std::collections::VecDeque;
use std::mem;

use model::{Error, Result, Status};

use super::entry::{Answer, Entries, Entry, Key, Remarks};
use crate::input::decoder::Decoder;
use crate::input::{Input, Request, Source, Wanted, answer_in_field};
use crate::records::{Notation, Record, Value, real};

/// Counts are read as reals, which hold every whole number below this.
const COUNT_LIMIT: f64 = 1e15;

pub(super) struct Table {
    input: Input,
    wanted: Wanted,
    columns: Columns,
    remarks: Remarks,
    entries: VecDeque<Entry>,
}

/// What the rows hold. A kept column is a record's first field.
enum Columns {
    /// A puzzle and its answer.
    Pairs,
    /// An answer alone, where a puzzle would be. If its column is kept, it may be a reply.
    Answers(Option<Box<Decoder>>),
    /// A count in the kept column, and perhaps a status in this field.
    Counts { status: Option<usize> },
}

impl Table {
    /// `decoder` reads the replies in the column that `input` keeps, if it keeps one.
    pub fn of_answers(input: Input, decoder: &Decoder) -> Self {
        let request = Request::new(&input);
        let columns = if input.has_solutions() && input.has_blanks() {
            Columns::Pairs
        } else {
            Columns::Answers(request.kept().first().map(|_| Box::new(decoder.clone())))
        };
        let wanted = request.finish();
        Self::new(input, wanted, columns)
    }

    /// `input` keeps the column of counts.
    pub fn of_counts(input: Input) -> Self {
        let mut request = Request::new(&input);
        let status = request.find("status").ok().map(|column| request.carry(column));
        let wanted = request.finish();
        Self::new(input, wanted, Columns::Counts { status })
    }

    fn new(input: Input, wanted: Wanted, columns: Columns) -> Self {
        Self { input, wanted, columns, remarks: Remarks::default(), entries: VecDeque::new() }
    }

    fn add(&mut self, record: Record<'_>) -> Result<()> {
        let mut answer =
            Answer { line: record.line(), grid: Err("it is empty".into()), guesses: None };
        let mut key = None;
        match &self.columns {
            Columns::Pairs => {
                let Ok(puzzle) = record.puzzle() else {
                    self.remarks.add(record.line(), record.text());
                    return Ok(());
                };
                key = Some(Key::of(puzzle));
                if let Some(stored) = record.stored_solution() {
                    answer.grid = stored.cloned().map_err(Box::from);
                }
            }
            Columns::Answers(Some(decoder)) => {
                let field = record.field(0);
                let notation =
                    if let Value::Json(_) = field { Notation::Json } else { Notation::Text };
                answer.grid =
                    answer_in_field(field.input_text(), notation, decoder).map_err(Box::from);
            }
            Columns::Answers(None) => {
                answer.grid = record.puzzle().map(|grid| grid.clues().clone()).map_err(Box::from);
            }
            Columns::Counts { status } => {
                if is_banner(record) {
                    return Ok(());
                }
                answer.guesses = count_of(record, *status)?;
                match record.puzzle() {
                    Ok(puzzle) if self.input.has_blanks() => key = Some(Key::of(puzzle)),
                    Ok(solution) => answer.grid = Ok(solution.clues().clone()),
                    Err(_) => {}
                }
            }
        }
        let remarks = mem::take(&mut self.remarks);
        self.entries.push_back(Entry { answer, key, is_key_certain: true, remarks });
        Ok(())
    }
}

impl Entries for Table {
    fn next(&mut self) -> Result<Option<Entry>> {
        while self.entries.is_empty() {
            let Some(batch) = self.input.read(self.wanted.clone()).read_batch()? else { break };
            batch.records().try_for_each(|record| self.add(record))?;
        }
        Ok(self.entries.pop_front())
    }

    fn last_remarks(&mut self) -> &mut Remarks {
        &mut self.remarks
    }
}

/// Whether a line among counts is a sentence, such as a total, and no row of the table.
fn is_banner(record: Record<'_>) -> bool {
    let has_count = real(record.field(0).input_text().trim_ascii()).is_some();
    let text = record.text().trim_ascii();
    let is_sentence = text.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1] == b' ');
    is_sentence && !has_count && record.puzzle().is_err() && !text.starts_with(b"{")
}

/// A count that is empty or was given up is `None`.
fn count_of(record: Record<'_>, status_field: Option<usize>) -> Result<Option<u64>> {
    let text = record.field(0).input_text().trim_ascii();
    let status = status_field.map(|field| record.field(field).input_text());
    if text.is_empty() || status == Some(Status::GaveUp.name().as_bytes()) {
        return Ok(None);
    }
    match real(text) {
        Some(count) if (0.0..COUNT_LIMIT).contains(&count) && count.fract() == 0.0 => {
            Ok(Some(count as u64))
        }
        _ => {
            let cause = format!("{:?} is not a count of guesses", String::from_utf8_lossy(text));
            Err(Error::at_line(record.batch.file(), record.line(), cause))
        }
    }
}
