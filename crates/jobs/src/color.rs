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
    let neighbours = graph.adjacency();
    let cliques = cliques(&neighbours);
    let mut solver = Solver::new(&SolveOptions { limit: 1, ..options.clone() })?;
    let colors = greedy(&neighbours);
    let at_most = colors.iter().copied().max().unwrap_or(0);
    let mut known = Coloring { at_least: cliques.first().map_or(0, Vec::len), at_most, colors };

    // Says whether the question was settled.
    let mut try_with = |known: &mut Coloring, count: usize| -> Result<bool> {
        match attempt(&neighbours, &cliques, count, &mut solver)? {
            Attempt::Colored(colors) => {
                (known.at_most, known.colors) = (colors.iter().copied().max().unwrap_or(0), colors);
            }
            Attempt::Impossible => known.at_least = count + 1,
            Attempt::Unknown => return Ok(false),
        }
        Ok(true)
    };
    if let Some(count) = enough {
        if (known.at_least..known.at_most).contains(&count) {
            try_with(&mut known, count)?;
        }
        return Ok(known);
    }
    while known.at_least < known.at_most && {
        let count = known.at_most - 1;
        try_with(&mut known, count)?
    } {}
    // If the count just under the best is too hard, smaller ones may still be ruled out.
    while known.at_least + 1 < known.at_most && {
        let count = known.at_least;
        try_with(&mut known, count)?
    } {}
    Ok(known)
}

enum Attempt {
    Colored(Vec<usize>),
    Impossible,
    Unknown,
}

fn attempt(
    neighbours: &[Vec<usize>],
    cliques: &[Vec<usize>],
    count: usize,
    solver: &mut Solver,
) -> Result<Attempt> {
    let (core, set_aside) = peel(neighbours, count);
    let mut colors = vec![0; neighbours.len()];
    if core.len() > MAX_CELLS || (count > MAX_VALUES && !core.is_empty()) {
        return Ok(Attempt::Unknown);
    } else if !core.is_empty() {
        let (puzzle, order) = puzzle(neighbours, cliques, &core, count)?;
        let outcome = &solver.solve(&[puzzle])?[0];
        let Some(solution) = &outcome.solution else {
            return Ok(if outcome.status == Status::GaveUp {
                Attempt::Unknown
            } else {
                Attempt::Impossible
            });
        };
        order
            .iter()
            .zip(solution.values())
            .for_each(|(&vertex, &value)| colors[vertex] = value.into());
    }
    for &vertex in set_aside.iter().rev() {
        colors[vertex] = smallest_free(&neighbours[vertex], &colors);
    }
    Ok(Attempt::Colored(colors))
}

/// Sets aside vertices with fewer neighbours than colours, which can always be coloured last.
fn peel(neighbours: &[Vec<usize>], count: usize) -> (Vec<usize>, Vec<usize>) {
    let mut degrees: Vec<usize> = neighbours.iter().map(Vec::len).collect();
    let mut set_aside: Vec<usize> =
        (0..degrees.len()).filter(|&vertex| degrees[vertex] < count).collect();
    let mut next = 0;
    while let Some(&vertex) = set_aside.get(next) {
        next += 1;
        for &other in &neighbours[vertex] {
            degrees[other] -= 1;
            set_aside.extend((degrees[other] + 1 == count).then_some(other));
        }
    }
    ((0..degrees.len()).filter(|&vertex| degrees[vertex] >= count).collect(), set_aside)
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
    let first =
        cliques.iter().map(within).min_by_key(|clique| Reverse(clique.len())).unwrap_or_default();
    let mut order = core.to_vec();
    order.sort_by_key(|vertex| (!first.contains(vertex), Reverse(neighbours[*vertex].len())));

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
    starts.sort_by_key(|&vertex| Reverse(neighbours[vertex].len()));
    let grow = |&start: &usize| {
        let (mut clique, mut common) = (vec![start], neighbours[start].clone());
        while let Some(&next) = common.iter().max_by_key(|&&vertex| neighbours[vertex].len()) {
            clique.push(next);
            common.retain(|vertex| neighbours[next].binary_search(vertex).is_ok());
        }
        clique.sort_unstable();
        clique
    };
    let mut cliques: Vec<_> = starts.iter().take(STARTS).map(grow).collect();
    cliques.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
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

fn smallest_free(neighbours: &[usize], colors: &[usize]) -> usize {
    let taken: HashSet<usize> = neighbours.iter().map(|&other| colors[other]).collect();
    (1..=taken.len()).find(|color| !taken.contains(color)).unwrap_or(taken.len() + 1)
}
