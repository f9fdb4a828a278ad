//! Files to records, and rows to files.

#[cfg(feature = "parquet")]
pub mod columnar;
pub mod corpus;
pub mod files;
pub mod records;
pub mod shapes;
pub mod writing;
