//! A step's reason, as one sentence that a player can follow.

use super::board::Board;
use super::deduction::*;
use super::geometry::*;

/// A sentence in the making, and the symbols of the digits.
pub struct Words<'a> {
    pub text: &'a mut Vec<u8>,
    pub symbols: &'a [u8; 9],
}

trait Say {
    fn say(&self, words: &mut Words<'_>);
}

macro_rules! say {
    ($words:expr, $($part:expr),+ $(,)?) => {{ $($part.say($words);)+ }};
}

struct Cell(usize);
struct Cells(CellSet);
struct Digit(usize);
/// With a word between the last two, or else run together.
struct Digits(u16, &'static str);
struct House(usize);
/// Lines of one kind.
struct Lines(u32);
/// `r1c2=3` or `r1c2<>3`.
struct State(Fact);

impl Say for &str {
    #[inline(always)]
    fn say(&self, words: &mut Words<'_>) {
        words.text.extend_from_slice(self.as_bytes());
    }
}

impl Say for Cell {
    #[inline(always)]
    fn say(&self, words: &mut Words<'_>) {
        words.text.extend_from_slice(&[
            b'r',
            b'1' + (self.0 / 9) as u8,
            b'c',
            b'1' + (self.0 % 9) as u8,
        ]);
    }
}

impl Say for Cells {
    fn say(&self, words: &mut Words<'_>) {
        words.list(cells(self.0).map(Cell), [" "; 2]);
    }
}

impl Say for Digit {
    #[inline(always)]
    fn say(&self, words: &mut Words<'_>) {
        words.text.push(words.symbols[self.0]);
    }
}

impl Say for Digits {
    fn say(&self, words: &mut Words<'_>) {
        words.list(bits(self.0).map(Digit), [if self.1.is_empty() { "" } else { ", " }, self.1]);
    }
}

impl Say for House {
    #[inline(always)]
    fn say(&self, words: &mut Words<'_>) {
        ["box ", "column ", "row "][self.0 / 9].say(words);
        words.text.push(b'1' + (self.0 % 9) as u8);
    }
}

impl Say for Lines {
    fn say(&self, words: &mut Words<'_>) {
        (if self.0 >> ROWS.start == 0 { "columns " } else { "rows " }).say(words);
        let numbers = bits(self.0).map(|line| &"123456789"[line % 9..][..1]);
        words.list(numbers, [", ", " and "]);
    }
}

impl Say for State {
    #[inline(always)]
    fn say(&self, words: &mut Words<'_>) {
        let candidate = candidate_of(self.0);
        say!(
            words,
            Cell(candidate / 9),
            if is_on(self.0) { "=" } else { "<>" },
            Digit(candidate % 9)
        );
    }
}

/// A fact, and the rule behind it if that is not plain to see.
impl Say for &Inference {
    fn say(&self, words: &mut Words<'_>) {
        State(self.fact).say(words);
        match self.rule {
            Rule::Group(group) if is_on(self.fact) => match house_of_group(group.into()) {
                Some(house) => say!(words, " (", House(house), ")"),
                None => say!(words, " (cell)"),
            },
            Rule::Added(technique) => say!(words, " (", technique.name(), ")"),
            _ => {}
        }
    }
}

impl Words<'_> {
    /// The separators are that between items, and that before the last.
    #[inline(always)]
    fn list(&mut self, items: impl Iterator<Item: Say>, separators: [&str; 2]) {
        let mut items = items.enumerate().peekable();
        while let Some((at, item)) = items.next() {
            if at > 0 {
                separators[usize::from(items.peek().is_none())].say(self);
            }
            item.say(self);
        }
    }

    /// `r1c2=3 r4c2=3`.
    #[inline(always)]
    pub fn candidates(&mut self, candidates: &[u16]) {
        self.list(
            candidates.iter().map(|&candidate| State(fact(candidate.into(), true))),
            [" "; 2],
        );
    }

    /// Nine characters for each cell, with the value alone where `grid` has one.
    pub fn pencilmarks(&mut self, grid: &[u8], board: &Board) {
        for (cell, &value) in grid.iter().enumerate() {
            let digits = board.digits(cell) | (1 << value) >> 1;
            let mark =
                |digit: usize| if digits >> digit & 1 == 1 { self.symbols[digit] } else { b'.' };
            self.text.extend_from_slice(&std::array::from_fn::<_, 9, _>(mark));
        }
    }

    /// `board` is the position before the step.
    pub fn reason(&mut self, step: &Deduction, board: &Board) {
        let placed = if let Action::Place(candidate) = step.action {
            Some(usize::from(candidate))
        } else {
            None
        };
        let (cell, digit) = placed.map_or((Cell(0), Digit(0)), |at| (Cell(at / 9), Digit(at % 9)));
        let holds = |cell: usize| (Cell(cell), Digits(board.digits(cell), ""));
        match step.pattern {
            Pattern::LastCell { house } => {
                say!(self, cell, " is the last empty cell of ", House(house))
            }
            Pattern::HiddenSingle { house } => {
                say!(self, "in ", House(house), " only ", cell, " can take ", digit)
            }
            Pattern::NakedSingle => say!(self, cell, " has no candidate but ", digit),
            Pattern::Intersection { digit, base, cover, beside } => {
                let places = Cells(board.cells_with(digit) & GRID.house_cells[base]);
                say!(
                    self,
                    "in ",
                    House(base),
                    " only ",
                    places,
                    " can take ",
                    Digit(digit),
                    ", so it leaves the rest of ",
                    House(cover)
                );
                beside.inspect(|&house| {
                    say!(self, ", and in ", House(house), " only ", cell, " is left for it")
                });
            }
            Pattern::NakedSet(Set { house, cells, digits }) => {
                say!(
                    self,
                    Cells(cells),
                    " hold only ",
                    Digits(digits, " and "),
                    ", which leave the rest of ",
                    House(house)
                );
            }
            Pattern::HiddenSet(Set { house, cells, digits }) => {
                say!(
                    self,
                    "in ",
                    House(house),
                    " only ",
                    Cells(cells),
                    " can take ",
                    Digits(digits, " and "),
                    ", so they take nothing else"
                );
                placed.inspect(|_| say!(self, ", and only ", cell, " is left for ", digit));
            }
            Pattern::Fish { digit, bases, covers } => {
                say!(
                    self,
                    "in ",
                    Lines(bases),
                    " only ",
                    Lines(covers),
                    " can take ",
                    Digit(digit),
                    ", so it leaves the rest of those"
                );
            }
            Pattern::Wing { digit, pivot, wings } => {
                let [pivot, a, b] = [pivot, wings[0], wings[1]].map(holds);
                say!(
                    self,
                    pivot.0,
                    " (",
                    pivot.1,
                    ") sees ",
                    a.0,
                    " (",
                    a.1,
                    ") and ",
                    b.0,
                    " (",
                    b.1,
                    "), so one of "
                );
                say!(
                    self,
                    if size(pivot.1.0) == 2 { "those two" } else { "the three" },
                    " is ",
                    Digit(digit)
                );
            }
            Pattern::Loop { cells, pair, ref support } => {
                say!(
                    self,
                    Cells(cells),
                    " would have two solutions with only ",
                    Digits(pair, " and ")
                );
                self.extras(&board.candidates(cells, !pair), support);
            }
            Pattern::Bug { ref extras, ref support } => {
                say!(
                    self,
                    "two candidates in every cell and two places for every digit allow no unique solution"
                );
                self.extras(extras, support);
            }
            Pattern::Exclusion { cells: own, excluders } => {
                say!(
                    self,
                    "with a removed candidate, every way to fill ",
                    Cells(own),
                    " repeats a digit in a house or empties one of"
                );
                cells(excluders)
                    .map(holds)
                    .for_each(|(cell, digits)| say!(self, " ", cell, " (", digits, ")"));
            }
            Pattern::Chain(ref proof) => self.proof(proof),
        }
    }

    fn extras(&mut self, extras: &[u16], support: &Support) {
        say!(self, ", so ");
        self.list(extras.iter().map(|&extra| State(fact(extra.into(), true))), [" or "; 2]);
        match *support {
            Support::None => {}
            Support::Locked { house, digit } => {
                say!(self, ", and in ", House(house), " only those cells can take ", Digit(digit));
            }
            Support::Naked(Set { house, cells, digits }) => {
                say!(
                    self,
                    ", which with ",
                    Cells(cells),
                    " uses up ",
                    Digits(digits, " and "),
                    " in ",
                    House(house)
                );
            }
            Support::Hidden(Set { house, cells, digits }) => {
                say!(
                    self,
                    ", which leaves only ",
                    Cells(cells),
                    " and one of those cells for ",
                    Digits(digits, " and "),
                    " in ",
                    House(house)
                );
            }
        }
    }

    fn proof(&mut self, proof: &Proof) {
        let end = proof.branches[0][0].fact;
        match proof.shape {
            Shape::Cycle => {
                say!(self, "if ", State(end), " then ");
                self.list(proof.branches[0].iter().rev(), [", "; 2]);
                say!(
                    self,
                    ", so this loop holds one way or the other, and a digit leaves the cells that see it both ways"
                );
            }
            Shape::Forcing => {
                self.branch(&proof.branches, true);
                say!(self, ", so ", State(end));
            }
            Shape::Contradiction => {
                let assumption = self.branch(&proof.branches, false);
                say!(self, ", which is a contradiction, so ", State(assumption ^ 1));
            }
            Shape::Double | Shape::Group(_) => {
                for branch in proof.branches.chunks(1) {
                    self.branch(branch, false);
                    say!(self, "; ");
                }
                let house = if let Shape::Group(group) = proof.shape {
                    house_of_group(group.into())
                } else {
                    None
                };
                house.inspect(|&house| {
                    say!(self, House(house), " has no other place for that digit, ")
                });
                say!(self, "so ", State(end), " in every case");
            }
        }
    }

    /// Says what one assumption leads to, and returns it. Unless `is_full`, it leaves out the
    /// removals that a placement plainly makes.
    fn branch(&mut self, ancestries: &[Vec<Inference>], is_full: bool) -> Fact {
        let mut shown: Vec<&Inference> = Vec::with_capacity(32);
        for ancestry in ancestries {
            let is_shown =
                |&(at, own): &(usize, &Inference)| is_full || at == 0 || own.rule != Rule::Weak;
            shown.extend(ancestry.iter().enumerate().filter(is_shown).map(|(_, own)| own));
        }
        shown.sort_by_key(|own| own.order);
        shown.dedup_by_key(|own| own.order);
        say!(
            self,
            "if ",
            State(shown[0].fact),
            if shown.len() > 1 { " then " } else { " that is so" }
        );
        self.list(shown[1..].iter().copied(), [", "; 2]);
        shown[0].fact
    }
}
