//! The list of commands. Each has a module with its flags, its help and its `run`.

mod bench;
mod canon;
mod check;
mod color;
mod compare;
mod dedupe;
mod explain;
mod filter;
mod generate;
mod hunt;
mod manual;
mod shuffle;
mod solve;
mod steps;
mod strategies;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::Invocation;
use crate::exit::Exit;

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
    Near(hunt::NearArgs),
    Minimize(hunt::MinimizeArgs),
    Shuffle(shuffle::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Color(color::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Parses the arguments, and runs the command that they name. For `--help` or a wrong flag, clap
/// ends the process itself.
pub fn run(invocation: &Invocation) -> Result<Exit> {
    let cli = Cli::parse_from(["ninefold".into()].iter().chain(&invocation.arguments));
    match cli.command {
        Command::Solve(args) => args.run(invocation),
        Command::Check(args) => args.run(),
        Command::Filter(args) => args.run(invocation),
        Command::Compare(args) => args.run(),
        Command::Steps(args) => args.run(invocation),
        Command::Explain(args) => args.run(),
        Command::Strategies(args) => args.run(),
        Command::Bench(args) => args.run(invocation),
        Command::Generate(args) => args.run(),
        Command::Near(args) => args.run(),
        Command::Minimize(args) => args.run(),
        Command::Shuffle(args) => args.run(),
        Command::Canon(args) => args.run(),
        Command::Dedupe(args) => args.run(),
        Command::Color(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
    }
}
