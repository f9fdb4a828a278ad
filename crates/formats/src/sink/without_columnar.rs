//! What stands for `columnar` without the feature `parquet`.

use model::Error;

use super::encoder::Format;

pub(super) const PARQUET: Format = Format {
    extensions: &["parquet", "pq"],
    has_columns: true,
    is_binary: true,
    encoder: |_| Err(Error::invalid("the feature `parquet` was left out")),
};
pub(super) const NPZ: Format = Format { extensions: &["npz"], ..PARQUET };
pub(super) const NPY: Format = Format { extensions: &["npy"], has_columns: false, ..PARQUET };
