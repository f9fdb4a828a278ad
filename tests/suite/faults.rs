//! Things that go wrong around a run: inputs that cannot be read, and outputs that cannot be finished.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use crate::support::*;

fn many(copies: usize) -> Vec<u8> {
    fs::read(corpus("easy.txt")).unwrap().repeat(copies)
}

fn spawn(arguments: &[&str]) -> Child {
    Command::new(PROGRAM)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn each_unusable_input_gets_one_clear_line() {
    let folder = Folder::new();
    let missing = format!("missing: {}", File::open(folder.path("missing")).unwrap_err());
    run(&["solve", &corpus("easy.txt"), &folder.path("missing")]).refused(&missing);
    run(&["solve", &folder.path("")]).refused("is a directory");
    #[cfg(unix)]
    run(&["solve", "/dev/zero"]).refused("binary");
    let (packed, puzzle) = (gzip(&many(3)), &lines("easy.txt")[0]);
    let zstd = zstd::encode_all(&many(1)[..], 1).unwrap();
    let cases: [(Vec<u8>, &str); 18] = [
        (b"version https://git-lfs.github.com/spec/v1\nsize 5\n".into(), "Git LFS pointer"),
        (format!("{}100\n", "0,".repeat(99)).repeat(9).into(), "the limit is 64 values"),
        (b"".into(), "no puzzle"),
        (b"# only\nsome words\n".into(), "no puzzle"),
        (b"hello world\n".repeat(100), "no puzzle"),
        (b"\x7fELF\x02\x01\0\0\0".into(), "binary"),
        (b"\xfd7zXZ\0\0".into(), "xz"),
        (b"mountains\n".repeat(100), "no puzzle"),
        ([&[0; 257][..], b"ustar\0", &many(1)].concat(), "tar archive"),
        (b"BZh91AY".into(), "bzip2"),
        (b"PK\x03\x04".into(), "zip"),
        (packed[..packed.len() - 3].into(), "gzip data is cut or corrupt"),
        (zstd[..zstd.len() / 2].into(), "zstd data is cut or corrupt"),
        (vec![b'1'; 3 << 20], ":1: a line or record is longer than the limit"),
        (
            [many(1), vec![b'1'; 3 << 20]].concat(),
            ":1001: a line or record is longer than the limit",
        ),
        (vec![b'['; 100_000], "nested more than 64"),
        (format!("[\n\"{puzzle}\",\n\"{}", &puzzle[..9]).into(), ":3: the JSON ends before"),
        (format!("<opensudoku>\n<game data=\"{puzzle}\"/>\n").into(), "the XML ends before"),
    ];
    for (content, words) in cases {
        run(&["solve", &folder.write("input", content), "-o", &folder.path("out")]).refused(words);
        assert_eq!(folder.files().len(), 1, "{words}");
    }
}

#[test]
fn a_file_that_ends_on_a_page_boundary_without_a_break_is_read_whole() {
    let text = format!("#{}\n{}", " ".repeat(4096 - 83), lines("easy.txt")[0]);
    assert_eq!(text.len(), 4096);
    assert_eq!(run(&["solve", &Folder::new().write("page", text)]).column("status"), ["unique"]);
}

#[test]
fn many_bad_lines_give_many_rows_but_few_warnings() {
    let ran = run_on([many(1), b"x\n".repeat(100_000)].concat(), &["solve", "--columns", "status"])
        .exits(1);
    assert_eq!(ran.out.matches("invalid").count(), 100_000);
    assert!(ran.err.lines().count() < 12 && ran.err.contains("99,995 more"), "{}", ran.err);
}

#[test]
fn a_row_of_nothing_but_quotes_does_not_hang() {
    let text = format!("id,puzzle\n1,{}\n{}x\n", lines("easy.txt")[0], "\",".repeat(300_000));
    assert_eq!(run_on(text, &["solve"]).exits(1).column("status"), ["unique", "invalid"]);
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let folder = Folder::new();
    let input = folder.write("input", many(1));
    fs::hard_link(&input, folder.path("link")).unwrap();
    run(&["solve", &input, "-o", &folder.path("link")]).refused("also an input");
    run(&["check", &input, "--clean", &input]).refused("also an input");
    let (mut reading, mut appending) = (Command::new(PROGRAM), Command::new(PROGRAM));
    reading.args(["solve", "-o", &input]).stdin(File::open(&input).unwrap());
    appending.args(["solve", &input]).stdout(File::options().append(true).open(&input).unwrap());
    for mut command in [reading, appending] {
        Ran::of(command.output().unwrap()).refused("also an input");
    }
    // The same length and times do not make it the same file.
    fs::copy(&input, folder.path("copy")).unwrap();
    run(&["solve", &input, "-o", &folder.path("copy")]).exits(0);
    assert_eq!(fs::read(input).unwrap(), many(1));
}

#[test]
fn the_null_device_takes_an_output() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(run(&["solve", &corpus("easy.txt"), "-o", null]).exits(0).out, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_system_that_cannot_sync_gets_its_output_but_a_failed_sync_is_an_error() {
    let folder = Folder::new();
    let source = "#include <errno.h>\nint fsync(int file) { errno = CAUSE; return -1; }";
    let (source, shim) = (folder.write("shim.c", source), folder.path("shim.so"));
    for cause in ["ENOTSUP", "EINVAL", "EIO", "ENOSPC"] {
        let flags = ["-shared", "-fPIC", &format!("-DCAUSE={cause}"), &source, "-o", &shim];
        finish(Command::new("cc").args(flags), b"").exits(0);
        let arguments = ["solve", "-o", &folder.write("out.csv", "older\n")];
        let ran = finish(Command::new(PROGRAM).args(arguments).env("LD_PRELOAD", &shim), &many(1));
        let expected = if ["ENOTSUP", "EINVAL"].contains(&cause) { (0, 1000) } else { (2, 0) };
        assert_eq!((ran.code, rows(&folder.read("out.csv")).len()), expected, "{cause}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn devices_and_links_are_written_through() {
    let (folder, file) = (Folder::new(), corpus("easy.txt"));
    assert_eq!(run(&["solve", &file, "-o", "/dev/stdout"]).rows().len(), 1000);
    run(&["solve", &file, "-o", "/dev/full"]).refused("/dev/full: No space left");
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    run(&["solve", &file, "-o", &folder.path("link")]).exits(0);
    assert_eq!(rows(&folder.read("real")).len(), 1000);
}

#[cfg(unix)]
#[test]
fn an_older_output_outlives_a_full_disk_and_a_signal() {
    let folder = Folder::new();
    let output = folder.write("out.csv", "older");
    let limited = ["-c", "ulimit -f 8; exec \"$0\" solve -o \"$1\"", PROGRAM, &output];
    finish(Command::new("sh").args(limited), &many(1)).refused("out.csv: File too large");
    // Not INT or QUIT, which a shell's background jobs and their children ignore.
    for (signal, files_left) in [("-TERM", 1), ("-USR1", 1), ("-ABRT", 1), ("-KILL", 2)] {
        let mut child = spawn(&["solve", "-o", &output, "--threads", "1"]);
        // Once this is taken in, rows have been written, and the open pipe keeps the run going.
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(&many(40)).unwrap();
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!((folder.read("out.csv").as_str(), folder.files().len()), ("older", files_left));
    }
}

#[test]
fn a_closed_pipe_ends_even_an_endless_run_quietly() {
    let mut child = spawn(&["solve", "--all"]);
    child.stdin.take().unwrap().write_all(&[b'.'; 81]).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]));
}

/// Windows does not let a mapped file shrink.
#[cfg(unix)]
#[test]
fn an_input_cut_short_while_it_is_read_is_an_error() {
    let folder = Folder::new();
    for flags in [&[][..], &["--no-mmap"]] {
        let input = folder.write("input", many(200));
        let mut child = spawn(&[&["solve", &input, "--threads", "2"], flags].concat());
        // The run stalls on its full output pipe, far from the end of its input.
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();
        File::options().write(true).open(&input).unwrap().set_len(100).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("cut short"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_bounded_while_the_reader_of_the_output_stalls() {
    let folder = Folder::new();
    let mut child = spawn(&["solve", &folder.write("input", many(1500)), "--threads", "2"]);
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::io::copy(&mut child.stdout.as_mut().unwrap().take(250 << 20), &mut std::io::sink())
        .unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 100_000, "{peak}");
    child.kill().unwrap();
    child.wait().unwrap();
}
