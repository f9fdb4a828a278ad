//! A checker of solutions that works on text and shares no code with the engines.

const SYMBOLS: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Whether `solution` solves `puzzle`, with boxes of this height and width.
pub fn solves(puzzle: &str, solution: &str, (height, width): (usize, usize)) -> bool {
    let (side, cells) = (height * width, solution.as_bytes());
    let is_whole = |cell_at: &dyn Fn(usize) -> usize| {
        let mut seen: Vec<u8> = (0..side).map(|index| cells[cell_at(index)]).collect();
        seen.sort_unstable();
        seen == SYMBOLS.as_bytes()[..side]
    };
    cells.len() == side * side
        && puzzle.len() == cells.len()
        && puzzle.bytes().zip(cells).all(|(clue, &cell)| clue == b'.' || clue == cell)
        && (0..side).all(|unit| {
            let corner = unit / height * height * side + unit % height * width;
            is_whole(&|index| unit * side + index)
                && is_whole(&|index| index * side + unit)
                && is_whole(&|index| corner + index / width * side + index % width)
        })
}

#[test]
fn it_rejects_each_kind_of_wrong_solution() {
    let blank = ".".repeat(16);
    assert!(solves("1...............", "1234341221434321", (2, 2)));
    assert!(!solves("2...............", "1234341221434321", (2, 2)));
    for wrong in ["1234234134124123", "1234341212343412", "1133224433114422", "123434122143432"] {
        assert!(!solves(&blank, wrong, (2, 2)), "{wrong}");
    }
}
