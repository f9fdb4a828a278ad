//! What each field of a record means, and so which jobs can honour it.
//!
//! | role | honoured by | any other job |
//! |---|---|---|
//! | puzzle, solution, regions, plain | every job | |
//! | rule | a job that only copies the record | stops at the [`UnappliedRule`] in its batch |
//! | position-bound | a job that moves no cell | stops at the [loss](crate::records::Batch::check_whole) |
//!
//! A column gets its role from its name, once. Its value in each record then decides whether the role
//! matters there: `cages` may be empty, and `variant` may name the one in force. A field that the user
//! [ignores](super::ReadOptions::ignore_columns) has no role at all.
//!
//! | file | job |
//! |---|---|
//! | `rules` | the names of fields that hold rules, and whether a value holds one |
//! | `variant_names` | the words for each variant |
//! | `positions` | the names and values that refer to cells or digits |
//! | `words` | splitting names and values into words |
//!
//! [`UnappliedRule`]: crate::records::UnappliedRule

mod positions;
mod rules;
mod variant_names;
mod words;

pub(super) use self::positions::{is_picture, refers_to_cells};
pub(super) use self::rules::RuleField;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The puzzle, its solution or its regions, or a cell of one of those.
    Grid,
    Rule(RuleField),
    /// By its name, it refers to cells or digits. A plain field may do so by its value.
    PositionBound,
    Plain,
    Ignored,
}

/// The role of each column of an input.
#[derive(Clone, Debug, Default)]
pub(super) struct Roles {
    by_column: Vec<Role>,
    /// The columns that may hold a rule.
    pub rules: Vec<(usize, RuleField)>,
    pub ignored: Ignored,
}

/// The fields whose meaning does not matter, by name or by number from 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Ignored(pub Vec<String>);

impl Ignored {
    /// Whether it has the field `name`, or an object that the field is a member of.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|ignored| match name.split_at_checked(ignored.len()) {
            Some((start, rest)) => {
                start.eq_ignore_ascii_case(ignored) && (rest.is_empty() || rest.starts_with('.'))
            }
            None => false,
        })
    }

    pub fn has_column(&self, column: usize, name: &str) -> bool {
        self.has(name) || self.0.iter().any(|ignored| ignored.parse() == Ok(column + 1))
    }
}

impl Roles {
    /// `names` has the name of each column, or `None` for one that holds a grid. Puzzles have so
    /// many `cells` and `values`.
    pub fn new(names: &[Option<&str>], cells: usize, values: usize, ignored: Ignored) -> Self {
        let mut by_column = Vec::new();
        for (column, name) in names.iter().enumerate() {
            by_column.push(match name {
                None => Role::Grid,
                Some(name) if ignored.has_column(column, name) => Role::Ignored,
                Some(name) => RuleField::named(name).map_or(Role::Plain, Role::Rule),
            });
        }
        // Columns that refer to a cell together, as `row` and `col` do, are also ignored together.
        for family in positions::families(names, cells, values) {
            let is_ignored = family.iter().any(|&column| by_column[column] == Role::Ignored);
            for column in family {
                if is_ignored {
                    by_column[column] = Role::Ignored;
                } else if by_column[column] == Role::Plain {
                    by_column[column] = Role::PositionBound;
                }
            }
        }
        let mut rules = Vec::new();
        for (column, &role) in by_column.iter().enumerate() {
            if let Role::Rule(field) = role {
                rules.push((column, field));
            }
        }
        Self { by_column, rules, ignored }
    }

    /// A field past the last column is plain.
    #[inline]
    pub fn of(&self, column: usize) -> Role {
        self.by_column.get(column).copied().unwrap_or(Role::Plain)
    }
}
