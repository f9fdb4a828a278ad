//! The `ninefold` program: a thin layer that turns flags into a job of the library, and its result
//! into messages and an exit code. It is a library itself so that the Python package can run it.
//!
//! Start with [`main`], and then `commands/filter.rs`, a short and typical command. Every command
//! works in the same steps: clap *parses* its flags into an `Args`, and `Args::run` *resolves* them
//! into the library's options, opens the outputs, runs a job, and reports.
//!
//! Each module uses only those below it here, or beside it:
//!
//! | module | job |
//! |---|---|
//! | `commands` | the list of commands, and a module for each |
//! | `inputs` | takes a job through its input files |
//! | `output`, `progress` | opens outputs, and shows the progress bar |
//! | `flags`, `help` | the flags that commands share, what they resolve to, and which `-h` shows |
//! | `messages`, `statistics` | errors, warnings and summaries on standard error |
//! | `signals`, `exit`, `invocation` | cleaning up when a signal ends the run, the exit codes, and how the run began |
//!
//! # Adding a command
//!
//! 1. Put its work in the crate `jobs`, so that Rust and Python programs can have it too.
//! 2. Write `commands/NAME.rs` with a `pub struct Args` that derives `clap::Args`. Its doc comment
//!    is the command's help, and `after_help` has its examples. Flatten the shared groups of
//!    `flags` into it, so that a flag means the same everywhere.
//! 3. Give it `pub fn run(self) -> Result<Exit>`. Open files only through `Inputs` and `Outputs`,
//!    which keep an output from replacing an input and remove an unfinished one. Speak through
//!    `Console`, which obeys `--quiet`.
//! 4. In `commands/mod.rs`, add the module, a variant of `Command`, and its arm in `run`.
//!
//! The help, the completions and the man pages follow from that.

// Options are built as any other program has to build them.
#![allow(clippy::field_reassign_with_default)]

mod commands;
mod exit;
mod flags;
mod help;
mod inputs;
mod invocation;
mod messages;
mod output;
mod progress;
mod signals;
mod statistics;

use std::io;

pub use invocation::Invocation;

use crate::exit::Exit;

/// Runs the command line, and returns its exit code.
pub fn main(invocation: &Invocation) -> u8 {
    signals::install();
    install_panic_hook();
    let exit = match commands::run(invocation) {
        Ok(exit) => exit,
        Err(error) if is_closed_pipe(&error) => Exit::Success,
        Err(error) => {
            messages::say_error(&error);
            signals::say_how_to_go_on();
            Exit::Error
        }
    };
    exit as u8
}

/// Whether the reader of our output has left, as `head` does once it has enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(model::Error::Write(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Reports a panic that corrupt Parquet data causes as an ordinary error. The library would catch
/// it, but a release build cannot unwind.
fn install_panic_hook() {
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let Some(error) = formats::error_behind_panic() else { return default_hook(panic) };
        // The lock keeps other threads that fail from saying so too.
        let _lock = io::stderr().lock();
        messages::say(format!("ninefold: {error}"));
        signals::remove_unfinished();
        std::process::exit(Exit::Error as i32);
    }));
}
