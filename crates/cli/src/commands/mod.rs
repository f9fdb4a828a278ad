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
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::exit::Exit;
use crate::{Invocation, help, output};

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.txt -o stats.csv
  ninefold compare puzzles.txt --strategy singles --strategy locked
  ninefold bench --quick";

/// A batch solver for huge Sudoku corpora.
#[derive(Parser)]
#[command(name = "ninefold", version, disable_version_flag = true, after_help = EXAMPLES, max_term_width = 100)]
#[command(
    arg_required_else_help = true,
    args_conflicts_with_subcommands = true,
    override_usage = "ninefold <COMMAND>"
)]
struct Cli {
    /// Print the version and the build
    #[arg(long, short = 'V')]
    version: bool,
    #[command(subcommand)]
    command: Option<Command>,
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

fn program() -> clap::Command {
    help::arrange(Cli::command())
}

/// Parses the arguments, and runs the command that they name. For `--help` or a wrong flag, clap
/// ends the process itself.
pub fn run(invocation: &Invocation) -> Result<Exit> {
    let matches =
        program().get_matches_from(["ninefold".into()].iter().chain(&invocation.arguments));
    let cli = Cli::from_arg_matches(&matches)?;
    let Some(command) = cli.command else {
        output::print(format!("ninefold {}\n", ::bench::describe_build(&invocation.code)))?;
        return Ok(Exit::Success);
    };
    match command {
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
        Command::Completions(args) => args.run(program()),
        Command::Man(args) => args.run(program()),
    }
}
