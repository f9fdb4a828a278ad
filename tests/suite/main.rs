//! Tests that run the program, and the documented examples. One program, so that it links once.
//!
//! Tests that only call the library lie with their crate, in `crates/*/tests/suite`. The helpers
//! that several suites include are in `tests/common`.

mod answers;
mod bench;
mod book;
mod clean;
mod compare;
mod conditions;
mod damage;
mod documented_examples;
mod explain;
mod explainer;
mod faults;
mod formats;
mod generate;
mod hunts;
mod losses;
mod manual;
mod misreads;
mod other_solvers;
mod outputs;
mod pipeline;
mod public_data;
mod ranking;
mod ratings;
#[cfg(unix)]
mod resume;
mod rewrites;
mod roles;
mod shapes;
mod sniffing;
mod solve;
mod steps;
mod support;
mod tables;

#[path = "../common/backends.rs"]
mod backends;
#[path = "../../crates/engine/tests/suite/checker.rs"]
mod checker;
#[path = "../common/rows.rs"]
mod rows;
#[path = "../../crates/formats/tests/suite/samples.rs"]
mod samples;
