//! NumPy: an archive with an array for each column, or one array alone.

use model::{Error, Message, Result, Setting};

use super::arrays::{self, Arrays, Container};
use crate::columnar::NumpyWriter;
use crate::files::{Chores, Output};
use crate::sink::encoder::{Encoder, Format, Piece, Sink};
use crate::sink::table::Table;

pub(in crate::sink) const NPZ: Format = Format {
    extensions: &["npz"],
    has_columns: true,
    is_binary: true,
    encoder: |table| Ok(Box::new(Arrays::new(table, Container::Npz, sink))),
};

pub(in crate::sink) const NPY: Format =
    Format { extensions: &["npy"], has_columns: false, is_binary: true, encoder: one_array };

fn one_array(table: &mut Table<'_, '_>) -> Result<Box<dyn Encoder>> {
    let encoder = Arrays::new(table, Container::Npy, sink);
    if encoder.schema.fields().len() > 1 {
        return Err(Error::invalid("an .npy file cannot hold several columns; name it .npz"));
    }
    Ok(Box::new(encoder))
}

fn sink(encoder: &Arrays, _: &Chores) -> Result<Box<dyn Sink>> {
    let is_archive = encoder.container == Container::Npz;
    let mut writer = NumpyWriter::new(encoder.schema.clone(), is_archive).map_err(Error::Write)?;
    writer.others.clone_from(&encoder.other_arrays);
    Ok(Box::new(writer))
}

impl Sink for NumpyWriter {
    fn put(&mut self, piece: &mut Piece, _: &mut Output<'_>) -> Result<()> {
        let Some(arrays) = arrays::take_from(piece) else { return Ok(()) };
        self.write(&arrays).map_err(Error::Write)
    }

    fn end(self: Box<Self>, out: &mut Output<'_>) -> Result<()> {
        if let Some(name) = self.stale_index() {
            let cause = format!(
                "the array {name:?} may count rows, and would not fit those that are written; \
                 if it does not matter, give "
            );
            return Err(Error::invalid(
                Message::new(cause).and(Setting::IgnoreColumn.set_to(name)),
            ));
        }
        self.finish(out).map_err(Error::Write)
    }
}
