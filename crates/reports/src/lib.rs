//! Results for people to read: figures, tables in text and markup, and plots as SVG.
//!
//! Start with [`table::Table`] and [`plot`]. Nothing here knows about puzzles.

mod distribution;
pub mod figures;
pub mod markup;
pub mod plot;
pub mod table;

pub use distribution::Distribution;
