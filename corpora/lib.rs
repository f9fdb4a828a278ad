//! The files of this folder as constants, for the benchmark suite and the tests. `README.md` says
//! what they are.

pub const EASY: &str = include_str!("easy.txt");
pub const MINIMAL: &str = include_str!("minimal.txt");
pub const SPARSE: &str = include_str!("sparse.txt");
pub const HARD: &str = include_str!("hard.txt");
pub const VERY_HARD: &str = include_str!("very-hard.txt");
pub const MULTIPLE: &str = include_str!("multiple.txt");
pub const UNSOLVABLE: &str = include_str!("unsolvable.txt");
pub const PENCILMARKS: &str = include_str!("pencilmarks.txt");
pub const HARD_PENCILMARKS: &str = include_str!("hard-pencilmarks.txt");
pub const LOOSE_PENCILMARKS: &str = include_str!("loose-pencilmarks.txt");
pub const SIDE_4: &str = include_str!("shapes/4x4.txt");
pub const SIDE_6: &str = include_str!("shapes/6x6.txt");
pub const SIDE_12: &str = include_str!("shapes/12x12.txt");
pub const EASY_SIDE_16: &str = include_str!("shapes/16x16-easy.txt");
pub const SIDE_16: &str = include_str!("shapes/16x16.txt");
pub const SIDE_25: &str = include_str!("shapes/25x25.txt");
pub const ANTI_KNIGHT: &str = include_str!("shapes/anti-knight.txt");
pub const ANTI_KING: &str = include_str!("shapes/anti-king.txt");
pub const DIAGONAL: &str = include_str!("shapes/diagonal.txt");
pub const DISJOINT_GROUPS: &str = include_str!("shapes/disjoint-groups.txt");
pub const LATIN: &str = include_str!("shapes/latin.txt");
pub const NON_CONSECUTIVE: &str = include_str!("shapes/non-consecutive.txt");
pub const WINDOKU: &str = include_str!("shapes/windoku.txt");
/// CSV with the header `puzzle,regions`.
pub const JIGSAW: &str = include_str!("shapes/jigsaw.csv");
/// CSV with the header `puzzle,solution,clues,grade`.
pub const GRADED: &str = include_str!("graded.csv");
