//! Keeping freed memory for the next batch or call.

use std::sync::Once;

const LARGE_BLOCK_BYTES: usize = 30 << 20;

/// Once glibc has taken back a large block, it keeps smaller ones for reuse. Otherwise whatever a
/// batch allocates would have to be faulted in afresh each time, which can take as long as solving it.
pub fn keep_freed_memory() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(LARGE_BLOCK_BYTES))));
}
