//! The steps must write what the plain path writes.

use model::{OutcomeList, Random, Status};

use super::*;
use crate::records::{Measured, Value};
use crate::writing::Objects;

#[test]
fn steps_write_what_the_plain_path_writes() {
    let mut random = Random::new(1, 0);
    for case in 0..300 {
        let count = 1 + random.below(150);
        let side = [3, 4, 6, 9, 16, 36][case % 6];
        let mut outcomes = OutcomeList::new();
        outcomes.reset(count, side * side, true);
        let kinds = 1 + random.below(3) * random.below(3);
        for row in 0..count {
            outcomes.statuses[row] = Status::ALL[random.below(kinds)];
            outcomes.solutions[row] = 1 - u64::from(random.below(kinds) == 4);
            outcomes.fills[row] = (random.below(1000) as u64) << (13 * random.below(kinds));
            outcomes.grids.get_mut(row).fill_with(|| random.below(side + 1) as u8);
            if random.below(kinds) == 2 {
                outcomes.add_note(row, &"=\"a,".repeat(random.below(1 + case * 2)));
            }
        }
        let absent = vec![Measured::Absent; count];
        let all = [
            Values::Same(Value::Text(b"a name, and more than one piece long")),
            Values::Counts(&outcomes.fills),
            Values::Statuses(&outcomes.statuses),
            Values::Solutions(&outcomes),
            Values::Answers(&outcomes),
            Values::Notes(&outcomes),
            Values::Measured(&absent),
        ];
        let rows = Vec::from_iter((0..count as u32).step_by(1 + random.below(2)));
        let columns = Vec::from_iter((0..case % 7).map(|_| (all[random.below(7)], &rows[..])));
        let keys = Vec::from_iter((0..7).map(|key| Syntax::json_key(&key.to_string())));
        let json = |objects| Syntax::Json { keys: keys.clone(), optional: 0, objects };
        let tsv = Syntax::Delimited(b'\t');
        for syntax in &[Syntax::CSV, tsv, json(Objects::OnLines), json(Objects::InArray)] {
            let program = Program { columns: &columns, syntax, symbols: &Symbols::standard(side) };
            let mut fast = Vec::new();
            let mut plain = Vec::new();
            program.write(rows.len(), &mut Scratch::default(), &mut fast);
            program.write_plainly(0..rows.len(), &mut plain);
            assert!(fast == plain, "case {case}");
        }
    }
}
