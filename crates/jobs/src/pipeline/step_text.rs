//! Steps as text for reading.

use std::io::Write;

use formats::writing::value_text;
use model::Symbols;

use crate::measures::{Column, RowSet, StepColumn, Subject};

/// Each puzzle's steps, under a line that says where it is from. All of them must be in `set`.
pub(super) fn write_steps(set: RowSet<'_>, symbols: &Symbols, out: &mut Vec<u8>) {
    use StepColumn::{Places, Rating, Reason, Removes, Step, Technique};
    for (at, &record) in set.rows.iter().enumerate() {
        let text = |subject| value_text(set.value(subject, at), symbols);
        if at == 0 || set.rows[at - 1] != record {
            let [file, line, puzzle] =
                [Column::File, Column::Line, Column::Puzzle].map(Subject::Ours).map(text);
            let _ = writeln!(out, "{file}:{line}: {puzzle}");
        }
        let [step, rating, technique, places, removes, reason] =
            [Step, Rating, Technique, Places, Removes, Reason].map(Subject::Step).map(text);
        let action = if places.is_empty() { removes.replace('=', "<>") } else { places };
        let _ = writeln!(out, "{step:>4}. {rating:>4} {technique}: {action}, since {reason}");
    }
}
