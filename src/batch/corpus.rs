//! Running a function over a corpus, batch by batch.

use std::sync::Arc;

use super::ordered::{self, Early};
use crate::corpus::{Chunk, Corpus};
use crate::engine::{Backend, SolveOptions, Solver};
use crate::model::{Batch, Result};

/// How finely an input is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// For the kernel, whose lanes drain at the end of each batch.
    Coarse,
    /// For the general engine, where one puzzle may take as long as thousands of others.
    Fine,
}

impl Grain {
    pub fn of(corpus: &Corpus, options: &SolveOptions) -> Result<Self> {
        let backend = corpus.layout().map(|layout| options.backend_for(layout)).transpose()?;
        Ok(if backend.is_none_or(|backend| backend == Backend::General) {
            Self::Fine
        } else {
            Self::Coarse
        })
    }
}

impl Corpus {
    /// Calls `work` on each batch, on every thread of the current rayon pool, and `sink` on the
    /// results in the input's order. Memory stays bounded however slow either is.
    ///
    /// Each thread has a [`Solver`] with these `options` for `work` to use.
    ///
    /// # Errors
    /// The first error of reading, of `work` or of `sink`.
    pub fn process<T: Send>(
        &mut self,
        options: &SolveOptions,
        work: impl Fn(&mut Solver, &Batch, &Early<'_, T>) -> Result<T> + Sync,
        sink: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let grain = Grain::of(self, options)?;
        self.process_with(grain, || Solver::new(options), work, sink)
    }

    pub(crate) fn process_with<S, T: Send>(
        &mut self,
        grain: Grain,
        init: impl Fn() -> Result<S> + Sync,
        work: impl Fn(&mut S, &Batch, &Early<'_, T>) -> Result<T> + Sync,
        sink: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let threads = rayon::current_num_threads();
        match grain {
            Grain::Coarse => self.divide(threads, usize::MAX)?,
            Grain::Fine => self.divide(32 * threads, 1 << 15)?,
        }
        let (origin, meter) = (self.origin(), self.meter());
        let init = || Ok((init()?, Batch::new(Arc::clone(&origin))));
        let work = |(state, batch): &mut (S, Batch), chunk: Chunk, early: &Early<'_, T>| {
            let passed = chunk.parse(batch);
            let result = work(state, batch, early);
            meter.add(passed);
            result
        };
        let next = || {
            Ok(self.next_chunk()?.map(|chunk| {
                let weight = chunk.weight();
                (chunk, weight)
            }))
        };
        ordered::map(next, init, work, sink)?;
        self.check_unchanged()
    }
}
