//! The reason for a step, in words. Both formats give it.

use model::{Candidates, Reason};

use super::story::Story;

/// "r2c1 r2c4 r2c6 hold 456 in row 2".
pub fn why(story: &Story<'_>, reason: &Reason) -> String {
    match reason {
        Reason::Hold { cells, values, units, .. } => hold(story, cells, *values, units),
        Reason::Fit { values, unit, cells, .. } => fit(story, *values, *unit, cells),
        Reason::Fish { value, base, cover, .. } => {
            let value = story.symbols.value_text(*value);
            format!(
                "in {}, {value} fits only {}",
                unit_names(story, base),
                unit_names(story, cover)
            )
        }
        Reason::Wing { value, pivot, wings: [a, b], .. } => {
            let [pivot, a, b] = [pivot, a, b].map(|&cell| story.cell(cell));
            let value = story.symbols.value_text(*value);
            format!("either value of {pivot} puts {value} in {a} or {b}")
        }
        Reason::Chain { links, .. } => chain(story, links),
        &Reason::Trial { cell, value, .. } => {
            format!("{} leads by singles to a dead position", candidate(story, (cell, value)))
        }
    }
}

/// Some cells have only these values among them.
fn hold(story: &Story<'_>, cells: &[usize], values: Candidates, units: &[usize]) -> String {
    let names = cell_names(story, cells);
    let symbols = story.values(values);
    if values.is_empty() {
        format!("{names} has no candidate left")
    } else if units.is_empty() {
        format!("{names} is {symbols}")
    } else {
        let only = if values.len() < cells.len() { "only " } else { "" };
        format!("{names} hold {only}{symbols} in {}", unit_names(story, units))
    }
}

/// Some values have only these cells in a unit.
fn fit(story: &Story<'_>, values: Candidates, unit: usize, cells: &[usize]) -> String {
    let symbols = story.values(values);
    let unit = story.puzzle.layout().unit_name(unit);
    if cells.is_empty() {
        let has = if values.len() == 1 { "has" } else { "have" };
        format!("{symbols} {has} no place in {unit}")
    } else {
        let fits = if values.len() == 1 { "fits" } else { "fit" };
        format!("{symbols} {fits} only {} in {unit}", cell_names(story, cells))
    }
}

/// In each link one of two candidates is true, and so is one of the chain's two ends.
fn chain(story: &Story<'_>, links: &[[(usize, u8); 2]]) -> String {
    let either = |a, b| format!("{} or {}", candidate(story, a), candidate(story, b));
    let [first, _] = links[0];
    let [_, last] = links[links.len() - 1];
    let links = Vec::from_iter(links.iter().map(|&[a, b]| format!("({})", either(a, b))));
    format!("{}, by the chain {}", either(first, last), links.join(" "))
}

/// "r2c4=5".
fn candidate(story: &Story<'_>, (cell, value): (usize, u8)) -> String {
    format!("{}={}", story.cell(cell), story.symbols.value_text(value))
}

/// "r2c1 r2c4".
fn cell_names(story: &Story<'_>, cells: &[usize]) -> String {
    Vec::from_iter(cells.iter().map(|&cell| story.cell(cell))).join(" ")
}

/// "row 1, row 4 and row 7".
fn unit_names(story: &Story<'_>, units: &[usize]) -> String {
    let mut names = Vec::from_iter(units.iter().map(|&unit| story.puzzle.layout().unit_name(unit)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
