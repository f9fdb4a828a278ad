//! Writing records back as they were, with what goes around them.

use anyhow::{Result, bail};
use ninefold::{Corpus, Envelope};

use super::output::Output;

/// A file of records taken from inputs that all have one format.
pub struct RecordFile {
    out: Output,
    /// The first input's name, what it was detected as, and its envelope.
    model: Option<(String, String, Envelope)>,
    is_empty: bool,
}

/// The texts of some records, end to end, which spares an allocation for each.
#[derive(Default)]
pub struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    pub fn push(&mut self, text: &[u8]) {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len());
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.bytes[start..end])
    }
}

impl RecordFile {
    pub fn new(out: Output) -> Self {
        Self { out, model: None, is_empty: true }
    }

    /// Takes the header from the first input, and checks that later ones fit under it.
    pub fn begin(&mut self, corpus: &Corpus) -> Result<()> {
        match &self.model {
            Some((first, format, _)) if *format != corpus.structure() => {
                bail!(
                    "{}: its records ({}) cannot go in one file with those of {first} ({format})",
                    corpus.name(),
                    corpus.structure()
                )
            }
            Some(_) => {}
            None => {
                self.out.put(&corpus.envelope().head)?;
                self.model =
                    Some((corpus.name().to_owned(), corpus.structure(), corpus.envelope().clone()));
            }
        }
        Ok(())
    }

    pub fn write(&mut self, text: &[u8]) -> ninefold::Result<()> {
        let separator = self.model.as_ref().map_or(&[][..], |(_, _, envelope)| &envelope.separator);
        if !std::mem::take(&mut self.is_empty) {
            self.out.put(separator)?;
        }
        self.out.put(text)?;
        let lacks_break = separator.is_empty() && !matches!(text.last(), Some(b'\n' | b'\r'));
        if lacks_break { self.out.put(b"\n") } else { Ok(()) }
    }

    pub fn finish(self) -> Result<()> {
        self.out.finish_with(self.model.map(|(_, _, envelope)| envelope.tail).unwrap_or_default())
    }
}
