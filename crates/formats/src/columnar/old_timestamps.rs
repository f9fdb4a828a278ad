//! INT96 timestamps, which Spark and Hive write. They are read as nanoseconds, and 64 bits of those
//! overflow outside the years 1678 to 2261, as for the common "never" of 9999-12-31.

use arrow_array::{Array, RecordBatch};
use arrow_data::ArrayData;
use arrow_schema::{DataType, Schema, TimeUnit};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use parquet::basic::Type;
use parquet::errors::Result;

use super::types::retyped;
use crate::files::Slice;

/// Has the INT96 columns of `file` read as microseconds, if any of their values needs that.
pub(super) fn with_room_for_years(
    file: &Slice,
    metadata: ArrowReaderMetadata,
) -> Result<ArrowReaderMetadata> {
    let leaves = metadata.parquet_schema();
    let old = (0..leaves.num_columns())
        .filter(|&leaf| leaves.column(leaf).physical_type() == Type::INT96);
    let roots = Vec::from_iter(old.map(|leaf| leaves.get_column_root_idx(leaf)));
    if roots.is_empty() {
        return Ok(metadata);
    }
    let mut fields = metadata.schema().fields().to_vec();
    for &root in &roots {
        fields[root] = retyped(&fields[root], in_microseconds).into();
    }
    let schema = Schema::new_with_metadata(fields, metadata.schema().metadata().clone());
    let options = ArrowReaderOptions::new().with_schema(schema.into());
    let coarse = ArrowReaderMetadata::try_new(metadata.metadata().clone(), options)?;

    let batches = ParquetRecordBatchReaderBuilder::new_with_metadata(file.clone(), coarse.clone())
        .with_projection(ProjectionMask::roots(leaves, roots))
        .build()?;
    for batch in batches {
        if has_far_year(&batch?) {
            return Ok(coarse);
        }
    }
    Ok(metadata)
}

fn in_microseconds(data_type: &DataType) -> Option<DataType> {
    let DataType::Timestamp(TimeUnit::Nanosecond, zone) = data_type else { return None };
    Some(DataType::Timestamp(TimeUnit::Microsecond, zone.clone()))
}

fn has_far_year(batch: &RecordBatch) -> bool {
    batch.columns().iter().any(|column| overflows_nanoseconds(&column.to_data()))
}

fn overflows_nanoseconds(data: &ArrayData) -> bool {
    match data.data_type() {
        DataType::Timestamp(TimeUnit::Microsecond, _) => {
            data.buffer::<i64>(0).iter().any(|micros| micros.checked_mul(1000).is_none())
        }
        _ => data.child_data().iter().any(overflows_nanoseconds),
    }
}
