//! Reading puzzles for a benchmark, where a damaged record is an error.

use anyhow::Result;
use formats::records::Batch;
use jobs::Corpus;
use model::{Error, Puzzle};

/// The puzzle of each record in a batch.
pub fn of_batch(batch: &Batch) -> Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    for record in batch.records() {
        match record.puzzle() {
            Ok(puzzle) => puzzles.push(puzzle.clone()),
            Err(cause) => {
                let cause = format!("{cause}; a benchmark needs every record");
                return Err(Error::at_line(batch.file(), record.line(), cause).into());
            }
        }
    }
    Ok(puzzles)
}

/// The puzzle of each record in a corpus.
pub fn of_corpus(mut corpus: Corpus) -> Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    while let Some(batch) = corpus.next_batch()? {
        puzzles.extend(of_batch(&batch)?);
    }
    Ok(puzzles)
}
