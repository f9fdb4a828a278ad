//! `ninefold explain`.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use ninefold::{Candidates, Corpus, Layout, Outcome, Puzzle, Removal, Step, Symbols};

use super::exit::Exit;
use super::flags::{InputFlags, OutputFlag, SolverFlags, StrategyFlag};
use super::output::Outputs;

const EXAMPLES: &str = "\
Examples:
  ninefold explain 1.....2..3.....4
  ninefold explain puzzles.txt --line 12 --strategy singles";

/// Print one solve step by step: each rule, each guess and each backtrack.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// A puzzle, or a file of them
    #[arg(value_name = "PUZZLE|FILE", allow_hyphen_values = true)]
    source: String,
    /// The line of FILE on which the puzzle starts [default: that of its first]
    #[arg(long, value_name = "N")]
    line: Option<u64>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    strategy: StrategyFlag,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let options = self.solver.options(&self.strategy.strategy)?;
        let (puzzle, symbols) = self.puzzle()?;
        let mut out = Outputs::reading([&self.source.clone().into()], &self.input.shape)
            .open(self.output.output.as_deref())?;
        let layout = puzzle.layout();
        let drawn = ninefold::draw(layout, puzzle.clues(), &symbols);
        writeln!(
            out,
            "{layout}, {} clues, strategy {}, limit {}\n{drawn}",
            puzzle.clue_count(),
            options.strategy,
            options.limit
        )?;

        let mut story = Story {
            layout,
            symbols: &symbols,
            guesses: 0,
            backtracks: 0,
            solutions: 0,
            waiting: Vec::new(),
        };
        let mut written = Ok(());
        let outcome = ninefold::explain(&puzzle, &options, |step| {
            if written.is_ok() {
                written =
                    writeln!(out, "{}", story.tell(step)).inspect_err(|_| options.cancel.cancel());
            }
        });
        written?;
        out.finish_with(story.totals(&outcome?))?;
        Ok(Exit::Success)
    }

    fn puzzle(&self) -> Result<(Puzzle, Symbols)> {
        let read = self.input.options()?;
        let source = self.source.as_str();
        let is_file = source == "-" || Path::new(source).exists();
        let (source, mut corpus) = if is_file {
            (source, Corpus::open(source, &read)?)
        } else {
            let corpus = Corpus::from_reader("the puzzle", Cursor::new(source.to_owned()), &read);
            (
                "the puzzle",
                corpus.with_context(|| format!("{source} is neither a file nor a puzzle"))?,
            )
        };
        let wanted = self.line.unwrap_or(0);
        while let Some(batch) = corpus.next_batch()? {
            let Some(record) = batch.records().find(|record| record.line() >= wanted) else {
                continue;
            };
            if self.line.is_some_and(|line| line != record.line()) {
                bail!(
                    "{source}:{wanted}: no puzzle starts on this line; the next is on line {}",
                    record.line()
                );
            }
            let puzzle =
                record.puzzle().map_err(|cause| anyhow!("{source}:{}: {cause}", record.line()))?;
            return Ok((puzzle.clone(), batch.symbols().clone()));
        }
        bail!("{source}:{wanted}: no puzzle starts on this line or after it")
    }
}

/// Puts steps into words.
struct Story<'a> {
    layout: &'a Layout,
    symbols: &'a Symbols,
    guesses: u64,
    backtracks: u64,
    solutions: u64,
    /// The numbers of the guesses whose other side is still to come.
    waiting: Vec<u64>,
}

impl Story<'_> {
    fn tell(&mut self, step: Step<'_>) -> String {
        match step {
            Step::Rule { name, removals, .. } => format!("{name}: {}", self.changes(removals)),
            Step::Guess { candidates, removals, .. } => {
                self.guesses += 1;
                self.waiting.push(self.guesses);
                let grid = ninefold::draw_cells(self.layout, |cell| self.values(candidates[cell]));
                format!(
                    "\n{grid}guess {}, depth {}: {}",
                    self.guesses,
                    self.waiting.len(),
                    self.changes(removals)
                )
            }
            Step::Dead { is_backtrack: false, .. } => "dead from the start".into(),
            Step::Dead { .. } => {
                self.backtracks += 1;
                format!("backtrack {}: the position is dead", self.backtracks)
            }
            Step::Resume { removals, .. } => {
                format!(
                    "\nother side of guess {}: {}",
                    self.waiting.pop().unwrap_or(0),
                    self.changes(removals)
                )
            }
            Step::Solution(grid) => {
                self.solutions += 1;
                format!("solution {}: {}", self.solutions, self.symbols.grid_text(grid))
            }
            other => format!("{other:?}"),
        }
    }

    /// "fixes r1c2=5; removes 5 from r1c3 r1c4". A cell that became fixed is listed just as that.
    fn changes(&self, removals: &[Removal]) -> String {
        let name = |removal: &Removal| self.layout.cell_name(removal.cell);
        let (fixed, narrowed): (Vec<&Removal>, Vec<&Removal>) =
            removals.iter().partition(|removal| removal.left.len() == 1);
        let mut parts = Vec::new();
        if !fixed.is_empty() {
            let cells: Vec<String> = fixed
                .iter()
                .map(|removal| format!("{}={}", name(removal), self.values(removal.left)))
                .collect();
            parts.push(format!("fixes {}", cells.join(" ")));
        }
        let mut told = Vec::new();
        for values in narrowed.iter().map(|removal| removal.removed) {
            if !told.contains(&values) {
                told.push(values);
                let cells: Vec<String> = narrowed
                    .iter()
                    .filter(|removal| removal.removed == values)
                    .map(|removal| name(removal))
                    .collect();
                parts.push(format!("removes {} from {}", self.values(values), cells.join(" ")));
            }
        }
        let emptied = narrowed.iter().find(|removal| removal.left.is_empty());
        parts.extend(emptied.map(|removal| format!("{} has no candidate left", name(removal))));
        parts.join("; ")
    }

    fn values(&self, values: Candidates) -> String {
        let texts: Vec<String> =
            values.iter().map(|value| self.symbols.value_text(value)).collect();
        texts.join(if self.symbols.value_text(self.layout.values() as u8).len() > 1 {
            ","
        } else {
            ""
        })
    }

    fn totals(&self, outcome: &Outcome) -> String {
        let note = outcome.note.as_ref().map_or(String::new(), |note| format!("{note}\n"));
        let drawn = outcome
            .solution
            .as_ref()
            .map_or(String::new(), |grid| ninefold::draw(self.layout, grid, self.symbols));
        let ninefold::Counters { guesses, backtracks, fills, depth, .. } = outcome.counters;
        format!(
            "\n{drawn}{note}status {}, solutions {}, guesses {guesses}, backtracks {backtracks}, fills {fills}, depth {depth}\n",
            outcome.status, outcome.solutions
        )
    }
}
