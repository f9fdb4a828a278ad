//! Graphs in the DIMACS colouring format.

use std::path::Path;

use model::{Error, Graph, Result};

use crate::input::{read_text, text};

/// Reads a DIMACS `.col` file, or standard input if `path` is `-`. An edge from a vertex to
/// itself is left out, and counted in [`loops_left_out`](Graph::loops_left_out).
///
/// # Errors
/// If it cannot be read or has a mistake, which is named with its line.
pub fn load_graph(path: impl AsRef<Path>) -> Result<Graph> {
    let name = path.as_ref().to_string_lossy();
    let content = read_text(path.as_ref())?;
    let mut graph: Option<Graph> = None;
    let (mut promised, mut listed) = (0, 0);
    for ((line, _), number) in text::lines(content.as_bytes()).zip(1..) {
        let fault = |cause: String| Error::at_line(&name, number, cause);
        let count = |word: &str| {
            word.parse::<usize>().map_err(|_| fault(format!("{word:?} is not a whole number")))
        };
        let words: Vec<&str> = content[line].split_whitespace().collect();
        match (&words[..], &mut graph) {
            // These give weights and geometry, which colouring has no use for.
            ([] | ["n" | "d" | "v" | "x", ..], _) => {}
            ([first, ..], _) if first.starts_with(['c', '#', '%']) => {}
            (["p", _, vertices, edges], None) => {
                graph =
                    Some(Graph::new(count(vertices)?).map_err(|error| fault(error.to_string()))?);
                promised = count(edges)?;
            }
            (["e", a, b] | ["e", a, b, _], Some(graph)) => {
                let vertex = |word| {
                    count(word)?.checked_sub(1).ok_or_else(|| fault("vertices count from 1".into()))
                };
                match (vertex(a)?, vertex(b)?) {
                    (a, b) if a == b && a < graph.vertices() => graph.loops_left_out += 1,
                    (a, b) => graph.connect(a, b).map_err(|error| fault(error.to_string()))?,
                }
                listed += 1;
            }
            (_, None) => return Err(fault("expected \"p edge VERTICES EDGES\"".into())),
            (_, Some(_)) => return Err(fault("expected \"e VERTEX VERTEX\"".into())),
        }
    }
    // Some files count each edge twice in the header but list it once.
    if listed < promised && 2 * listed != promised {
        return Err(Error::in_file(
            &name,
            format!("{listed} edges, but its header promises {promised}; is it cut short?"),
        ));
    }
    graph.ok_or_else(|| {
        Error::in_file(&name, "no \"p edge VERTICES EDGES\" line; is it a DIMACS graph?")
    })
}
