//! Finding the records of a JSON document, by walking over what stands around them.

use model::Message;

use super::json_record::{MAX_NESTING, value_end};
use crate::input::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::names::SOLUTION_NAMES;
use crate::input::schema::Schema;
use crate::input::text;

const CUT_SHORT: &str = "the JSON ends before its last bracket or quote is closed";
const DOS_END_OF_FILE: u8 = 0x1a;

/// Where the records are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Top,
    InArray,
    /// In any array that is a member of an object, or of objects in that.
    InMembers,
}

/// It knows which brackets are open around the records.
pub(super) struct Scanner {
    depth: Depth,
    /// For each open object, the key of the member that is being read.
    keys: Vec<String>,
    is_after_colon: bool,
    is_in_array: bool,
    /// How many arrays that are members have been opened.
    arrays: usize,
    /// The first member after the first of those, if a copy has yet to keep it.
    member_in_tail: Option<String>,
    /// The text after the first of those.
    tail: Vec<u8>,
    /// The members that may be counting the records, and their values.
    counts: Vec<(String, usize)>,
    records: usize,
}

/// What a scanner finds next.
enum Token {
    Record {
        end: usize,
    },
    Other {
        end: usize,
    },
    /// It may go on past the end of the window.
    Unfinished,
}

impl Scanner {
    pub fn new(depth: Depth) -> Self {
        Self {
            depth,
            keys: Vec::new(),
            is_after_colon: false,
            is_in_array: false,
            arrays: 0,
            member_in_tail: None,
            tail: Vec::new(),
            counts: Vec::new(),
            records: 0,
        }
    }

    /// How many objects stand around the records that follow `opening`.
    pub fn objects_open_after(opening: &[u8]) -> usize {
        let mut scanner = Self::new(Depth::InMembers);
        scanner.cut(Window { text: opening, is_end: false }, None);
        scanner.keys.len()
    }

    pub fn cut(&mut self, window: Window<'_>, schema: Option<&Schema>) -> Cut {
        let mut cut = Cut::default();
        let mut at = 0;
        while cut.frames.len() < MOST_FRAMES {
            if at >= window.text.len() {
                if window.is_end && (self.is_in_array || !self.keys.is_empty()) {
                    return cut.failing(at, CUT_SHORT);
                }
                if window.is_end {
                    self.note_ending(schema);
                }
                break;
            }
            match self.token(window, at, schema) {
                Ok(Token::Record { end }) => {
                    cut.frames.push(Frame::of(at..end, end));
                    self.records += 1;
                    at = end;
                }
                Ok(Token::Other { end }) => {
                    if !self.is_in_array && self.keeps_tail(schema) {
                        self.tail.extend_from_slice(&window.text[at..end]);
                    }
                    at = end;
                }
                Ok(Token::Unfinished) => break,
                Err(cause) => return cut.failing(at, cause),
            }
        }
        cut.ending(at)
    }

    /// After an error nothing has changed, so the next cut finds it again.
    #[inline]
    fn token(
        &mut self,
        window: Window<'_>,
        at: usize,
        schema: Option<&Schema>,
    ) -> Result<Token, Message> {
        let is_among_records = self.depth == Depth::Top || self.is_in_array;
        let is_in_object = !is_among_records && !self.keys.is_empty();
        let awaits = |depth| self.depth == depth && !self.is_in_array;
        match window.text[at] {
            // A CR that ends the window waits for its LF, so that the two count as one break.
            b'\r' if at + 1 == window.text.len() && !window.is_end => return Ok(Token::Unfinished),
            b' ' | b'\t' | b'\r' | b'\n' | b',' | DOS_END_OF_FILE => {}
            b'#' | b'/' | b'`' | b'~' => return comment(window, at),
            b':' if is_in_object => self.is_after_colon = true,
            b']' if self.is_in_array => self.is_in_array = false,
            b'}' if is_in_object => _ = self.keys.pop(),
            b'{' if awaits(Depth::InMembers) && self.keys.len() < MAX_NESTING => {
                self.keys.push(String::new());
                self.is_after_colon = false;
            }
            b'[' if is_in_object => self.open_member_array(schema)?,
            b'[' if awaits(Depth::InArray) => self.is_in_array = true,
            byte @ (b']' | b'}' | b':') => return Err(unexpected(byte)),
            byte if !is_among_records && !is_in_object => return Err(unexpected(byte)),
            _ => match value_end(window.text, at, window.is_end)? {
                Some(end) if is_among_records => return Ok(Token::Record { end }),
                Some(end) => {
                    self.pass_key_or_value(&window.text[at..end], schema)?;
                    return Ok(Token::Other { end });
                }
                None if window.is_end => return Err(CUT_SHORT.into()),
                None => return Ok(Token::Unfinished),
            },
        }
        Ok(Token::Other { end: at + 1 })
    }

