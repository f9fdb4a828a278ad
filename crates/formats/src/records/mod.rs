//! Records in memory: what a reader makes, and what a writer takes.
//!
//! A [`Batch`] holds consecutive records of one input, and a [`Record`] points at one of them.
//! [`Values`] is a view of one column, whether of a batch or of a job's results, and gives a
//! [`Value`] for each row.

mod batch;
mod field_type;
mod fields;
mod owned;
mod unapplied;
mod value;
mod values;

pub(crate) use batch::Rewriting;
pub use batch::{Batch, Origin, Place, Record, StoredSolution};
#[cfg(feature = "parquet")]
pub(crate) use field_type::is_rounded_as_real;
pub use field_type::{FieldType, real};
pub use fields::{Fields, Notation};
pub use owned::OwnedValues;
pub use unapplied::{Conflict, UnappliedRule};
pub use value::{Measured, Value};
pub use values::Values;
