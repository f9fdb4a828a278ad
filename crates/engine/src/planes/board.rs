//! The position of every slot, and which rules, branching and planes a spec uses on it.

use model::{Branch, Layout, Order};
use vector::{Vector, pass};

use super::branchings::{Removal, Split, cell, chute};
use super::cells::{Cells, Effect, MAX_VALUES};
use super::kernel::KernelSpec;
use super::mini_lines::{ClassicLines, MiniLines};
use super::rules::{Rules, Stage};

enum Lines<V> {
    None,
    Nine(Box<ClassicLines<V>>),
    Sixteen(Box<MiniLines<V, 4, 16>>),
}

/// Evaluates `some` with the mini-lines of either size, or else `none`.
macro_rules! with_lines {
    ($lines:expr, |$name:ident| $some:expr, $none:expr) => {
        match $lines {
            Lines::Nine($name) => $some,
            Lines::Sixteen($name) => $some,
            Lines::None => $none,
        }
    };
}

pub(super) struct Board<V> {
    pub cells: Cells<V>,
    lines: Lines<V>,
    /// Whether a search changes only the mini-lines, so that a copy needs only those.
    copies_lines: bool,
    /// Whether the cells have changed since a round last read them.
    has_unread_cells: bool,
    rules: Rules<V>,
    layout: Layout,
    /// `None` if it does not run on planes.
    branch: Option<(Branch, Order)>,
}

impl<V: Vector> Board<V> {
    pub fn new(spec: &KernelSpec) -> Self {
        let &KernelSpec { ref layout, rules, branch, order, .. } = spec;
        let is_plain = layout.geometry().is_some_and(|square| square.variants.is_empty());
        let lines = match layout.box_shape().filter(|_| is_plain) {
            Some((3, 3)) => Lines::Nine(MiniLines::new(rules)),
            Some((4, 4)) => Lines::Sixteen(MiniLines::new(rules)),
            _ => Lines::None,
        };
        let has_locked_rules = with_lines!(&lines, |lines| lines.has_locked_rules(), false);
        let mut stages = Stage::of(spec).into_iter();
        let keeps_cells = stages.all(|stage| matches!(stage, Stage::Locked | Stage::RootPairs));
        Self {
            cells: Cells::new(layout),
            lines,
            copies_lines: has_locked_rules && branch == Branch::Tuned && keeps_cells,
            has_unread_cells: false,
            rules: Rules::new(layout, rules),
            layout: layout.clone(),
            branch: spec.outside_branching.is_none().then_some((branch, order)),
        }
    }

    /// Whether the rounds leave `stage` to be done.
    pub fn needs(&self, stage: Stage) -> bool {
        stage != Stage::Locked || !with_lines!(&self.lines, |lines| lines.has_locked_rules(), false)
    }

    /// One step's rounds of the cheap rules. Few positions are done in fewer, so only the last reports.
    /// A slot that it leaves unchanged is at their fixpoint.
    #[inline(always)]
    pub fn rounds(&mut self) -> Effect<V> {
        match &mut self.lines {
            Lines::Nine(lines) if self.copies_lines => {
                if std::mem::take(&mut self.has_unread_cells) {
                    lines.quick_round(&mut self.cells);
                } else {
                    lines.short_round();
                }
                lines.round_on_lines(&mut self.cells);
                lines.short_round();
            }
            _ => {
                self.quick_round();
                self.quick_round();
            }
        }
        let cells = &mut self.cells;
        with_lines!(&mut self.lines, |lines| lines.full_round(cells), self.rules.round(cells))
    }

    /// A round that reports nothing, on the layouts where that is cheaper.
    #[inline(always)]
    pub fn quick_round(&mut self) {
        self.has_unread_cells = false;
        with_lines!(&mut self.lines, |lines| lines.quick_round(&mut self.cells), ());
    }

    #[inline(always)]
    pub fn apply(&mut self, stage: Stage, slots: V) -> Effect<V> {
        self.update_cells(slots);
        self.has_unread_cells = true;
        self.rules.apply(stage, &mut self.cells, slots)
    }

    /// Brings the cells of `slots` up to date, if the rounds work on something else.
    #[inline(always)]
    pub fn update_cells(&mut self, slots: V) {
        with_lines!(&self.lines, |lines| lines.write_cells(&mut self.cells, slots), ());
    }

    /// The guess of each of `slots`, which must be at a fixpoint.
    #[inline(always)]
    pub fn choose(&mut self, slots: V) -> Split<V> {
        if !self.copies_lines {
            self.update_cells(slots);
        }
        match (&self.lines, self.branch) {
            (Lines::Nine(lines), Some((Branch::Tuned, _))) => {
                chute::choose(lines, &self.cells.open)
            }
            (_, Some((branch, order))) => cell::choose(&self.cells, &self.layout, branch, order),
            (_, None) => Split::none(),
        }
    }

    /// A buffer for `take_sides`.
    pub fn removal(&self) -> Removal<V> {
        let places = if self.copies_lines { 54 } else { self.layout.cells() };
        Removal { places: vec![V::zeroed(); places], values: [V::zeroed(); MAX_VALUES] }
    }

    #[inline(always)]
    pub fn take_sides(&self, split: &Split<V>, first: V, second: V, removal: &mut Removal<V>) {
        match self.branch {
            Some((Branch::Tuned, _)) => chute::take_sides(split, first, second, removal),
            Some(_) => cell::take_sides(split, first, second, removal),
            None => {}
        }
    }

    /// The planes that a copy holds.
    #[inline(always)]
    pub fn copied_planes(&mut self) -> &mut [V] {
        match &mut self.lines {
            Lines::Nine(lines) if self.copies_lines => lines.planes(),
            _ => &mut self.cells.candidates,
        }
    }

    /// To be called for slots whose copied planes were restored.
    #[inline(always)]
    pub fn after_restore(&mut self, slots: V) {
        if !self.copies_lines {
            self.after_load(slots);
        }
    }

    /// To be called for slots whose cells gained candidates: what follows from them starts afresh.
    pub fn after_load(&mut self, slots: V) {
        self.has_unread_cells = true;
        let open = &mut self.cells.open;
        with_lines!(
            &mut self.lines,
            |lines| lines.reset(slots),
            pass!(for plane in open {
                *plane |= slots;
            })
        );
    }

    /// Passes `each` every cell, and whether a solved slot has each of the `size` values there.
    #[inline(always)]
    pub fn for_each_solved(&self, size: usize, mut each: impl FnMut(usize, &[V])) {
        match &self.lines {
            Lines::Nine(lines) if size == 9 => lines.for_each_solved(each),
            Lines::Sixteen(lines) if size == 16 => lines.for_each_solved(each),
            _ => {
                for (cell, values) in self.cells.candidates.chunks_exact(size).enumerate() {
                    each(cell, values);
                }
            }
        }
    }

    /// A candidate of the position that a `copy` and the `removal` of one side stand for.
    #[inline(always)]
    pub fn candidate_of_copy(
        &self,
        copy: &[V],
        removal: &Removal<V>,
        cell: usize,
        value: usize,
    ) -> V {
        let (index, is_lost) = (cell * self.cells.values + value, removal.values[value]);
        if self.copies_lines {
            let [row, column] = ClassicLines::<V>::lines_through(cell);
            let is_removed = is_lost & (removal.places[row] | removal.places[column]);
            self.cells.candidates[index]
                & copy[9 * row + value]
                & copy[9 * column + value]
                & !is_removed
        } else {
            copy[index] & !(is_lost & removal.places[cell])
        }
    }
}
