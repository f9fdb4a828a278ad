//! Random full grids.

use engine::{SolveOptions, Solver};
use model::{
    Branching, Candidates, Error, Grid, Layout, Position, Puzzle, Random, Result, Split, Status,
    Strategy, Symmetry,
};

use super::solvers::{Draft, Solvers, cost};

/// A draft with every cell a clue, for each stream up to the first that runs out of budget.
pub(super) fn full(solvers: &mut Solvers<'_>, mut streams: Vec<Random>) -> Result<Vec<Draft>> {
    let layout = &solvers.options.layout;
    let grids: Vec<(Grid, u64)> = if layout.is_classic() {
        let seeds: Vec<Puzzle> = streams.iter_mut().map(diagonal_boxes).collect();
        let outcomes = solvers.first.solve(&seeds)?.iter();
        outcomes
            .map(|outcome| {
                (outcome.solution.clone().expect("three such boxes can always be completed"), 1)
            })
            .collect()
    } else {
        let grids = streams.iter_mut().map_while(|random| search(solvers, random).transpose());
        grids.collect::<Result<_>>()?
    };
    let draft = |((grid, work), mut random): ((Grid, u64), Random)| {
        // The search fills cells in a set order, which a symmetry hides.
        let solution = Symmetry::random(layout, &mut random).grid(&grid);
        let puzzle = Puzzle::from_grid(layout, solution.clone());
        Draft::new(puzzle, solution, random, work)
    };
    Ok(grids.into_iter().zip(streams).map(draft).collect())
}

/// The boxes on the diagonal share no line, so they can be filled at random.
fn diagonal_boxes(random: &mut Random) -> Puzzle {
    let mut clues = [0; 81];
    for corner in [0, 30, 60] {
        let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut values);
        for (row, three) in values.chunks(3).enumerate() {
            clues[corner + 9 * row..][..3].copy_from_slice(three);
        }
    }
    Puzzle::classic(clues)
}

/// Solves the empty puzzle with random guesses. It restarts often, since one bad early guess can
/// hold a search for ever, and with more patience each time, so that it can prove there is no grid.
fn search(solvers: &Solvers<'_>, random: &mut Random) -> Result<Option<(Grid, u64)>> {
    let (options, layout) = (solvers.options, &solvers.options.layout);
    let empty = [Puzzle::new(layout, &vec![0; layout.cells()])?];
    let (mut work, mut patience) = (0, 2 * layout.cells() as u64);
    // Making do with a pattern is better than a search that would mostly fail.
    if layout.values() > 25
        && let Some(pattern) = pattern(layout)
    {
        return Ok(Some((stirred(pattern, layout, random), work)));
    }
    while work < options.budget {
        let strategy = Strategy::locked().with_branching(RandomValue(random.word()));
        let solve = SolveOptions {
            strategy,
            limit: 1,
            max_guesses: Some(patience),
            cancel: options.cancel.clone(),
            ..SolveOptions::default()
        };
        let outcome = Solver::new(&solve)?.solve(&empty)?[0].clone();
        work += cost(&empty[0], outcome.counters.guesses);
        patience += patience / 8 + 1;
        match outcome.solution {
            Some(grid) => return Ok(Some((grid, work))),
            None if outcome.status == Status::GaveUp => {}
            None => {
                return Err(Error::invalid(format!(
                    "the layout ({layout}) has no solution at all"
                )));
            }
        }
    }
    Ok(None)
}

/// Guesses in a cell with the fewest candidates, at a value that its seed and the cell decide.
struct RandomValue(u64);

impl Branching for RandomValue {
    fn name(&self) -> &str {
        "random-value"
    }

    fn split(&self, position: &Position<'_>) -> Split {
        let cell =
            position.open_cells().min_by_key(|&cell| position.candidates(cell).len()).unwrap_or(0);
        let values = position.candidates(cell);
        let pick =
            Random::mix(Random::mix(self.0, cell as u64), values.0) % values.len().max(1) as u64;
        Split::cell(cell, Candidates::only(values.iter().nth(pick as usize).unwrap_or(0)))
    }
}

/// The grid whose rows are shifts of one another, if the layout has no more than plain boxes.
fn pattern(layout: &Layout) -> Option<Vec<u8>> {
    let side = layout.values();
    let (height, width) = layout.box_shape().unwrap_or((side, 1));
    let value = |cell: usize| {
        (cell / side % height * width + cell / side / height + cell % side) % side + 1
    };
    let values: Vec<u8> = (0..layout.cells()).map(|cell| value(cell) as u8).collect();
    layout.first_clash(&values).is_none().then_some(values)
}

/// Swaps two values all along a chain of peers, many times over. Each swap keeps the grid valid.
fn stirred(mut values: Vec<u8>, layout: &Layout, random: &mut Random) -> Grid {
    for _ in 0..if layout.has_neighbours() { 0 } else { layout.cells() } {
        let start = random.below(layout.cells());
        let pair = [values[start], 1 + random.below(layout.values()) as u8];
        let (mut chain, mut next) = (vec![start], 0);
        while let Some(&cell) = chain.get(next) {
            next += 1;
            let linked: Vec<usize> = layout
                .peers(cell)
                .filter(|peer| pair.contains(&values[*peer]) && !chain.contains(peer))
                .collect();
            chain.extend(linked);
        }
        chain.iter().for_each(|&cell| values[cell] ^= pair[0] ^ pair[1]);
    }
    Grid::new(&values)
}
