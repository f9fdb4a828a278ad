//! `ninefold strategies`.

use anyhow::Result;
use model::Strategy;

use super::exit::Exit;
use super::output;

const EXAMPLES: &str = "\
Examples:
  ninefold strategies
  ninefold solve puzzles.txt --strategy hidden-singles+fish/degree";

/// List the named strategies, and the rules and branchings to spell others with.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut text = String::new();
        for (strategy, known_as) in Strategy::named() {
            text += &format!("{:<10} {strategy:<40} {known_as}\n", strategy.name());
        }
        text += "\nAny other is written RULE+RULE/BRANCHING/ORDER. The order may be left out, and a name\n\
 may stand for its parts, as in locked+fish or locked/degree.\n";
        text += &format!("rules:      {}\n", Strategy::rule_names().collect::<Vec<_>>().join(" "));
        text +=
            &format!("branchings: {}\n", Strategy::branching_names().collect::<Vec<_>>().join(" "));
        text += &format!("orders:     {}\n", Strategy::order_names().collect::<Vec<_>>().join(" "));
        output::print(text).map(|()| Exit::Success)
    }
}
