//! The runs of cells on one line.
//!
//! A *token* is cells with nothing between them, and a *run* is the tokens between two words. A
//! number such as the 3 of `Step 3: 5 3 4 ...` also joins the run. So a run that does not fit is
//! tried again without its ends, and then piece by piece, cut where punctuation suggests it.

use crate::input::decoder::Decoder;
use crate::input::text::Span;

/// A run that fits.
pub(super) enum Run {
    /// The values of one whole grid or more.
    Grids(Vec<u8>),
    /// Those of a row, or of the rows of grids that stand side by side.
    Row { label: Option<usize>, values: Vec<u8> },
    /// The line's only token, as in JSON with a number on each line.
    Cell(u8),
}

/// What a line holds.
#[derive(Default)]
pub(super) struct Content {
    pub runs: Vec<Run>,
    pub has_words: bool,
    /// Whether a run that does not fit has at least half the cells of a grid.
    pub is_damaged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Cell,
    Letter,
    /// Punctuation at which a run may be cut.
    Stop,
    Space,
}

#[derive(Clone)]
struct Token {
    span: Span,
    /// Whether its run may be cut before it.
    follows_stop: bool,
}

pub(super) struct Runs {
    classes: [Class; 256],
    side: usize,
    tokens: Vec<Token>,
}

impl Runs {
    pub fn new(decoder: &Decoder, side: usize) -> Self {
        let class = |byte: u8| match byte {
            b'0'..=b'9' | b'.' | b'_' => Class::Cell,
            _ if decoder.is_cell(byte) && !decoder.is_blank(byte) => Class::Cell,
            b'A'..=b'Z' | b'a'..=b'z' => Class::Letter,
            b':' | b'=' | b'(' | b')' | 0x80.. => Class::Stop,
            _ => Class::Space,
        };
        Self { classes: std::array::from_fn(|byte| class(byte as u8)), side, tokens: Vec::new() }
    }

    pub fn read(&mut self, text: &[u8], decoder: &Decoder) -> Content {
        let reader = Reader { text, decoder, side: self.side };
        let class_at = |at: usize| text.get(at).map(|&byte| self.classes[usize::from(byte)]);
        let tokens = &mut self.tokens;
        let mut content = Content::default();
        let mut follows_stop = false;
        let mut at = 0;
        while let Some(class) = class_at(at) {
            let start = at;
            while class_at(at) == Some(class) {
                at += 1;
            }
            match class {
                Class::Space => {}
                Class::Stop => follows_stop = true,
                Class::Letter => {
                    content.has_words = true;
                    reader.end_run(tokens, &mut content);
                }
                Class::Cell => {
                    if let Some(grids) = reader.grids_in_one_token(&text[start..at]) {
                        reader.end_run(tokens, &mut content);
                        content.runs.push(Run::Grids(grids));
                        continue;
                    }
                    // A number that touches a word, as in `R1` or `9x9`, may be part of that.
                    follows_stop |= class_at(at) == Some(Class::Letter);
                    tokens.push(Token { span: start..at, follows_stop });
                    follows_stop = start > 0 && class_at(start - 1) == Some(Class::Letter);
                }
            }
        }
        if let [only] = &tokens[..]
            && !content.has_words
            && content.runs.is_empty()
        {
            content.runs.extend(reader.cell(only).map(Run::Cell));
        }
        reader.end_run(tokens, &mut content);
        content
    }
}

/// Reads the tokens of one line.
struct Reader<'a> {
    text: &'a [u8],
    decoder: &'a Decoder,
    side: usize,
}

