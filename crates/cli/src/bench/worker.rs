//! A process that measures its own build on request.
//!
//! It is `ninefold bench --serve` with the flags of the run, and takes a JSON request on each line.
//! Builds of different releases talk to each other, so requests and replies may only gain fields.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow};
use engine::SolveOptions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::job::{Job, hex};
use super::machine;
use super::record::{Audit, Build, FORMAT_VERSION, Record, Sample, Settings};
use super::task::{Options, Task};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Describe,
    Audit(PathBuf),
    Time(PathBuf),
    /// Holds for the requests after it. A build that does not know the task stops.
    Task(Task),
}

/// How this run was started.
pub struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Invocation {
    /// `build` with this run's own arguments.
    pub(super) fn command(&self, build: &Path, role: &str) -> Command {
        let mut command = Command::new(build);
        // It only chooses the workloads, and an older build would refuse it.
        let flags = self.arguments[1..].iter().filter(|&argument| argument != "--quick");
        command.args(&self.arguments[..1]).arg(role).args(flags);
        command
    }
}

pub struct Worker {
    pub name: String,
    child: Child,
    replies: Box<dyn BufRead>,
}

impl Worker {
    pub fn start(build: &Path, run: &Invocation) -> Result<Self> {
        Self::spawn(build, run, Stdio::inherit())
    }

    /// Whether `build` can do `task`, which an older one may not know.
    pub fn knows(build: &Path, run: &Invocation, task: Task) -> Result<bool> {
        Ok(Self::spawn(build, run, Stdio::null())?.take_up(Some(task)).is_ok())
    }

    fn spawn(build: &Path, run: &Invocation, errors: Stdio) -> Result<Self> {
        let name = build.display().to_string();
        let mut child = run
            .command(build, "--serve")
            // A long run reuses its buffers. Without these, glibc may or may not give them back
            // after each short sample, and the page faults sway its time by a fifth.
            .env("MALLOC_MMAP_THRESHOLD_", (32 << 20).to_string())
            .env("MALLOC_TRIM_THRESHOLD_", (1 << 30).to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(errors)
            .spawn()
            .context(name.clone())?;
        let replies = Box::new(BufReader::new(child.stdout.take().expect("it is piped")));
        Ok(Self { name, child, replies })
    }

    pub fn describe(&mut self) -> Result<Record> {
        self.ask(&Request::Describe)
    }

    pub fn audit(&mut self, path: &Path) -> Result<Audit> {
        self.ask(&Request::Audit(path.into()))
    }

    /// Workloads with no task come first, so there is no way back to none.
    pub fn take_up(&mut self, task: Option<Task>) -> Result<()> {
        task.map_or(Ok(()), |task| self.ask(&Request::Task(task)))
    }

    /// One sample, and the hash of its answers.
    pub fn time(&mut self, path: &Path) -> Result<(Sample, String)> {
        self.ask(&Request::Time(path.into()))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let (request, mut reply) = (serde_json::to_string(request)? + "\n", String::new());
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

pub fn serve(program: &Path, options: &Options) -> Result<()> {
    let mut job = Job::new(options)?;
    for request in io::stdin().lines() {
        let reply = match serde_json::from_str(&request?)? {
            Request::Describe => serde_json::to_string(&describe(program, &options.solve)),
            Request::Audit(path) => serde_json::to_string(&job.audit(&path)?.0),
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

pub fn describe(program: &Path, solve: &SolveOptions) -> Record {
    let build = Build {
        ninefold: env!("CARGO_PKG_VERSION").into(),
        target: format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS),
        is_debug: cfg!(debug_assertions),
        sha256: hex(Sha256::new_with_prefix(std::fs::read(program).unwrap_or_default())),
    };
    let (limit, max_guesses, threads) =
        (solve.limit, solve.max_guesses, rayon::current_num_threads());
    let settings = Settings { strategy: solve.strategy.to_string(), limit, max_guesses, threads };
    Record {
        version: FORMAT_VERSION,
        build,
        cpu: machine::cpu(),
        settings,
        corpora: Vec::new(),
        command: None,
        peers: Vec::new(),
    }
}
