//! Running a function over a corpus, batch by batch.

use std::sync::Arc;

use super::ordered::{self, Early};
use crate::corpus::{Chunk, Corpus};
use crate::engine::{Route, SolveOptions, Solver};
use crate::model::{Batch, Result};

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
        let route = Route::new(options, self.layout())?;
        self.process_with(route, || Solver::sharing(options), work, sink)
    }

    pub(crate) fn process_with<S, T: Send>(
        &mut self,
        route: Route,
        init: impl Fn() -> Result<S> + Sync,
        work: impl Fn(&mut S, &Batch, &Early<'_, T>) -> Result<T> + Sync,
        sink: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let threads = rayon::current_num_threads();
        if route.is_general() {
            // Cutting and parsing are by bytes, and a few dozen chunks for each thread are enough.
            self.divide(32 * threads, 1 << 15)?;
        } else {
            self.divide(threads, usize::MAX)?;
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
