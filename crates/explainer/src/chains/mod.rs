//! Chains. A search collects its instances, and the one with the lowest rank is the step.
//!
//! | file | job |
//! |---|---|
//! | `chain` | an instance, and its rank |
//! | `node_set`, `reach`, `bivalue`, `short` | cycles and forcing chains |
//! | `graph`, `branch`, `ancestry` | what follows from one assumption, and how much a fact took |
//! | `templates`, `agreement`, `distances`, `forcing` | Nishio, multiple and dynamic chains |
//! | `added`, `nested` | the rules that a branch tries when it stalls |

mod added;
mod agreement;
mod ancestry;
mod bivalue;
mod branch;
mod chain;
mod distances;
mod forcing;
mod graph;
mod nested;
mod node_set;
mod reach;
mod short;
mod templates;

use std::cell::RefCell;

use self::added::Stall;
use self::branch::{Branch, Setting};
use self::chain::{Chain, Wanted};
pub(super) use self::forcing::Kind;
use self::forcing::{ForcingChains, WithRules};
pub(crate) use self::nested::Cache;
use self::short::ShortChains;
use super::board::Board;
use super::budget::Budget;
use super::deduction::{Deduction, Fact};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Search {
    Short,
    Forcing(Kind),
}

/// The searches that are nested in the branches of each level, in order.
const NESTED: [&[Search]; 6] = [
    &[],
    &[],
    &[Search::Short],
    &[Search::Short, Search::Forcing(Kind::Multiple)],
    &[Search::Forcing(Kind::Dynamic(0))],
    &[Search::Forcing(Kind::Dynamic(0)), Search::Forcing(Kind::Dynamic(2))],
];

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub budget: &'a Budget<'a>,
    pub cache: &'a Cache,
    pub needs_proofs: bool,
    /// Whether searches count against the budget. Those in a nested one, which may be cached, do not.
    pub is_charged: bool,
}

#[derive(Default)]
struct Buffers {
    short: ShortChains,
    forcing: ForcingChains,
}

thread_local! {
    /// A thread may be in several searches: nested ones, and those that it helps with while it waits.
    #[allow(clippy::vec_box, reason = "they are large, and are moved for every search")]
    static SPARE: RefCell<Vec<Box<Buffers>>> = const { RefCell::new(Vec::new()) };
}

impl Search {
    /// The result means nothing if the budget is spent.
    pub fn first(self, board: &Board, context: Context<'_>) -> Option<Deduction> {
        self.run(board, Wanted::First, context).pop().map(Chain::into_deduction)
    }

    fn run(self, board: &Board, wanted: Wanted, context: Context<'_>) -> Vec<Chain> {
        let mut buffers = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let chains = match self {
            Self::Short => buffers.short.search(board, wanted, context.needs_proofs),
            Self::Forcing(kind @ Kind::Dynamic(level @ 1..)) => {
                let rules: WithRules<'_> = &|branch, setting, assumption| {
                    propagate(branch, setting, assumption, NESTED[usize::from(level)], context);
                };
                buffers.forcing.search(board, kind, wanted, Some(rules))
            }
            Self::Forcing(Kind::Nishio(digits)) => match templates::uncovered(board, digits) {
                0 => Vec::new(),
                digits => buffers.forcing.search(board, Kind::Nishio(digits), wanted, None),
            },
            Self::Forcing(Kind::Multiple)
                if wanted == Wanted::All && !buffers.short.may_agree(board) =>
            {
                Vec::new()
            }
            Self::Forcing(kind) => buffers.forcing.search(board, kind, wanted, None),
        };
        SPARE.with_borrow_mut(|spare| spare.push(buffers));
        chains
    }

    /// What it costs inside a branch: a unit for each assumption that it may make.
    fn cost(self, board: &Board) -> u64 {
        let candidates = board.candidate_count() as u64;
        if matches!(self, Self::Forcing(Kind::Dynamic(2..))) {
            candidates * candidates
        } else {
            candidates
        }
    }
}

fn propagate(
    branch: &mut Branch,
    setting: Setting<'_>,
    assumption: Fact,
    nested: &[Search],
    context: Context<'_>,
) {
    let (mut stall, budget) = (Stall::new(setting), context.budget);
    let inner = Context { needs_proofs: true, is_charged: false, ..context };
    let mut on_stall = |branch: &mut Branch, fresh: std::ops::Range<usize>| {
        stall.remove(&branch.offs()[fresh]);
        let apply = |search: &Search, stall: &Stall<'_>, branch: &mut Branch| {
            budget.spend(if context.is_charged { search.cost(&stall.board) } else { 0 });
            let find = || {
                Some(search.run(&stall.board, Wanted::All, inner)).filter(|_| !budget.is_spent())
            };
            let chains = context.cache.get(*search, &stall.board, find);
            chains.is_some_and(|chains| stall.apply_chains(branch, &chains))
        };
        !budget.is_spent()
            && (stall.apply_patterns(branch)
                || nested.iter().any(|search| apply(search, &stall, branch)))
    };
    branch.propagate(setting, assumption, u32::MAX, Some(&mut on_stall));
}
