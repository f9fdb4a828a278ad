//! `ninefold strategies`.

use anyhow::Result;
use model::Strategy;

use crate::exit::Exit;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  ninefold strategies
  ninefold solve puzzles.txt --strategy hidden-singles+fish/degree";

/// List the named strategies, and the rules and branchings to spell others with.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut text = String::new();
        for (strategy, known_as) in Strategy::named() {
            text += &format!("{:<10} {strategy:<40} {known_as}\n", strategy.name());
        }
        text += "\nAny other is written RULE+RULE/BRANCHING/ORDER. \
                 The order may be left out, and a name\n\
                 may stand for its parts, as in locked+fish or locked/degree.\n";
        text += &format!("rules:      {}\n", spaced(Strategy::rule_names()));
        text += &format!("branchings: {}\n", spaced(Strategy::branching_names()));
        text += &format!("orders:     {}\n", spaced(Strategy::order_names()));
        output::print(text)?;
        Ok(Exit::Success)
    }
}

fn spaced<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<_>>().join(" ")
}
