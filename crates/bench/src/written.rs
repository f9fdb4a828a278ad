//! Checking that a timed run wrote what solving alone gave.

use std::io::Cursor;

use anyhow::{Result, ensure};
use formats::input::ReadOptions;
use formats::sink::OutputFormat;
use jobs::Corpus;
use model::{Outcome, Symbols};

/// Where the default columns are in a row.
const LINE: usize = 1;
const STATUS: usize = 3;
const SOLUTION: usize = 5;

/// Checks each row's status and solution. Returns the digits of the ratings, which are the last
/// `rating_count` columns.
pub fn check_csv(
    csv: &[u8],
    outcomes: &[Outcome],
    symbols: &Symbols,
    rating_count: usize,
) -> Result<Vec<u8>> {
    let mut rows = csv::Reader::from_reader(csv);
    let mut row = csv::ByteRecord::new();
    let mut digits = Vec::new();
    for outcome in outcomes {
        let solution = outcome.solution.as_ref().map(|grid| symbols.grid_text(grid));
        ensure!(rows.read_byte_record(&mut row)?, "the CSV lacks a row");
        ensure!(
            &row[STATUS] == outcome.status.name().as_bytes()
                && row[SOLUTION] == *solution.unwrap_or_default().as_bytes(),
            "the CSV disagrees with solving alone on line {}",
            String::from_utf8_lossy(&row[LINE])
        );
        let ratings = row.iter().skip(row.len() - rating_count);
        digits.extend(ratings.flatten().filter(|byte| byte.is_ascii_digit()));
    }
    Ok(digits)
}

/// Checks the solutions in any format but CSV. The suite writes those only for classic puzzles.
pub fn check_solutions(written: &[u8], format: OutputFormat, outcomes: &[Outcome]) -> Result<()> {
    let found = match format {
        OutputFormat::Grid => drawn_solutions(written),
        _ => stored_solutions(written)?,
    };
    let solutions = outcomes.iter().filter_map(|outcome| outcome.solution.as_ref());
    let expected = Vec::from_iter(solutions.map(|grid| grid.values())).concat();
    ensure!(found == expected, "the {format} output disagrees with solving alone");
    Ok(())
}

/// The values of the solutions, which are drawn to the right of their puzzles, end to end.
fn drawn_solutions(drawings: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(drawings);
    let rows = text.lines().filter_map(|line| Some(line.split_once("|   |")?.1));
    rows.flat_map(str::bytes).filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect()
}

/// The values of the solutions in a table, end to end.
fn stored_solutions(table: &[u8]) -> Result<Vec<u8>> {
    let read = ReadOptions { whole_records: true, ..ReadOptions::default() };
    let mut corpus = Corpus::from_reader("the output", Cursor::new(table.to_vec()), &read)?;
    let mut values = Vec::new();
    while let Some(batch) = corpus.next_batch()? {
        for grid in batch.records().filter_map(|record| record.stored_solution()?.ok()) {
            values.extend_from_slice(grid.values());
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use engine::SolveOptions;
    use jobs::WriteOptions;

    use super::*;

    #[test]
    fn other_solutions_than_those_written_are_noticed_in_every_format() {
        let lines = Vec::from_iter(corpora::EASY.lines().take(2));
        let puzzles = Vec::from_iter(lines.iter().map(|line| line.parse().unwrap()));
        let solve = SolveOptions::default();
        let right = engine::solve_batch(&puzzles, &solve).unwrap();
        let swapped = [right[1].clone(), right[0].clone()];
        for format in
            [OutputFormat::Csv, OutputFormat::Jsonl, OutputFormat::Grid, OutputFormat::Parquet]
        {
            let input = Cursor::new(lines.join("\n"));
            let mut corpus = Corpus::from_reader("-", input, &ReadOptions::default()).unwrap();
            let mut written = Vec::new();
            let write = WriteOptions { format, ..WriteOptions::default() };
            jobs::solve_corpus(&mut corpus, &solve, &write, &mut written).unwrap();
            let passes = |outcomes| match format {
                OutputFormat::Csv => check_csv(&written, outcomes, corpus.symbols(), 0).is_ok(),
                _ => check_solutions(&written, format, outcomes).is_ok(),
            };
            assert!(passes(&right) && !passes(&swapped), "{format}");
        }
    }
}
