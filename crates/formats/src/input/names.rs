//! The names under which inputs store things.

pub(super) const SOLUTION_NAMES: [&str; 5] =
    ["solution", "solutions", "answer", "answers", "solved"];
