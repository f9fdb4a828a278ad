//! Tests of the model through its public items. One program, so that it links once.

extern crate ninefold_model as model;

mod strategies;
