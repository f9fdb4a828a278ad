//! Tests through the public API and the command line. One program, so that it links once.

mod agreement;
mod bench;
mod checker;
mod clean;
mod compare;
mod counters;
mod damage;
mod engines;
mod faults;
mod formats;
mod fuzz;
mod generate;
mod layouts;
mod manual;
mod misreads;
mod outputs;
mod pipeline;
mod public_data;
mod random_damage;
mod ratings;
mod samples;
mod shapes;
mod solve;
mod spread;
mod support;
mod tables;
