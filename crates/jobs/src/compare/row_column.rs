//! The columns of the rows that a comparison writes for each puzzle and strategy.

use model::named_enum;

named_enum! {
    /// A column of those rows. They are written in this order.
    pub(super) enum RowColumn as "column" {
        File = "file",
        Line = "line",
        Puzzle = "puzzle",
        Strategy = "strategy",
        Status = "status",
        Solutions = "solutions",
        Guesses = "guesses",
        Backtracks = "backtracks",
        Fills = "fills",
        Depth = "depth",
        Nanos = "nanos",
        Note = "note",
        Spelling = "spelling",
        Limit = "limit",
        Shuffles = "shuffles",
        Version = "version",
    }
}
