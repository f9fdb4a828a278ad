//! An output that takes the rows of one input after another.

use std::cmp::Ordering;
use std::fmt;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use model::{Error, Result};

use super::encoder::{Encoder, Piece, Rows, Sink};
use super::table::Table;
use crate::files::{CANNOT_RESUME, Checkpoint, Chores, Output};
use crate::input::Input;
use crate::records::Batch;

/// The serial end of a job.
pub struct Writer<'a> {
    out: Output<'a>,
    state: State,
    /// Whether every piece is passed on at once, for a reader that waits for it.
    pub flushes_each_piece: bool,
    /// How many inputs have begun.
    inputs: usize,
    rows: u64,
    /// Whether a later run could go on from a checkpoint.
    is_resumable: bool,
}

enum State {
    Unused,
    /// The inputs so far were blank. The last one's sink serves if no other input follows.
    Offered(Box<dyn Sink>),
    /// With the name and the structure of the first input.
    Begun {
        sink: Box<dyn Sink>,
        first: String,
        structure: String,
    },
}

/// The encoder of one input, shared by all threads.
pub struct Encoding<'e> {
    encoder: Box<dyn Encoder + 'e>,
    chores: Chores,
    /// Fresh buffers would cost a page fault for every twenty rows.
    spare: Mutex<Vec<Piece>>,
}

impl<'a> Writer<'a> {
    pub fn new(out: Output<'a>) -> Self {
        Self {
            rows: out.resumed().map_or(0, |checkpoint| checkpoint.rows),
            out,
            state: State::Unused,
            flushes_each_piece: false,
            inputs: 0,
            is_resumable: false,
        }
    }

    pub fn output(&self) -> &Output<'a> {
        &self.out
    }

    /// Whether an input with records has settled the form of the file.
    pub(super) fn has_begun(&self) -> bool {
        matches!(self.state, State::Begun { .. })
    }

    /// Opens the file for the first input, and checks that each later one fits in it. The `encoder`
    /// is one that was made for `table`.
    pub fn begin<'e>(
        &mut self,
        encoder: Box<dyn Encoder + 'e>,
        table: &Table<'_, '_>,
    ) -> Result<Encoding<'e>> {
        let input = table.input();
        let name = input.map_or("", Input::name);
        let is_blank = input.is_some_and(Input::is_blank);
        let is_first = !self.has_begun();
        if let Some(input) = input
            && table.is_whole
            && !(is_first && encoder.keeps_other_arrays())
        {
            input.check_has_nothing_beside()?;
        }
        let chores = self.out.chores();
        self.inputs += 1;
        // A resumed file has all that comes before the rows of this input, if it has some of those.
        let mut nowhere = self.resumed_position().map(|_| Output::to_writer(io::sink()));
        let must_resume = self.out.must_resume();
        let out = nowhere.as_mut().unwrap_or(&mut self.out);
        match &mut self.state {
            State::Begun { .. } if is_blank => {}
            State::Begun { sink, first, structure } => {
                let own = encoder.structure();
                if !own.eq_ignore_ascii_case(structure) {
                    let cause = format!(
                        "its records ({own}) cannot go in one file with those of {first} ({structure})"
                    );
                    return Err(Error::in_file(name, cause));
                }
                sink.next_input(out)?;
            }
            _ if is_blank => self.state = State::Offered(encoder.sink(&chores)?),
            _ => {
                let mut sink = encoder.sink(&chores)?;
                self.is_resumable = must_resume.is_some() && sink.resume(self.rows);
                if must_resume == Some(true) && !self.is_resumable {
                    return Err(Error::invalid(CANNOT_RESUME));
                }
                sink.begin(out)?;
                self.state =
                    State::Begun { sink, first: name.to_owned(), structure: encoder.structure() };
            }
        }
        Ok(Encoding { encoder, chores, spare: Mutex::default() })
    }

    /// Where the input that has begun last is to be read from, if an earlier run got that far.
    pub fn resumed_position(&self) -> Option<u64> {
        let Checkpoint { input, position, .. } = *self.out.resumed()?;
        match (self.inputs - 1).cmp(&input) {
            Ordering::Less => Some(u64::MAX),
            Ordering::Equal => Some(position),
            Ordering::Greater => None,
        }
    }

    pub fn is_resumable(&self) -> bool {
        self.is_resumable
    }

    /// Says that all rows before this `position` in the input have been put. `totals` are the job's own.
    pub fn reach(&mut self, position: u64, totals: &dyn Fn() -> String) -> Result<()> {
        if !self.is_resumable {
            return Ok(());
        }
        let Self { inputs, rows, .. } = *self;
        self.out.reach(|| Checkpoint { input: inputs - 1, position, rows, totals: totals() })
    }

    /// Takes the next piece, which [`Encoding::seal`] has completed.
    pub fn put(&mut self, mut piece: Piece, encoding: &Encoding<'_>) -> Result<()> {
        self.put_detached(&mut piece)?;
        encoding.recycle(piece);
        if self.flushes_each_piece { self.flush() } else { Ok(()) }
    }

    /// Takes a piece of any input so far.
    pub fn put_detached(&mut self, piece: &mut Piece) -> Result<()> {
        self.rows += piece.rows;
        match &mut self.state {
            State::Begun { sink, .. } => sink.put(piece, &mut self.out),
            // A blank input has no rows.
            _ => Ok(()),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(Error::Write)
    }

    /// Writes the end of the file, but does not put it in place.
    pub fn close(self) -> Result<Output<'a>> {
        let Self { mut out, state, .. } = self;
        match state {
            State::Unused => {}
            State::Offered(mut sink) => {
                sink.begin(&mut out)?;
                sink.end(&mut out)?;
            }
            State::Begun { sink, .. } => sink.end(&mut out)?,
        }
        out.flush().map_err(Error::Write)?;
        Ok(out)
    }

    /// Ends the file, and puts it in place.
    pub fn finish(self) -> Result<()> {
        self.close()?.finish()
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Writer").field(&self.out).finish()
    }
}

