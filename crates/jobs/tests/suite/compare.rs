//! Comparing strategies.

use formats::input::ReadOptions;
use jobs::{CompareOptions, Corpus};
use model::{Candidates, Position, Rule, Strategy};

#[test]
fn strategies_that_disagree_stop_the_comparison() {
    struct Unsound;
    impl Rule for Unsound {
        fn name(&self) -> &str {
            "unsound"
        }
        fn apply(&self, position: &mut Position<'_>) {
            position.remove(0, Candidates::only(1));
        }
    }
    let strategies = vec![Strategy::default(), Strategy::default().with_rule(Unsound)];
    let options = CompareOptions { strategies, ..CompareOptions::default() };
    let mut corpus =
        Corpus::from_reader("easy.txt", corpora::EASY.as_bytes(), &ReadOptions::default()).unwrap();
    let error = jobs::compare(&mut corpus, &options, None).unwrap_err().to_string();
    assert!(
        error.contains("easy.txt:")
            && error.contains("strategies disagree")
            && error.contains("unsound"),
        "{error}"
    );
}
