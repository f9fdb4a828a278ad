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
        fs::create_dir(folder.path("old")).unwrap();
        std::os::unix::fs::symlink(PROGRAM, folder.path("old/ninefold")).unwrap();
        for (line, shown) in commands(&fs::read_to_string(&page).unwrap()) {
            // Benchmarks are cut short, and then cannot judge time.
            let is_bench = line.starts_with("ninefold bench") && !line.contains("--history");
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

fn names_of_commands() -> Vec<String> {
    let overview = run(&["--help"]).exits(0).out;
    let listed =
        overview.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
}

#[test]
fn short_help_opens_with_the_description_and_fits_two_screens() {
    let commands = names_of_commands();
    assert_eq!(commands.len(), 17);
    let (completions, page) =
        (run(&["completions", "bash"]).exits(0).out, run(&["man"]).exits(0).out);
    for command in &commands {
        let help = run(&[command, "-h"]).exits(0).out;
        assert!(
            help.find("\n\nUsage:") < help.find("Examples:") && !help.starts_with("Usage"),
            "{help}"
        );
        assert!(help.lines().count() <= 56, "{help}");
        assert!(completions.contains(command) && page.contains(command));
    }
    assert!(run(&["solve", "--help"]).out.contains("--regions"));
    assert!(!run(&["canon", "--help"]).out.contains("--regions"));
}

#[test]
fn every_example_in_the_help_runs() {
    let folder = Folder::new();
    let puzzles = lines("minimal.txt")[..20].join("\n");
    let solved = |format: &str| {
        run_on(&puzzles, &["solve", "--columns=puzzle,solution", "--format", format]).out
    };
    folder.write("puzzles.txt", &puzzles);
    folder.write("seeds.txt", &lines("hard.txt")[0]);
    folder.write("train.csv", solved("csv"));
    folder.write("test.csv", solved("csv"));
    folder.write("replies.jsonl", solved("jsonl").replace("solution", "reply"));
    folder.write("answers.txt", run_on(&puzzles, &["solve", "--format=lines"]).out);
    folder.write("graph.col", queens(5));
    fs::create_dir(folder.path("old")).unwrap();
    std::os::unix::fs::symlink(PROGRAM, folder.path("old/ninefold")).unwrap();
    for command in names_of_commands() {
        let help = run(&[&command, "-h"]).out;
        let examples = Vec::from_iter(help.split("Examples:\n").nth(1).unwrap().lines());
        assert!(examples[0].starts_with(&format!("  ninefold {command}")), "{help}");
        for example in examples {
            let line = example
                .replace("./new", "old/ninefold solve")
                .replace("./old-solver", "old/ninefold solve");
            let is_timed = command == "bench" && !line.contains("--history");
            let more = match is_timed {
                true if line.contains("puzzles.txt") || line.contains("--quick") => "--seconds 0",
                true => "puzzles.txt --seconds 0",
                false => "",
            };
            let script = format!("set -o pipefail; ninefold() {{ \"$0\" \"$@\" {more}; }}; {line}");
            let ran = finish(
                Command::new("bash").args(["-c", &script, PROGRAM]).current_dir(folder.root()),
                b"",
            );
            assert!(ran.code == 0 || (is_timed && ran.code == 3), "{example}: {}", ran.err);
        }
    }
}

#[test]
fn the_version_names_the_build() {
    use sha2::Digest;
    let hash = sha2::Sha256::digest(fs::read(PROGRAM).unwrap());
    let build = String::from_iter(hash[..6].iter().map(|byte| format!("{byte:02x}")));
    let version = run(&["--version"]).exits(0).out;
    assert!(version.starts_with("ninefold 0.2.0 (") && version.contains(&build), "{version}");
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let pages = fs::read_dir(path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "CHANGELOG.md", "corpora/README.md"].map(|name| path(name).into());
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|own: char| !own.is_alphanumeric() && own != '-', "")
    };
    for page in pages.filter(|page| page.extension().is_some_and(|kind| kind == "md")).chain(others)
    {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let content = fs::read(target).unwrap_or_else(|_| panic!("{}: {link}", page.display()));
            let content = String::from_utf8_lossy(&content);
            let mut headings = content.lines().filter(|line| line.starts_with('#')).map(anchor);
            assert!(
                heading.is_empty() || headings.any(|own| own == heading),
                "{}: {link}",
                page.display()
            );
        }
    }
}
