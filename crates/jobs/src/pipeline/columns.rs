//! Which columns an output has, and their names.

use formats::input::Request;
use formats::sink::{Column, Content};

use crate::measures::{self, Subject};

/// The input's columns and then `ours` if those are appended, or else `ours` and then the kept ones.
/// Of two with one name, the later gets `ninefold_` or `input_` before it.
pub(super) fn columns(
    ours: &[Subject],
    are_appended: bool,
    request: &mut Request<'_>,
) -> Vec<Column> {
    let mut columns = Vec::new();
    if are_appended {
        let of_input = |(column, name)| Column { name, content: Content::Input(column) };
        columns.extend(request.all_columns().into_iter().map(of_input));
    }
    for &subject in ours {
        let mut column = own_column(subject);
        while columns.iter().any(|taken| taken.name.eq_ignore_ascii_case(&column.name)) {
            column.name.insert_str(0, "ninefold_");
        }
        columns.push(column);
    }
    if are_appended {
        return columns;
    }
    for &column in request.kept() {
        let mut name = request.name(column);
        let clashes = |taken: &Column, name: &str| match taken.content {
            Content::Own { .. } => taken.name.eq_ignore_ascii_case(name),
            Content::Input(_) => taken.name == name,
        };
        while columns.iter().any(|taken| clashes(taken, &name)) {
            name.insert_str(0, "input_");
        }
        columns.push(Column { name, content: Content::Input(column) });
    }
    columns
}

pub(super) fn own_column(subject: Subject) -> Column {
    let may_be_empty = subject.ours().is_some_and(|ours| !measures::Column::USUAL.contains(&ours));
    let content = Content::Own { field_type: subject.value_type().into(), may_be_empty };
    Column { name: subject.name().to_owned(), content }
}
