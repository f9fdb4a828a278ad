//! Writing random equivalents of each record.

use engine::{Route, SolveOptions};
use formats::files::Output;
use formats::input::Request;
use formats::records::{Batch, Record, StoredSolution};
use formats::rewrite::edits;
use formats::sink::{Writer, begin_records};
use model::{Error, Layout, Random, Result, Symmetry};

use super::bystanders::Bystanders;
use super::rows::{BatchRows, write_rows};
use super::tally::Tally;
use crate::Corpus;

/// Writes each record under random symmetries. Its stored solutions follow suit, and the rest of it
/// stays as it was.
#[derive(Debug)]
pub struct Shuffle<'a> {
    copies: u64,
    seed: u64,
    writer: Writer<'a>,
    tally: Tally,
}

impl<'a> Shuffle<'a> {
    /// A job that writes so many `copies` of each record to `out`.
    pub fn new(out: Output<'a>, copies: u64, seed: u64) -> Self {
        Self { copies, seed, writer: Writer::new(out), tally: Tally::default() }
    }

    /// Shuffles one input on the current rayon pool.
    ///
    /// # Errors
    /// If reading or writing fails, the output's name asks for another format, or a field holds a
    /// grid that cannot be moved.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        if corpus.input.is_prose() {
            let cause = "puzzles among words cannot be rewritten; take them out with `solve` first";
            return Err(Error::in_file(corpus.name(), cause));
        }
        let mut request = Request::new(&corpus.input);
        request.keep_whole_records();
        let encoding = begin_records(&mut self.writer, &mut request)?;
        if !encoding.can_edit() && !corpus.input.is_blank() {
            let cause = "shuffled records keep their format; name the output for that, and convert it afterwards";
            return Err(Error::in_file(corpus.name(), cause));
        }
        let bystanders = Bystanders::of(&mut request);
        let route = Route::new(&SolveOptions::default(), corpus.layout())?;
        let wanted = request.finish();
        write_rows(
            (&mut corpus.input.read(wanted), route),
            (&mut self.writer, &encoding),
            || Ok(()),
            |(), batch, rows| write_copies(batch, (self.copies, self.seed), &bystanders, rows),
            |tally| self.tally.merge(&tally),
        )
    }

    /// Ends the output, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.writer.finish().map(|()| self.tally)
    }
}

/// The symmetry of one copy of a record. It depends on nothing else that the input holds.
pub(crate) fn symmetry_of(record: Record<'_>, layout: &Layout, seed: u64, copy: u64) -> Symmetry {
    Symmetry::random(layout, &mut Random::new(seed, record.stream(copy)))
}

fn write_copies(
    batch: &Batch,
    (copies, seed): (u64, u64),
    bystanders: &Bystanders,
    rows: &mut BatchRows<'_>,
) -> Result<Tally> {
    let mut tally = Tally::of(batch);
    for record in batch.records() {
        let Ok(puzzle) = record.puzzle() else { continue };
        bystanders.check(record, puzzle)?;
        for copy in 0..copies {
            let symmetry = symmetry_of(record, puzzle.layout(), seed, copy);
            // A stored solution that is no grid, such as "none", is kept like any other field.
            let moved =
                |stored: &StoredSolution| stored.grid.as_ref().ok().map(|grid| symmetry.grid(grid));
            let solutions = record.stored_solutions().iter().map(moved);
            rows.write_edited(record, &edits(record, &symmetry.puzzle(puzzle), solutions))?;
            tally.written += 1;
        }
    }
    Ok(tally)
}
