//! Which columns an output has, and their names.

use super::options::WriteOptions;
use crate::corpus::Corpus;
use crate::measures::Column;

/// A column of the output: ours, or one of the input's by its number.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Ours(Column),
    Input(usize),
}

/// The columns with their names: the input's and then ours, or ours and then the kept ones.
pub(super) fn columns(options: &WriteOptions, corpus: &mut Corpus) -> Vec<(Origin, String)> {
    let mut columns = Vec::new();
    if options.append {
        columns.extend(
            corpus.all_columns().into_iter().map(|(column, name)| (Origin::Input(column), name)),
        );
    }
    for &column in &options.columns {
        let mut name = column.name().to_owned();
        while columns.iter().any(|(_, taken)| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "ninefold_");
        }
        columns.push((Origin::Ours(column), name));
    }
    for &column in corpus.kept().iter().filter(|_| !options.append) {
        let mut name = corpus.column_name(column);
        // For compatibility, the default columns, `grade` and `canon` clash even when not written.
        let is_ours = |name: &str| {
            name.to_lowercase()
                .parse()
                .is_ok_and(|ours| ours <= Column::Canon || options.columns.contains(&ours))
        };
        while is_ours(&name) || columns.iter().any(|(_, taken)| *taken == name) {
            name.insert_str(0, "input_");
        }
        columns.push((Origin::Input(column), name));
    }
    columns
}
