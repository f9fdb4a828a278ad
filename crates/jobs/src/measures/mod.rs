//! What can be told about each puzzle of a batch, and choosing records by it.
//!
//! To add a column, write a file with a `MEASURE`, and give it a line in the list below. Writers,
//! conditions and Python learn of it from there.

mod basic;
mod condition;
mod explained;
mod measure;
mod measurer;
mod number;
mod rated;
mod row_set;
mod selection;
mod steps;
mod subject;

pub use condition::Condition;
pub use measure::{ColumnType, MeasureOptions};
pub(crate) use measurer::{Measurer, Plan};
use model::named_enum;
pub(crate) use row_set::RowSet;
pub(crate) use selection::Test;
pub use steps::StepColumn;
pub(crate) use steps::StepList;
pub(crate) use subject::Subject;

use self::measure::Measure;

macro_rules! columns {
    (
        $($basic:ident = $basic_name:literal => $constant:ident,)+
        ; $($optional:ident = $name:literal => $file:ident,)+
    ) => {
        $(mod $file;)+

        named_enum! {
            /// A column of the output. [`help`](Self::help) says what each one is.
            pub enum Column as "column" {
                $(#[doc = concat!("`", $basic_name, "`")] $basic = $basic_name,)+
                $(#[doc = concat!("`", $name, "`, which is optional")] $optional = $name,)+
            }
        }

        impl Column {
            /// The columns that are written unless others are chosen.
            pub const USUAL: &'static [Self] = &[$(Self::$basic,)+];

            #[inline]
            fn measure(self) -> &'static Measure {
                match self {
                    $(Self::$basic => &basic::$constant,)+
                    $(Self::$optional => &$file::MEASURE,)+
                }
            }
        }
    };
}

columns! {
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
    ;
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

impl Column {
    /// What it holds, in a line.
    pub fn help(self) -> &'static str {
        self.measure().help
    }

    /// What kind of value it holds.
    pub fn value_type(self) -> ColumnType {
        self.measure().value_type
    }
}
