//! Writing random equivalents of each record.

use engine::{Route, SolveOptions};
use formats::files::Output;
use formats::input::Request;
use formats::records::{Batch, Record, StoredSolution};
use formats::rewrite::edits;
use formats::sink::{Writer, begin_records};
use model::{Error, Layout, Random, Result, Symmetry};

use super::rows::{BatchRows, write_rows};
use super::tally::Tally;
use crate::{Corpus, check_fields};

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
    /// If reading or writing fails, the output's name asks for another format, the puzzles are
    /// plainly of another shape, or a field states a rule or refers to cells.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        if corpus.input.is_prose() {
            let cause = "puzzles among words cannot be rewritten; take them out with `solve` first";
            return Err(Error::in_file(corpus.name(), cause));
        }
        corpus.check_shape()?;
        let mut request = Request::new(&corpus.input);
        request.move_cells();
        let encoding = begin_records(&mut self.writer, &mut request)?;
        if !encoding.can_edit() && !corpus.input.is_blank() {
            let cause = "shuffled records keep their format; name the output for that, and convert it afterwards";
            return Err(Error::in_file(corpus.name(), cause));
        }
        let route = Route::new(&SolveOptions::default(), corpus.layout())?;
        let wanted = request.finish();
        write_rows(
            (&mut corpus.input.read(wanted), route),
            (&mut self.writer, &encoding),
            || Ok(()),
            |(), batch, rows| write_copies(batch, (self.copies, self.seed), rows),
            &mut self.tally,
        )
    }

    /// Ends the output, and puts it in place. If faults have left it with nothing, an older file stays.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.tally.finish(self.writer.close()?)?;
        Ok(self.tally)
    }
}

/// The symmetry of one copy of a record. It depends on nothing else that the input holds.
pub(crate) fn symmetry_of(record: Record<'_>, layout: &Layout, seed: u64, copy: u64) -> Symmetry {
    Symmetry::random(layout, &mut Random::new(seed, record.stream(copy)))
}

fn write_copies(
    batch: &Batch,
    (copies, seed): (u64, u64),
    rows: &mut BatchRows<'_>,
) -> Result<Tally> {
    check_fields(batch)?;
    let mut tally = Tally::of(batch);
    for record in batch.records() {
        let Ok(puzzle) = record.puzzle() else { continue };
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
