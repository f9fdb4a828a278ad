//! Each fast path must read what the slow one reads.

use super::*;

type FastPath = fn(&Decoder, &[u8], &mut [u8]) -> bool;

#[test]
fn cells_set_apart_are_read_as_the_slow_path_reads_them() {
    let decoder = Decoder::new(16, 4, Symbols::standard(4)).unwrap();
    let mut random = model::Random::new(1, 0);
    let mut found = 0;
    let cells = ["1", "4", "0", ".", "5", "?", "-1", "12", ""];
    let gaps = [",", " ", ", ", "\",\"", "],[", ",,", "|", ""];
    for _ in 0..20_000 {
        let mut pick = |parts: &[&'static str]| {
            let choices = if random.below(8) == 0 { parts.len() } else { 4 };
            parts[random.below(choices)]
        };
        let text: String = (0..16).flat_map(|_| [pick(&gaps), pick(&cells)]).collect();
        let mut values = [0; 16];
        if decoder.read_apart(text.as_bytes(), &mut values) {
            assert_eq!(decoder.any_grid(text.as_bytes()), Ok(Grid::new(&values)), "{text}");
            found += 1;
        }
    }
    assert!(found > 500);
}

#[test]
fn empty_blanks_and_question_marks_are_read_as_the_slow_path_reads_them() {
    let decoder = Decoder::new(16, 4, Symbols::standard(4)).unwrap();
    let mut random = model::Random::new(2, 0);
    let mut found = [0; 3];
    for case in 0..30_000 {
        let (blank, gap) = [("", ","), ("", "\t"), ("?", ""), ("?", " ")][case % 4];
        let cells = [blank, blank, "1", "4", "0", ".", "?", "5", "12", "", " ", ","];
        let pick = |_| {
            let choices = if random.below(16) == 0 { cells.len() } else { 4 };
            cells[random.below(choices)]
        };
        let text = Vec::from_iter((0..16).map(pick)).join(gap);
        let paths: [FastPath; 3] = [
            |decoder, text, values| decoder.read_bare(text, values).is_some(),
            Decoder::read_with_empty_blanks,
            Decoder::read_apart,
        ];
        for (read, found) in paths.iter().zip(&mut found) {
            let mut values = [3; 16];
            if read(&decoder, text.as_bytes(), &mut values) {
                assert_eq!(decoder.any_grid(text.as_bytes()), Ok(Grid::new(&values)), "{text}");
                *found += 1;
            }
        }
    }
    assert!(found.iter().all(|&count| count > 2000), "{found:?}");
}

#[test]
fn the_vector_path_reads_what_the_table_reads() {
    for side in [4, 6, 9] {
        let cells = side * side;
        let decoder = Decoder::new(cells, side, Symbols::standard(side)).unwrap();
        for (at, byte) in (0..cells).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
            let mut text = b"3.0".repeat(cells)[..cells].to_vec();
            let mut fast = vec![0; cells];
            let mut slow = vec![0; cells];
            text[at] = byte;
            let clues = read_digits(&text, &mut fast, side as u8);
            let is_cell = (b'0'..=b'0' + side as u8).contains(&byte) || byte == b'.';
            assert_eq!(clues.is_some(), is_cell);
            assert!(!is_cell || (decoder.look_up(&text, &mut slow) == clues && fast == slow));
        }
    }
}

#[test]
fn dotted_pencilmarks_are_read_as_the_slow_path_reads_them() {
    for values in [4, 6, 9, 16] {
        let decoder = Decoder::new(values * values, values, Symbols::standard(values)).unwrap();
        let symbols = decoder.symbols.alphabet();
        let mark = |at: usize| if at * at % 7 < 2 { b'.' } else { symbols[at % values] };
        let marks = Vec::from_iter((0..values.pow(3)).map(mark));
        assert_eq!(decoder.dotted_pencilmarks(&marks), Some(decoder.pencilmarks(&marks).unwrap()));
        for at in [0, values + 1, marks.len() - 1] {
            let mut misplaced = marks.clone();
            misplaced[at] = symbols[(at + 1) % values];
            assert_eq!(decoder.dotted_pencilmarks(&misplaced), None);
        }
    }
}
