//! `ninefold check`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ninefold::{Batch, Corpus, Early, Outcome, Record, Solver, Status, csv_row};

use super::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag};
use super::messages::{counted, detected};
use super::output::Outputs;
use super::progress::Progress;
use super::records::{RecordFile, Texts};

const EXAMPLES: &str = "\
Examples:
  ninefold check train.csv
  ninefold check train.csv --clean sound.csv -o faults.csv";

/// List the puzzles that are not unique, and the stored solutions that are wrong.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// Write the header and the good records, as they were, to FILE
    #[arg(long, value_name = "FILE")]
    clean: Option<PathBuf>,
    #[command(flatten)]
    strategy: StrategyFlag,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// What one batch holds.
#[derive(Default)]
struct Audit {
    /// A CSV row for each offending record.
    offending: Texts,
    good: Texts,
    stored_solutions: u64,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let options = self.solver.options(&self.strategy.strategy)?;
        ensure!(options.limit > 1, "--limit 1 cannot tell whether a puzzle is unique");
        let mut read = self.input.options()?;
        read.whole_records = true;
        let files = self.files.checked()?;
        let mut outputs = Outputs::reading(files, &self.input.shape);
        let mut out = outputs.open(self.output.output.as_deref())?;
        let mut clean = outputs.open_if_named(self.clean.as_deref())?.map(RecordFile::new);
        // Offending rows are few, so they do not tear the bar much.
        let progress = Progress::new(&self.run, None);
        self.run.start_threads()?;

        let (mut records, mut offending, mut stored_solutions) = (0, 0, 0);
        for path in files {
            let mut corpus = Corpus::open(path, &read)?;
            clean.as_mut().map(|clean| clean.begin(&corpus)).transpose()?;
            let sink = |audit: Audit| {
                for row in audit.offending.iter() {
                    if offending == 0 {
                        out.put(&csv_row(["file", "line", "puzzle", "problem", "note"]))?;
                    }
                    offending += 1;
                    out.put(row)?;
                }
                stored_solutions += audit.stored_solutions;
                clean
                    .iter_mut()
                    .try_for_each(|clean| audit.good.iter().try_for_each(|text| clean.write(text)))
            };
            progress.reading(&mut corpus, |corpus| corpus.process(&options, audit, sink))?;
            records += corpus.meter().records();
            self.run.say(detected(&corpus));
        }
        clean.map(RecordFile::finish).transpose()?;
        out.finish()?;
        self.run.say(format!(
            "{} and {} checked: {offending} offending",
            counted(records, "record"),
            counted(stored_solutions, "stored solution")
        ));
        Ok(Exit::findings_if(offending > 0))
    }
}

fn audit(solver: &mut Solver, batch: &Batch, _: &Early<'_, Audit>) -> ninefold::Result<Audit> {
    let outcomes = solver.solve(batch.puzzles())?;
    let mut audit = Audit::default();
    for record in batch.records() {
        audit.stored_solutions += u64::from(record.stored_solution().is_some());
        match fault(batch, record, record.pick(outcomes)) {
            None => audit.good.push(record.text()),
            Some((problem, note)) => {
                let puzzle = record
                    .puzzle()
                    .map(|puzzle| batch.symbols().puzzle_text(puzzle))
                    .unwrap_or_default();
                audit.offending.push(&csv_row([
                    batch.file(),
                    &record.line().to_string(),
                    &puzzle,
                    problem,
                    &note,
                ]));
            }
        }
    }
    Ok(audit)
}

/// The problem with a record, and a note on it.
fn fault(
    batch: &Batch,
    record: Record<'_>,
    outcome: Option<&Outcome>,
) -> Option<(&'static str, String)> {
    let (puzzle, outcome) = match record.puzzle() {
        Ok(puzzle) => (puzzle, outcome?),
        Err(cause) => return Some((Status::Invalid.name(), cause.to_owned())),
    };
    if outcome.status != Status::Unique {
        return Some((
            outcome.status.name(),
            outcome.note.as_deref().unwrap_or_default().to_owned(),
        ));
    }
    let note = match record.stored_solution()? {
        Err(cause) => format!("the stored solution cannot be read: {cause}"),
        Ok(stored) => {
            let (stored, right) = (stored.values(), outcome.solution.as_ref()?.values());
            let cell = (0..right.len()).find(|&cell| stored[cell] != right[cell])?;
            let [stored, right] =
                [stored, right].map(|values| batch.symbols().value_text(values[cell]));
            format!(
                "the stored solution has {stored} at {}, not {right}",
                puzzle.layout().cell_name(cell)
            )
        }
    };
    Some(("wrong-solution", note))
}
