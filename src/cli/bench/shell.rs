//! A user's command line, as the system's shell runs it.

use std::path::Path;
use std::process::Command;

/// With variables for the input and the output, so that no file name is ever shell code.
#[derive(Clone)]
pub struct Script(String);

const VARIABLES: [(&str, &str); 2] = [("{}", "NINEFOLD_INPUT"), ("{out}", "NINEFOLD_OUTPUT")];

impl Script {
    pub fn new(command: &str) -> Self {
        let mut script = command.to_owned();
        for (mark, name) in VARIABLES {
            let variable =
                if cfg!(windows) { format!("\"%{name}%\"") } else { format!("\"${name}\"") };
            for written in [format!("'{mark}'"), format!("\"{mark}\""), mark.to_owned()] {
                script = script.replace(&written, &variable);
            }
        }
        Self(script)
    }

    pub fn command(&self, input: &Path, output: &Path) -> Command {
        let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        // `cmd` has quoting rules of its own: it drops the outer quotes and leaves the rest.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(
            &mut command,
            format!("/S /C \"{}\"", self.0),
        );
        #[cfg(not(windows))]
        command.args(["-c", &self.0, "sh"]).args([input, output]);
        command.envs(VARIABLES.map(|(_, name)| name).into_iter().zip([input, output]));
        command
    }
}
