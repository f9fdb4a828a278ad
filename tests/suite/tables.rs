//! Parquet, NumPy and zip. The Python tests hold these against pyarrow, pandas and NumPy themselves.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::samples::*;
use crate::support::*;

fn npy(item: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{item}', 'fortran_order': False, 'shape': {shape}, }}\n");
    [&b"\x93NUMPY\x01\x00"[..], &(header.len() as u16).to_le_bytes(), header.as_bytes(), data]
        .concat()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn cells(of_solutions: bool) -> Vec<u8> {
    each(|_, p, s| if of_solutions { s } else { p }.to_owned())
        .bytes()
        .map(|digit| digit - b'0')
        .collect()
}

#[test]
fn parquet_goes_through_every_job_and_splits_into_shards() {
    let folder = Folder::new();
    let [table, shuffled, hard] =
        ["a", "b", "c"].map(|name| folder.path(&format!("{name}.parquet")));
    let text = run(&["shuffle", &corpus("graded.csv"), "--copies", "150", "--seed", "1"]).out;
    run_on(&text, &["solve", "--append", "guesses", "-o", &table]).exits(0);
    let flags = ["--columns", "puzzle,solution", "--keep", "grade"];
    let expected = run_on(&text, &[&["solve"], &flags[..]].concat()).out;
    assert_eq!(expected.lines().count(), 1 + 500 * 150);
    for threads in ["1", "3"] {
        assert!(
            run(&[&["solve", &table, "--threads", threads], &flags[..]].concat()).exits(0).out
                == expected
        );
    }
    let shard =
        |part| run(&[&["solve", &table, "--no-header", "--shard", part], &flags[..]].concat()).out;
    assert!(["1/3", "2/3", "3/3"].map(shard).concat() == expected.split_once('\n').unwrap().1);

    run(&["filter", &table, "--where", "input_guesses>4", "-o", &hard]).exits(0);
    run(&["shuffle", &hard, "--seed", "1", "-o", &shuffled]).exits(0);
    assert!(run(&["check", &shuffled]).exits(0).err.contains("(100.00%)"));
    let [before, after] = [&hard, &shuffled].map(|file| run(&["canon", file]).exits(0).out);
    assert!(before == after && !before.is_empty());
}

#[test]
fn a_corrupt_table_is_an_error_and_never_a_panic() {
    let folder = Folder::new();
    run_on(each(|_, p, _| format!("{p}\n")), &["solve", "-o", &folder.path("a.parquet")]).exits(0);
    let table = fs::read(folder.path("a.parquet")).unwrap();
    assert_eq!(run_on(&table, &["solve"]).exits(0).column("solution"), solutions());
    run_on(&table[..table.len() - 9], &["solve"]).refused("cut or corrupt");
    run_on([&table[..], b"\xff\xff\xff\x7fPAR1"].concat(), &["solve"]).refused("limit of 64 MiB");
    for (source, step) in [(table, 29), (npy("|u1", "(12, 81)", &cells(false))[..100].to_vec(), 3)]
    {
        for at in (0..source.len()).step_by(step) {
            let mut corrupt = source.clone();
            corrupt[at] ^= 0x55;
            let ran = run_on(corrupt, &["check", "-o", &folder.path("a.parquet.csv")]);
            assert!(ran.code < 2 || ran.err.starts_with("ninefold: -"), "byte {at}: {}", ran.err);
            assert!(folder.files().iter().all(|file| file.extension().unwrap() != "part"));
            assert!(ran.code <= 2 && !ran.err.contains("panicked"), "byte {at}: {}", ran.err);
        }
    }
}

#[test]
fn shuffle_refuses_solutions_that_it_cannot_read() {
    let puzzles = npy("|u1", "(12, 81)", &cells(false));
    let reals =
        Vec::from_iter(cells(true).into_iter().flat_map(|cell| f32::from(cell).to_le_bytes()));
    let archive =
        zipped(&[("puzzles.npy", &puzzles), ("solutions.npy", &npy("<f4", "(12, 81)", &reals))]);
    let folder = Folder::new();
    let run = run_on(&archive, &["shuffle", "--seed", "1", "-o", &folder.path("b.npz")]).exits(2);
    assert!(run.err.contains("\"solutions\" has the type"));
}

#[test]
fn arrays_and_archives_are_read_by_content() {
    let wide =
        Vec::from_iter(cells(false).into_iter().flat_map(|cell| i16::from(cell).to_be_bytes()));
    let (plain, solved) =
        (npy("|u1", "(12, 81)", &cells(false)), npy("|u1", "(12, 9, 9)", &cells(true)));
    let archive = zipped(&[("y.npy", &solved), ("x.npy", &plain)]);
    let text = each(|_, p, _| format!("{p}\n"));
    for input in [
        &plain,
        &npy(">i2", "(12, 9, 9)", &wide),
        &gzip(&plain),
        &archive,
        &zipped(&[("a/b.txt", text.as_bytes())]),
    ] {
        assert_eq!(run_on(input, &["solve"]).exits(0).column("solution"), solutions());
    }
    let folder = Folder::new();
    run_on(&archive, &["shuffle", "--copies", "2", "--seed", "1", "-o", &folder.path("b.npz")])
        .exits(0);
    assert!(run(&["check", &folder.path("b.npz")]).exits(0).err.contains("24 of 24 right"));
}

#[test]
fn arrays_that_are_no_puzzles_say_why() {
    let tokens = Vec::from_iter(cells(false).iter().map(|cell| cell + 1));
    let one_hot = Vec::from_iter(
        cells(false).into_iter().flat_map(|cell| (1..=9).map(move |digit| u8::from(digit == cell))),
    );
    let mut huge_header = npy("|u1", "(12, 81)", &cells(false));
    huge_header[9] = 0xff;
    for (input, words) in [
        (npy("|u1", "(12, 81)", &tokens), "subtract 1"),
        (npy("|u1", "(12, 729)", &one_hot), "one-hot"),
        (npy("|u1", "(12, 9, 9, 9)", &one_hot), "the shape (12, 9, 9, 9)"),
        (npy("<f4", "(3, 81)", &[0; 972]), "floating-point"),
        (npy("|u1", "(13, 81)", &tokens), "cut short"),
        (npy("|u1", "(12, 81)", &cells(false)).repeat(2), "more data after it"),
        (huge_header, "limit of 10,000 bytes"),
        (zipped(&[("a.txt", b"1"), ("b.txt", b"2")]), "of 2 files"),
    ] {
        run_on(input, &["solve"]).refused(words);
    }
}

#[test]
fn a_long_id_among_reals_is_not_rounded() {
    let (folder, ids) = (Folder::new(), ["0.5", "9007199254740993"]);
    let text = each(|n, p, _| format!("{{\"id\": {}, \"puzzle\": \"{p}\"}}\n", ids[n % 2]));
    run_on(text, &["solve", "--append", "guesses", "-o", &folder.path("a.parquet")]).exits(0);
    assert_eq!(run(&["solve", &folder.path("a.parquet"), "--keep", "id"]).column("id")[0], ids[1]);
}
