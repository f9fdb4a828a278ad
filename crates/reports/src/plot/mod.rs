//! Plots as SVG.
//!
//! [`curves`], [`dot_rows`] and [`trend`] each draw some [`Series`] as a [`Plot`], and [`stack`] joins plots.

mod axis;
mod curves;
mod dot_rows;
mod frame;
mod style;
mod trend;

pub use self::axis::Axis;
pub use self::curves::curves;
pub use self::dot_rows::dot_rows;
pub use self::frame::{Plot, Series, stack};
pub use self::trend::{Estimate, trend};
