//! Micro-benchmarks for work on the engines: `cargo bench`. To gate on speed, use `ninefold bench`.

use std::hint::black_box;
use std::io;

use criterion::{Criterion, Throughput};
use ninefold::{Backend, Puzzle, SolveOptions, Solver};

/// Enough to keep the widest kernel's slots full.
const PUZZLES: usize = 8192;

fn path(name: &str) -> String {
    format!("{}/corpora/{name}.txt", env!("CARGO_MANIFEST_DIR"))
}

fn enlarged(name: &str) -> Vec<Puzzle> {
    let text = std::fs::read_to_string(path(name)).expect("the corpus ships with the crate");
    let copies = text.lines().cycle().take(PUZZLES).zip(0..);
    copies
        .map(|(line, stream)| line.parse::<Puzzle>().expect("a puzzle").shuffled(None, 0, stream).0)
        .collect()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for name in ["easy", "minimal", "hard", "multiple"] {
        let puzzles = enlarged(name);
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(PUZZLES as u64));
        for &backend in Backend::ALL
            .iter()
            .filter(|&&backend| backend != Backend::Auto && backend.is_available())
        {
            let options = SolveOptions { backend, ..SolveOptions::default() };
            let mut solver = Solver::new(&options).expect("it is available");
            group.bench_function(backend.name(), |bencher| {
                bencher.iter(|| solver.solve(&puzzles).map(|outcomes| black_box(outcomes).len()))
            });
        }
        group.bench_function("canon", |bencher| {
            bencher
                .iter(|| puzzles.iter().for_each(|puzzle| drop(black_box(ninefold::canon(puzzle)))))
        });
    }
    criterion.bench_function("file to CSV", |bencher| {
        bencher.iter(|| ninefold::solve_file(path("minimal"), &SolveOptions::default(), io::sink()))
    });
    criterion.final_summary();
}
