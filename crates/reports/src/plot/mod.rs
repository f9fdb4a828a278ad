//! Plots as SVG.
//!
//! [`curves`] and [`dot_rows`] each draw some [`Series`] as a [`Plot`], and [`stack`] joins plots.

mod axis;
mod curves;
mod dot_rows;
mod frame;
mod style;

pub use self::axis::Axis;
pub use self::curves::curves;
pub use self::dot_rows::dot_rows;
pub use self::frame::{Plot, Series, stack};
