//! A parallel map whose results come out in order.
//!
//! There is no reader thread and no writer thread. Each worker takes the next job, does it, and
//! then writes whatever results have become next in line. So one thread really is one thread, and
//! nothing can deadlock: the oldest job always belongs to a worker that is running.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use model::{Error, Result};

/// The weight, about a byte each, that may be in flight for each thread. One slow job or a stalled
/// reader of the output then pauses the others instead of filling memory.
const WEIGHT_PER_THREAD: usize = 10 << 20;

/// Passes on part of a job's result before the job is done, to keep a large result out of memory.
pub struct EarlyOutput<'a, T> {
    turn: Turn<'a>,
    sink: &'a dyn Fn(T) -> Result<()>,
}

impl<T> EarlyOutput<'_, T> {
    /// Waits until all earlier jobs have been passed on, then passes on `part`.
    ///
    /// # Errors
    /// If the run has failed; the job should then return that error.
    pub fn send(&self, part: T) -> Result<()> {
        self.turn.queue.wait_for(self.turn.job)?;
        (self.sink)(part)
    }

    /// Whether all earlier jobs have been passed on, so that [`send`](Self::send) would not wait.
    pub(crate) fn is_next(&self) -> bool {
        self.turn.queue.oldest() == self.turn.job
    }

    /// Whether the run has failed, so that the job's result is no longer wanted.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.turn.queue.has_failed()
    }
}

/// A job's place in the queue.
struct Turn<'a> {
    queue: &'a dyn Waiting,
    job: u64,
}

/// What a running job may ask of the queue.
trait Waiting {
    fn wait_for(&self, job: u64) -> Result<()>;
    fn has_failed(&self) -> bool;
    fn oldest(&self) -> u64;
}

/// Hands a result to the sink. It hides the result's type, so that the queue is compiled once.
type Delivery<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;
type Next<'a, J> = dyn FnMut() -> Result<Option<(J, usize)>> + Send + 'a;
/// One thread's way to do a job.
type Worker<'a, J> = Box<dyn FnMut(J, Turn<'_>) -> Result<Delivery<'a>> + 'a>;

/// Calls `work` on each job that `next` gives with its weight, and `sink` on the results in order.
/// Each thread has a state from `init`. If `next` fails, the jobs before it still reach `sink`.
pub fn map<J, S, T: Send>(
    mut next: impl FnMut() -> Result<Option<(J, usize)>> + Send,
    init: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, J, &EarlyOutput<'_, T>) -> Result<T> + Sync,
    sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let (sink, work) = (Mutex::new(sink), &work);
    let sink = &|result| lock(&sink)(result);
    run(&mut next, &|| {
        let mut state = init()?;
        Ok(Box::new(move |job, turn| {
            let result = work(&mut state, job, &EarlyOutput { turn, sink })?;
            Ok(Box::new(move || sink(result)))
        }))
    })
}

fn run<'a, J>(
    next: &mut Next<'_, J>,
    start: &(dyn Fn() -> Result<Worker<'a, J>> + Sync),
) -> Result<()> {
    let threads = rayon::current_num_threads();
    let jobs = Mutex::new(Jobs { next, end: None });
    let queue = Queue::default();
    let is_working: Vec<AtomicBool> = (0..threads).map(|_| AtomicBool::new(false)).collect();

    on_every_thread(&|| {
        // If a job uses rayon too, its thread may pick up a second worker, which would wait for it.
        let thread = rayon::current_thread_index().and_then(|index| is_working.get(index));
        if thread.is_some_and(|flag| flag.swap(true, Ordering::Relaxed)) {
            return;
        }
        let _guard = FailOnPanic(&queue);
        let mut own = None;
        while let Some((job, number)) = queue.take(&jobs, threads * WEIGHT_PER_THREAD) {
            let turn = Turn { queue: &queue, job: number };
            let worker = own.take().map_or_else(start, Ok);
            let done = worker.and_then(|worker| own.insert(worker)(job, turn));
            if let Err(error) = done.and_then(|result| queue.deliver(number, result)) {
                queue.fail(error);
            }
        }
    });
    let failure = lock(&queue.state).failure.take();
    failure.map_or_else(|| lock(&jobs).end.take().unwrap_or(Ok(())), Err)
}

/// Not generic, so that rayon's part is compiled once.
fn on_every_thread(worker: &(dyn Fn() + Sync)) {
    rayon::scope(|scope| {
        (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| worker()));
        worker();
    });
}

struct Jobs<N> {
    next: N,
    /// How the supply of jobs ended, once it has.
    end: Option<Result<()>>,
}

/// The jobs in flight, in order.
#[derive(Default)]
struct Queue<'a> {
    state: Mutex<State<'a>>,
    moved: Condvar,
}

#[derive(Default)]
struct State<'a> {
    /// Each job's weight, and its result once it is done.
    waiting: VecDeque<(usize, Option<Delivery<'a>>)>,
    /// The number of the first job in `waiting`.
    oldest: u64,
    weight: usize,
    is_writing: bool,
    failure: Option<Error>,
}

