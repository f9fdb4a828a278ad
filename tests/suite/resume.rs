//! Going on from where a run was interrupted.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use model::Random;

use crate::support::*;

/// Hard puzzles, with an invalid record near their start.
fn slow_input(folder: &Folder) -> String {
    let mut puzzles = lines("hard.txt");
    puzzles.truncate(120);
    puzzles[3].truncate(80);
    folder.write("hard.txt", puzzles.join("\n") + "\n")
}

fn start(arguments: &[&str]) -> Child {
    Command::new(PROGRAM)
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn journal_length(folder: &Folder) -> u64 {
    fs::metadata(folder.path(".ninefold-out.journal")).map_or(0, |file| file.len())
}

/// Waits until a run has got further than the journal showed. Returns whether it is still running.
fn wait_for_checkpoint(child: &mut Child, folder: &Folder) -> bool {
    let before = journal_length(folder);
    while journal_length(folder) <= before {
        if child.try_wait().unwrap().is_some() {
            return false;
        }
        sleep(Duration::from_millis(2));
    }
    true
}

/// Kills and resumes `job` until it ends, and compares its file with an unbroken run's.
fn resumptions_until_whole(job: &[&str], random: &mut Random) -> usize {
    let whole = run(job).exits(1);
    let folder = Folder::new();
    let out = folder.path("out");
    let arguments = [job, &["-o", &out, "--resume"]].concat();
    let mut resumptions = 0;
    let last = loop {
        let mut child = start(&arguments);
        // Some runs die before they have done anything.
        if random.below(4) == 0 || wait_for_checkpoint(&mut child, &folder) {
            sleep(Duration::from_millis(random.below(100) as u64));
            child.kill().unwrap();
        }
        let ended = child.wait_with_output().unwrap();
        resumptions +=
            usize::from(String::from_utf8_lossy(&ended.stderr).contains("going on after"));
        if ended.status.signal().is_none() {
            break Ran::of(ended);
        }
        assert!(fs::read_to_string(&out).map_or(true, |rows| rows == whole.out), "{job:?}");
    };
    assert!(folder.read("out") == whole.out, "{job:?}");
    assert_eq!(folder.files().len(), 1, "{job:?}");
    // The invalid record counts, though an earlier run met it.
    last.exits(1);
    resumptions
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
    let inputs = Folder::new();
    let text = slow_input(&inputs);
    let [json, parquet] = ["a.json", "a.parquet"].map(|name| inputs.path(name));
    run(&["filter", &text, "-o", &json]).exits(1);
    run(&["filter", &text, "-o", &parquet]).exits(1);
    let packed = inputs.write("a.txt.gz", gzip(&fs::read(&text).unwrap()));
    let columns = "--columns=file,line,puzzle,guesses,effort";
    let jobs: [&[&str]; 5] = [
        &["solve", &text, &packed, columns],
        &["solve", &parquet, columns, "--format=json"],
        &["filter", &text, "--threads=1"],
        &["filter", &json],
        &["steps", &text, "--hint", "--format=jsonl"],
    ];
    let mut random = Random::new(37, 0);
    for job in jobs {
        // On a fast machine, the work must grow until there is time to kill it twice.
        let is_resumed_twice = |shuffles| {
            let slow = [&format!("--shuffles={shuffles}"), "--where=effort>0"];
            resumptions_until_whole(&[job, &slow].concat(), &mut random) >= 2
        };
        assert!(
            [4_000, 8_000, 16_000, 32_000, 64_000].into_iter().any(is_resumed_twice),
            "{job:?}"
        );
    }
}

#[test]
fn other_work_is_refused_and_the_earlier_stays() {
    let (inputs, folder) = (Folder::new(), Folder::new());
    let (input, out) = (slow_input(&inputs), folder.path("out"));
    let job = ["solve", &input, "--columns=line,effort", "--shuffles=50000", "-o", &out];
    let arguments = [&job[..], &["--resume"]].concat();
    let mut child = start(&arguments);
    assert!(wait_for_checkpoint(&mut child, &folder));
    run(&arguments).refused("another run is writing it");
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    let said = child.wait_with_output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("repeat the command with --resume"));

    let kept = || {
        Vec::from_iter(
            [".ninefold-out.part", ".ninefold-out.journal"].map(|name| folder.read(name)),
        )
    };
    let before = kept();
    for other in ["--limit=3", "--seed=1", "--no-header", "--shard=1/2", "--variant=diagonal"] {
        run(&[&arguments[..], &[other]].concat()).refused("other inputs or options");
    }
    let other_build = inputs.write("other", [fs::read(PROGRAM).unwrap(), vec![0]].concat());
    fs::set_permissions(&other_build, fs::metadata(PROGRAM).unwrap().permissions()).unwrap();
    // A shell waits out the moment in which another test's child still has the new file open.
    let patient =
        ["-c", r#"until "$0" --version >/dev/null 2>&1; do :; done; exec "$0" "$@""#, &other_build];
    finish(Command::new("sh").args(patient).args(&arguments), b"").refused("another build");
    let puzzles = inputs.read("hard.txt");
    inputs.write("hard.txt", puzzles.replacen('.', "0", 1));
    run(&arguments).refused("has changed");
    // A run without the flag that fails at once loses nothing either.
    run(&["solve", &input, "--keep=none", "-o", &out]).exits(2);
    assert!(kept() == before && folder.files().len() == 2);

    run(&["solve", &input, "-o", &out]).exits(1);
    assert_eq!(folder.files().len(), 1);
}

#[test]
fn outputs_and_inputs_that_cannot_be_resumed_are_refused() {
    let (folder, input) = (Folder::new(), corpus("easy.txt"));
    for name in ["a.csv.gz", "a.parquet", "a.html"] {
        run(&["solve", &input, "--resume", "-o", &folder.path(name)]).refused("--shard");
    }
    run(&["solve", &input, "--resume"]).refused("--shard");
    run(&["solve", "--resume", "-o", &folder.path("a.csv")]).refused("regular file");
    assert!(folder.files().is_empty());
}
