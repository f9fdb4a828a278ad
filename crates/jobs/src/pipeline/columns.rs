//! Which columns an output has, and their names.

use crate::Corpus;
use crate::measures::{Column, Subject};

/// A column of the output: ours, or one of the input's by its number.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Ours(Subject),
    Input(usize),
}

/// The columns with their names: the input's and then `ours` if those are appended, or else `ours`
/// and then the kept ones.
pub(super) fn named(
    ours: impl Iterator<Item = Subject>,
    are_appended: bool,
    corpus: &mut Corpus,
) -> Vec<(Origin, String)> {
    let mut columns = Vec::new();
    if are_appended {
        columns.extend(
            corpus.all_columns().into_iter().map(|(column, name)| (Origin::Input(column), name)),
        );
    }
    for subject in ours {
        let mut name = subject.name().to_owned();
        while columns.iter().any(|(_, taken)| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "ninefold_");
        }
        columns.push((Origin::Ours(subject), name));
    }
    for &column in corpus.kept().iter().filter(|_| !are_appended) {
        let mut name = corpus.column_name(column);
        // For compatibility, the default columns, `grade` and `canon` clash even when not written.
        let is_reserved = |name: &str| {
            name.to_lowercase().parse().is_ok_and(|ours: Column| ours <= Column::Canon)
        };
        let clashes = |(origin, taken): &(Origin, String), name: &str| match origin {
            Origin::Ours(_) => taken.eq_ignore_ascii_case(name),
            Origin::Input(_) => taken == name,
        };
        while is_reserved(&name) || columns.iter().any(|column| clashes(column, &name)) {
            name.insert_str(0, "input_");
        }
        columns.push((Origin::Input(column), name));
    }
    columns
}
