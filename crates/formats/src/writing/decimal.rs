//! Numbers in decimal, each with a comma after it, from tables.

/// Twenty digits and a comma.
pub(super) const MOST_BYTES: usize = 21;

/// The three digits of each number under 1,000, and a comma.
static PADDED: [[u8; 4]; 1000] = {
    let mut table = [*b"000,"; 1000];
    let mut number = 0;
    while number < 1000 {
        table[number][0] += (number / 100) as u8;
        table[number][1] += (number / 10 % 10) as u8;
        table[number][2] += (number % 10) as u8;
        number += 1;
    }
    table
};

/// Each number under 1,000 with no leading zero and with a comma, and the length of that.
static SMALL: [([u8; 4], u32); 1000] = {
    let mut table = [([0; 4], 0); 1000];
    let mut number = 0;
    while number < 1000 {
        let zeros = (number < 100) as u32 + (number < 10) as u32;
        let text = u32::from_le_bytes(PADDED[number]) >> (8 * zeros);
        table[number] = (text.to_le_bytes(), 4 - zeros);
        number += 1;
    }
    table
};

/// Three digits and a comma, or `None` from 1,000 on.
#[inline(always)]
pub(super) fn padded(number: u64) -> Option<&'static [u8; 4]> {
    PADDED.get(usize::try_from(number).ok()?)
}

/// The digits of `number` with no comma, to go before [`padded`] ones, and how many they are.
pub(super) fn thousands(number: u64) -> ([u8; 32], usize) {
    let mut digits = [0; 32];
    let length = write(number, &mut digits) - 1;
    (digits, length)
}

/// Writes `number` and a comma to `room`, and returns their length. It may leave junk after them.
#[inline(always)]
pub(super) fn write(number: u64, room: &mut [u8]) -> usize {
    match usize::try_from(number).ok().and_then(|at| SMALL.get(at)) {
        Some((text, length)) => {
            room[..4].copy_from_slice(text);
            *length as usize
        }
        None => write_large(number, room),
    }
}

#[inline(never)]
fn write_large(number: u64, room: &mut [u8]) -> usize {
    let length = write(number / 1000, room) - 1;
    room[length..][..4].copy_from_slice(&PADDED[(number % 1000) as usize]);
    length + 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_decimal() {
        for number in (0..30_000).flat_map(|n| [n, 3335 * n, 99_999_999 - n, u64::MAX - n]) {
            let mut room = [0; MOST_BYTES];
            let length = write(number, &mut room);
            assert_eq!(&room[..length], format!("{number},").as_bytes());
        }
    }
}
