//! The operators of conditions.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// Longest first, so that `>=` is not read as `>`.
const SIGNS: [(&str, Relation); 7] = [
    (">=", Relation::AtLeast),
    ("<=", Relation::AtMost),
    ("!=", Relation::NotEqual),
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

impl Relation {
    fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self == Self::NotEqual };
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Operator {
    /// As it was written.
    pub sign: &'static str,
    relation: Relation,
    /// Whether it holds if the left side is less, equal, greater, or none of those. Looking that up
    /// takes no branch, which matters because it is asked for every record.
    verdicts: [bool; 4],
}

impl Operator {
    /// Splits `text` at its first operator.
    pub fn split(text: &str) -> Option<(&str, Self, &str)> {
        for (at, _) in text.char_indices() {
            for (sign, relation) in SIGNS {
                if let Some(right) = text[at..].strip_prefix(sign) {
                    return Some((&text[..at], Self::new(sign, relation), right));
                }
            }
        }
        None
    }

    fn new(sign: &'static str, relation: Relation) -> Self {
        let orders = [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None];
        Self { sign, relation, verdicts: orders.map(|order| relation.holds(order)) }
    }

    /// Whether it asks which side is greater, and not just whether they are equal.
    pub fn is_ordering(self) -> bool {
        !matches!(self.relation, Relation::Equal | Relation::NotEqual)
    }

    /// Whether it holds for two sides in this order. `None` is for sides that differ but have no order.
    #[inline(always)]
    pub fn holds(&self, order: Option<Ordering>) -> bool {
        self.verdicts[order.map_or(3, |order| (order as i8 + 1) as usize)]
    }
}
