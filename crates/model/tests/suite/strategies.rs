//! Strategies put together by name.

use model::Strategy;

#[test]
fn names_compose() {
    for (short, long) in [
        ("locked+fish", "hidden-singles+locked-candidates+fish/fewest"),
        ("locked/degree", "hidden-singles+locked-candidates/degree"),
        ("crook/fewest/largest", "hidden-singles+naked-subsets/fewest/largest"),
        ("singles/fewest/smallest", "hidden-singles/fewest"),
        ("dlx", "hidden-singles/cover"),
    ] {
        assert_eq!(short.parse::<Strategy>().unwrap().to_string(), long);
    }
    for wrong in ["sat+fish", "backtrack+fish", "locked/largest/fewest", "locked/fewest/biggest"] {
        assert!(wrong.parse::<Strategy>().is_err(), "{wrong}");
    }
}
