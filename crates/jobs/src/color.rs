//! Colouring graphs: bounds by greedy methods, and the gap between them as puzzles to solve.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use engine::{SolveOptions, Solver};
use model::{Candidates, Graph, Layout, MAX_CELLS, MAX_VALUES, Puzzle, Result, Status};

/// What was proved about a graph's chromatic number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coloring {
    /// Fewer colours than this do not suffice.
    pub at_least: usize,
    /// This many do. If it equals `at_least`, it is the chromatic number.
    pub at_most: usize,
    /// A colour from 1 to `at_most` for each vertex.
    pub colors: Vec<usize>,
}

/// Finds the chromatic number, or with `enough` only whether that many colours suffice.
///
/// Each number of colours tried is one puzzle, to which `max_guesses` applies. The bounds stay
/// apart where that runs out, or where a puzzle would pass 64 colours or 4,096 vertices.
///
/// # Errors
/// If the options are invalid, or the run is cancelled.
pub fn color(graph: &Graph, enough: Option<usize>, options: &SolveOptions) -> Result<Coloring> {
    let mut search = Search::new(graph, options)?;
    if let Some(count) = enough {
        if (search.known.at_least..search.known.at_most).contains(&count) {
            search.try_with(count)?;
        }
        return Ok(search.known);
    }
    while search.known.at_least < search.known.at_most {
        if search.try_with(search.known.at_most - 1)? == Progress::Stuck {
            break;
        }
    }
    // If the count just under the best is too hard, smaller ones may still be ruled out.
    while search.known.at_least + 1 < search.known.at_most {
        if search.try_with(search.known.at_least)? == Progress::Stuck {
            break;
        }
    }
    Ok(search.known)
}

/// The search for one graph's chromatic number.
struct Search {
    /// The neighbours of each vertex, in order.
    neighbours: Vec<Vec<usize>>,
    cliques: Vec<Vec<usize>>,
    solver: Solver,
    known: Coloring,
}

/// What an attempt did to the bounds.
#[derive(PartialEq, Eq)]
enum Progress {
    Narrowed,
    Stuck,
}

impl Search {
    /// Starts from the bounds that greedy methods give.
    fn new(graph: &Graph, options: &SolveOptions) -> Result<Self> {
        let neighbours = graph.adjacency();
        let cliques = cliques(&neighbours);
        let solver = Solver::new(&SolveOptions { limit: 1, ..options.clone() })?;
        let colors = greedy(&neighbours);
        let at_least = cliques.first().map_or(0, Vec::len);
        let known = Coloring { at_least, at_most: colors_used(&colors), colors };
        Ok(Self { neighbours, cliques, solver, known })
    }

    /// Tries to colour the graph with `count` colours, and narrows the bounds by what it learns.
    fn try_with(&mut self, count: usize) -> Result<Progress> {
        let Peeled { core, set_aside } = peel(&self.neighbours, count);
        let mut colors = vec![0; self.neighbours.len()];
        if !core.is_empty() {
            if core.len() > MAX_CELLS || count > MAX_VALUES {
                return Ok(Progress::Stuck);
            }
            let (puzzle, vertices) = puzzle(&self.neighbours, &self.cliques, &core, count)?;
            let outcome = &self.solver.solve(&[puzzle])?[0];
            let Some(solution) = &outcome.solution else {
                if outcome.status == Status::GaveUp {
                    return Ok(Progress::Stuck);
                }
                self.known.at_least = count + 1;
                return Ok(Progress::Narrowed);
            };
            for (&vertex, &value) in vertices.iter().zip(solution.values()) {
                colors[vertex] = value.into();
            }
        }
        for &vertex in set_aside.iter().rev() {
            colors[vertex] = smallest_free(&self.neighbours[vertex], &colors);
        }
        self.known.at_most = colors_used(&colors);
        self.known.colors = colors;
        Ok(Progress::Narrowed)
    }
}

fn colors_used(colors: &[usize]) -> usize {
    colors.iter().copied().max().unwrap_or(0)
}

struct Peeled {
    /// The vertices that are left, in order.
    core: Vec<usize>,
    /// The others, in the order in which they were set aside.
    set_aside: Vec<usize>,
}

