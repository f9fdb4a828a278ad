//! Copies of a file of puzzles, in the format that it is in.

use std::path::Path;

use anyhow::{Result, ensure};
use formats::files::{Output, Outputs};
use formats::input::{ReadOptions, Request, Source};
use formats::records::{Batch, Record};
use formats::rewrite::erasures;
use formats::sink::{Encoding, Piece, Rows, Writer, begin_records};
use jobs::Corpus;

/// Copies `sampled` records, evenly spread over all `puzzles`.
pub fn write_sample(
    from: &Path,
    to: &Path,
    sampled: u64,
    puzzles: u64,
    read: &ReadOptions,
) -> Result<()> {
    let mut first = 0;
    copy(from, Output::to_writer(std::fs::File::create(to)?), read, &mut |batch, encoding| {
        let is_sampled = |&record: &u32| (first + u64::from(record)) * sampled % puzzles < sampled;
        let kept = Vec::from_iter((0..batch.len() as u32).filter(is_sampled));
        first += batch.len() as u64;
        Ok(encoding.piece_of(&Rows::of_records(batch, &kept))?)
    })
}

pub fn has_solutions(path: &Path, read: &ReadOptions) -> Result<bool> {
    let mut corpus = Corpus::open(path, &ReadOptions { whole_records: true, ..read.clone() })?;
    while let Some(batch) = corpus.next_batch()? {
        if batch.solutions.iter().any(|stored| stored.grid.is_ok()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Copies every record without its stored solutions. The name `to` decides on compression.
pub fn write_without_solutions(from: &Path, to: &Path, read: &ReadOptions) -> Result<()> {
    copy(from, Outputs::default().open(Some(to))?, read, &mut |batch, encoding| {
        let name = from.display();
        ensure!(
            encoding.can_edit(),
            "{name}: its solutions cannot be taken out; give the puzzles alone"
        );
        let mut piece = encoding.piece();
        let mut add = |record: Record<'_>| {
            let index = [record.index as u32];
            encoding.encode(
                &Rows { edits: &erasures(record), ..Rows::of_records(batch, &index) },
                &mut piece,
            )
        };
        batch.records().try_for_each(&mut add)?;
        Ok(encoding.seal(Some(batch), piece)?)
    })
}

type Encode<'a> = dyn FnMut(&Batch, &Encoding<'_>) -> Result<Piece> + 'a;

fn copy(from: &Path, to: Output<'_>, read: &ReadOptions, encode: &mut Encode<'_>) -> Result<()> {
    let mut corpus = Corpus::open(from, read)?;
    let mut writer = Writer::new(to);
    let mut request = Request::new(corpus.as_ref());
    request.keep_whole_records();
    let encoding = begin_records(&mut writer, &mut request)?;
    let wanted = request.finish();
    let mut source = corpus.as_mut().read(wanted);
    while let Some(batch) = source.read_batch()? {
        jobs::check_fields(&batch)?;
        writer.put(encode(&batch, &encoding)?, &encoding)?;
    }
    Ok(writer.finish()?)
}
