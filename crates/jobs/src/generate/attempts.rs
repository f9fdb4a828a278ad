//! Fresh puzzles, and whether they are what was asked for.

use formats::records::Batch;
use model::{Puzzle, Random, Result};

use super::draft::Draft;
use super::solvers::{Judge, Solvers};
use super::{grids, reduce};

/// A puzzle from each stream, with as few clues as it needs or the options allow.
pub(super) fn make(solvers: &mut Solvers<'_>, streams: Vec<Random>) -> Result<Vec<Draft>> {
    if let Some(pattern) = &solvers.options.pattern {
        let mut drafts = pattern.fill(solvers, streams)?;
        judge(solvers, &mut drafts)?;
        return Ok(drafts);
    }
    let mut drafts = grids::full(solvers, streams)?;
    reduce::reduce(solvers, &mut drafts)?;
    if solvers.options.allow_multiple {
        for draft in &mut drafts {
            reduce::force_clue_count(solvers, draft);
        }
    }
    judge(solvers, &mut drafts)?;
    Ok(drafts)
}

/// Finds each draft's grade and tests it against the conditions, where the options ask for that.
pub(super) fn judge(solvers: &mut Solvers<'_>, drafts: &mut [Draft]) -> Result<()> {
    let options = solvers.options;
    if options.with_grades || options.grade.is_some() {
        let puzzles: Vec<Puzzle> = drafts.iter().map(|draft| draft.puzzle.clone()).collect();
        let cost = if options.grade.is_some() { 2 * options.layout.cells() as u64 } else { 0 };
        for (draft, grade) in drafts.iter_mut().zip(solvers.any.grade(&puzzles)?) {
            draft.grade = Some(grade);
            draft.work += cost;
        }
    }
    if let Some(Judge { measurer, cost }) = &mut solvers.judge {
        let batch = Batch::of_puzzles(&options.layout, drafts.iter().map(|draft| &draft.puzzle));
        for draft in drafts.iter_mut() {
            draft.is_rejected = true;
            draft.work += *cost;
        }
        for &passing in measurer.measure(&batch)?.rows {
            drafts[passing as usize].is_rejected = false;
        }
    }
    Ok(())
}
