//! What both formats need to know of a search: its puzzle, and the running counts.

use engine::{Removal, SolveOptions, Step};
use model::{Candidates, Outcome, Puzzle, Symbols};

/// One format. Each method gives the text of one item, without its last line break.
pub trait Teller {
    fn start(&self, story: &Story<'_>, options: &SolveOptions) -> String;
    fn step(&self, story: &Story<'_>, step: Step<'_>) -> String;
    fn end(&self, story: &Story<'_>, outcome: &Outcome) -> String;
}

/// Where a puzzle starts in its input.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u64,
}

/// The search of one puzzle, as far as it has got.
pub struct Story<'a> {
    pub puzzle: &'a Puzzle,
    pub symbols: &'a Symbols,
    /// Where the puzzle is, if several are traced.
    pub place: Option<Place<'a>>,
    pub is_brief: bool,
    pub backtracks: u64,
    pub solutions: u64,
    /// The number of the guess that was just made, or whose other side was just taken.
    pub guess: u64,
    guesses: u64,
    /// The numbers of the guesses whose other side is still to come.
    waiting: Vec<u64>,
}

/// Whether a removal leaves its cell with one candidate.
pub fn is_placement(removal: &Removal) -> bool {
    removal.left.len() == 1
}

impl<'a> Story<'a> {
    pub fn new(puzzle: &'a Puzzle, symbols: &'a Symbols, is_brief: bool) -> Self {
        Self {
            puzzle,
            symbols,
            place: None,
            is_brief,
            backtracks: 0,
            solutions: 0,
            guess: 0,
            guesses: 0,
            waiting: Vec::new(),
        }
    }

    /// Brings the running counts up to date with a step.
    pub fn count(&mut self, step: Step<'_>) {
        match step {
            Step::Rule { .. } => {}
            Step::Guess { .. } => {
                self.guesses += 1;
                self.guess = self.guesses;
                self.waiting.push(self.guess);
            }
            Step::Dead { is_backtrack, .. } => self.backtracks += u64::from(is_backtrack),
            Step::Resume { .. } => self.guess = self.waiting.pop().unwrap_or(0),
            Step::Solution(_) => self.solutions += 1,
        }
    }

    /// Whether a step is written. A brief story leaves out the rules that place nothing.
    pub fn shows(&self, step: Step<'_>) -> bool {
        match step {
            Step::Rule { removals, .. } if self.is_brief => removals.iter().any(is_placement),
            _ => true,
        }
    }

    /// How many guesses the search is inside.
    pub fn depth(&self) -> usize {
        self.waiting.len()
    }

    /// A cell's name, such as "r2c4".
    pub fn cell(&self, cell: usize) -> String {
        self.puzzle.layout().cell_name(cell)
    }

    /// "456", or "4,5,16" where a symbol can be longer than a character.
    pub fn values(&self, values: Candidates) -> String {
        let texts = Vec::from_iter(values.iter().map(|value| self.symbols.value_text(value)));
        let largest = self.symbols.value_text(self.puzzle.layout().values() as u8);
        texts.join(if largest.len() > 1 { "," } else { "" })
    }
}