    /// Whether a copy keeps the text after the records, which it can if they are in one array.
    fn keeps_tail(&self, schema: Option<&Schema>) -> bool {
        self.arrays == 1 && schema.is_some_and(|schema| schema.wanted.ending.is_some())
    }

    fn note_ending(&self, schema: Option<&Schema>) {
        let Some(schema) = schema else { return };
        let Some(ending) = &schema.wanted.ending else { return };
        let mut ending = ending.lock();
        if self.arrays == 1 {
            ending.tail.clone_from(&self.tail);
        }
        let mut counts = self.counts.iter().filter(|(_, count)| *count == self.records);
        let cause = counts.find_map(|(name, _)| schema.check_may_leave_out(name).err());
        ending.count = cause.map(|cause| (self.records, cause));
    }

    /// The name of the member that is being read, as `outer.inner`.
    fn member(&self) -> String {
        self.keys.join(".")
    }

    fn open_member_array(&mut self, schema: Option<&Schema>) -> Result<(), Message> {
        let key = self.keys.last().expect("an object is open");
        if SOLUTION_NAMES.iter().any(|name| key.eq_ignore_ascii_case(name)) {
            return Err("the solutions are a list of their own; save each beside its puzzle".into());
        }
        // A copy has one array, so it could not tell where the records of a second one were.
        if let Some(schema) = schema
            && schema.wanted.is_rewritten
            && self.arrays > 0
        {
            schema.check_may_leave_out(&self.member())?;
            self.member_in_tail.iter().try_for_each(|name| schema.check_may_leave_out(name))?;
        }
        self.arrays += 1;
        self.is_in_array = true;
        self.is_after_colon = false;
        Ok(())
    }

    fn pass_key_or_value(&mut self, json: &[u8], schema: Option<&Schema>) -> Result<(), Message> {
        let unquoted =
            json.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(json);
        if !self.is_after_colon {
            *self.keys.last_mut().expect("an object is open") = text::decode(unquoted).into_owned();
            return Ok(());
        }
        if let Some(schema) = schema {
            let name = self.member();
            schema.check_rule_beside(&name, unquoted)?;
            self.counts.extend(as_count(&name, json).map(|count| (name.clone(), count)));
            let is_kept = schema.wanted.ending.is_some() && self.arrays <= 1;
            if schema.wanted.is_rewritten && !is_kept {
                schema.check_may_leave_out(&name)?;
            } else if self.arrays == 1 && !schema.roles.ignored.has(&name) {
                self.member_in_tail.get_or_insert(name);
            }
        }
        self.is_after_colon = false;
        Ok(())
    }
}

/// The value of a member whose name says that it counts something.
fn as_count(name: &str, json: &[u8]) -> Option<usize> {
    let counts = |word: &str| ["count", "total", "length", "num", "n"].contains(&word);
    let value = str::from_utf8(json).ok()?.parse().ok();
    value.filter(|_| name.to_lowercase().split(['.', '_']).any(counts))
}

/// The rest of the line, which must be a comment or a code fence.
fn comment(window: Window<'_>, at: usize) -> Result<Token, Message> {
    let (end, _) = text::line_end(window.text, at);
    if end == window.text.len() && !window.is_end {
        Ok(Token::Unfinished)
    } else if text::is_comment(&window.text[at..end]) {
        Ok(Token::Other { end })
    } else {
        Err(unexpected(window.text[at]))
    }
}

fn unexpected(byte: u8) -> Message {
    format!("unexpected {:?} in JSON", char::from(byte)).into()
}
