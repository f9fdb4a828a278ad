//! Brute force, to check a search against.

/// Every way to give `cells` cells a value from 1 to `values`.
pub fn assignments(cells: usize, values: usize) -> impl Iterator<Item = Vec<u8>> {
    (0..values.pow(cells as u32)).map(move |code| {
        (0..cells).map(|cell| (code / values.pow(cell as u32) % values) as u8 + 1).collect()
    })
}
