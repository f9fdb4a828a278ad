//! The fastest path: a dot or a digit for each cell. It is written so that the compiler vectorises it.

use std::hint::select_unpredictable;

/// The widest run of cells that is read at once.
const LANES: usize = 32;

/// Reads dots and the digits up to `most` into `values`, and returns the number of clues. If there
/// is any other character, it returns `None` and leaves junk.
#[inline(always)]
pub(in crate::input) fn read_digits(text: &[u8], values: &mut [u8], most: u8) -> Option<usize> {
    // For each lane, its largest value and its number of clues.
    let mut largest = [0; LANES];
    let mut counts = [0; LANES];
    let (text, values) = read_runs::<LANES>(text, values, &mut largest, &mut counts)?;
    let (text, values) = read_runs::<16>(text, values, &mut largest, &mut counts)?;
    // `&` in place of `&&` keeps these loops free of branches.
    let mut fits = largest.iter().fold(true, |fits, &value| fits & (value <= most));
    let mut clues: u8 = counts.iter().sum();
    for (&byte, value) in text.iter().zip(values) {
        *value = digit(byte);
        fits &= *value <= most;
        clues += u8::from(*value != 0);
    }
    fits.then_some(clues.into())
}

/// 0 for a dot. A character that is no digit gives more than 9.
#[inline(always)]
fn digit(byte: u8) -> u8 {
    select_unpredictable(byte == b'.', 0, byte.wrapping_sub(b'0'))
}

/// Reads whole runs of `N` cells, which the compiler turns into vectors, and returns the rest.
#[inline(always)]
fn read_runs<'a, const N: usize>(
    text: &'a [u8],
    values: &'a mut [u8],
    largest: &mut [u8; LANES],
    counts: &mut [u8; LANES],
) -> Option<(&'a [u8], &'a mut [u8])> {
    // The clues are counted in bytes.
    if text.len() > usize::from(u8::MAX) {
        return None;
    }
    let (runs, rest) = text.as_chunks::<N>();
    let (room, room_left) = values.as_chunks_mut::<N>();
    for (&run, room) in runs.iter().zip(room) {
        let mut digits = run;
        for at in 0..N {
            digits[at] = digit(run[at]);
            largest[at] = largest[at].max(digits[at]);
            counts[at] += digits[at].min(1);
        }
        *room = digits;
    }
    Some((rest, room_left))
}
