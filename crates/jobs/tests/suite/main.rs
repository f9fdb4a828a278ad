//! Tests of the jobs through their public items. One program, so that it links once.

extern crate ninefold_jobs as jobs;

mod color;
mod compare;
mod generate;
mod hunt;

#[path = "../../../../tests/common/assignments.rs"]
mod assignments;
#[path = "../../../../tests/common/seeded.rs"]
mod seeded;
