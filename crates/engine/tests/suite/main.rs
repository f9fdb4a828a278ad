//! Tests of the engine through its public items. One program, so that it links once.

extern crate ninefold_engine as engine;

mod agreement;
mod alone;
mod canon;
mod checker;
mod counters;
mod engines;
mod explain;
mod heuristics;
mod layouts;
mod patience;
mod shapes;
mod spread;
mod support;

#[path = "../../../../tests/common/assignments.rs"]
mod assignments;
#[path = "../../../../tests/common/backends.rs"]
mod backends;
#[path = "../../../../tests/common/rows.rs"]
mod rows;
#[path = "../../../../tests/common/seeded.rs"]
mod seeded;