impl Encoding<'_> {
    /// Compresses or encodes what the output has waiting. The threads that feed it do that between
    /// their batches.
    pub fn help_output(&self) {
        self.chores.do_all();
    }

    /// An empty piece, after [helping the output](Self::help_output).
    pub fn piece(&self) -> Piece {
        self.help_output();
        self.spare().pop().unwrap_or_default()
    }

    pub fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        piece.rows += rows.records.len() as u64;
        if rows.records.is_empty() { Ok(()) } else { self.encoder.encode(rows, piece) }
    }

    /// Completes a piece whose rows are of this `batch`.
    pub fn seal(&self, batch: Option<&Batch>, mut piece: Piece) -> Result<Piece> {
        self.encoder.seal(batch, &mut piece)?;
        Ok(piece)
    }

    /// A complete piece of just these rows.
    pub fn piece_of(&self, rows: &Rows<'_>) -> Result<Piece> {
        let mut piece = self.piece();
        self.encode(rows, &mut piece)?;
        self.seal(rows.batch, piece)
    }

    /// As [`piece_of`](Self::piece_of), for a piece that is kept for long.
    pub fn detached_piece_of(&self, rows: &Rows<'_>) -> Result<Piece> {
        let mut piece = self.piece_of(rows)?;
        let detached = piece.detach();
        self.recycle(piece);
        Ok(detached)
    }

    /// Whether it makes the [`Rows::edits`].
    pub fn can_edit(&self) -> bool {
        self.encoder.can_edit()
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Piece>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recycle(&self, mut piece: Piece) {
        piece.text.clear();
        piece.other_bytes = 0;
        piece.rows = 0;
        let mut spare = self.spare();
        if spare.len() < 2 * rayon::current_num_threads() {
            spare.push(piece);
        }
    }
}
