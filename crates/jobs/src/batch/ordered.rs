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
/// The weight of a puzzle that is in memory, rather than text yet to be parsed.
pub const WEIGHT_PER_PUZZLE: usize = 512;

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
/// Gives the next job and its weight.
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
    let work = &work;
    let sink = Mutex::new(sink);
    let sink = &|result| lock(&sink)(result);
    run(&mut next, &|| {
        let mut state = init()?;
        Ok(Box::new(move |job, turn| {
            let result = work(&mut state, job, &EarlyOutput { turn, sink })?;
            Ok(Box::new(move || sink(result)))
        }))
    })
}

/// Does the jobs on every thread. `start` makes a thread's worker when it takes its first job.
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
        if let Err(error) = work_through(&queue, &jobs, start) {
            queue.fail(error);
        }
    });
    if let Some(failure) = lock(&queue.state).failure.take() {
        return Err(failure);
    }
    lock(&jobs).end.take().unwrap_or(Ok(()))
}

/// One thread's loop. It ends when the jobs do, or when the run fails.
fn work_through<'a, J>(
    queue: &Queue<'a>,
    jobs: &Mutex<Jobs<'_, '_, J>>,
    start: &dyn Fn() -> Result<Worker<'a, J>>,
) -> Result<()> {
    let most_weight = rayon::current_num_threads() * WEIGHT_PER_THREAD;
    let mut worker = None;
    while let Some((job, number)) = queue.take(jobs, most_weight) {
        let worker = match &mut worker {
            Some(worker) => worker,
            unstarted => unstarted.insert(start()?),
        };
        let result = worker(job, Turn { queue, job: number })?;
        queue.deliver(number, result)?;
    }
    Ok(())
}

/// Not generic, so that rayon's part is compiled once.
fn on_every_thread(worker: &(dyn Fn() + Sync)) {
    rayon::scope(|scope| {
        (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| worker()));
        worker();
    });
}

/// The supply of jobs.
struct Jobs<'n, 'a, J> {
    next: &'n mut Next<'a, J>,
    /// How the supply of jobs ended, once it has.
    end: Option<Result<()>>,
}

/// The jobs in flight, in order.
#[derive(Default)]
struct Queue<'a> {
    state: Mutex<State<'a>>,
    /// Signalled when the oldest job is passed on, and when the run fails.
    moved: Condvar,
}

#[derive(Default)]
struct State<'a> {
    waiting: VecDeque<InFlight<'a>>,
    /// The number of the first job in `waiting`.
    oldest: u64,
    /// The total weight of `waiting`.
    weight: usize,
    /// Whether some thread is passing results to the sink.
    is_writing: bool,
    /// The first error, which ends the run.
    failure: Option<Error>,
}

struct InFlight<'a> {
    weight: usize,
    /// Set once the job is done.
    result: Option<Delivery<'a>>,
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
        let state = waited.unwrap_or_else(PoisonError::into_inner);
        if state.failure.is_some() { None } else { Some(state) }
    }

    fn fail(&self, error: Error) {
        lock(&self.state).failure.get_or_insert(error);
        self.moved.notify_all();
    }

    /// The next job and its number, once less than `most` weight is in flight.
    fn take<J>(&self, jobs: &Mutex<Jobs<'_, '_, J>>, most: usize) -> Option<(J, u64)> {
        let mut jobs = lock(jobs);
        if jobs.end.is_some() {
            return None;
        }
        drop(self.wait(|state| state.weight < most)?);
        match (jobs.next)() {
            Ok(Some((job, weight))) => {
                let mut state = lock(&self.state);
                state.weight += weight;
                state.waiting.push_back(InFlight { weight, result: None });
                Some((job, state.oldest + state.waiting.len() as u64 - 1))
            }
            ended => {
                jobs.end = Some(ended.map(|_| ()));
                None
            }
        }
    }

    /// Stores the result of `job`. Unless another thread is doing so, it then passes on every
    /// result that is next in line.
    fn deliver(&self, job: u64, result: Delivery<'a>) -> Result<()> {
        let mut state = lock(&self.state);
        let place = (job - state.oldest) as usize;
        state.waiting[place].result = Some(result);
        if state.is_writing {
            return Ok(());
        }
        state.is_writing = true;
        while state.failure.is_none()
            && let Some(result) = state.waiting.front_mut().and_then(|job| job.result.take())
        {
            // Other threads go on working while the sink runs.
            drop(state);
            result()?;
            state = lock(&self.state);
            state.weight -= state.waiting.pop_front().map_or(0, |job| job.weight);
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
        match self.wait(|state| state.oldest == job) {
            Some(_) => Ok(()),
            None => Err(Error::Cancelled),
        }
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
