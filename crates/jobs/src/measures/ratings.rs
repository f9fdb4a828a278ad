//! How each rating that a run worked out is distributed.

use std::collections::BTreeMap;

use explainer::Technique;
use formats::records::Value;
use model::Grade;
use reports::Distribution;
use serde::{Deserialize, Serialize};

use super::columns::Column;
use super::measure::ColumnType;
use super::row_set::RowSet;
use super::subject::Subject;

/// Ratings that are not whole are counted in hundredths.
const PARTS: u32 = 100;

/// The ratings of the records of a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ratings(BTreeMap<usize, Rating>);

/// The values of one column.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rating {
    /// The numbers, or for a column of names, the place of each in [`Rating::names`].
    pub values: Distribution,
    /// How many puzzles have none.
    pub empty: u64,
}

impl Ratings {
    /// Each column that was worked out, in the order of the manual.
    pub fn iter(&self) -> impl Iterator<Item = (Column, &Rating)> {
        self.0.iter().map(|(&index, rating)| (Column::ALL[index], rating))
    }

    /// The values that the readable records of `set` have in these `columns`.
    pub(crate) fn of(set: RowSet<'_>, columns: &[Column]) -> Self {
        let mut ratings = Self::default();
        for &column in columns {
            let names = Rating::names(column);
            let is_real = column.value_type() == ColumnType::Real;
            let mut rating =
                Rating { values: Distribution::of_sums(if is_real { PARTS } else { 1 }), empty: 0 };
            let (values, _) = set.column(Subject::Ours(column));
            for &row in set.batch.readable(set.rows).iter() {
                let count = match values.get(row as usize) {
                    Value::Count(count) => Some(count),
                    Value::Tenths(tenths) => Some(u64::from(tenths) * u64::from(PARTS / 10)),
                    Value::Real(real) => Some((real * f64::from(PARTS)).round() as u64),
                    Value::Name(name) => {
                        names.iter().position(|&own| own == name).map(|at| at as u64)
                    }
                    _ => None,
                };
                match count {
                    Some(count) => rating.values.add(count),
                    None => rating.empty += 1,
                }
            }
            ratings.0.insert(column as usize, rating);
        }
        ratings
    }

    pub(crate) fn merge(&mut self, later: &Self) {
        for (&index, theirs) in &later.0 {
            let add = |ours: &mut Rating| {
                ours.values.merge(&theirs.values);
                ours.empty += theirs.empty;
            };
            self.0.entry(index).and_modify(add).or_insert_with(|| theirs.clone());
        }
    }
}

impl Rating {
    /// The names that `column` can hold, easiest first. There are none if it holds numbers.
    pub fn names(column: Column) -> Vec<&'static str> {
        match column {
            Column::Grade => Grade::ALL.iter().map(|grade| grade.name()).collect(),
            Column::SeTechnique => Technique::ALL.iter().map(|own| own.name()).collect(),
            _ => Vec::new(),
        }
    }
}
