//! What both formats need: the running counts, and the words for values and reasons.

use engine::{Removal, SolveOptions, Step};
use model::{Candidates, Outcome, Puzzle, Reason, Symbols};

/// One format. Each method gives the text of one item, without its last line break.
pub trait Teller {
    fn start(&self, story: &Story<'_>, options: &SolveOptions) -> String;
    fn step(&self, story: &Story<'_>, step: Step<'_>) -> String;
    fn end(&self, story: &Story<'_>, outcome: &Outcome) -> String;
}

pub struct Story<'a> {
    pub puzzle: &'a Puzzle,
    pub symbols: &'a Symbols,
    /// The puzzle's file and line, where several are told.
    pub place: Option<(&'a str, u64)>,
    pub is_brief: bool,
    pub backtracks: u64,
    pub solutions: u64,
    /// The number of the guess that was just made, or whose other side was just taken.
    pub guess: u64,
    guesses: u64,
    /// The numbers of the guesses whose other side is still to come.
    waiting: Vec<u64>,
}

pub fn is_placement(removal: &Removal) -> bool {
    removal.left.len() == 1
}

impl<'a> Story<'a> {
    pub fn new(puzzle: &'a Puzzle, symbols: &'a Symbols, is_brief: bool) -> Self {
        let (backtracks, solutions, guess, guesses, waiting) = Default::default();
        Self {
            puzzle,
            symbols,
            place: None,
            is_brief,
            backtracks,
            solutions,
            guess,
            guesses,
            waiting,
        }
    }

    /// Counts a step, and returns whether to show it.
    pub fn follow(&mut self, step: Step<'_>) -> bool {
        match step {
            Step::Rule { removals, .. } => {
                return !self.is_brief || removals.iter().any(is_placement);
            }
            Step::Guess { .. } => {
                self.guesses += 1;
                self.guess = self.guesses;
                self.waiting.push(self.guess);
            }
            Step::Dead { is_backtrack, .. } => self.backtracks += u64::from(is_backtrack),
            Step::Resume { .. } => self.guess = self.waiting.pop().unwrap_or(0),
            Step::Solution(_) => self.solutions += 1,
        }
        true
    }

    pub fn depth(&self) -> usize {
        self.waiting.len()
    }

    pub fn cell(&self, cell: usize) -> String {
        self.puzzle.layout().cell_name(cell)
    }

    fn candidate(&self, (cell, value): (usize, u8)) -> String {
        format!("{}={}", self.cell(cell), self.symbols.value_text(value))
    }

    pub fn values(&self, values: Candidates) -> String {
        let texts = Vec::from_iter(values.iter().map(|value| self.symbols.value_text(value)));
        let largest = self.symbols.value_text(self.puzzle.layout().values() as u8);
        texts.join(if largest.len() > 1 { "," } else { "" })
    }

    /// "r2c1 r2c4 r2c6 hold 456 in row 2".
    pub fn why(&self, reason: &Reason) -> String {
        let listed =
            |cells: &[usize]| Vec::from_iter(cells.iter().map(|&at| self.cell(at))).join(" ");
        let named = |units: &[usize]| {
            let mut names =
                Vec::from_iter(units.iter().map(|&at| self.puzzle.layout().unit_name(at)));
            let last = names.pop().unwrap_or_default();
            if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
        };
        match reason {
            Reason::Hold { cells, values, units, .. } => {
                let only = if values.len() < cells.len() { "only " } else { "" };
                match (listed(cells), self.values(*values)) {
                    (cell, _) if values.is_empty() => format!("{cell} has no candidate left"),
                    (cell, value) if units.is_empty() => format!("{cell} is {value}"),
                    (cells, values) => format!("{cells} hold {only}{values} in {}", named(units)),
                }
            }
            Reason::Fit { values, unit, cells, .. } => {
                let (has, fits) = if values.len() == 1 { ("has", "fits") } else { ("have", "fit") };
                match (self.values(*values), named(&[*unit])) {
                    (values, unit) if cells.is_empty() => {
                        format!("{values} {has} no place in {unit}")
                    }
                    (values, unit) => format!("{values} {fits} only {} in {unit}", listed(cells)),
                }
            }
            Reason::Fish { value, base, cover, .. } => {
                let value = self.symbols.value_text(*value);
                format!("in {}, {value} fits only {}", named(base), named(cover))
            }
            Reason::Wing { value, pivot, wings: [a, b], .. } => {
                let [pivot, a, b] = [pivot, a, b].map(|&cell| self.cell(cell));
                format!(
                    "either value of {pivot} puts {} in {a} or {b}",
                    self.symbols.value_text(*value)
                )
            }
            Reason::Chain { links, .. } => {
                let link = |[a, b]: [(usize, u8); 2]| {
                    format!("{} or {}", self.candidate(a), self.candidate(b))
                };
                let ends = link([links[0][0], links[links.len() - 1][1]]);
                let chain = Vec::from_iter(links.iter().map(|&own| format!("({})", link(own))));
                format!("{ends}, by the chain {}", chain.join(" "))
            }
            &Reason::Trial { cell, value, .. } => {
                format!("{} leads by singles to a dead position", self.candidate((cell, value)))
            }
        }
    }
}
