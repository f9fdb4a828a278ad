//! Colouring graphs.

use engine::SolveOptions;
use model::Graph;
use proptest::prelude::*;

use crate::assignments::assignments;
use crate::seeded::seeded;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_graphs_agree_with_brute_force(edges in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(0..7_usize), 2), 0..22)) {
        let mut graph = Graph::new(7).unwrap();
        edges.iter().for_each(|edge| graph.connect(edge[0], edge[1]).unwrap());
        let expected = (1..).find(|&count| assignments(7, count).any(|colors| edges.iter().all(|edge| colors[edge[0]] != colors[edge[1]]))).unwrap();
        let found = jobs::color(&graph, None, &SolveOptions::default()).unwrap();
        prop_assert_eq!((found.at_least, found.at_most), (expected, expected));
        prop_assert!(edges.iter().all(|edge| found.colors[edge[0]] != found.colors[edge[1]]));
    }
}
