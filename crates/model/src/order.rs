//! Which of a cell's candidates a guess tries first.

use super::{Candidates, Layout, named_enum};

named_enum! {
    /// Ties go to the smallest value.
    pub enum Order as "order" {
        Smallest = "smallest",
        Largest = "largest",
        LeastConstraining = "least-constraining",
        MostConstraining = "most-constraining",
    }
}

impl Order {
    /// The first candidate of `cell`, given those of all `cells`.
    #[inline]
    pub fn first(self, layout: &Layout, cells: &[Candidates], cell: usize) -> Candidates {
        let (values, peers) = (cells[cell].iter(), layout.peers_of(cell));
        let holders = |value: u8| {
            peers.iter().filter(|&&peer| cells[usize::from(peer)].contains(value)).count()
        };
        let value = match self {
            Self::Smallest => return cells[cell].smallest(),
            Self::Largest => values.last(),
            Self::LeastConstraining => values.min_by_key(|&value| holders(value)),
            Self::MostConstraining => values.min_by_key(|&value| peers.len() - holders(value)),
        };
        value.map_or(Candidates::NONE, Candidates::only)
    }
}
