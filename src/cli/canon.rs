//! `ninefold canon`.

use anyhow::{Result, ensure};
use ninefold::{Batch, Corpus, Early, Layout, Puzzle, Record, SolveOptions, Solver, Status};

use super::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags};
use super::messages::{Unreadable, detected};
use super::output::Outputs;
use super::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  ninefold canon puzzles.txt
  ninefold canon puzzles.txt | sort -u | wc -l";

/// Write the smallest equivalent of each classic 9x9 puzzle (minlex), one on each line.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (read, files) = (self.input.options()?, self.files.checked()?);
        let mut out =
            Outputs::reading(files, &self.input.shape).open(self.output.output.as_deref())?;
        let progress = Progress::new(&self.run, Some(&out));
        self.run.start_threads()?;

        let mut unreadable = Unreadable::default();
        for path in files {
            let mut corpus = Corpus::open(path, &read)?;
            require_classic(&corpus)?;
            let sink = |(lines, more): (String, Unreadable)| {
                unreadable.merge(more);
                out.put(lines.as_bytes())
            };
            progress.reading(&mut corpus, |corpus| {
                corpus.process(&SolveOptions::default(), lines, sink)
            })?;
            self.run.say(detected(&corpus));
        }
        out.finish()?;
        unreadable.warn(&self.run);
        Ok(Exit::findings_if(unreadable.count > 0))
    }
}

pub fn require_classic(corpus: &Corpus) -> Result<()> {
    let is_classic = corpus.layout().is_some_and(Layout::is_classic);
    ensure!(
        is_classic,
        "{}: only classic 9x9 puzzles have a canonical form, and this is {corpus}",
        corpus.name()
    );
    Ok(())
}

/// A record's canonical form, or why it has none.
pub fn form_of(record: Record<'_>) -> Result<Puzzle, String> {
    ninefold::canon(record.puzzle()?).map_err(|error| error.to_string())
}

/// A placeholder for a record without a form keeps the lines aligned with the input.
fn lines(
    _: &mut Solver,
    batch: &Batch,
    _: &Early<'_, (String, Unreadable)>,
) -> ninefold::Result<(String, Unreadable)> {
    let (mut lines, mut unreadable) = (String::new(), Unreadable::default());
    for record in batch.records() {
        match form_of(record) {
            Ok(form) => lines += &batch.symbols().puzzle_text(&form),
            Err(cause) => {
                unreadable.add(batch, record.line(), cause);
                lines += Status::Invalid.name();
            }
        }
        lines.push('\n');
    }
    Ok((lines, unreadable))
}
