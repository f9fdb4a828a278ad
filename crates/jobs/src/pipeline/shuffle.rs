//! Writing random equivalents of each record.

use engine::{Route, SolveOptions};
use formats::files::{Output, OutputFormat};
use formats::records::{Batch, StoredSolution};
use model::{Error, Random, Result, Symmetry};

use super::bystanders::Bystanders;
use super::filter::Tally;
use super::record_file::RecordFile;
use super::row_format::{Piece, RowFormat, Style};
use crate::Corpus;
use crate::batch::{EarlyOutput, process};

/// Writes each record under random symmetries. Its stored solutions follow suit, and the rest of it
/// stays as it was.
#[derive(Debug)]
pub struct Shuffle<'a> {
    copies: u64,
    seed: u64,
    file: RecordFile<'a>,
    tally: Tally,
}

type Done = (Piece, Tally);

impl<'a> Shuffle<'a> {
    /// A job that writes so many `copies` of each record to `out`.
    pub fn new(out: Output<'a>, copies: u64, seed: u64) -> Self {
        Self { copies, seed, file: RecordFile::new(out), tally: Tally::default() }
    }

    /// Shuffles one input on the current rayon pool.
    ///
    /// # Errors
    /// If reading or writing fails, the output's name asks for another format, or a field holds a
    /// grid that cannot be moved.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        if corpus.is_prose() {
            return Err(Error::in_file(
                corpus.name(),
                "puzzles among words cannot be rewritten; take them out with `solve` first",
            ));
        }
        corpus.read_whole_records();
        let format = self.file.begin(corpus)?;
        let keeps_format = match format.style {
            Style::Verbatim(_) => true,
            Style::Columns(_) => false,
            _ => corpus.output_format().is_some_and(OutputFormat::is_binary),
        };
        if !keeps_format && !corpus.is_blank() {
            let cause = "shuffled records keep their format; name the output for that, and convert it afterwards";
            return Err(Error::in_file(corpus.name(), cause));
        }
        let (copies, seed, bystanders) = (self.copies, self.seed, Bystanders::of(corpus));
        let work = |(): &mut (), batch: &Batch, early: &EarlyOutput<'_, Done>| {
            write_copies(batch, copies, seed, (&format, &bystanders), early)
        };
        let sink = |(piece, tally): Done| {
            self.tally.merge(&tally);
            self.file.put(piece, &format)
        };
        let route = Route::new(&SolveOptions::default(), corpus.layout())?;
        process(&mut **corpus, route, || Ok(()), work, sink)
    }

    /// Ends the output, and puts it in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Tally> {
        self.file.finish().map(|()| self.tally)
    }
}

fn write_copies(
    batch: &Batch,
    copies: u64,
    seed: u64,
    (format, bystanders): (&RowFormat, &Bystanders),
    early: &EarlyOutput<'_, Done>,
) -> Result<Done> {
    let (mut rows, mut tally) = (format.rows(batch), Tally::of(batch));
    for record in batch.records() {
        let Ok(puzzle) = record.puzzle() else { continue };
        bystanders.check(record, puzzle)?;
        for copy in 0..copies {
            let symmetry =
                Symmetry::random(puzzle.layout(), &mut Random::new(seed, record.stream(copy)));
            // A stored solution that is no grid, such as "none", is kept like any other field.
            let moved =
                |stored: &StoredSolution| stored.grid.as_ref().ok().map(|grid| symmetry.grid(grid));
            let edits =
                record.edits(&symmetry.puzzle(puzzle), record.stored_solutions().iter().map(moved));
            rows.write_edited(record, edits)?;
            rows.relieve(early, |piece| (piece, Tally::default()))?;
            tally.written += 1;
        }
    }
    Ok((rows.finish()?, tally))
}
