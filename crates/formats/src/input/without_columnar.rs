//! What stands for `columnar` without the feature `parquet`.

use model::{Error, Result};

use super::container::Table;
use super::options::ReadOptions;
use super::rows::Opened;
use super::shape::IsUnique;

pub(super) fn open(
    name: &str,
    _: Table,
    _: (Vec<&'static str>, Option<u64>),
    _: &ReadOptions,
    _: IsUnique,
) -> Result<Opened> {
    let cause = "this is a Parquet or NumPy file, and the feature `parquet` was left out";
    Err(Error::in_file(name, cause))
}
