//! Our own puzzles in the layouts that people have.

use crate::samples::*;
use crate::support::*;

#[test]
fn every_layout_is_read_however_it_was_saved() {
    for (name, detected, text) in layouts() {
        let plain = run_on(&text, &["solve"]);
        assert_eq!(plain.column("solution"), solutions(), "{name}: {}", plain.err);
        assert!(plain.err.starts_with(&format!("-: {detected}, ")), "{name}: {}", plain.err);
        let (head, tail) = text.as_bytes().split_at(100);
        let saved: [Vec<u8>; 8] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            text.trim_end_matches('\n').into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [gzip(head), gzip(tail)].concat(),
            zstd::encode_all(text.as_bytes(), 1).unwrap(),
        ];
        for (way, bytes) in saved.iter().enumerate() {
            assert_eq!(
                stable(run_on(bytes, &["solve"]).rows()),
                stable(plain.rows()),
                "{name}, saved way {way}"
            );
        }
    }
}

#[test]
fn clean_and_shuffled_copies_read_back() {
    let folder = Folder::new();
    for (name, _, text) in layouts() {
        run_on(&text, &["check", "--clean", &folder.path("clean")]).exits(0);
        assert_eq!(
            run(&["solve", &folder.path("clean")]).column("solution"),
            solutions(),
            "{name}"
        );
        let copies = run_on(&text, &["shuffle", "--copies", "2", "--seed", "1"]).exits(0).out;
        let checked = run_on(&copies, &["check"]);
        assert!(checked.code == 0 && checked.err.contains("24 records"), "{name}: {copies}");
        assert_eq!(
            run_on(&copies, &["dedupe"]).exits(0).err.lines().last(),
            Some("kept 12 records; dropped 12 duplicates, 0 excluded and 0 invalid"),
            "{name}"
        );
    }
}

#[test]
fn two_columns_of_puzzles_need_a_choice() {
    let easy = lines("easy.txt");
    let text = format!("a,b\n{}", each(|n, p, _| format!("{},{p}\n", easy[n])));
    run_on(&text, &["solve"]).refused("--puzzle-column");
    for column in ["b", "B", "2"] {
        assert_eq!(
            run_on(&text, &["solve", "--puzzle-column", column]).column("solution"),
            solutions()
        );
    }
}

#[test]
fn kept_text_stays_text() {
    let puzzle = &records()[0].0;
    let mut text = format!(
        "status,puzzle,Rating,name\n=cmd(),{puzzle},-1.5,\"a,\"\"b\"\"\"\n@x,{puzzle},+2,caf"
    )
    .into_bytes();
    text.extend(b"\xe9\n# caf\xe9\n");
    let flags = ["solve", "--columns", "status", "--keep", "status,rating,4"];
    run_on(&text, &flags).refused("-:3: the text is not UTF-8");
    let ran = run_on(text, &[&flags[..], &["--encoding", "latin1"]].concat()).exits(0);
    assert_eq!(
        ran.out,
        "status,input_status,Rating,name\nunique,'=cmd(),-1.5,\"a,\"\"b\"\"\"\nunique,'@x,+2,café\n"
    );
    run_on(format!("id,puzzle\n1,{puzzle}"), &["solve", "--keep", "rating"])
        .refused("unknown column \"rating\"");
}

#[test]
fn pencilmarks_run_on_the_kernel() {
    let marks = |cell: char| {
        (1..=9).map(move |digit| {
            char::from_digit(digit, 10).filter(|&own| cell == '0' || own == cell).unwrap_or('.')
        })
    };
    let text = each(|_, p, _| p.chars().flat_map(marks).collect::<String>() + "\n");
    // The summary names the engines that ran, and one thread keeps the batch large enough.
    let ran = run_on(&text, &["solve", "--backend", "portable", "--threads", "1"]).exits(0);
    assert_eq!(ran.column("solution"), solutions());
    assert_eq!(ran.column("puzzle"), text.lines().collect::<Vec<_>>());
    assert!(ran.err.contains("back end portable, 1 thread"));
}
