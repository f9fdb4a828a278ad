//! How fast this core is just now. It lies here so that it is always compiled for speed.

use std::hint::black_box;
use std::time::Instant;

/// Nanoseconds for a fixed piece of work that, like the solver, fills both the core and its
/// first-level cache. So it slows when the solver does for reasons outside it, such as a busy twin
/// hardware thread.
///
/// Saved baselines hold its times: it must never change.
#[inline(never)]
pub fn probe() -> u64 {
    #[repr(align(64))]
    struct Words([u32; 7 * 1024]);
    let mut words = Words([1; 7 * 1024]);
    black_box(&mut words);
    let once = |_| {
        let start = Instant::now();
        for _ in 0..100 {
            for word in &mut black_box(&mut words).0 {
                *word = (*word ^ 0x9e37_79b9).wrapping_add(0x7f4a_7c15);
            }
        }
        start.elapsed().as_nanos() as u64
    };
    // An interrupt spoils one of these, whereas a busy twin slows them all.
    (0..3).map(once).fold(u64::MAX, u64::min)
}
