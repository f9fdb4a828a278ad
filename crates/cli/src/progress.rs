//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use jobs::Corpus;

use crate::messages::Console;
use crate::output::Output;

const REFRESH: Duration = Duration::from_millis(100);

/// Shows a bar while work runs, where there is a terminal for one.
#[derive(Clone, Copy)]
pub struct Progress {
    is_shown: bool,
}

/// How far some work has got.
pub struct Done {
    /// Its position, in the unit of the bar's length.
    pub position: u64,
    pub puzzles: u64,
}

impl Progress {
    /// `results` is the output that is written while the bar is shown. If that is a terminal, its
    /// lines would tear the bar, so there is none.
    pub fn new(console: Console, results: Option<&Output>) -> Self {
        let shares_terminal = results.is_some_and(Output::is_terminal);
        Self { is_shown: !console.is_quiet && io::stderr().is_terminal() && !shares_terminal }
    }

    /// Runs `work` on a corpus, and shows how much of it has been read.
    pub fn reading<T>(self, corpus: &mut Corpus, work: impl FnOnce(&mut Corpus) -> T) -> T {
        let size = corpus.as_ref().size();
        let meter = corpus.as_ref().meter().clone();
        let poll = move || Done { position: meter.bytes(), puzzles: meter.records() };
        self.showing(size, poll, || work(corpus))
    }

    /// Runs `work`, while another thread calls `poll` and redraws the bar.
    pub fn showing<T>(
        self,
        length: Option<u64>,
        poll: impl Fn() -> Done + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        if !self.is_shown {
            return work();
        }
        let bar = new_bar(length);
        // Nothing is ever sent. Dropping the sender tells the thread that the work has ended.
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                    redraw(&bar, poll());
                }
                bar.finish_and_clear();
            });
            let _running = running;
            work()
        })
    }
}

/// A bar, or a spinner if the length is not known.
fn new_bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => {
            (ProgressBar::new(length), "{wide_bar} {percent:>3}%  {msg}  {elapsed}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {msg}  {elapsed}"),
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    bar
}

fn redraw(bar: &ProgressBar, Done { position, puzzles }: Done) {
    let rate = (puzzles as f64 / bar.elapsed().as_secs_f64()) as u64;
    bar.set_position(position);
    bar.set_message(format!("{} puzzles, {}/s", HumanCount(puzzles), HumanCount(rate)));
}
