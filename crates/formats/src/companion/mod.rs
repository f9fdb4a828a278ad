//! A second file that says something of each puzzle, such as another solver's answer or count.
//!
//! It is held in memory. Its records are matched by puzzle if it has puzzles, and else by order.
//!
//! | file | job |
//! |---|---|
//! | `answers`, `counts` | read the two kinds of file |
//! | `matching` | finds the value for each record, and says what does not match |
//! | `accompanied` | a source that does so as it is read |

mod accompanied;
mod answers;
mod counts;
mod matching;

use std::path::Path;

pub use accompanied::Accompanied;
pub use answers::Answer;
pub use matching::Companion;
use model::Result;

use crate::input::{Input, IsUnique, ReadOptions};

/// Opens `path` with `options`, or else with the first of `fallbacks` that fits. The error is that
/// of the first try. A pipe has only that one, since it cannot be read again.
fn open_with_fallbacks(
    path: &Path,
    options: &ReadOptions,
    fallbacks: &[ReadOptions],
    is_unique: IsUnique,
) -> Result<Input> {
    let first = Input::open(path, options, is_unique);
    if first.is_ok() || !path.is_file() {
        return first;
    }
    for options in fallbacks {
        if let Ok(input) = Input::open(path, options, is_unique) {
            return Ok(input);
        }
    }
    first
}
