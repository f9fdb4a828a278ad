//! Keeping only the records that are highest or lowest in a column.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fmt, slice};

use formats::input::Request;
use formats::sink::{Piece, Writer};
use model::Result;

use super::rows::BatchRows;
use crate::measures::{ChosenColumn, Number, RowSet, Standing, Subject};

/// Which records to keep. They are written from that end on, with ties in the input's order.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// How many.
    pub count: usize,
    /// One of our columns or the input's, with numbers or grades. A record with none there is left out.
    pub by: String,
    /// Whether the highest or the lowest.
    pub end: End,
}

/// One end of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The highest values.
    Top,
    /// The lowest values.
    Bottom,
}

/// The best rows so far, already encoded. Any thread may add to them.
pub(super) struct Leaders {
    ranking: Ranking,
    /// How many inputs have begun.
    inputs: usize,
    /// The worst is on top.
    rows: Mutex<BinaryHeap<Leader>>,
}

struct Leader {
    rank: Rank,
    row: Piece,
}

/// A lesser rank is a better one.
#[derive(Clone, Copy)]
struct Rank {
    /// Negated for [`End::Top`].
    value: Number,
    /// The input, the end of the batch in it, and the record in that.
    place: (usize, u64, u32),
}

impl Leaders {
    pub fn new(ranking: &Ranking) -> Self {
        Self { ranking: ranking.clone(), inputs: 0, rows: Mutex::default() }
    }

    /// The column to rank the next input by.
    pub fn begin(&mut self, request: &mut Request<'_>) -> Result<ChosenColumn> {
        self.inputs += 1;
        let column = ChosenColumn::new(&self.ranking.by, request)?;
        column.check_has_order()?;
        Ok(column)
    }

    /// Keeps those rows of `set` that are among the best so far. Their outcomes were found with this
    /// `limit`. Returns how many were left out because a budget ran out.
    pub fn offer(
        &self,
        (set, limit): (RowSet<'_>, u64),
        by: &ChosenColumn,
        (rows, subjects): (&BatchRows<'_>, &[Subject]),
    ) -> Result<u64> {
        by.check_one_meaning(set, limit)?;
        let count = self.ranking.count;
        let to_beat = {
            let leaders = self.lock();
            leaders.peek().filter(|_| leaders.len() == count).map(|worst| worst.rank)
        };
        let mut undecided = 0;
        let mut ranks = Vec::new();
        by.for_each_standing(set, limit, |record, standing| match standing {
            Standing::At(value) => {
                let value = if self.ranking.end == End::Top { value.negated() } else { value };
                let rank = Rank { value, place: (self.inputs, set.batch.end, record) };
                if to_beat.is_none_or(|worst| rank.cmp(&worst).is_lt()) {
                    ranks.push(rank);
                }
            }
            Standing::Nowhere => {}
            Standing::Undecided => undecided += 1,
        })?;
        if ranks.len() > count {
            ranks.select_nth_unstable_by(count, Rank::cmp);
            ranks.truncate(count);
        }
        for rank in ranks {
            let record = slice::from_ref(&rank.place.2);
            let row = rows.detached(set.with(record, set.outcomes, record), subjects)?;
            let mut leaders = self.lock();
            leaders.push(Leader { rank, row });
            if leaders.len() > count {
                leaders.pop();
            }
        }
        Ok(undecided)
    }

    /// Writes the rows, best first, and returns how many there are.
    pub fn write(self, writer: &mut Writer<'_>) -> Result<u64> {
        let leaders =
            self.rows.into_inner().unwrap_or_else(PoisonError::into_inner).into_sorted_vec();
        let count = leaders.len() as u64;
        for mut leader in leaders {
            writer.put_detached(&mut leader.row)?;
        }
        Ok(count)
    }

    fn lock(&self) -> MutexGuard<'_, BinaryHeap<Leader>> {
        self.rows.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Leaders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Leaders").field(&self.ranking).finish()
    }
}

impl Rank {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_value = self.value.compare(other.value).unwrap_or(Ordering::Equal);
        by_value.then(self.place.cmp(&other.place))
    }
}

impl Ord for Leader {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl PartialOrd for Leader {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Leader {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Leader {}
