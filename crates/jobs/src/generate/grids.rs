//! Random full grids.

use engine::{SolveOptions, Solver};
use model::{
    Branching, Candidates, Error, Grid, Layout, Position, Puzzle, Random, Result, Split, Status,
    Strategy, Symmetry,
};

use super::draft::{Draft, cost};
use super::options::GenerateOptions;
use super::solvers::Solvers;

/// Past this many values a random search mostly fails, so a pattern is stirred instead.
const MOST_VALUES_SEARCHED: usize = 25;

/// A full grid, and the work that it took.
struct Found {
    grid: Grid,
    work: u64,
}

/// A draft with every cell a clue, for each stream up to the first that runs out of budget.
pub(super) fn full(solvers: &mut Solvers<'_>, mut streams: Vec<Random>) -> Result<Vec<Draft>> {
    let options = solvers.options;
    let layout = &options.layout;
    let mut grids = Vec::with_capacity(streams.len());
    if layout.is_classic() {
        let seeds: Vec<Puzzle> = streams.iter_mut().map(diagonal_boxes).collect();
        for outcome in solvers.first.solve(&seeds)? {
            let grid = outcome.solution.clone().expect("three such boxes can always be completed");
            grids.push(Found { grid, work: 1 });
        }
    } else {
        for random in &mut streams {
            let Some(found) = find(options, random)? else { break };
            grids.push(found);
        }
    }

    let mut drafts = Vec::with_capacity(grids.len());
    for (Found { grid, work }, mut random) in grids.into_iter().zip(streams) {
        // The search fills cells in a set order, which a symmetry hides.
        let solution = Symmetry::random(layout, &mut random).grid(&grid);
        let puzzle = Puzzle::from_grid(layout, solution.clone());
        drafts.push(Draft::new(puzzle, solution, random, work));
    }
    Ok(drafts)
}

/// A classic puzzle with random values in the three boxes on its diagonal, which share no line.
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

/// A grid of a layout other than the classic one. `None` if the budget runs out.
fn find(options: &GenerateOptions, random: &mut Random) -> Result<Option<Found>> {
    let layout = &options.layout;
    if layout.values() > MOST_VALUES_SEARCHED
        && let Some(mut values) = pattern(layout)
    {
        // Swapping two values could break a rule between neighbours.
        if !layout.has_neighbours() {
            stir(&mut values, layout, random);
        }
        return Ok(Some(Found { grid: Grid::new(&values), work: 0 }));
    }
    search(options, random)
}

/// Solves the empty puzzle with random guesses. It restarts often, since one bad early guess can
/// hold a search for ever, and with more patience each time, so that it can prove there is no grid.
fn search(options: &GenerateOptions, random: &mut Random) -> Result<Option<Found>> {
    let layout = &options.layout;
    let empty = [Puzzle::new(layout, &vec![0; layout.cells()])?];
    let mut work = 0;
    let mut patience = 2 * layout.cells() as u64;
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
            Some(grid) => return Ok(Some(Found { grid, work })),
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
        let row = cell / side;
        let shift = row % height * width + row / height;
        (shift + cell % side) % side + 1
    };
    let values: Vec<u8> = (0..layout.cells()).map(|cell| value(cell) as u8).collect();
    if layout.first_clash(&values).is_some() { None } else { Some(values) }
}

/// Swaps two values all along a chain of peers, many times over. Each swap keeps the grid valid.
fn stir(values: &mut [u8], layout: &Layout, random: &mut Random) {
    for _ in 0..layout.cells() {
        let start = random.below(layout.cells());
        let pair = [values[start], 1 + random.below(layout.values()) as u8];
        let mut chain = vec![start];
        let mut next = 0;
        while let Some(&cell) = chain.get(next) {
            next += 1;
            let linked: Vec<usize> = layout
                .peers(cell)
                .filter(|peer| pair.contains(&values[*peer]) && !chain.contains(peer))
                .collect();
            chain.extend(linked);
        }
        for cell in chain {
            values[cell] = if values[cell] == pair[0] { pair[1] } else { pair[0] };
        }
    }
}
