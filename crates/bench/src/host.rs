//! What the benchmark needs of the program that runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// How this run was started, and the ways to tell its signal handler what to clean up.
pub struct Host {
    /// The program's own file.
    pub program: PathBuf,
    /// The file with its machine code, whose hash names the build.
    pub code: PathBuf,
    /// Its arguments, of which the first is the subcommand.
    pub arguments: Vec<OsString>,
    /// Names a file or folder to remove if a signal ends the run. A folder is named before its files.
    pub remove_on_signal: fn(&Path),
    /// Names the one process group to kill if a signal ends the run, or none.
    #[cfg(unix)]
    pub kill_on_signal: fn(Option<i32>),
}

impl Host {
    /// The command that makes `build` call [`serve`](crate::serve).
    pub(crate) fn serve_command(&self, build: &Path) -> Command {
        self.command_with_flag(build, "--serve")
    }

    /// The command that makes this program call [`solve_once`](crate::solve_once).
    pub(crate) fn solve_once_command(&self, input: &Path) -> Command {
        self.command_with_flag(&self.program, &format!("--once={}", input.display()))
    }

    /// `build` with this run's own arguments, and one more flag.
    fn command_with_flag(&self, build: &Path, flag: &str) -> Command {
        let (subcommand, rest) = self.arguments.split_first().expect("there is a subcommand");
        let mut command = Command::new(build);
        command.arg(subcommand).arg(flag);
        // These flags mean nothing to a worker, and an older build would refuse them or their values.
        let mut rest = rest.iter();
        while let Some(argument) = rest.next() {
            let text = argument.to_string_lossy();
            if text == "--label" || text == "--format" {
                rest.next();
            } else if !matches!(text.split('=').next(), Some("--quick" | "--label" | "--format")) {
                command.arg(argument);
            }
        }
        command
    }
}
