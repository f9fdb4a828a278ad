//! Steps as lines for people.

use engine::{Removal, SolveOptions, Step};
use formats::writing::{draw, draw_cells};
use model::{Counters, Outcome, Reason};
use reports::figures::limit_text;

use super::story::{Place, Story, Teller, is_placement};
use super::wording::why;

pub struct Prose;

impl Teller for Prose {
    fn start(&self, story: &Story<'_>, options: &SolveOptions) -> String {
        let place = match story.place {
            Some(Place { file, line }) => format!("{file}:{line}: "),
            None => String::new(),
        };
        let layout = story.puzzle.layout();
        format!(
            "{place}{layout}, {} clues, strategy {}, limit {}\n{}",
            story.puzzle.clue_count(),
            options.strategy,
            limit_text(options.limit),
            draw(layout, story.puzzle.clues(), story.symbols)
        )
    }

    fn step(&self, story: &Story<'_>, step: Step<'_>) -> String {
        let gap = if story.is_brief { "" } else { "\n" };
        match step {
            Step::Rule { name, removals, reason, .. } => {
                let mut shown = removals.to_vec();
                if story.is_brief {
                    shown.retain(is_placement);
                }
                format!("{name}: {}{}", changes(story, &shown), since(story, reason))
            }
            Step::Guess { candidates, removals, .. } => {
                let grid = if story.is_brief {
                    String::new()
                } else {
                    draw_cells(story.puzzle.layout(), |cell| story.values(candidates[cell]))
                };
                let changes = changes(story, removals);
                format!("{gap}{grid}guess {}, depth {}: {changes}", story.guess, story.depth())
            }
            Step::Dead { is_backtrack: false, reason, .. } => {
                format!("dead from the start{}", since(story, reason))
            }
            Step::Dead { reason, .. } => {
                let since = since(story, reason);
                format!("backtrack {}: the position is dead{since}", story.backtracks)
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
        let mut text = "\n".to_owned();
        if let Some(grid) = &outcome.solution {
            text += &draw(story.puzzle.layout(), grid, story.symbols);
        }
        if let Some(note) = &outcome.note {
            text += &format!("{note}\n");
        }
        let Counters { guesses, backtracks, fills, depth, .. } = outcome.counters;
        text += &format!(
            "status {}, solutions {}, guesses {guesses}, \
             backtracks {backtracks}, fills {fills}, depth {depth}",
            outcome.status, outcome.solutions
        );
        text
    }
}

/// The clause that ends a step's line, if the step has a reason.
fn since(story: &Story<'_>, reason: Option<&Reason>) -> String {
    match reason {
        Some(reason) => format!(", since {}", why(story, reason)),
        None => String::new(),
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
