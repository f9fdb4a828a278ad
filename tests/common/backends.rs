//! The back ends to test on.

use std::io::Write;
use std::sync::Once;

use vector::Backend;

/// The vector back ends that this CPU can run. It says once which ones it cannot.
pub fn vector_backends() -> Vec<Backend> {
    static SAID: Once = Once::new();
    let all = [Backend::Avx512, Backend::Avx2, Backend::Neon, Backend::Portable];
    let (here, absent): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|backend| backend.is_available());
    assert!(here.contains(&Backend::Portable), "the loops over these must test something");
    // Written directly, since the test runner hides `eprintln!`.
    SAID.call_once(|| {
        _ = writeln!(std::io::stderr(), "back ends not tested on this CPU: {absent:?}")
    });
    here
}
