//! Solving by clause learning, for the puzzles on which depth-first search has a heavy tail.
//!
//! There is a variable for each candidate that the singles leave. Each cell takes one of its
//! candidates, each unit has each value, and no two candidates that clash are both taken.
//!
//! A clause for each clashing pair is quickest, but takes over a gigabyte on an empty 64x64. So
//! past 25 values, "at most one" in a cell or a unit uses Chen's product encoding.

use std::ops::ControlFlow;

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, clause, lbool};
use model::{Cancel, Candidates, Cell, Grid, Layout, Outcome, Puzzle, Status};

use super::general;
use super::tally::{Limits, OnSolution};

/// The most candidates that exclude one another pair by pair.
const MOST_PAIRWISE: usize = 25;

/// Finishes a search that was handed over. It keeps that search's counters and first solution.
pub(super) fn finish(puzzle: &Puzzle, limits: &Limits<'_>, outcome: &mut Outcome) {
    enumerate(puzzle, limits, outcome, &mut |_, _| ControlFlow::Continue(()));
}

/// Counts solutions from scratch, so that it need not know which engine came before it.
pub(super) fn enumerate(
    puzzle: &Puzzle,
    limits: &Limits<'_>,
    outcome: &mut Outcome,
    each: OnSolution<'_>,
) {
    let guesses = outcome.counters.guesses;
    let budget = Budget { conflicts: 0, most: limits.guesses - guesses, cancel: limits.cancel };
    let mut formula =
        general::after_singles(puzzle).map(|cells| Formula::new(puzzle, cells, budget));
    let (mut found, mut gave_up) = (0, false);
    while let Some(formula) = formula.as_mut().filter(|_| found < limits.solutions) {
        let answer = formula.solver.solve_limited(&[]);
        if answer != lbool::TRUE {
            gave_up = answer != lbool::FALSE;
            break;
        }
        let grid = formula.take_solution();
        found += 1;
        outcome.solution.get_or_insert_with(|| grid.clone());
        if each(grid, outcome.counters).is_break() {
            gave_up = found < limits.solutions;
            break;
        }
    }
    outcome.status =
        if gave_up { Status::GaveUp } else { Status::of_finished(found, limits.solutions) };
    outcome.solutions = outcome.solutions.max(found);
    outcome.handed_over = true;
    outcome.note = Some(format!("handed to the SAT solver after {guesses} guesses").into());
}

/// Stops the solver by its count of conflicts, which, unlike time, repeats.
struct Budget<'a> {
    conflicts: u64,
    most: u64,
    cancel: &'a Cancel,
}

impl Callbacks for Budget<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: clause::Kind) {
        self.conflicts += u64::from(kind == clause::Kind::Learnt);
    }

    fn stop(&self) -> bool {
        self.conflicts > self.most || self.cancel.is_set()
    }
}

struct Formula<'a> {
    solver: batsat::Solver<Budget<'a>>,
    cells: Vec<Candidates>,
    /// For each cell, a literal for each of its candidates, in order.
    literals: Vec<Vec<Lit>>,
}

impl<'a> Formula<'a> {
    fn new(puzzle: &Puzzle, cells: Vec<Candidates>, budget: Budget<'a>) -> Self {
        let mut solver = batsat::Solver::new(SolverOpts::default(), budget);
        let mut variable = |_| Lit::new(solver.new_var_default(), true);
        let literals = cells.iter().map(|cell| cell.iter().map(&mut variable).collect()).collect();
        let mut formula = Self { solver, cells, literals };
        formula.add_constraints(puzzle.layout());
        formula
    }

    fn literal(&self, cell: usize, value: u8) -> Lit {
        let smaller = self.cells[cell] & Candidates::up_to(usize::from(value) - 1);
        self.literals[cell][smaller.len()]
    }

    fn add_constraints(&mut self, layout: &Layout) {
        let (mut clause, is_large) = (Vec::new(), layout.values() > MOST_PAIRWISE);
        for cell in 0..layout.cells() {
            clause.clone_from(&self.literals[cell]);
            self.solver.add_clause_reuse(&mut clause);
            if !self.cells[cell].is_open() {
                continue;
            }
            let mut peers = after(layout.peers_of(cell), cell).to_vec();
            if is_large {
                self.at_most_one(&self.literals[cell].clone(), &mut clause);
                let units = layout.units_of(cell);
                peers.retain(|&peer| {
                    !layout.units_of(peer.into()).iter().any(|u| units.contains(u))
                });
            }
            for value in self.cells[cell].iter() {
                let (taken, only) = (self.literal(cell, value), Candidates::only(value));
                if !is_large {
                    let larger = self.cells[cell] - Candidates::up_to(value.into());
                    self.forbid(taken, &[cell as Cell], larger, &mut clause);
                }
                self.forbid(taken, &peers, only, &mut clause);
                let neighbours = after(layout.neighbours_of(cell), cell);
                self.forbid(taken, neighbours, only.adjacent(), &mut clause);
            }
        }
        for unit in layout.unit_lists() {
            for value in layout.all_values().iter() {
                let cells = unit.iter().map(|&cell| usize::from(cell));
                let places = cells.filter(|&cell| self.cells[cell].contains(value));
                let mut places: Vec<Lit> = places.map(|cell| self.literal(cell, value)).collect();
                if is_large {
                    self.at_most_one(&places, &mut clause);
                }
                self.solver.add_clause_reuse(&mut places);
            }
        }
    }

    fn at_most_one(&mut self, literals: &[Lit], clause: &mut Vec<Lit>) {
        if literals.len() <= MOST_PAIRWISE {
            for (at, &a) in literals.iter().enumerate() {
                literals[at + 1..].iter().for_each(|&b| self.add([!a, !b], clause));
            }
            return;
        }
        // Laid out in a square, each implies its row and its column, and at most one of each holds.
        let side = (literals.len() - 1).isqrt() + 1;
        for line_of in [|at, side| at / side, |at, side| at % side] {
            let lines: Vec<Lit> =
                (0..side).map(|_| Lit::new(self.solver.new_var_default(), true)).collect();
            for (at, &literal) in literals.iter().enumerate() {
                let line: usize = line_of(at, side);
                self.add([!literal, lines[line]], clause);
            }
            self.at_most_one(&lines, clause);
        }
    }

    fn add(&mut self, either: [Lit; 2], clause: &mut Vec<Lit>) {
        clause.clear();
        clause.extend(either);
        self.solver.add_clause_reuse(clause);
    }

    /// If `taken`, then none of `cells` takes any of `values`.
    fn forbid(&mut self, taken: Lit, cells: &[Cell], values: Candidates, clause: &mut Vec<Lit>) {
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            for value in (self.cells[cell] & values).iter() {
                self.add([!taken, !self.literal(cell, value)], clause);
            }
        }
    }

    /// Reads the model, and rules it out for the next call.
    fn take_solution(&mut self) -> Grid {
        let mut differs = Vec::new();
        let mut values = Vec::new();
        for (cell, literals) in self.cells.iter().zip(&self.literals) {
            let mut options = cell.iter().zip(literals);
            let taken =
                options.find(|&(_, &literal)| self.solver.value_lit(literal) == lbool::TRUE);
            let (value, &literal) = taken.expect("a clause gives every cell a value");
            values.push(value);
            differs.push(!literal);
        }
        self.solver.add_clause_reuse(&mut differs);
        Grid::new(&values)
    }
}

/// The later of `cells`, so that each pair is encoded once.
fn after(cells: &[Cell], cell: usize) -> &[Cell] {
    &cells[cells.partition_point(|&other| usize::from(other) <= cell)..]
}
