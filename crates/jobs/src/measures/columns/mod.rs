//! The list of columns. The usual ones are defined in `basic`, and each optional one in its own file.

mod basic;
mod rated;

use model::named_enum;

use super::goal::Aspect;
use super::measure::{ColumnType, Measure, Scope, Source};

/// Declares [`Column`] and the module of each optional column, and ties each variant to its measure.
macro_rules! columns {
    (
        usual { $($usual:ident = $usual_name:literal => $constant:ident,)+ }
        optional { $($optional:ident = $name:literal => $file:ident,)+ }
    ) => {
        $(mod $file;)+

        named_enum! {
            /// A column of the output. [`help`](Self::help) says what each one is.
            pub enum Column as "column" {
                $(#[doc = concat!("`", $usual_name, "`")] $usual = $usual_name,)+
                $(#[doc = concat!("`", $name, "`, which is optional")] $optional = $name,)+
            }
        }

        const USUAL: &[Column] = &[$(Column::$usual,)+];

        #[inline]
        fn measure_of(column: Column) -> &'static Measure {
            match column {
                $(Column::$usual => &basic::$constant,)+
                $(Column::$optional => &$file::MEASURE,)+
            }
        }
    };
}

columns! {
    usual {
        File = "file" => FILE,
        Line = "line" => LINE,
        Puzzle = "puzzle" => PUZZLE,
        Status = "status" => STATUS,
        Solutions = "solutions" => SOLUTIONS,
        Solution = "solution" => SOLUTION,
        Clues = "clues" => CLUES,
        Guesses = "guesses" => GUESSES,
        Backtracks = "backtracks" => BACKTRACKS,
        Fills = "fills" => FILLS,
        Depth = "depth" => DEPTH,
        Nanos = "nanos" => NANOS,
        Note = "note" => NOTE,
    }
    optional {
        Grade = "grade" => grade,
        Canon = "canon" => canon,
        TeDepth = "te_depth" => te_depth,
        Braid = "braid" => braid,
        Bxb = "bxb" => bxb,
        Redundant = "redundant" => redundant,
        Effort = "effort" => effort,
        Se = "se" => se,
        SePearl = "se_pearl" => se_pearl,
        SeDiamond = "se_diamond" => se_diamond,
        SeTechnique = "se_technique" => se_technique,
    }
}

impl Column {
    /// The columns that are written unless others are chosen.
    pub const USUAL: &'static [Self] = USUAL;

    /// The columns that a book draws. Any after them are its captions.
    pub const OF_A_BOOK: [Self; 3] = [Self::Puzzle, Self::Solution, Self::Status];

    /// What it holds, in a line.
    pub fn help(self) -> &'static str {
        measure_of(self).help
    }

    /// What kind of value it holds.
    pub fn value_type(self) -> ColumnType {
        measure_of(self).value_type
    }

    /// Where its values come from.
    #[inline]
    pub(super) fn source(self) -> &'static Source {
        &measure_of(self).source
    }

    /// About how many solves it takes for each puzzle. Conditions on cheap columns go first.
    pub(super) fn cost(self) -> u32 {
        match self.source() {
            Source::Record(_) => 0,
            Source::Outcome(_) => 1,
            Source::Batch(measure) => measure.cost,
            Source::Explained(_) => 128,
        }
    }

    /// The puzzles that have a value in it.
    pub(super) fn scope(self) -> Scope {
        match self.source() {
            Source::Record(_) | Source::Outcome(_) => Scope::All,
            Source::Batch(measure) => measure.scope,
            Source::Explained(_) => Scope::Unique,
        }
    }

    /// What it shows of Sudoku Explainer's path, if anything.
    pub(super) fn aspect(self) -> Option<Aspect> {
        match self.source() {
            Source::Explained(aspect) => Some(*aspect),
            _ => None,
        }
    }

    /// Whether it comes of Sudoku Explainer's path.
    pub(crate) fn is_explained(self) -> bool {
        self.aspect().is_some()
    }
}
