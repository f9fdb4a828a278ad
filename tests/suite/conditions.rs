//! A condition means what it seems to, or says why it may not.

use crate::support::*;

/// The rows, from 0, that pass among those with these values of `a` and `b`; and what was said.
fn passing(values: &[(&str, &str)], condition: &str) -> (Vec<usize>, String) {
    let puzzle = &lines("easy.txt")[0];
    let input = String::from_iter(values.iter().map(|(a, b)| format!("{puzzle};{a};{b}\n")));
    let ran =
        run_on(format!("puzzle;a;b\n{input}"), &["solve", "--columns=line", "--where", condition]);
    (ran.column("line").iter().map(|line| line.parse::<usize>().unwrap() - 2).collect(), ran.err)
}

#[track_caller]
fn quietly(values: &[(&str, &str)], condition: &str) -> Vec<usize> {
    let (rows, said) = passing(values, condition);
    assert!(!said.contains("warning") && !said.contains("ninefold:"), "{said}");
    rows
}

#[test]
fn the_right_side_may_be_a_column() {
    let values = [("9", "10"), ("10", "9"), ("2.0", "2"), ("", "1"), ("99", "")];
    assert_eq!(quietly(&values, "a>b"), [1]);
    assert_eq!(quietly(&values, "a=b"), [2]);
    assert_eq!(quietly(&values, "clues<a"), [4]);
    assert_eq!(quietly(&[("fish", "search"), ("fish", "naked-singles")], "a>b"), [1]);
    // A field may still hold the word itself, and quotes ask for that alone.
    assert_eq!(quietly(&[("b", "x"), ("x", "x"), ("x", "y")], "a=b"), [0, 1]);
    assert_eq!(quietly(&[("b", "x"), ("x", "x")], "a='b'"), [0]);
    let solution = run_on(&lines("easy.txt")[0], &["solve"]).column("solution").remove(0);
    assert_eq!(quietly(&[(&solution, ""), ("none", "")], "a!=solution"), [1]);
}

#[test]
fn decimal_commas_and_truths_are_numbers() {
    let values = [("1,5", "True"), ("9,5", "false"), ("10,5", "1"), ("1.234,5", "TRUE")];
    assert_eq!(quietly(&values, "a>5"), [1, 2, 3]);
    assert_eq!(quietly(&values, "a<=9,5"), [0, 1]);
    assert_eq!(quietly(&values, "b=true"), [0, 2, 3]);
    assert_eq!(quietly(&[("1,000", "")], "a>0.5"), [0]);
    assert!(
        passing(&[("7", ""), ("1,000", "")], "a>5")
            .1
            .contains("ninefold: -:3: condition \"a>5\": comparing \"1,000\"")
    );
    assert!(passing(&values, "a>1,000").1.contains("write 1000 or 1.000"));
}

#[test]
fn a_number_and_a_word_have_no_order() {
    for (values, condition) in [
        (("hard", "1"), "a>5"),
        (("5", "1"), "a>bb"),
        (("5", "hard"), "a<b"),
        (("easy", ""), "a>fish"),
    ] {
        assert!(passing(&[values], condition).1.contains("have no order"), "{condition}");
    }
    assert_eq!(quietly(&[("NaN", "2024-01-02"), ("6", "2023-12-31")], "a>5"), [1]);
    assert_eq!(quietly(&[("NaN", "2024-01-02"), ("6", "2023-12-31")], "b>2024-01-01"), [0]);
}
