//! `ninefold generate`.

use ninefold::Backend;

use crate::support::*;

fn generate(flags: &str) -> Ran {
    run(&["generate"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

#[test]
fn a_seed_gives_the_shipped_corpora_on_any_back_end_and_thread_count() {
    let remade = [
        ("minimal.txt", "--seed 2", 300),
        ("easy.txt", "--seed 1 --clues 36 --grade naked-singles", 20),
        ("sparse.txt", "--seed 4 --clues 21", 2),
        ("hard.txt", "--seed 5 --hardness 40", 1),
    ];
    for (name, flags, count) in remade {
        let backends = vector_backends().into_iter().chain((count > 2).then_some(Backend::General));
        for (backend, threads) in backends.zip([1, 2, 3, 5]) {
            let ran =
                generate(&format!("{flags} -n {count} --backend {backend} --threads {threads}"))
                    .exits(0);
            assert_eq!(
                ran.out.lines().collect::<Vec<_>>(),
                lines(name)[..count],
                "{name} on {backend}"
            );
        }
    }
}

#[test]
fn a_seed_that_was_not_given_is_printed() {
    let first = generate("-n 3 --quiet").exits(0);
    assert_eq!(first.out.lines().count(), 3);
    assert_eq!(generate(&format!("-n 3 --{}", first.err.trim())).out, first.out);
}

#[test]
fn goals_are_met_exactly() {
    type Partner = fn(usize) -> usize;
    let symmetries: [(&str, Partner); 3] = [
        ("rotational", |cell| 80 - cell),
        ("mirror", |cell| cell / 9 * 9 + 8 - cell % 9),
        ("diagonal", |cell| cell % 9 * 9 + cell / 9),
    ];
    for ((symmetry, partner), clues) in symmetries.into_iter().zip(["25", "40", "23"]) {
        let ran =
            generate(&format!("-n 6 --seed 1 --symmetry {symmetry} --clues {clues} --format csv"))
                .exits(0);
        assert_eq!(ran.column("clues"), [clues; 6]);
        assert!(ran.column("puzzle").iter().map(String::as_bytes).all(|cells| {
            (0..81).all(|cell| (cells[cell] == b'.') == (cells[partner(cell)] == b'.'))
        }));
        run_on(ran.out, &["check"]).exits(0);
    }
    for grade in ninefold::Grade::ALL {
        let made = generate(&format!("-n 2 --seed 1 --grade {grade}")).out;
        assert_eq!(
            run_on(made, &["solve", "--columns", "grade"]).column("grade"),
            [grade.name(); 2]
        );
    }
    for (flags, clues) in
        [("--clues 0", "0"), ("--clues 11 --symmetry rotational", "11"), ("--clues 81", "81")]
    {
        assert_eq!(
            generate(&format!("-n 8 --seed 1 --allow-multiple {flags} --format csv"))
                .column("clues"),
            [clues; 8]
        );
    }
}

#[test]
fn the_hard_corpus_stays_hard_on_fresh_symmetries() {
    let ran = run(&[
        "compare",
        &corpus("hard.txt"),
        "--strategy",
        "locked",
        "--shuffle",
        "4",
        "--seed",
        "99",
        "--format",
        "csv",
    ]);
    assert!(ran.column("mean_guesses")[0].parse::<f64>().unwrap() > 40.0);
}

#[test]
fn impossible_goals_are_refused_and_hard_ones_end_at_the_budget() {
    generate("--seed 1 --clues 16").refused("at least 17");
    generate("--seed 1 --clues 81 --hardness 5 --format csv").refused("naked singles solve");
    generate("--seed 1 --box 4x4 --variant non-consecutive --budget 1000").exits(1);
    generate("--seed 1 --clues 82").refused("do not fit");
    generate("--seed 1 --box 2x2 --variant anti-king").refused("no solution at all");
    generate("--seed 1 --box 2x3 --clues 15 --symmetry mirror").refused("pairs every cell");
    assert!(
        generate("--seed 1 --box 2x2 --grade fish --budget 100000")
            .exits(1)
            .err
            .contains("budget of 100,000")
    );
    let cut = generate("--seed 4 -n 500 --clues 21 --budget 8000").exits(1);
    let kept: Vec<&str> = cut.out.lines().collect();
    assert!(!kept.is_empty() && kept == lines("sparse.txt")[..kept.len()]);
}
