//! One module for each subcommand, and a few that they share. All use only the library's public API.

// Options are built as any other program has to build them.
#![allow(clippy::field_reassign_with_default)]

mod bench;
mod canon;
mod check;
mod color;
mod compare;
mod dedupe;
mod exit;
mod explain;
mod filter;
mod flags;
mod generate;
mod inputs;
mod manual;
mod messages;
mod output;
mod progress;
mod shuffle;
mod signals;
mod solve;
mod steps;
mod strategies;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o stats.csv
  ninefold compare puzzles.txt --strategy singles --strategy locked
  ninefold bench --baseline before.json";

/// A batch solver for huge Sudoku corpora.
#[derive(Parser)]
#[command(name = "ninefold", version, before_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Filter(filter::Args),
    Compare(compare::Args),
    Steps(steps::Args),
    Explain(explain::Args),
    Strategies(strategies::Args),
    Bench(bench::Args),
    Generate(generate::Args),
    Shuffle(shuffle::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Color(color::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the command line, and returns its exit code. `program` is how to start it again.
pub fn main(program: PathBuf, arguments: Vec<OsString>) -> u8 {
    signals::install();
    report_corrupt_parquet();
    let cli = Cli::parse_from(["ninefold".into()].iter().chain(&arguments));
    let ran = match cli.command {
        Command::Solve(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Filter(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Steps(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Strategies(args) => args.run(),
        Command::Bench(args) => args.run(program, arguments),
        Command::Generate(args) => args.run(),
        Command::Shuffle(args) => args.run(),
        Command::Canon(args) => args.run(),
        Command::Dedupe(args) => args.run(),
        Command::Color(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
    };
    match ran {
        Ok(exit) => exit as u8,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            messages::say(format!("ninefold: {}", messages::explained(&error)));
            2
        }
    }
}

/// Whoever read our output has all that they wanted, as `head` has.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(model::Error::Write(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// The library would catch those panics, but a release build cannot unwind.
fn report_corrupt_parquet() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let Some(error) = formats::error_behind_panic() else { return report(panic) };
        // The lock keeps other threads that fail from saying so too.
        let _lock = io::stderr().lock();
        messages::say(format!("ninefold: {error}"));
        signals::remove_unfinished();
        std::process::exit(2);
    }));
}
