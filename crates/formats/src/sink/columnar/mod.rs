//! Parquet and NumPy, which share an encoder to Arrow arrays.

mod arrays;
mod numpy;
mod parquet;

pub(super) use self::numpy::{NPY, NPZ};
pub(super) use self::parquet::PARQUET;
