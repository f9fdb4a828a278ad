//! `ninefold shuffle`.

use anyhow::Result;
use ninefold::{Batch, Corpus, Early, SolveOptions, Solver};

use super::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags, SeedFlag};
use super::messages::{Unreadable, detected};
use super::output::Outputs;
use super::progress::Progress;
use super::records::{RecordFile, Texts};

const EXAMPLES: &str = "\
Examples:
  ninefold shuffle hard.txt --copies 100 --seed 1 -o big.txt
  ninefold shuffle train.csv --copies 8 --seed 1 -o augmented.csv";

/// Copies are passed on early past this size, so that any number of them fits in memory.
const FLUSH_BYTES: usize = 4 << 20;

/// Write random equivalents of each puzzle. A stored solution follows suit; other columns stay.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How many to write for each puzzle
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

type Piece = (Texts, Unreadable);

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (mut read, files) = (self.input.options()?, self.files.checked()?);
        read.whole_records = true;
        let out = Outputs::reading(files, &self.input.shape).open(self.output.output.as_deref())?;
        let progress = Progress::new(&self.run, Some(&out));
        let (mut out, seed) = (RecordFile::new(out), self.seed.resolve());
        self.run.start_threads()?;

        let mut unreadable = Unreadable::default();
        for path in files {
            let mut corpus = Corpus::open(path, &read)?;
            out.begin(&corpus)?;
            let work = |_: &mut Solver, batch: &Batch, early: &Early<'_, Piece>| {
                copies(batch, self.copies, seed, early)
            };
            let sink = |(texts, more): Piece| {
                unreadable.merge(more);
                texts.iter().try_for_each(|text| out.write(text))
            };
            progress.reading(&mut corpus, |corpus| {
                corpus.process(&SolveOptions::default(), work, sink)
            })?;
            self.run.say(detected(&corpus));
        }
        out.finish()?;
        unreadable.warn(&self.run);
        Ok(Exit::findings_if(unreadable.count > 0))
    }
}

fn copies(
    batch: &Batch,
    count: u64,
    seed: u64,
    early: &Early<'_, Piece>,
) -> ninefold::Result<Piece> {
    let (mut texts, mut unreadable) = Piece::default();
    for record in batch.records() {
        let puzzle = match record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(cause) => {
                unreadable.add(batch, record.line(), cause);
                continue;
            }
        };
        // A stored solution that is no grid, such as "none", is kept like any other field.
        let stored = record.stored_solution().and_then(Result::ok);
        for copy in 0..count {
            let (puzzle, solution) = puzzle.shuffled(stored, seed, record.stream(copy));
            texts.push(&record.text_with(&puzzle, solution.as_ref()));
            if texts.bytes() >= FLUSH_BYTES {
                early.send((std::mem::take(&mut texts), Unreadable::default()))?;
            }
        }
    }
    Ok((texts, unreadable))
}
