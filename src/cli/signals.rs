//! The command line's half of file mapping: a mapped input that is cut short raises `SIGBUS`.
//!
//! The handler says so and removes unfinished outputs, which Ctrl-C and `kill` then do too.

#![allow(unsafe_code)]

#[cfg(unix)]
pub use unix::{install, remove_on_signal};

#[cfg(not(unix))]
pub fn install() {}

#[cfg(not(unix))]
pub fn remove_on_signal(_: &std::path::Path) {}

#[cfg(unix)]
mod unix {
    use std::ffi::CString;
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, Ordering};

    /// A run opens its outputs first, and has fewer than this. A handler may read a `OnceLock`.
    static UNFINISHED: [OnceLock<CString>; 8] = [const { OnceLock::new() }; 8];
    static IS_ENDING: AtomicBool = AtomicBool::new(false);

    pub fn install() {
        for signal in [libc::SIGBUS, libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: the handler calls only functions that are safe in one. A signal that our
            // parent chose to ignore, as `nohup` does, stays ignored.
            unsafe {
                if libc::signal(signal, handle as *const () as libc::sighandler_t) == libc::SIG_IGN
                {
                    libc::signal(signal, libc::SIG_IGN);
                }
            }
        }
        // SAFETY: ignoring a signal runs no code. Past a limit on file size, writes now just fail.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    }

    pub fn remove_on_signal(path: &Path) {
        if let Ok(path) = CString::new(path.as_os_str().as_bytes()) {
            UNFINISHED.iter().any(|slot| slot.set(path.clone()).is_ok());
        }
    }

    extern "C" fn handle(signal: libc::c_int) {
        const MESSAGE: &str = "ninefold: an input file was cut short while it was being read\n";
        // Every thread may fault at once. The others return, and fault again until the end.
        if IS_ENDING.swap(true, Ordering::Relaxed) {
            return;
        }
        // SAFETY: all five functions are async-signal-safe, and the strings live for ever.
        unsafe {
            for path in UNFINISHED.iter().filter_map(OnceLock::get) {
                libc::unlink(path.as_ptr());
            }
            if signal == libc::SIGBUS {
                libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
                libc::_exit(2);
            }
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}
