//! A process that measures its own build on request.
//!
//! It is `ninefold bench --serve` with the flags of the run, and takes a JSON request on each line.
//! Builds of different releases talk to each other, so requests and replies may only gain fields.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result, anyhow};
use engine::SolveOptions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::job::Job;
use crate::machine;
use crate::origin::Origin;
use crate::record::{Audit, Build, FORMAT_VERSION, Record, Sample, Settings};
use crate::task::{Options, Task};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// Asks for a [`Record`] with no corpora.
    Describe,
    /// Asks for the [`Audit`] of a file.
    Audit(PathBuf),
    /// Asks for a [`Sample`] of a file, and the hash of its answers.
    Time(PathBuf),
    /// Holds for the requests after it. A build that does not know the task stops.
    Task(Task),
}

/// A running worker, as its parent sees it. It is killed when this is dropped.
pub struct Worker {
    pub name: String,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Worker {
    pub fn start(build: &Path, host: &Host) -> Result<Self> {
        Self::spawn(build, host, Stdio::inherit())
    }

    /// Whether `build` can do `task`, which an older one may not know.
    pub fn knows(build: &Path, host: &Host, task: Task) -> Result<bool> {
        Ok(Self::spawn(build, host, Stdio::null())?.take_up(Some(task)).is_ok())
    }

    fn spawn(build: &Path, host: &Host, errors: Stdio) -> Result<Self> {
        let name = build.display().to_string();
        let mut child = host
            .serve_command(build)
            // A long run reuses its buffers. Without these, glibc may or may not give them back
            // after each short sample, and the page faults sway its time by a fifth.
            .env("MALLOC_MMAP_THRESHOLD_", (32 << 20).to_string())
            .env("MALLOC_TRIM_THRESHOLD_", (1 << 30).to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(errors)
            .spawn()
            .context(name.clone())?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { name, child, replies })
    }

    pub fn describe(&mut self) -> Result<Record> {
        self.ask(&Request::Describe)
    }

    pub fn audit(&mut self, path: &Path) -> Result<Audit> {
        self.ask(&Request::Audit(path.into()))
    }

    /// Sets the task for later requests. It cannot be unset, so workloads with none must come first.
    pub fn take_up(&mut self, task: Option<Task>) -> Result<()> {
        match task {
            Some(task) => self.ask(&Request::Task(task)),
            None => Ok(()),
        }
    }

    /// One sample, and the hash of its answers.
    pub fn time(&mut self, path: &Path) -> Result<(Sample, String)> {
        self.ask(&Request::Time(path.into()))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let request = serde_json::to_string(request)? + "\n";
        let mut reply = String::new();
        // If either fails, the reply is empty, which is the error to report.
        let _ = self.child.stdin.as_mut().expect("it is piped").write_all(request.as_bytes());
        let _ = self.replies.read_line(&mut reply);
        serde_json::from_str(&reply)
            .map_err(|_| anyhow!("{}: it did not answer as a build of ninefold does", self.name))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Makes this process a worker: answers the requests on standard input until it ends.
///
/// # Errors
/// If a request is unknown or cannot be done, or a timed run wrote wrong answers.
pub fn serve(host: &Host, options: &Options) -> Result<()> {
    let mut job = Job::new(options)?;
    for request in io::stdin().lines() {
        let reply = match serde_json::from_str(&request?)? {
            Request::Describe => {
                let executable = std::fs::read(&host.code).unwrap_or_default();
                serde_json::to_string(&describe(&executable, &options.solve))
            }
            Request::Audit(path) => serde_json::to_string(&job.audit(&path)?.audit),
            Request::Time(path) => serde_json::to_string(&job.time(&path)?),
            Request::Task(task) => {
                job = Job::new(&options.for_task(Some(task))?)?;
                serde_json::to_string(&())
            }
        };
        writeln!(io::stdout(), "{}", reply?)?;
    }
    Ok(())
}

/// A record of this build, machine and settings, with nothing measured yet.
pub fn describe(executable: &[u8], solve: &SolveOptions) -> Record {
    let settings = Settings {
        strategy: solve.strategy.to_string(),
        limit: solve.limit,
        max_guesses: solve.max_guesses,
        threads: rayon::current_num_threads(),
    };
    Record {
        version: FORMAT_VERSION,
        origin: Origin::default(),
        build: Build::of(executable),
        cpu: machine::cpu(),
        settings,
        corpora: Vec::new(),
        command: None,
        peers: Vec::new(),
    }
}
