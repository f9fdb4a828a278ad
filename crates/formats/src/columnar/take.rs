//! Some rows of an array.

use arrow_array::{ArrayRef, make_array};
use arrow_data::transform::MutableArrayData;
use arrow_schema::ArrowError;

/// An array of just these `rows`. `arrow_select` has this too, but is too large to be built for speed.
pub fn take(array: &ArrayRef, rows: &[u32]) -> Result<ArrayRef, ArrowError> {
    let data = array.to_data();
    let mut taken = MutableArrayData::new(vec![&data], false, rows.len());
    for run in rows.chunk_by(|&row, &next| row + 1 == next) {
        taken.try_extend(0, run[0] as usize, run[0] as usize + run.len())?;
    }
    Ok(make_array(taken.freeze()))
}