/// A panic is passed on by rayon, so a poisoned lock has nothing to add.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Queue<'a> {
    /// Waits until `is_ready`. `None` if the run fails first.
    fn wait(&self, is_ready: impl Fn(&State<'a>) -> bool) -> Option<MutexGuard<'_, State<'a>>> {
        let waited = self
            .moved
            .wait_while(lock(&self.state), |state| state.failure.is_none() && !is_ready(state));
        Some(waited.unwrap_or_else(PoisonError::into_inner)).filter(|state| state.failure.is_none())
    }

    fn fail(&self, error: Error) {
        lock(&self.state).failure.get_or_insert(error);
        self.moved.notify_all();
    }

    fn take<J>(
        &self,
        jobs: &Mutex<Jobs<impl FnMut() -> Result<Option<(J, usize)>>>>,
        most: usize,
    ) -> Option<(J, u64)> {
        let mut jobs = Some(lock(jobs)).filter(|jobs| jobs.end.is_none())?;
        drop(self.wait(|state| state.weight < most)?);
        match (jobs.next)() {
            Ok(Some((job, weight))) => {
                let mut state = lock(&self.state);
                state.weight += weight;
                state.waiting.push_back((weight, None));
                Some((job, state.oldest + state.waiting.len() as u64 - 1))
            }
            ended => {
                jobs.end = Some(ended.map(|_| ()));
                None
            }
        }
    }

    fn deliver(&self, job: u64, result: Delivery<'a>) -> Result<()> {
        let mut state = lock(&self.state);
        let place = (job - state.oldest) as usize;
        state.waiting[place].1 = Some(result);
        if std::mem::replace(&mut state.is_writing, true) {
            return Ok(());
        }
        while state.failure.is_none()
            && let Some(result) = state.waiting.front_mut().and_then(|(_, result)| result.take())
        {
            drop(state);
            result()?;
            state = lock(&self.state);
            state.weight -= state.waiting.pop_front().map_or(0, |(weight, _)| weight);
            state.oldest += 1;
            self.moved.notify_all();
        }
        state.is_writing = false;
        Ok(())
    }
}

impl Waiting for Queue<'_> {
    fn wait_for(&self, job: u64) -> Result<()> {
        // The first failure is the one that the run reports, so this error is never seen.
        self.wait(|state| state.oldest == job).map(drop).ok_or(Error::Cancelled)
    }

    fn oldest(&self) -> u64 {
        lock(&self.state).oldest
    }

    fn has_failed(&self) -> bool {
        lock(&self.state).failure.is_some()
    }
}

/// Releases the other workers, which may be waiting for this one's job.
struct FailOnPanic<'q, 'a>(&'q Queue<'a>);

impl Drop for FailOnPanic<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.fail(Error::Cancelled);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    fn on_threads(threads: usize, test: impl FnOnce() + Send) {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(test);
    }

    fn numbers(count: u64, weight: usize) -> impl FnMut() -> Result<Option<(u64, usize)>> {
        let mut numbers = 0..count;
        move || Ok(numbers.next().map(|number| (number, weight)))
    }

    #[test]
    fn results_and_early_parts_keep_their_order() {
        for threads in [1, 2, 5] {
            on_threads(threads, || {
                let mut seen = Vec::new();
                let work = |(): &mut (), number: u64, early: &EarlyOutput<'_, u64>| {
                    early.send(2 * number).map(|()| 2 * number + 1)
                };
                map(
                    numbers(500, 1),
                    || Ok(()),
                    work,
                    |result| {
                        seen.push(result);
                        Ok(())
                    },
                )
                .unwrap();
                assert_eq!(seen, Vec::from_iter(0..1000));
            });
        }
    }

    #[test]
    fn a_slow_first_job_holds_back_the_rest() {
        on_threads(4, || {
            let (started, mut ahead) = (AtomicU64::new(0), None);
            let work = |(): &mut (), number: u64, _: &EarlyOutput<'_, ()>| {
                started.fetch_add(1, Ordering::Relaxed);
                (0..if number == 0 { 20_000 } else { 0 }).for_each(|_| std::thread::yield_now());
                Ok(())
            };
            let sink = |()| {
                ahead.get_or_insert(started.load(Ordering::Relaxed));
                Ok(())
            };
            map(numbers(1000, WEIGHT_PER_THREAD / 2), || Ok(()), work, sink).unwrap();
            assert!(ahead.unwrap() <= 8, "{ahead:?} jobs were in flight");
        });
    }

    #[test]
    fn jobs_before_a_failing_supply_are_delivered() {
        on_threads(3, || {
            let (mut supply, mut seen) = (numbers(40, 1), 0);
            let next = || supply()?.map(Some).ok_or_else(|| Error::invalid("cut short"));
            let result = map(
                next,
                || Ok(()),
                |(), _, _| Ok(()),
                |()| {
                    seen += 1;
                    Ok(())
                },
            );
            assert_eq!((result.unwrap_err().to_string(), seen), ("cut short".into(), 40));
        });
    }

    #[test]
    #[should_panic(expected = "a user's rule")]
    fn a_panic_does_not_hang_the_others() {
        on_threads(3, || {
            let work = |(): &mut (), number: u64, _: &EarlyOutput<'_, ()>| {
                assert!(number != 3, "a user's rule");
                Ok(())
            };
            let _ = map(numbers(1000, WEIGHT_PER_THREAD), || Ok(()), work, Ok);
        });
    }
}
