//! A rule that a record states, and that solving it would not apply.

use model::{Layout, Message, Setting, Variant};

#[derive(Clone, Debug)]
pub struct UnappliedRule {
    /// The record's place in its batch.
    pub row: usize,
    /// The name of the field that states it.
    pub field: Box<str>,
    pub conflict: Conflict,
}

impl UnappliedRule {
    /// Whether it matters even if the puzzle is unique without it.
    pub fn is_certain(&self) -> bool {
        self.conflict != Conflict::Possible
    }
}

/// How a field disagrees with the rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// It has clues, or names a variant, that no option applies.
    Clues,
    /// It names a variant that is not in force.
    Variant(Variant),
    /// It denies a variant that is in force.
    FewerRules,
    Box {
        height: usize,
        width: usize,
    },
    /// It may state a rule, in words. That matters only if the puzzle is not unique without it.
    Possible,
}

impl Conflict {
    /// What to tell a user about the `field` beside a puzzle that is read with `layout`.
    pub fn message(self, field: &str, layout: &Layout) -> Message {
        let read_as = format!("the puzzle is read as {layout}");
        let cause = match self {
            Self::Clues => Message::new(format!(
                "{field:?} holds a rule that cannot be applied; if it does not matter,"
            )),
            Self::Possible => Message::new(format!(
                "the puzzle is not unique as {layout}, and {field:?} may hold a further rule; if it does not,"
            )),
            Self::FewerRules => Message::new(format!(
                "{field:?} names fewer rules, but {read_as}; take such records apart with `filter`, or"
            )),
            Self::Variant(variant) => {
                Message::new(format!("{field:?} names the variant {variant}, but {read_as}; give "))
                    .and(Setting::Variant.set_to(variant))
                    .and(" for such records, or")
            }
            Self::Box { height, width } => {
                Message::new(format!("{field:?} names another box, but {read_as}; give "))
                    .and(Setting::BoxShape.set_to(format!("{height}x{width}")))
                    .and(" for such records, or")
            }
        };
        cause.and(" give ").and(Setting::IgnoreColumn.set_to(field))
    }
}
