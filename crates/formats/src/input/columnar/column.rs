//! The columns of a Parquet or NumPy file, and their values as the fields of a row.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Fields, Schema};
use model::Symbols;

use crate::columnar::{IntegerLists, write_value};
use crate::input::row::{Field, Row};
use crate::records::Notation;

/// Where a column is. The members of structs count as columns too.
#[derive(Clone)]
pub(super) struct Path {
    /// The file's own column that it is, or is inside.
    pub root: usize,
    /// Its place in each struct on the way from there.
    members: Vec<usize>,
}

impl Path {
    pub fn is_root(&self) -> bool {
        self.members.is_empty()
    }

    pub fn data_type<'a>(&self, schema: &'a Schema) -> &'a DataType {
        let member = |outer: &'a DataType, &at: &usize| match outer {
            DataType::Struct(members) => members[at].data_type(),
            _ => unreachable!("a path leads through structs"),
        };
        self.members.iter().fold(schema.field(self.root).data_type(), member)
    }

    /// The column's array, given that of its root.
    pub fn follow<'a>(&self, root: &'a ArrayRef) -> &'a ArrayRef {
        self.members.iter().fold(root, |outer, &at| outer.as_struct().column(at))
    }
}

/// The paths and names of the file's own columns, and then of the members of structs, which are
/// named `outer.inner`.
pub(super) fn paths_and_names(fields: &Fields) -> (Vec<Path>, Vec<String>) {
    let mut all = Vec::new();
    for (root, field) in fields.iter().enumerate() {
        all.push((Path { root, members: Vec::new() }, field.name().clone(), field));
    }
    // The list grows as it is walked, so that structs inside structs are opened too.
    let mut next = 0;
    while let Some((path, name, field)) = all.get(next).cloned() {
        next += 1;
        let DataType::Struct(members) = field.data_type() else { continue };
        for (at, member) in members.iter().enumerate() {
            let mut inner = path.clone();
            inner.members.push(at);
            all.push((inner, format!("{name}.{}", member.name()), member));
        }
    }
    all.into_iter().map(|(path, name, _)| (path, name)).unzip()
}

/// How lists of small integers are written as text.
#[derive(Clone, Copy)]
pub(super) enum ListsAs {
    /// A symbol of `1-9A-Z` for each, which is much faster to read as a grid.
    Symbols,
    Json,
}

/// One column of some rows.
pub(super) struct Column {
    pub index: usize,
    pub array: ArrayRef,
    /// Set if it holds lists that are to be written as symbols.
    pub lists: Option<IntegerLists>,
}

impl Column {
    pub fn new(index: usize, array: &ArrayRef, lists_as: ListsAs) -> Self {
        let lists = match lists_as {
            ListsAs::Symbols => IntegerLists::of(array),
            ListsAs::Json => None,
        };
        Self { index, array: Arc::clone(array), lists }
    }

    /// Appends the value in `row`, and says how it is written.
    #[inline]
    fn write(&self, row: usize, out: &mut Vec<u8>) -> Notation {
        if let Some(lists) = &self.lists
            && self.array.is_valid(row)
        {
            let items = lists.row(row);
            if !items.is_empty() && Symbols::write_standard(items, out) {
                return Notation::Text;
            }
        }
        if let Some(texts) = self.array.as_string_opt::<i32>()
            && texts.is_valid(row)
        {
            out.extend_from_slice(texts.value(row).as_bytes());
            return Notation::Text;
        }
        write_value(&self.array, row, out)
    }
}

/// Makes `row` one of `width` fields, with the values that `columns` have at `index`.
pub(super) fn fill(row: &mut Row<'_>, width: usize, columns: &[Column], index: usize) {
    row.clear();
    row.columns.resize(width, Field::default());
    for column in columns {
        let mut notation = Notation::Absent;
        let mut field = row.copy(0..0, |out| notation = column.write(index, out));
        field.notation = notation;
        // There is no text of the input, so the copies stand for it.
        field.span = field.copied();
        row.columns[column.index] = field;
    }
}
