//! Tests of the explainer through its public items. One program, so that it links once.

extern crate ninefold_explainer as explainer;

mod ratings;

#[path = "../../../../tests/common/rows.rs"]
mod rows;
