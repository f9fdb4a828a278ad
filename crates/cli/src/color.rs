//! `ninefold color`.

use std::path::PathBuf;

use anyhow::Result;
use engine::SolveOptions;
use jobs::Coloring;

use super::exit::Exit;
use super::flags::{OutputFlag, StrategyFlag};
use super::messages::{counted, say};
use super::output::Outputs;

const EXAMPLES: &str = "\
Examples:
  ninefold color queen6_6.col
  ninefold color queen6_6.col --colors 6";

/// Print a graph's chromatic number, then a line with each vertex and its colour.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// A graph in the DIMACS format; - is standard input
    #[arg(value_name = "GRAPH.col")]
    graph: PathBuf,
    #[command(flatten)]
    output: OutputFlag,
    /// Ask only whether K colours suffice; the first line is then yes or no
    #[arg(long, value_name = "K")]
    colors: Option<usize>,
    #[command(flatten)]
    strategy: StrategyFlag,
    /// Give up on a number of colours rather than make more than N guesses
    #[arg(long, value_name = "N", default_value_t = 500_000)]
    max_guesses: u64,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        self.output.named(&[])?;
        let graph = formats::shapes::load_graph(&self.graph)?;
        if graph.loops_left_out() > 0 {
            let loops = counted(graph.loops_left_out(), "loop");
            say(format!(
                "warning: {}: left out {loops} from a vertex to itself",
                self.graph.display()
            ));
        }
        // The exit code is part of the answer.
        let out =
            Outputs::sparing([&self.graph]).open(self.output.output.as_deref())?.outliving_reader();
        let mut options = SolveOptions::default();
        options.strategy = self.strategy.strategy;
        options.max_guesses = Some(self.max_guesses);
        let Coloring { at_least, at_most, colors, .. } =
            jobs::color(&graph, self.colors, &options)?;

        let (answer, exit) = match self.colors {
            None if at_least == at_most => (at_most.to_string(), Exit::Success),
            Some(enough) if at_most <= enough => ("yes".into(), Exit::Success),
            Some(enough) if at_least > enough => {
                out.finish_with("no\n")?;
                return Ok(Exit::Success);
            }
            _ => (format!("unknown: at least {at_least}, at most {at_most}"), Exit::Inconclusive),
        };
        let lines: String =
            colors.iter().zip(1..).map(|(color, vertex)| format!("{vertex} {color}\n")).collect();
        out.finish_with(format!("{answer}\n{lines}"))?;
        Ok(exit)
    }
}
