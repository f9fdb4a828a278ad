//! Records in memory: what a reader makes, and what a writer takes.

mod batch;
mod owned;
mod value;
mod values;

pub(crate) use batch::Rewriting;
pub use batch::{Batch, Origin, Place, Record, StoredSolution};
pub use owned::OwnedValues;
#[cfg(feature = "parquet")]
pub(crate) use value::is_rounded_as_real;
pub use value::{FieldType, Fields, Measured, Notation, Value, real};
pub use values::Values;
