//! A source whose batches get the answers of companion files.

use std::collections::VecDeque;
use std::sync::Arc;

use model::{Layout, Puzzle, Result};

use super::in_order::LOOK_AHEAD;
use super::{Answer, Companion};
use crate::input::{Chunk, Meter, Progress, Source};
use crate::records::{Batch, Origin};

/// Gets a batch and the answer to each of its records, once for each companion in turn.
type Attach<'a> = dyn FnMut(&mut Batch, Vec<Option<Answer>>) + Send + 'a;

/// Parses the chunks of its source on one thread, so that the companions see the records in order.
pub struct Accompanied<'a> {
    source: &'a mut dyn Source<'static>,
    companions: &'a mut [Companion],
    attach: Box<Attach<'a>>,
    /// The chunks that were parsed to look ahead.
    ahead: VecDeque<Parsed>,
}

struct Parsed {
    batch: Batch,
    progress: Progress,
    weight: usize,
}

impl<'a> Accompanied<'a> {
    /// Each of the `companions` must have [begun](Companion::begin) with the input of `source`.
    pub fn new(
        source: &'a mut dyn Source<'static>,
        companions: &'a mut [Companion],
        attach: impl FnMut(&mut Batch, Vec<Option<Answer>>) + Send + 'a,
    ) -> Self {
        Self { source, companions, attach: Box::new(attach), ahead: VecDeque::new() }
    }

    /// Parses the next chunk, and enough after it for the companions to look ahead.
    fn read_ahead(&mut self) -> Result<()> {
        while self.ahead.iter().skip(1).map(|later| later.batch.len()).sum::<usize>() < LOOK_AHEAD {
            let Some(Chunk { weight, parse, .. }) = self.source.next_chunk()? else { break };
            let mut batch = Batch::new(self.origin());
            let progress = parse(&mut batch)?;
            self.ahead.push_back(Parsed { batch, progress, weight });
        }
        Ok(())
    }
}

fn puzzles_of(batch: &Batch) -> impl Iterator<Item = Option<&Puzzle>> {
    batch.records().map(|record| record.puzzle().ok())
}

impl Source<'static> for Accompanied<'_> {
    fn origin(&self) -> Arc<Origin> {
        self.source.origin()
    }

    fn layout(&self) -> Option<&Layout> {
        self.source.layout()
    }

    fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>> {
        self.source.divide(pieces, largest)
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk<'static>>> {
        self.read_ahead()?;
        let Some(Parsed { batch: mut read, progress, weight }) = self.ahead.pop_front() else {
            return Ok(None);
        };
        let records = read.len();
        for companion in self.companions.iter_mut() {
            let later = self.ahead.iter().flat_map(|later| puzzles_of(&later.batch));
            let puzzles = Vec::from_iter(puzzles_of(&read).chain(later.take(LOOK_AHEAD)));
            let answers =
                read.records().map(|own| companion.take(own.line(), &puzzles[own.index..]));
            let answers = answers.collect::<Result<_>>()?;
            (self.attach)(&mut read, answers);
        }
        let parse = Box::new(move |batch: &mut Batch| {
            *batch = read;
            Ok(progress)
        });
        Ok(Some(Chunk { records, weight, parse }))
    }

    fn joins_chunks(&self) -> bool {
        false
    }

    fn meter(&self) -> Meter {
        self.source.meter()
    }

    fn check_unchanged(&self) -> Result<()> {
        self.source.check_unchanged()
    }
}
