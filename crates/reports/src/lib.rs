//! Results for people to read: figures, tables in text and markup, and plots as SVG.
//!
//! Start with [`table::Table`] and [`plot`]. Nothing here knows about puzzles.
//!
//! | module | job |
//! |---|---|
//! | [`table`] | one table as text, Markdown, HTML or LaTeX |
//! | [`plot`] | curves, rows of dots and trends, on logarithmic axes |
//! | [`figures`] | counts and times as people read them |
//! | [`markup`] | escaping users' text for each kind of document |
//! | `distribution` | the exact mean, median and percentiles of counts, in a [`Distribution`] |

mod distribution;
pub mod figures;
pub mod markup;
pub mod plot;
pub mod table;

pub use distribution::Distribution;
