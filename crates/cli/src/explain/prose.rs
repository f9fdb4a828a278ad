//! Steps as lines for people.

use engine::{Removal, SolveOptions, Step};
use formats::writing::{draw, draw_cells};
use model::{Counters, Outcome, Reason};

use super::story::{Story, Teller, is_placement};
use crate::messages::limit_text;

pub struct Prose;

impl Teller for Prose {
    fn start(&self, story: &Story<'_>, options: &SolveOptions) -> String {
        let (layout, clues) = (story.puzzle.layout(), story.puzzle.clue_count());
        let drawn = draw(layout, story.puzzle.clues(), story.symbols);
        let place = story.place.map_or(String::new(), |(file, line)| format!("{file}:{line}: "));
        format!(
            "{place}{layout}, {clues} clues, strategy {}, limit {}\n{drawn}",
            options.strategy,
            limit_text(options.limit)
        )
    }

    fn step(&self, story: &Story<'_>, step: Step<'_>) -> String {
        let since = |reason: Option<&Reason>| {
            reason.map_or(String::new(), |reason| format!(", since {}", story.why(reason)))
        };
        let gap = if story.is_brief { "" } else { "\n" };
        match step {
            Step::Rule { name, removals, reason, .. } => {
                let shown =
                    removals.iter().filter(|removal| !story.is_brief || is_placement(removal));
                format!(
                    "{name}: {}{}",
                    changes(story, &Vec::from_iter(shown.copied())),
                    since(reason)
                )
            }
            Step::Guess { candidates, removals, .. } => {
                let grid = || draw_cells(story.puzzle.layout(), |at| story.values(candidates[at]));
                let grid = if story.is_brief { String::new() } else { grid() };
                let (number, depth) = (story.guess, story.depth());
                format!("{gap}{grid}guess {number}, depth {depth}: {}", changes(story, removals))
            }
            Step::Dead { is_backtrack: false, reason, .. } => {
                format!("dead from the start{}", since(reason))
            }
            Step::Dead { reason, .. } => {
                format!("backtrack {}: the position is dead{}", story.backtracks, since(reason))
            }
            Step::Resume { removals, .. } => {
                format!("{gap}other side of guess {}: {}", story.guess, changes(story, removals))
            }
            Step::Solution(grid) => {
                format!("solution {}: {}", story.solutions, story.symbols.grid_text(grid))
            }
        }
    }

    fn end(&self, story: &Story<'_>, outcome: &Outcome) -> String {
        let note = outcome.note.as_ref().map_or(String::new(), |note| format!("{note}\n"));
        let drawn = |grid| draw(story.puzzle.layout(), grid, story.symbols);
        let drawn = outcome.solution.as_ref().map_or(String::new(), drawn);
        let (status, solutions) = (outcome.status, outcome.solutions);
        let Counters { guesses, backtracks, fills, depth, .. } = outcome.counters;
        format!(
            "\n{drawn}{note}status {status}, solutions {solutions}, guesses {guesses}, \
             backtracks {backtracks}, fills {fills}, depth {depth}"
        )
    }
}

/// "fixes r1c2=5; removes 5 from r1c3 r1c4". A cell that became fixed is listed just as that.
fn changes(story: &Story<'_>, removals: &[Removal]) -> String {
    let (fixed, mut narrowed): (Vec<Removal>, Vec<Removal>) =
        removals.iter().partition(|removal| is_placement(removal));
    let placement = |at: &Removal| format!("{}={}", story.cell(at.cell), story.values(at.left));
    let mut parts = Vec::new();
    if !fixed.is_empty() {
        parts.push(format!("fixes {}", Vec::from_iter(fixed.iter().map(placement)).join(" ")));
    }
    while let Some(values) = narrowed.first().map(|removal| removal.removed) {
        let alike = narrowed.extract_if(.., |removal| removal.removed == values);
        let cells = Vec::from_iter(alike.map(|removal| story.cell(removal.cell)));
        parts.push(format!("removes {} from {}", story.values(values), cells.join(" ")));
    }
    parts.join("; ")
}