/// Sets aside vertices with fewer neighbours than colours, which can always be coloured last.
fn peel(neighbours: &[Vec<usize>], count: usize) -> Peeled {
    let mut degrees: Vec<usize> = neighbours.iter().map(Vec::len).collect();
    let mut set_aside: Vec<usize> =
        (0..degrees.len()).filter(|&vertex| degrees[vertex] < count).collect();
    let mut next = 0;
    while let Some(&vertex) = set_aside.get(next) {
        next += 1;
        for &other in &neighbours[vertex] {
            degrees[other] -= 1;
            if degrees[other] + 1 == count {
                set_aside.push(other);
            }
        }
    }
    let core = (0..degrees.len()).filter(|&vertex| degrees[vertex] >= count).collect();
    Peeled { core, set_aside }
}

/// The colouring of `core` as a puzzle, and the vertex of each of its cells.
fn puzzle(
    neighbours: &[Vec<usize>],
    cliques: &[Vec<usize>],
    core: &[usize],
    count: usize,
) -> Result<(Puzzle, Vec<usize>)> {
    let is_in_core = |vertex: &usize| core.binary_search(vertex).is_ok();
    let within =
        |clique: &Vec<usize>| -> Vec<usize> { clique.iter().copied().filter(is_in_core).collect() };
    // The largest clique comes first, and then the other vertices by falling degree.
    let largest =
        cliques.iter().map(within).min_by_key(|clique| Reverse(clique.len())).unwrap_or_default();
    let mut order = core.to_vec();
    order.sort_by_cached_key(|vertex| {
        (!largest.contains(vertex), Reverse(neighbours[*vertex].len()))
    });

    let mut layout = Layout::builder(count, order.iter().map(usize::to_string));
    // A clique that needs every colour is a unit, which gives hidden singles something to find.
    for clique in cliques.iter().map(within).filter(|clique| clique.len() == count) {
        layout = layout.all_different(clique.iter().map(usize::to_string));
    }
    for &vertex in core {
        for other in neighbours[vertex].iter().filter(|&other| *other > vertex && is_in_core(other))
        {
            layout = layout.different(&vertex.to_string(), &other.to_string());
        }
    }
    // Colours can be numbered in order of first use, so the n-th vertex needs only the first n.
    let cells: Vec<Candidates> =
        (1..=order.len()).map(|place| Candidates::up_to(place.min(count))).collect();
    Ok((Puzzle::from_candidates(&layout.build()?, &cells)?, order))
}

/// Cliques grown greedily from the vertices of highest degree, largest first.
fn cliques(neighbours: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const STARTS: usize = 512;
    let mut starts: Vec<usize> = (0..neighbours.len()).collect();
    starts.sort_by_cached_key(|&vertex| Reverse(neighbours[vertex].len()));
    let grow = |&start: &usize| {
        let mut clique = vec![start];
        let mut common = neighbours[start].clone();
        while let Some(&next) = common.iter().max_by_key(|&&vertex| neighbours[vertex].len()) {
            clique.push(next);
            common.retain(|vertex| neighbours[next].binary_search(vertex).is_ok());
        }
        clique.sort_unstable();
        clique
    };
    let mut cliques: Vec<_> = starts.iter().take(STARTS).map(grow).collect();
    cliques.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
    cliques.dedup();
    cliques
}

/// Brélaz's DSATUR without backtracking: next is the vertex whose neighbours have most colours.
fn greedy(neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut colors = vec![0; neighbours.len()];
    let mut seen = vec![HashSet::new(); neighbours.len()];
    let rank = |vertex: usize, colors_seen: usize| {
        (colors_seen, neighbours[vertex].len(), Reverse(vertex))
    };
    let mut queue: BinaryHeap<_> = (0..neighbours.len()).map(|vertex| rank(vertex, 0)).collect();
    while let Some((_, _, Reverse(vertex))) = queue.pop() {
        // A rank only rises, so a vertex's older entries come after it has its colour.
        if colors[vertex] != 0 {
            continue;
        }
        colors[vertex] = smallest_free(&neighbours[vertex], &colors);
        for &other in neighbours[vertex].iter().filter(|&&other| colors[other] == 0) {
            if seen[other].insert(colors[vertex]) {
                queue.push(rank(other, seen[other].len()));
            }
        }
    }
    colors
}

/// The smallest colour that none of `neighbours` has.
fn smallest_free(neighbours: &[usize], colors: &[usize]) -> usize {
    let taken: HashSet<usize> = neighbours.iter().map(|&other| colors[other]).collect();
    (1..=taken.len()).find(|color| !taken.contains(color)).unwrap_or(taken.len() + 1)
}
