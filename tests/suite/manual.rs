//! The commands in the README and the manual, and the help.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use crate::support::*;

/// Runs each `ninefold` line of the `sh` blocks, in order. Blocks marked `text` are not run.
#[test]
fn the_commands_of_the_docs_run() {
    let pages = fs::read_dir(path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in pages
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
        .chain([path("README.md").into()])
    {
        let folder = Folder::new();
        std::os::unix::fs::symlink(path("corpora"), folder.path("corpora")).unwrap();
        let text = fs::read_to_string(&page)
            .unwrap()
            .replace("cargo run --release --", "ninefold")
            .replace("\\\n", "");
        let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for line in blocks
            .flat_map(str::lines)
            .filter(|line| line.starts_with("ninefold ") || line.contains("| ninefold "))
        {
            // Benchmarks are cut short, and then cannot judge time.
            let is_bench = line.starts_with("ninefold bench");
            let script = format!(
                "set -o pipefail; ninefold() {{ \"$0\" \"$@\" {}; }}; {line}",
                if is_bench { "--seconds 0" } else { "" }
            );
            let ran = finish(
                Command::new("bash").args(["-c", &script, PROGRAM]).current_dir(folder.root()),
                b"",
            );
            assert!(
                ran.code == 0 || (is_bench && ran.code == 3),
                "{}: {line}: {}",
                page.display(),
                ran.err
            );
            count += 1;
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn every_help_opens_with_examples() {
    let overview = run(&["--help"]).exits(0).out;
    let listed =
        overview.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(overview.starts_with("Examples:") && commands.len() == 14);
    let (completions, page) =
        (run(&["completions", "bash"]).exits(0).out, run(&["man"]).exits(0).out);
    for command in commands {
        assert!(
            run(&[command, "--help"]).out.starts_with(&format!("Examples:\n  ninefold {command}")),
            "{command}"
        );
        assert!(completions.contains(command) && page.contains(command));
    }
}
