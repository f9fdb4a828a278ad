//! Noting the fields of a row whose meaning a job may be unable to honour.

use model::{Grid, Layout, Message, Setting};

use super::Schema;
use crate::input::decoder::is_scientific;
use crate::input::roles::{self, Role, Roles, RuleField};
use crate::input::row::{Field, Row};
use crate::input::text::{Span, shifted};
use crate::records::{Batch, Conflict, Notation, Record, StoredSolution, UnappliedRule};

impl Schema {
    /// Notes what `row`, the last record of `batch`, states besides its grids. The row's text
    /// begins at `shift` in the batch's.
    #[inline]
    pub fn check_roles(&self, row: &Row<'_>, shift: usize, batch: &mut Batch) {
        let may_state_rules =
            !self.roles.rules.is_empty() || !row.late.is_empty() || self.columns.is_prose;
        let last = batch.len() - 1;
        if !(may_state_rules || self.wanted.moves_cells) || batch.fault(last).is_some() {
            return;
        }
        if may_state_rules {
            let rule = self.unapplied_rule(row, last, batch.list.layout(last));
            batch.unapplied.extend(rule);
        }
        if self.wanted.moves_cells
            && let Some(name) = self.position_bound_field(row, shift, batch.record(last))
        {
            batch.add_loss(|| {
                let cause = format!(
                    "{name:?} refers to cells or digits, and cannot be moved with its puzzle; \
                     leave it out, or if it does not matter, give "
                );
                Message::new(cause).and(Setting::IgnoreColumn.set_to(name))
            });
        }
    }

    /// Fails if a part of the input that belongs to no record states a rule that is not in force.
    pub fn check_rule_beside(&self, name: &str, value: &[u8]) -> Result<(), Message> {
        let layout = self.usual_layout();
        if !self.roles.ignored.has(name)
            && let Some(conflict) =
                RuleField::named(name).and_then(|kind| kind.conflict(value, &layout))
            && conflict != Conflict::Possible
        {
            return Err(conflict.message(name, &layout));
        }
        Ok(())
    }

    /// Fails if it matters that a copy of the records would lack this part of the input.
    pub fn check_may_leave_out(&self, name: &str) -> Result<(), Message> {
        if self.roles.ignored.has(name) {
            return Ok(());
        }
        let cause = format!(
            "{name:?} stands apart from the records, and cannot be kept true beside them; \
             save it in a file of its own, or if it does not matter, give "
        );
        Err(Message::new(cause).and(Setting::IgnoreColumn.set_to(name)))
    }

    /// The rule of `row` that `layout` lacks. A certain one comes before any that is only possible.
    fn unapplied_rule(
        &self,
        row: &Row<'_>,
        index: usize,
        layout: &Layout,
    ) -> Option<UnappliedRule> {
        let mut found: Option<UnappliedRule> = None;
        let mut judge = |kind: RuleField, field: &Field, name: &dyn Fn() -> String| {
            if !is_object(row, field)
                && let Some(conflict) = kind.conflict(row.value(field), layout)
                && found.as_ref().is_none_or(|earlier| !earlier.is_certain())
            {
                found = Some(UnappliedRule { row: index, field: name().into(), conflict });
            }
        };
        let prompt = self.columns.puzzle.filter(|&column| {
            self.columns.is_prose
                && !self.roles.ignored.has_column(column, &self.columns.name(column))
        });
        let prompt = prompt.map(|column| (column, RuleField::Remark));
        for &(column, kind) in self.roles.rules.iter().chain(&prompt) {
            if let Some(field) = row.columns.get(column) {
                judge(kind, field, &|| self.columns.name(column));
            }
        }
        for member in self.late_members(row) {
            if let Some(kind) = RuleField::named(&member.name) {
                judge(kind, &member.field, &|| member.name.clone());
            }
        }
        found
    }

    /// The name of a field of `row` that would no longer fit once its puzzle is rearranged.
    fn position_bound_field(
        &self,
        row: &Row<'_>,
        shift: usize,
        record: Record<'_>,
    ) -> Option<String> {
        if let Some(stored) =
            record.stored_solutions().iter().find(|stored| stays_behind(stored, record))
        {
            return Some(
                stored.column.map_or("solution".into(), |column| self.columns.name(column)),
            );
        }
        let layout = record.batch.list.layout(record.index);
        let is_moved = |field: &Field| {
            let overlaps = |grid: &Span| overlap(&shifted(&field.span, shift), grid);
            record.place().is_some_and(|place| overlaps(&place.puzzle))
                || record
                    .stored_solutions()
                    .iter()
                    .any(|stored| stored.grid.is_ok() && overlaps(&stored.span))
                || self.region_map(row).is_some_and(|map| overlap(&field.span, &map.span))
        };
        let is_bound = |role: Role, field: &Field, name: &dyn Fn() -> String| {
            let value = row.value(field).trim_ascii();
            match role {
                Role::Grid | Role::Ignored => false,
                _ if matches!(value, b"" | b"null") || is_object(row, field) => false,
                Role::Rule(kind) if kind.is_invariant() => false,
                Role::PositionBound => !is_moved(field),
                _ if value.len() >= layout.cells() && roles::is_picture(&name(), value) => true,
                // A canonical form is the same under every symmetry.
                _ => {
                    roles::refers_to_cells(value, layout, &self.decoder.symbols)
                        && !is_moved(field)
                        && !name().ends_with("canon")
                }
            }
        };
        for (column, field) in row.columns.iter().enumerate() {
            if is_bound(self.roles.of(column), field, &|| self.columns.name(column)) {
                return Some(self.columns.name(column));
            }
        }
        if row.late.is_empty() {
            return None;
        }
        let names = Vec::from_iter(row.late.iter().map(|member| Some(member.name.as_str())));
        let late = Roles::new(&names, layout.cells(), layout.values(), self.roles.ignored.clone());
        let mut members = row.late.iter().enumerate();
        let (_, member) = members
            .find(|(at, member)| is_bound(late.of(*at), &member.field, &|| member.name.clone()))?;
        Some(member.name.clone())
    }
}

/// The members of an object are fields too, and are judged in its place.
fn is_object(row: &Row<'_>, field: &Field) -> bool {
    field.notation == Notation::Json && row.value(field).starts_with(b"{")
}

fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

/// Whether a stored solution describes its puzzle, but in a way that cannot be moved with it.
fn stays_behind(stored: &StoredSolution, record: Record<'_>) -> bool {
    let clues = record.batch.list.clues.get(record.index);
    match &stored.grid {
        Ok(grid) => is_shifted(grid, clues),
        // A word such as "none" is kept like any other field.
        Err(_) => {
            4 * stored.span.len() >= clues.len().max(81)
                || is_scientific(&record.batch.text[stored.span.clone()])
        }
    }
}

/// Whether `grid` would fit the `clues` if all its values were one more, or one less.
fn is_shifted(grid: &Grid, clues: &[u8]) -> bool {
    let given = || clues.iter().zip(grid.values()).filter(|(clue, _)| **clue != 0);
    let fits =
        |shift: i16| given().all(|(&clue, &value)| i16::from(value) + shift == i16::from(clue));
    (fits(1) || fits(-1)) && given().count() >= clues.len().isqrt()
}
