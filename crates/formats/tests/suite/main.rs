//! Tests of the formats through their public items. One program, so that it links once.

extern crate ninefold_formats as formats;

mod clean_lines;
mod fuzz;
mod lost_lines;
mod random_damage;
#[expect(dead_code, reason = "some samples serve only the program's tests")]
mod samples;
mod sinks;
mod support;

#[path = "../../../../tests/common/seeded.rs"]
mod seeded;
