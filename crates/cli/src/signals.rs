//! Removing unfinished files when a signal or Ctrl-C ends the run, unless they are kept to go on from.
//!
//! On Unix that includes `SIGABRT`, which an allocation raises when memory runs out, and `SIGBUS`, which a
//! mapped input raises when it is cut short.

#![allow(unsafe_code)]

use std::sync::{Arc, OnceLock};

use formats::files::Unfinished;
use formats::input::MayMap;
#[cfg(unix)]
use unix::{Removable, removable, remove};
#[cfg(unix)]
pub use unix::{install, kill_on_signal, remove_on_signal, remove_unfinished};
#[cfg(windows)]
use windows::{Removable, removable, remove};
#[cfg(windows)]
pub use windows::{install, remove_on_signal, remove_unfinished};

/// The one output of the run that can be resumed. A handler may not allocate, so all is ready for it.
static RESUMABLE: OnceLock<Resumable> = OnceLock::new();

struct Resumable {
    work: Arc<Unfinished>,
    /// The files to remove if the work is not kept.
    files: Vec<Removable>,
    /// The line to print if it is.
    advice: String,
}

/// Lets a signal leave `work` in place once that is worth keeping, and print `advice`.
pub fn keep_on_signal(work: Arc<Unfinished>, advice: &str) {
    let journal = if work.has_earlier_work { None } else { Some(&work.journal) };
    let files =
        journal.into_iter().chain([&work.part]).filter_map(|path| removable(path)).collect();
    let _ = RESUMABLE.set(Resumable { work, files, advice: format!("{advice}\n") });
}

/// Removes the resumable work unless it is to be kept. If it is, this returns how to go on from it.
fn settle_resumable() -> Option<&'static str> {
    let Resumable { work, files, advice } = RESUMABLE.get()?;
    if work.is_kept() {
        return Some(advice);
    }
    files.iter().for_each(remove);
    None
}

/// Says so if a run that has failed has kept its work.
pub fn say_how_to_go_on() {
    if let Some(resumable) = RESUMABLE.get().filter(|resumable| resumable.work.is_kept()) {
        crate::messages::say(resumable.advice.trim_end());
    }
}

/// Permission to map inputs into memory. The program can give it, since it handles the `SIGBUS`
/// that a mapped file raises when it is cut short.
pub fn may_map() -> MayMap {
    // SAFETY: no run writes to its own input. Another process could, which no program that maps a
    // file can rule out: the manual says so and offers `--no-mmap`, and `SIGBUS` ends the run.
    unsafe { MayMap::new() }
}

#[cfg(windows)]
mod windows {
    use std::fs;
    use std::path::{Path, PathBuf};
    use std::sync::{Mutex, PoisonError};

    /// Files and folders. The handler runs on a thread of its own, so it may take a lock.
    static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    /// The exit code of a program that Ctrl-C ended.
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    pub fn install() {
        // SAFETY: the handler has the type that Windows calls, and lives for ever.
        unsafe { SetConsoleCtrlHandler(handle, 1) };
    }

    /// Names a file or folder to remove if a signal ends the run. A folder must come before its files.
    pub fn remove_on_signal(path: &Path) {
        UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
    }

    pub fn remove_unfinished() {
        UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).iter().rev().for_each(remove);
        if let Some(advice) = super::settle_resumable() {
            crate::messages::say(advice.trim_end());
        }
    }

    pub type Removable = PathBuf;

    pub fn removable(path: &Path) -> Option<Removable> {
        Some(path.to_owned())
    }

    pub fn remove(path: &Removable) {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }

    /// Cleans up, and ends the process itself. Under pip, the next handler is Python's, which would only leave
    /// a note for an interpreter that is not running.
    extern "system" fn handle(_event: u32) -> i32 {
        remove_unfinished();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
    }
}

#[cfg(unix)]
mod unix {
    use std::ffi::CString;
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

    /// The files and folders to remove. A handler may not take a lock, but may read a `OnceLock`.
    static UNFINISHED: [OnceLock<CString>; 256] = [const { OnceLock::new() }; 256];
    /// Whether a thread is already in the handler.
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    /// The process group to kill, or 0 for none.
    static GROUP: AtomicI32 = AtomicI32::new(0);

    /// Names the one process group to kill if a signal ends the run, or none.
    pub fn kill_on_signal(group: Option<i32>) {
        GROUP.store(group.unwrap_or(0), Ordering::Relaxed);
    }

    pub fn install() {
        use libc::{
            SIGABRT, SIGALRM, SIGBUS, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU,
        };
        for signal in
            [SIGABRT, SIGALRM, SIGBUS, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU]
        {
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

    /// Names a file or folder to remove if a signal ends the run. A folder must come before its files.
    pub fn remove_on_signal(path: &Path) {
        let Some(mut path) = removable(path) else { return };
        for slot in &UNFINISHED {
            match slot.set(path) {
                Ok(()) => return,
                Err(refused) => path = refused,
            }
        }
    }

    pub fn remove_unfinished() {
        UNFINISHED.iter().rev().filter_map(OnceLock::get).for_each(remove);
        if let Some(advice) = super::settle_resumable() {
            // SAFETY: the function is async-signal-safe, and the string lives for ever.
            unsafe { libc::write(libc::STDERR_FILENO, advice.as_ptr().cast(), advice.len()) };
        }
    }

    pub type Removable = CString;

    pub fn removable(path: &Path) -> Option<Removable> {
        CString::new(path.as_os_str().as_bytes()).ok()
    }

    pub fn remove(path: &Removable) {
        // SAFETY: both functions are async-signal-safe, and the string ends in a zero.
        unsafe {
            libc::unlink(path.as_ptr());
            libc::rmdir(path.as_ptr());
        }
    }

    extern "C" fn handle(signal: libc::c_int) {
        const MESSAGE: &str = "ninefold: an input file was cut short while it was being read\n";
        // Every thread may fault at once. The others return, and fault again until the end.
        if IS_ENDING.swap(true, Ordering::Relaxed) {
            return;
        }
        remove_unfinished();
        // SAFETY: all these functions are async-signal-safe, the string lives for ever, and a
        // signal set is plain data that `sigemptyset` initialises.
        unsafe {
            if let group @ 1.. = GROUP.load(Ordering::Relaxed) {
                libc::kill(-group, libc::SIGKILL);
            }
            if signal == libc::SIGBUS {
                libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
                libc::_exit(2);
            }
            libc::signal(signal, libc::SIG_DFL);
            let mut set = std::mem::zeroed();
            libc::sigemptyset(&mut set);
            libc::sigaddset(&mut set, signal);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, std::ptr::null_mut());
            libc::raise(signal);
            // Process 1, as in a container, does not die of that.
            libc::_exit(128 + signal);
        }
    }
}
