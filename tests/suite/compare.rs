//! `ninefold compare`.

use crate::support::*;

fn guesses(strategy: &str, flags: &[&str]) -> Vec<Option<u64>> {
    let ran = run(&[&["solve", &corpus("minimal.txt"), "--strategy", strategy], flags].concat());
    ran.rows()
        .iter()
        .map(|row| (row["status"] != "gave-up").then(|| row["guesses"].parse().unwrap()))
        .collect()
}

#[test]
fn the_table_follows_from_the_rows_of_solve_and_leaves_out_what_gave_up() {
    let flags = ["--max-guesses", "6"];
    let (first, second) = (guesses("locked", &flags), guesses("singles", &flags));
    let file = corpus("minimal.txt");
    let table = run(&[
        &["compare", &file, "--strategy", "locked", "--strategy", "singles", "--format", "csv"],
        &flags[..],
    ]
    .concat())
    .exits(0)
    .rows();
    let figure = |name: &str| table[1][name].parse::<f64>().unwrap();

    let mut finished: Vec<u64> = second.iter().flatten().copied().collect();
    finished.sort_unstable();
    let pairs: Vec<(u64, u64)> = first.iter().zip(&second).filter_map(|(a, b)| a.zip(*b)).collect();
    let (count, sum) = (finished.len() as f64, |side: fn(&(u64, u64)) -> u64| {
        pairs.iter().map(side).sum::<u64>() as f64
    });
    assert!(count < 3000.0);
    for (name, expected) in [
        ("gave_up", 3000.0 - count),
        ("mean_guesses", finished.iter().sum::<u64>() as f64 / count),
        ("p99_guesses", finished[(0.99 * count).ceil() as usize - 1] as f64),
        ("no_guess_share", finished.partition_point(|&guesses| guesses == 0) as f64 / count),
        ("ratio", sum(|pair| pair.1) / sum(|pair| pair.0)),
        ("wins", sum(|pair| u64::from(pair.1 < pair.0))),
        ("losses", sum(|pair| u64::from(pair.1 > pair.0))),
    ] {
        assert!((figure(name) - expected).abs() < 1e-6, "{name}: {} and {expected}", figure(name));
    }
    assert!(figure("ratio_low") < figure("ratio") && figure("ratio") < figure("ratio_high"));
    assert_eq!(
        (&*table[1]["spelling"], &*table[1]["limit"], &*table[1]["version"]),
        ("hidden-singles/fewest", "2", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_sample_and_its_symmetries_depend_only_on_the_seed() {
    let folder = Folder::new();
    let per_puzzle = |seed: &str, threads: &str| {
        let flags = [
            "--sample",
            "40",
            "--shuffle",
            "3",
            "--seed",
            seed,
            "--threads",
            threads,
            "--per-puzzle",
            &folder.path("rows"),
        ];
        run(&[&["compare", &corpus("hard.txt")], &flags[..]].concat()).exits(0);
        stable(rows(&folder.read("rows")))
    };
    let first = per_puzzle("1", "1");
    assert_eq!(first.len(), 40 * 6);
    assert!(first.iter().any(|row| row["guesses"].contains('.')));
    assert_eq!(first, per_puzzle("1", "3"));
    assert_ne!(first[..12], per_puzzle("2", "1")[..12]);
}

#[test]
#[cfg_attr(windows, ignore = "Windows forbids such a file name")]
fn the_report_stands_alone_and_keeps_names_as_text() {
    let folder = Folder::new();
    let file = folder.write("<script>&.txt", lines("minimal.txt")[..200].join("\n"));
    run(&["compare", &file, "--html", &folder.path("page")]).exits(0);
    let page = folder.read("page");
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(
        page.contains("&lt;script&gt;&amp;.txt")
            && !page.contains("<script")
            && !page.contains("src=")
            && !page.contains("NaN")
    );
}

#[test]
#[cfg_attr(windows, ignore = "Windows forbids such a file name")]
fn several_files_get_an_overview_and_names_stay_text_in_every_format() {
    let folder = Folder::new();
    let odd = folder.write("a_b&c|d.txt", lines("hard.txt")[..200].join("\n"));
    let (plain, plot) = (corpus("easy.txt"), folder.path("plot.svg"));
    let report = |flags: &[&str]| {
        let both = ["compare", &odd, &plain, "--strategy", "locked", "--strategy", "singles"];
        run(&[&both, flags].concat()).exits(0)
    };
    let means = report(&["--format", "csv"]).column("mean_guesses");
    let [first, second] = [0, 1].map(|at| format!("{:.2} (", means[at].parse::<f64>().unwrap()));
    for (format, name) in [
        ("table", "a_b&c|d.txt  "),
        ("markdown", r"| a\_b\&c\|d.txt | "),
        ("latex", r"a\_b\&c\textbar{}d.txt & "),
    ] {
        let text = report(&["--format", format]).out;
        let row = text.lines().find(|line| line.starts_with(name)).expect(format);
        assert!(row.contains(&first) && row.contains(&second), "{row}");
        assert!(!text.contains(folder.root().to_str().unwrap()) && text.contains("count guesses"));
    }
    for kind in ["distribution", "time", "differences"] {
        report(&["--plot", &plot, "--plot-kind", kind]);
        let svg = folder.read("plot.svg");
        let mut reader = quick_xml::Reader::from_str(&svg);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!(
            svg.contains("a_b&amp;c|d.txt") && svg.contains("easy.txt") && !svg.contains("NaN")
        );
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn the_latex_compiles_alone_and_inside_a_paper() {
    let folder = Folder::new();
    let odd = folder.write("_&|#%$~^{}[]\\<>\"--é.txt", lines("hard.txt")[..50].join("\n"));
    run(&[
        "compare",
        &odd,
        &corpus("easy.txt"),
        "--format",
        "latex",
        "-o",
        &folder.path("tables.tex"),
    ])
    .exits(0);
    folder
        .write("paper.tex", r"\documentclass{article}\begin{document}\input{tables}\end{document}");
    for name in ["tables", "paper"] {
        let mut latex = std::process::Command::new("pdflatex");
        finish(latex.args(["-halt-on-error", name]).current_dir(folder.root()), b"").exits(0);
    }
}

#[test]
fn a_strategy_has_its_given_name_in_every_table_and_legend() {
    let (folder, file) = (Folder::new(), corpus("easy.txt"));
    let (rows, plot) = (folder.path("rows.csv"), folder.path("plot.svg"));
    let flags = [
        "--strategy=Base=singles",
        "--strategy=With fish=locked+fish",
        "--per-puzzle",
        &rows,
        "--plot",
        &plot,
    ];
    let ran = run(&[&["compare", &file, "--format=csv"], &flags[..]].concat()).exits(0);
    assert_eq!(ran.column("strategy"), ["Base", "With fish"]);
    assert!(
        folder.read("rows.csv").contains(",With fish,")
            && folder.read("plot.svg").contains("With fish")
    );
    for row in ran.rows() {
        assert!(
            row["mean_nanos"].parse::<u64>().unwrap() <= row["mean_nanos_high"].parse().unwrap()
        );
    }
    run(&["compare", &file, "--strategy=a=singles", "--strategy=a=locked"])
        .refused("two strategies have the name");
}
