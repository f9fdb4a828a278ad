//! `ninefold color`.

use std::path::PathBuf;

use anyhow::Result;
use engine::SolveOptions;
use jobs::Coloring;
use reports::figures::counted;

use crate::exit::Exit;
use crate::flags::{OutputFlag, StrategyFlag};
use crate::messages::say;
use crate::output::Outputs;

const EXAMPLES: &str = "\
Examples:
  ninefold color graph.col
  ninefold color graph.col --colors 6";

/// Print a graph's chromatic number, then a line with each vertex and its colour.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
        self.output.check_name(&[])?;
        let graph = formats::shapes::load_graph(&self.graph)?;
        if graph.loops_left_out() > 0 {
            let file = self.graph.display();
            let loops = counted(graph.loops_left_out(), "loop");
            say(format!("warning: {file}: left out {loops} from a vertex to itself"));
        }
        // The run goes on after a closed pipe, so that the exit code is right.
        let out = Outputs::sparing([&self.graph]).open(&self.output)?.outliving_reader();

        let mut options = SolveOptions::default();
        options.strategy = self.strategy.strategy;
        options.max_guesses = Some(self.max_guesses);
        let coloring = jobs::color(&graph, self.colors, &options)?;

        let (text, exit) = answer(&coloring, self.colors);
        out.finish_with(text)?;
        Ok(exit)
    }
}

/// The output and the exit code. `asked` is the value of `--colors`.
fn answer(coloring: &Coloring, asked: Option<usize>) -> (String, Exit) {
    let Coloring { at_least, at_most, .. } = *coloring;
    let mut vertices = String::new();
    for (vertex, color) in (1..).zip(&coloring.colors) {
        vertices += &format!("{vertex} {color}\n");
    }
    match asked {
        None if at_least == at_most => (format!("{at_most}\n{vertices}"), Exit::Success),
        Some(asked) if at_most <= asked => (format!("yes\n{vertices}"), Exit::Success),
        Some(asked) if at_least > asked => ("no\n".to_owned(), Exit::Success),
        _ => {
            let text = format!("unknown: at least {at_least}, at most {at_most}\n{vertices}");
            (text, Exit::Inconclusive)
        }
    }
}
