//! What the first records of an input say about its puzzles: their size, symbols and columns.
//!
//! Nothing here knows a syntax. Text and tables alike fill a [`Sample`], have it weighed as a
//! [`Proposal`], and turn the best one into a schema.
//!
//! | file | job |
//! |---|---|
//! | `columnar` | all these steps for a Parquet or NumPy file |
//! | `settle` | from a proposal to a schema |
//! | `weigh`, `proposal` | a reading of the head, and the evidence for it |
//! | `header` | the titles and the header above the data |
//! | `columns`, `cell_columns` | which columns hold the puzzles, the solutions and the regions |
//! | `misread` | readings that are refused, though they are the best |
//! | `sample` | the first records, split into fields |
//! | `context` | the head and the options |
//! | `size` | the size and the symbols of one text |

mod cell_columns;
#[cfg(feature = "parquet")]
mod columnar;
mod columns;
mod context;
mod header;
mod misread;
mod proposal;
mod sample;
mod settle;
mod size;
mod weigh;

#[cfg(feature = "parquet")]
pub(super) use self::columnar::of_table;
pub(super) use self::columns::{find as find_column, is_puzzle_name};
#[cfg(feature = "parquet")]
pub(super) use self::columns::{is_label_name, is_telling_name};
pub(super) use self::context::{Context, Encoding, Sniffer};
pub(super) use self::header::{skip_header, skip_titles};
pub(super) use self::proposal::{Hints, Preference, Proposal};
pub(super) use self::sample::{Record, Sample};
pub(super) use self::settle::{choose_columns, describe_columns, empty, schema};
pub(super) use self::weigh::{DamagedRecord, grids_by_column, groupings, weigh};

pub(super) const GRIDS_HAVE_NO_COLUMNS: &str = "grids have no columns to choose or keep";
