//! The one way to time a process: a user's command line as the system's shell runs it, or our own.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::scratch::Scratch;

const VARIABLES: [(&str, &str); 2] = [("{}", "NINEFOLD_INPUT"), ("{out}", "NINEFOLD_OUTPUT")];
/// So much of a failed command's output is shown.
const LAST_LINES: usize = 5;
const LONGEST_LINE: usize = 200;

/// A command, and what it is called in reports.
#[derive(Clone)]
pub struct Script {
    pub name: String,
    text: String,
}

impl FromStr for Script {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let script =
            text.contains("{}").then(|| Self { name: text.to_owned(), text: text.to_owned() });
        script.ok_or("expected a command, with {} where the file goes")
    }
}

impl Script {
    pub fn named(text: &str) -> Result<Self, &'static str> {
        let script = text.split_once('=').filter(|(name, _)| !name.is_empty());
        let script = script
            .and_then(|(name, text)| Some(Self { name: name.to_owned(), ..text.parse().ok()? }));
        script.ok_or("expected NAME=COMMAND, with {} where the file goes")
    }

    /// The input and the output are variables, so that no file name is ever shell code.
    pub fn command(&self, input: &Path, output: &Path) -> Command {
        let mut script = self.text.clone();
        for (mark, name) in VARIABLES {
            let variable =
                if cfg!(windows) { format!("\"%{name}%\"") } else { format!("\"${name}\"") };
            for written in [format!("'{mark}'"), format!("\"{mark}\""), mark.to_owned()] {
                script = script.replace(&written, &variable);
            }
        }
        let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        // `cmd` has quoting rules of its own: it drops the outer quotes and leaves the rest.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{script}\""));
        #[cfg(not(windows))]
        command.args(["-c", &script, "sh"]).args([input, output]);
        command.envs(VARIABLES.map(|(_, name)| name).into_iter().zip([input, output]));
        command
    }
}

/// The nanoseconds that a command takes, given the file to write. The inner error is its own: it
/// failed, hung, or printed something that has a `fault`.
pub fn time(
    command: impl FnOnce(&Path) -> Command,
    (scratch, timeout): (&Scratch, Duration),
    fault: impl FnOnce(&[u8]) -> Option<String>,
) -> Result<Result<u64, String>> {
    let [printed, written, errors] = &scratch.streams;
    let mut command = command(written);
    File::create(written)?;
    command.stdin(Stdio::null()).stdout(File::create(printed)?).stderr(File::create(errors)?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let (started, inbox) = mpsc::channel();
    let watchdog = std::thread::spawn(move || {
        let Ok(process) = inbox.recv() else { return false };
        let is_late = inbox.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout);
        if is_late || cfg!(unix) {
            kill_with_children(process);
        }
        is_late
    });
    let start = Instant::now();
    let mut child = command.spawn()?;
    #[cfg(unix)]
    crate::signals::kill_on_signal(child.id().cast_signed());
    started.send(child.id())?;
    let (status, nanos) = (child.wait()?, start.elapsed().as_nanos() as u64);
    drop(started);
    let is_late = watchdog.join().unwrap_or(false);

    let [printed, written, errors] =
        [printed, written, errors].map(|path| fs::read(path).unwrap_or_default());
    let fault = match status.success() {
        _ if is_late => Some(format!(
            "it was stopped after {} s; raise --timeout if it needs longer",
            timeout.as_secs_f64()
        )),
        false => Some(format!("it failed ({status})")),
        true => fault(&[&printed[..], &written].join(&b'\n')),
    };
    let with_last_lines = |fault: String| {
        let text = String::from_utf8_lossy(if errors.trim_ascii().is_empty() {
            &printed
        } else {
            &errors
        });
        let shown = |line: &str| {
            String::from_iter(line.chars().filter(|own| !own.is_control()).take(LONGEST_LINE))
        };
        let last = Vec::from_iter(text.lines().rev().take(LAST_LINES).map(shown));
        last.iter().rev().fold(fault, |fault, line| format!("{fault}\n  | {line}"))
    };
    Ok(fault.map(with_last_lines).map_or(Ok(nanos), Err))
}

fn kill_with_children(process: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(process.cast_signed()) {
        // If none is left, there is nothing to do.
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        crate::signals::kill_on_signal(0);
    }
    #[cfg(windows)]
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &process.to_string()]).output();
}
