//! Timing a whole process, and stopping it if it hangs.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::host::Host;
use crate::scratch::Scratch;

/// So much of a failed command's output is shown.
const LAST_LINES: usize = 5;
const LONGEST_LINE: usize = 200;

/// A process that has ended. Its output is in the scratch folder.
pub struct Run {
    pub nanos: u64,
    ending: Ending,
}

enum Ending {
    Exited(ExitStatus),
    StoppedAfter(Duration),
}

/// Runs a command to its end, or until the timeout. A failure of the command itself is no error.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn run(mut command: Command, timeout: Duration, scratch: &Scratch, host: &Host) -> Result<Run> {
    File::create(&scratch.written)?;
    command.stdin(Stdio::null());
    command.stdout(File::create(&scratch.printed)?);
    command.stderr(File::create(&scratch.errors)?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    // The watchdog is started first, so that starting it is not timed.
    let (running, inbox) = mpsc::channel();
    let watchdog = std::thread::spawn(move || watch(&inbox, timeout));
    let start = Instant::now();
    let mut child = command.spawn()?;
    // In a process group of its own, the child does not get the terminal's Ctrl-C.
    #[cfg(unix)]
    (host.kill_on_signal)(Some(child.id().cast_signed()));
    running.send(child.id())?;
    let status = child.wait()?;
    let nanos = start.elapsed().as_nanos() as u64;
    drop(running);
    let timed_out = watchdog.join().unwrap_or(false);
    #[cfg(unix)]
    (host.kill_on_signal)(None);

    Ok(Run {
        nanos,
        ending: if timed_out { Ending::StoppedAfter(timeout) } else { Ending::Exited(status) },
    })
}

/// Receives a process's id, and waits for the sender to hang up. Returns whether that timed out.
fn watch(inbox: &Receiver<u32>, timeout: Duration) -> bool {
    let Ok(process) = inbox.recv() else { return false };
    let timed_out = inbox.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout);
    // On Unix, children that a finished process left running can be found, and are killed too.
    if timed_out || cfg!(unix) {
        kill_with_children(process);
    }
    timed_out
}

fn kill_with_children(process: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(process.cast_signed()) {
        // If none is left, there is nothing to do.
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(windows)]
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &process.to_string()]).output();
}

impl Run {
    /// What went wrong, if it hung or did not exit with success.
    pub fn failure(&self) -> Option<String> {
        match self.ending {
            Ending::StoppedAfter(timeout) => Some(format!(
                "it was stopped after {} s; raise --timeout if it needs longer",
                timeout.as_secs_f64()
            )),
            Ending::Exited(status) if status.success() => None,
            Ending::Exited(status) => Some(format!("it failed ({status})")),
        }
    }
}

/// The end of the last process's standard error, or else of its standard output, quoted to follow a message.
pub fn last_lines(scratch: &Scratch) -> Result<String> {
    let mut tail = tail_of(&scratch.errors)?;
    if tail.trim_ascii().is_empty() {
        tail = tail_of(&scratch.printed)?;
    }
    let text = String::from_utf8_lossy(&tail);
    let last: Vec<&str> = text.lines().rev().take(LAST_LINES).collect();
    let mut quoted = String::new();
    for line in last.iter().rev() {
        quoted += "\n  | ";
        quoted.extend(line.chars().filter(|char| !char.is_control()).take(LONGEST_LINE));
    }
    Ok(quoted)
}

fn tail_of(path: &Path) -> Result<Vec<u8>> {
    const BYTES: u64 = 1 << 16;
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    Ok(tail)
}
