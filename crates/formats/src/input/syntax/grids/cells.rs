//! The rows of one drawn grid, as one line.

use super::line::{Style, are_labels, is_marks, is_packed};
use crate::input::recover::alignment::PossibleRow;

/// With fewer cells of several digits than this, a grid is damaged rather than pencilled.
const FEWEST_PENCILLED: usize = 3;

/// `cells` are those of all lines.
pub(super) fn joined(
    lines: &[PossibleRow],
    cells: &[&[u8]],
    style: &Style,
) -> Result<Vec<u8>, String> {
    let (side, last) = (style.side, &lines[lines.len() - 1]);
    let (mut all, inner) = (&cells[lines[0].cells..last.cells + last.width], &mut Vec::new());
    if lines.len() > 1 {
        let width =
            if lines.iter().any(|line| line.width == style.width()) { style.width() } else { side };
        if let Some(at) = lines.iter().position(|line| line.width != width) {
            return Err(format!("{} cells in row {}, expected {width}", lines[at].width, at + 1));
        }
        let margin = |place: usize| all.iter().copied().skip(place).step_by(width);
        let [before, after] = style.margins.map(|has| has && width > side);
        if (before && !are_labels(margin(0)))
            || (after
                && !are_labels(margin(width - 1))
                && margin(width - 1).any(|cell| cell != b"."))
        {
            return Err(format!("{width} cells in each row, expected {side}"));
        } else if width > side {
            inner.extend(all.chunks(width).flat_map(|row| &row[usize::from(before)..][..side]));
            all = inner;
        }
    }
    let several = all.iter().filter(|cell| cell.len() > 1).count();
    if several == 0 {
        return Ok(all.iter().map(|cell| cell[0]).collect());
    }
    // Cut short, a row of longer cells may have just one character for each cell.
    if let Some(at) = lines.iter().position(|line| is_packed(&cells[line.cells..][..line.width]))
        && all.iter().any(|cell| cell.len() > 1 && cell.is_ascii())
    {
        return Err(format!("too few cells in row {}, expected {side}", at + 1));
    }
    let is_pencilled = side <= 9
        && several >= FEWEST_PENCILLED
        && all.iter().all(|cell| is_marks(cell) && cell[cell.len() - 1] <= b'0' + side as u8);
    let mark = |cell: &[u8], digit| if cell.contains(&digit) { digit } else { b'.' };
    Ok(match is_pencilled {
        true => all
            .iter()
            .flat_map(|cell| (b'1'..=b'0' + side as u8).map(|digit| mark(cell, digit)))
            .collect(),
        false => all.join(&b' '),
    })
}
