//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use jobs::Corpus;

use super::flags::RunFlags;
use super::output::Output;

const REFRESH: Duration = Duration::from_millis(100);

/// Whether a bar is shown.
#[derive(Clone, Copy)]
pub struct Progress(bool);

impl Progress {
    /// A bar needs a terminal to itself: results that stream to the same one would tear it.
    pub fn new(run: &RunFlags, streamed: Option<&Output>) -> Self {
        Self(!run.quiet && io::stderr().is_terminal() && !streamed.is_some_and(Output::is_terminal))
    }

    /// Runs `work` on a corpus, and shows how much of it has been read.
    pub fn reading<T>(self, corpus: &mut Corpus, work: impl FnOnce(&mut Corpus) -> T) -> T {
        let meter = corpus.as_ref().meter().clone();
        self.showing(
            corpus.as_ref().size(),
            move || (meter.bytes(), meter.records()),
            || work(corpus),
        )
    }

    /// Runs `work` while a thread of its own polls `read` for the position and the puzzles done.
    pub fn showing<T>(
        self,
        length: Option<u64>,
        read: impl Fn() -> (u64, u64) + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        if !self.0 {
            return work();
        }
        let (bar, template) = match length {
            Some(length) => {
                (ProgressBar::new(length), "{wide_bar} {percent:>3}%  {msg}  {elapsed}, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {msg}  {elapsed}"),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                    let (position, puzzles) = read();
                    let rate = (puzzles as f64 / bar.elapsed().as_secs_f64()) as u64;
                    bar.set_position(position);
                    bar.set_message(format!(
                        "{} puzzles, {}/s",
                        HumanCount(puzzles),
                        HumanCount(rate)
                    ));
                }
                bar.finish_and_clear();
            });
            let _running = running;
            work()
        })
    }
}
