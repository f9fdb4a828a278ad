//! The choices made so far, on the way to a canonical form.

pub(super) type Rows = [[u8; 9]; 9];

/// One way to get the rows of the form so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrangement {
    /// 1 if transposed.
    pub view: u8,
    /// A bit for each row taken.
    pub rows: u16,
    pub stacks: [Stack; 3],
    /// The label of each digit, or 0 if it has not appeared. A blank's is 0.
    pub labels: [u8; 10],
    pub labels_used: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stack {
    pub columns: [u8; 3],
    /// How many columns have been alike in every row so far. They come first, in any order.
    pub alike: u8,
    /// Whether it is all blank so far. Such stacks come first, in any order.
    pub is_blank: bool,
}

impl Arrangement {
    pub fn new(view: u8) -> Self {
        let stacks = [0, 3, 6].map(|first| Stack {
            columns: [first, first + 1, first + 2],
            alike: 3,
            is_blank: true,
        });
        Self { view, rows: 0, stacks, labels: [0; 10], labels_used: 0 }
    }

    /// The rest of the band that was begun, or else any row of a new one.
    pub fn possible_rows(&self) -> impl Iterator<Item = usize> {
        let is_begun = |band: &u16| self.rows & band != 0 && self.rows & band != *band;
        let allowed = [0o007, 0o070, 0o700].into_iter().find(is_begun).unwrap_or(0o777);
        model::ones((allowed & !self.rows).into())
    }

    /// The most blanks that `row` can start with.
    pub fn leading_blanks(&self, row: &[u8; 9]) -> u8 {
        let (mut blanks, mut best_unordered) = (0, None);
        for stack in &self.stacks {
            let [a, b, c] = stack.columns.map(|column| u8::from(row[usize::from(column)] == 0));
            let own = [a + a * b + a * b * c, a + b + a * b * c, a + b + c]
                [usize::from(stack.alike.saturating_sub(1))];
            match (own, stack.is_blank, best_unordered) {
                (3, true, _) | (3, _, None) => blanks += 3,
                (_, true, _) => best_unordered = best_unordered.max(Some(own)),
                _ => return blanks + best_unordered.unwrap_or(own),
            }
        }
        blanks + best_unordered.unwrap_or(0)
    }

    pub fn label(&mut self, digit: u8) -> u16 {
        let label = &mut self.labels[usize::from(digit)];
        let is_new = u8::from((digit != 0) & (*label == 0));
        self.labels_used += is_new;
        *label += is_new * self.labels_used;
        (*label).into()
    }
}
