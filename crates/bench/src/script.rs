//! A user's command line, as the system's shell runs it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fs};

const INPUT_MARK: &str = "{}";
const OUTPUT_MARK: &str = "{out}";
const INPUT_VARIABLE: &str = "NINEFOLD_INPUT";
const OUTPUT_VARIABLE: &str = "NINEFOLD_OUTPUT";

/// A shell command with `{}` for the file to solve, and perhaps `{out}` for a file to write.
#[derive(Clone)]
pub struct Script {
    /// What it is called in reports.
    name: String,
    text: String,
}

impl FromStr for Script {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if !text.contains(INPUT_MARK) {
            return Err("expected a command, with {} where the file goes");
        }
        Ok(Self { name: text.to_owned(), text: text.to_owned() })
    }
}

impl Script {
    /// Parses `NAME=COMMAND`.
    ///
    /// # Errors
    /// If the name or the `{}` is missing.
    pub fn named(text: &str) -> Result<Self, &'static str> {
        match text.split_once('=') {
            Some((name, text)) if !name.is_empty() && text.contains(INPUT_MARK) => {
                Ok(Self { name: name.to_owned(), text: text.to_owned() })
            }
            _ => Err("expected NAME=COMMAND, with {} where the file goes"),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// What stands for the solver in a record's hash: the files that the command names, such as an
    /// interpreter and its script, or else its own text.
    pub(crate) fn program(&self) -> Vec<u8> {
        let words = self.text.split(|own: char| own.is_whitespace() || "'\"|;&()".contains(own));
        let quoted = self.text.split(['\'', '"']).filter(|part| part.contains(' '));
        let mut paths =
            Vec::from_iter(words.chain(quoted).filter(|word| !word.is_empty()).map(PathBuf::from));
        if !paths[0].is_file() {
            let folders = env::var_os("PATH").unwrap_or_default();
            let found = env::split_paths(&folders)
                .map(|folder| folder.join(&paths[0]))
                .find(|path| path.is_file());
            paths[0] = found.unwrap_or_default();
        }
        let files = paths.iter().filter(|path| path.is_file());
        let content = Vec::from_iter(files.flat_map(fs::read)).concat();
        if content.is_empty() { self.text.clone().into_bytes() } else { content }
    }

    /// The files are passed in environment variables, so that no file name is ever shell code.
    pub(crate) fn command(&self, input: &Path, output: &Path) -> Command {
        let script = with_variable(&self.text, INPUT_MARK, INPUT_VARIABLE);
        let script = with_variable(&script, OUTPUT_MARK, OUTPUT_VARIABLE);
        let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        // `cmd` has quoting rules of its own: it drops the outer quotes and leaves the rest.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{script}\""));
        #[cfg(not(windows))]
        command.args(["-c", &script, "sh"]).args([input, output]);
        command.env(INPUT_VARIABLE, input).env(OUTPUT_VARIABLE, output);
        command
    }
}

/// Replaces a mark, and any quotes around it, with a quoted variable.
fn with_variable(script: &str, mark: &str, name: &str) -> String {
    let variable = if cfg!(windows) { format!("\"%{name}%\"") } else { format!("\"${name}\"") };
    script
        .replace(&format!("'{mark}'"), &variable)
        .replace(&format!("\"{mark}\""), &variable)
        .replace(mark, &variable)
}
