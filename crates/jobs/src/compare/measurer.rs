//! Running every strategy on one batch.

use std::borrow::Cow;

use engine::Solver;
use formats::records::{Batch, FieldType, Fields, Notation, Record};
use model::{Counters, Error, Outcome, Puzzle, Result, Status};

use super::measurement::Measurement;
use super::options::CompareOptions;
use super::totals::Totals;
use crate::batch::EarlyOutput;

/// How many puzzles, copies included, are solved in one call: enough to keep the planes full.
const AT_ONCE: usize = 1 << 13;
/// Rows are passed on early past this many fields.
const FLUSH_FIELDS: usize = 1 << 17;

pub(super) struct Measurer<'a> {
    options: &'a CompareOptions,
    solvers: Vec<Solver>,
    /// Each strategy's name and spelling, if rows are wanted.
    labels: Vec<(String, String)>,
    columns: Vec<(&'static str, FieldType)>,
}

impl<'a> Measurer<'a> {
    pub fn new(options: &'a CompareOptions, has_rows: bool) -> Result<Self> {
        let solvers = options
            .for_each_strategy()
            .map(|solve| Solver::sharing(&solve))
            .collect::<Result<_>>()?;
        let ours =
            options.strategies.iter().map(|strategy| (strategy.name(), strategy.to_string()));
        let labels = ours.chain(options.others.iter().map(|name| (name.clone(), String::new())));
        Ok(Self {
            options,
            solvers,
            columns: options.per_puzzle_columns(),
            labels: labels.filter(|_| has_rows).collect(),
        })
    }

    pub fn measure(
        &mut self,
        batch: &Batch,
        early: &EarlyOutput<'_, (Totals, Fields)>,
    ) -> Result<(Totals, Fields)> {
        let readable: Vec<Record<'_>> =
            batch.records().filter(|record| record.puzzle().is_ok()).collect();
        let mut by_strategy = self.solve(batch, &readable)?;
        by_strategy.extend(batch.counts.iter().map(|counts| {
            Vec::from_iter(
                readable
                    .iter()
                    .map(|record| Measurement::counted(counts[record.index], self.options.runs())),
            )
        }));
        let (mut totals, mut rows) = (Totals::new(self.options), Fields::default());
        totals.note_backends(&self.solvers);
        let unread = Measurement::of(&Outcome::INVALID);
        let mut places = 0..;
        for record in batch.records() {
            // Only a readable record has measurements.
            let place = record.puzzle().ok().and_then(|_| places.next());
            let results: Vec<&Measurement> =
                by_strategy.iter().map(|all| place.map_or(&unread, |place| &all[place])).collect();
            match record.puzzle() {
                Ok(puzzle) => {
                    totals.add(record.line(), &results, || batch.symbols().puzzle_text(puzzle))
                }
                Err(cause) => totals.unreadable.add_invalid(batch.file(), record.line(), cause),
            }
            self.write_rows(batch, record, &results, &mut rows);
            if rows.len() >= FLUSH_FIELDS {
                early.send((Totals::new(self.options), std::mem::take(&mut rows)))?;
            }
        }
        Ok((totals, rows))
    }

    /// For each strategy, a measurement for each puzzle.
    fn solve(&mut self, batch: &Batch, readable: &[Record<'_>]) -> Result<Vec<Vec<Measurement>>> {
        let (options, count) = (self.options, readable.len());
        let mut by_strategy = vec![Vec::<Measurement>::with_capacity(count); self.solvers.len()];
        let originals =
            Vec::from_iter(readable.iter().filter_map(|record| record.puzzle().ok().cloned()));
        let copies_at_once = (AT_ONCE / count.max(1)).max(1);
        for first_copy in (0..options.runs()).step_by(copies_at_once) {
            let copies = (first_copy..options.runs()).take(copies_at_once);
            let shuffled = |copy: u32| {
                let records = readable.iter().zip(&originals);
                records.map(move |(record, puzzle)| {
                    puzzle.shuffled(None, options.seed, record.stream(copy.into())).0
                })
            };
            let puzzles: Cow<'_, [Puzzle]> = if options.shuffles.is_some() {
                copies.flat_map(shuffled).collect()
            } else {
                originals[..].into()
            };

            let mut runs: Vec<&[Outcome]> = Vec::new();
            for (solver, sums) in self.solvers.iter_mut().zip(&mut by_strategy) {
                let outcomes = solver.solve_from(&puzzles, &|at| readable[at % count].line())?;
                for (index, outcome) in outcomes.iter().enumerate() {
                    match sums.get_mut(index % count) {
                        Some(sum) => sum.add(outcome),
                        None => sums.push(Measurement::of(outcome)),
                    }
                    if let Some(other) =
                        runs.iter().position(|run| !run[index].agrees_with(outcome))
                    {
                        let verdict = |strategy: usize, outcome: &Outcome| {
                            let first = outcome
                                .solution
                                .as_ref()
                                .map_or(String::new(), |grid| format!(", first {grid}"));
                            format!(
                                "{} finds it {} ({} solutions{first})",
                                options.strategies[strategy].name(),
                                outcome.status,
                                outcome.solutions
                            )
                        };
                        let cause = format!(
                            "strategies disagree: {}, but {}",
                            verdict(other, &runs[other][index]),
                            verdict(runs.len(), outcome)
                        );
                        return Err(Error::at_line(
                            batch.file(),
                            readable[index % count].line(),
                            cause,
                        ));
                    }
                }
                runs.push(outcomes);
            }
        }
        Ok(by_strategy)
    }

    fn write_rows(
        &self,
        batch: &Batch,
        record: Record<'_>,
        results: &[&Measurement],
        rows: &mut Fields,
    ) {
        let mean = |sum: u64| {
            ((sum as f64 * 1e4 / f64::from(self.options.runs())).round() / 1e4).to_string()
        };
        for ((name, spelling), result) in self.labels.iter().zip(results) {
            let Counters { guesses, backtracks, fills, depth } = result.counters;
            let row: [&str; _] = [
                batch.file(),
                &record.line().to_string(),
                &record
                    .puzzle()
                    .map(|puzzle| batch.symbols().puzzle_text(puzzle))
                    .unwrap_or_default(),
                name,
                result.status.name(),
                &result.solutions.to_string(),
                &mean(guesses),
                &mean(backtracks),
                &mean(fills),
                &mean(depth),
                &(result.nanos / u64::from(self.options.runs())).to_string(),
                record.puzzle().err().or(result.note.as_deref()).unwrap_or_default(),
                spelling,
                &self.options.solve.limit.to_string(),
                &self.options.shuffles.unwrap_or(0).to_string(),
                env!("CARGO_PKG_VERSION"),
            ];
            for (text, (column, field_type)) in row.into_iter().zip(&self.columns) {
                // Of another solver we know only its guesses.
                let is_known = match *column {
                    _ if !spelling.is_empty() => true,
                    "status" => result.status != Status::Unique,
                    "guesses" => result.status == Status::Unique,
                    _ => ["file", "line", "puzzle", "strategy", "note"].contains(column),
                };
                let text = if is_known { text } else { "" };
                let notation = match field_type {
                    _ if text.is_empty() => Notation::Absent,
                    FieldType::Integer | FieldType::Real => Notation::Json,
                    _ => Notation::Text,
                };
                rows.push(text.as_bytes(), notation);
            }
        }
    }
}
