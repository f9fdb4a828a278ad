//! Graphs in the DIMACS colouring format.

use std::path::Path;

use model::{Error, Graph, Result};

use super::MOST_MEBIBYTES;
use crate::input::{read_text, text};

/// Reads a DIMACS `.col` file, or standard input if `path` is `-`. An edge from a vertex to
/// itself is left out, and counted in [`loops_left_out`](Graph::loops_left_out).
///
/// # Errors
/// If it cannot be read or has a mistake, which is named with its line.
pub fn load_graph(path: impl AsRef<Path>) -> Result<Graph> {
    let name = path.as_ref().to_string_lossy();
    let content = read_text(path.as_ref(), MOST_MEBIBYTES)?;
    let mut parser = Parser::default();
    for ((line, _), number) in text::lines(content.as_bytes()).zip(1..) {
        parser.read_line(&content[line]).map_err(|cause| Error::at_line(&name, number, cause))?;
    }
    parser.finish().map_err(|cause| Error::in_file(&name, cause))
}

#[derive(Default)]
struct Parser {
    /// `None` until the header is read.
    graph: Option<Graph>,
    promised_edges: usize,
    listed_edges: usize,
}

impl Parser {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match (&words[..], &mut self.graph) {
            // These give weights and geometry, which colouring has no use for.
            ([] | ["n" | "d" | "v" | "x", ..], _) => {}
            ([first, ..], _) if first.starts_with(['c', '#', '%']) => {}
            (["p", _, vertices, edges], None) => {
                let graph = Graph::new(number(vertices)?).map_err(|error| error.to_string())?;
                self.graph = Some(graph);
                self.promised_edges = number(edges)?;
            }
            (["e", a, b] | ["e", a, b, _], Some(graph)) => {
                add_edge(graph, vertex(a)?, vertex(b)?)?;
                self.listed_edges += 1;
            }
            (_, None) => return Err("expected \"p edge VERTICES EDGES\"".into()),
            (_, Some(_)) => return Err("expected \"e VERTEX VERTEX\"".into()),
        }
        Ok(())
    }

    fn finish(self) -> Result<Graph, String> {
        let Self { graph, promised_edges: promised, listed_edges: listed } = self;
        // Some files count each edge twice in the header but list it once.
        if listed < promised && 2 * listed != promised {
            return Err(format!(
                "{listed} edges, but its header promises {promised}; is it cut short?"
            ));
        }
        graph.ok_or_else(|| "no \"p edge VERTICES EDGES\" line; is it a DIMACS graph?".into())
    }
}

fn add_edge(graph: &mut Graph, a: usize, b: usize) -> Result<(), String> {
    if a == b && a < graph.vertices() {
        graph.loops_left_out += 1;
        return Ok(());
    }
    graph.connect(a, b).map_err(|error| error.to_string())
}

fn number(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| format!("{word:?} is not a whole number"))
}

/// The index, from 0, of a vertex that the file numbers from 1.
fn vertex(word: &str) -> Result<usize, String> {
    number(word)?.checked_sub(1).ok_or_else(|| "vertices count from 1".into())
}