impl Reader<'_> {
    /// Adds what fits of the run that `tokens` make, and empties them.
    fn end_run(&self, tokens: &mut Vec<Token>, content: &mut Content) {
        let characters: usize = tokens.iter().map(|token| token.span.len()).sum();
        if characters >= self.side {
            let mut runs = self.fitting(tokens);
            if runs.is_empty() {
                runs = self.fitting(&self.without_punctuation(tokens));
            }
            let has_clue = |token: &Token| self.text[token.span.clone()].iter().any(is_clue);
            let is_long = 2 * characters >= self.decoder.cells;
            content.is_damaged |= runs.is_empty() && is_long && tokens.iter().any(has_clue);
            content.runs.extend(runs);
        }
        tokens.clear();
    }

    /// The run as a whole or without its ends, or else those of its pieces that fit, or else a labelled row.
    fn fitting(&self, tokens: &[Token]) -> Vec<Run> {
        let pieces = || tokens.chunk_by(|_, next| !next.follows_stop);
        let second_piece = pieces().next().map_or(0, <[Token]>::len);
        let last_piece = tokens.len() - pieces().next_back().map_or(0, <[Token]>::len);
        let ranges =
            [0..tokens.len(), second_piece..tokens.len(), 0..last_piece, second_piece..last_piece];
        let parts = || ranges.iter().filter_map(|range| tokens.get(range.clone()));
        if let Some(run) = parts().find_map(|part| self.exact(part)) {
            return vec![run];
        }
        let mut runs = Vec::from_iter(pieces().filter_map(|piece| self.exact(piece)));
        if runs.is_empty() {
            runs.extend(parts().find_map(|part| self.labelled(part)));
        }
        runs
    }

    fn exact(&self, tokens: &[Token]) -> Option<Run> {
        let values = self.values(tokens)?;
        if values.len() % self.decoder.cells == 0 {
            Some(Run::Grids(values))
        } else if values.len() % self.side == 0 && values.len() < self.decoder.cells {
            Some(Run::Row { label: None, values })
        } else {
            None
        }
    }

    /// A row after its number.
    fn labelled(&self, tokens: &[Token]) -> Option<Run> {
        let (first, rest) = tokens.split_first()?;
        let label = str::from_utf8(&self.text[first.span.clone()]).ok()?.parse().ok()?;
        let values = self.values(rest).filter(|values| values.len() == self.side)?;
        Some(Run::Row { label: Some(label), values })
    }

    /// The values of tokens that are each a cell, or else groups of one length.
    fn values(&self, tokens: &[Token]) -> Option<Vec<u8>> {
        let length = tokens.first()?.span.len();
        if let Some(values) = tokens.iter().map(|token| self.cell(token)).collect() {
            return Some(values);
        }
        // A rule of dots or underscores is no row.
        let characters = tokens.iter().flat_map(|token| &self.text[token.span.clone()]);
        let is_rule = characters.clone().all(|&byte| byte == b'_');
        if is_rule || tokens.iter().any(|token| token.span.len() != length) {
            return None;
        }
        characters.map(|&byte| self.decoder.value(&[byte])).collect()
    }

    /// The value of a token that is one symbol or number, such as `7`, `12` or `7.0`.
    fn cell(&self, token: &Token) -> Option<u8> {
        let text = &self.text[token.span.clone()];
        let is_number = text.len() == 2 && self.decoder.values > 9 && text[1] != b'.';
        let is_real = text.len() == 3 && text.ends_with(b".0") && text[0] != b'.';
        if text.len() == 1 || is_number || is_real { self.decoder.value(text) } else { None }
    }

    /// The tokens without the dots and underscores at their ends, which may be full stops and emphasis.
    fn without_punctuation(&self, tokens: &[Token]) -> Vec<Token> {
        let mut trimmed = Vec::new();
        let mut follows_dot = false;
        for token in tokens {
            let Some(inner) = unpunctuated(&self.text[token.span.clone()]) else { continue };
            let span = token.span.start + inner.start..token.span.start + inner.end;
            let ends_in_dot = span.end < token.span.end;
            trimmed.push(Token { span, follows_stop: token.follows_stop || follows_dot });
            follows_dot = ends_in_dot;
        }
        trimmed
    }

    /// The values of a token that is whole grids, with or without punctuation at its ends.
    fn grids_in_one_token(&self, token: &[u8]) -> Option<Vec<u8>> {
        let cells = self.decoder.cells;
        if token.len() < cells || token.len() == cells * self.decoder.values {
            return None;
        }
        let inner = &token[unpunctuated(token)?];
        let readings = [token, inner, token.strip_suffix(b".").unwrap_or(token)];
        let grids = readings.into_iter().find(|text| text.len() % cells == 0)?;
        let mut values = vec![0; grids.len()];
        for (text, values) in grids.chunks(cells).zip(values.chunks_mut(cells)) {
            self.decoder.read_bare(text, values)?;
        }
        Some(values)
    }
}

fn is_clue(byte: &u8) -> bool {
    !b"._".contains(byte)
}

/// The part of a token between the dots and underscores at its ends, unless it has nothing else.
fn unpunctuated(token: &[u8]) -> Option<Span> {
    Some(token.iter().position(is_clue)?..token.iter().rposition(is_clue)? + 1)
}
