//! The commands in the README and the manual, and the help.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use crate::support::*;

/// A page's commands in order. Those of `console` blocks come with the output that the page shows.
fn commands(page: &str) -> Vec<(String, Option<String>)> {
    let page = page.replace("cargo run --release --", "ninefold").replace("\\\n", "");
    let mut commands = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(lines) = block.strip_prefix("sh\n") {
            let is_ours =
                |line: &&str| line.starts_with("ninefold ") || line.contains("| ninefold ");
            commands.extend(lines.lines().filter(is_ours).map(|line| (line.to_owned(), None)));
        } else if let Some(session) = block.strip_prefix("console") {
            for exchange in session.trim_end_matches('\n').split("\n$ ").skip(1) {
                let (line, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                commands.push((line.to_owned(), Some(shown.to_owned())));
            }
        }
    }
    commands
}

#[test]
fn the_commands_of_the_docs_run_and_print_what_is_shown() {
    let pages = fs::read_dir(path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    let mut count = 0;
    for page in pages.chain([path("README.md").into()]) {
        let folder = Folder::new();
        std::os::unix::fs::symlink(path("corpora"), folder.path("corpora")).unwrap();
        for (line, shown) in commands(&fs::read_to_string(&page).unwrap()) {
            // Benchmarks are cut short, and then cannot judge time.
            let is_bench = line.starts_with("ninefold bench");
            let more = match is_bench {
                true if line.contains("--quick") => "--seconds 0",
                true => "corpora/shapes/4x4.txt --seconds 0",
                false => "",
            };
            let script = format!("set -o pipefail; ninefold() {{ \"$0\" \"$@\" {more}; }}; {line}");
            let mut bash = Command::new("bash");
            let ran = finish(bash.args(["-c", &script, PROGRAM]).current_dir(folder.root()), b"");
            let context = format!("{}: {line}: {}", page.display(), ran.err);
            match shown {
                Some(shown) => {
                    assert!(ran.code < 2 && ran.out.trim_end() == shown, "{context}{}", ran.out)
                }
                None => assert!(ran.code == 0 || (is_bench && ran.code == 3), "{context}"),
            }
            count += 1;
        }
    }
    assert!(count > 50, "only {count} commands were found");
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
    assert!(overview.starts_with("Examples:") && commands.len() == 17);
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
