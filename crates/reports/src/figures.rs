//! Numbers as people read them.

/// "999", "1,234,567".
pub fn with_commas(count: u64) -> String {
    let mut text = count.to_string();
    let mut ungrouped = text.len();
    while ungrouped > 3 {
        ungrouped -= 3;
        text.insert(ungrouped, ',');
    }
    text
}

/// "1 line", "2,000 lines".
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", with_commas(count))
}

/// A limit on solutions, as `--limit` takes it.
pub fn limit_text(limit: u64) -> String {
    if limit == u64::MAX { "all".into() } else { limit.to_string() }
}

/// A figure with no more than `decimals` decimals, and no zeros at its end.
pub fn figure(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// A time to three digits, in the unit that suits it.
pub fn duration(nanos: f64) -> String {
    let (size, unit) = unit_for(nanos);
    format!("{} {unit}", three_digits(nanos / size))
}

/// A time that is known only to lie in a range, to two digits: "1.2-1.4 µs", or "1.2 µs" if they agree.
pub fn duration_range(low: f64, high: f64) -> String {
    let (size, unit) = unit_for(low);
    let step = 10_f64.powf((low / size).max(1.0).log10().floor() - 1.0);
    let decimals = usize::from(step < 1.0);
    let [low, high] =
        [low, high].map(|nanos| format!("{:.decimals$}", (nanos / size / step).round() * step));
    if low == high { format!("{low} {unit}") } else { format!("{low}-{high} {unit}") }
}

/// The unit that suits a time, after its nanoseconds.
fn unit_for(nanos: f64) -> (f64, &'static str) {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    units.into_iter().find(|(size, _)| nanos >= *size).unwrap_or((1.0, "ns"))
}

/// A figure to about three digits: 0.123, 1.23, 12.3, 123, 1234.
pub fn three_digits(value: f64) -> String {
    let decimals = match value {
        ..1.0 => 3,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_times_has_two_digits() {
        let texts = [(423.0, 424.0), (423.0, 517.0), (1234.0, 1449.0), (45_600.0, 45_900.0)];
        let texts = texts.map(|(low, high)| duration_range(low, high));
        assert_eq!(texts, ["420 ns", "420-520 ns", "1.2-1.4 µs", "46 µs"]);
    }

    #[test]
    fn counts_have_commas_and_plurals() {
        let texts = [1, 999, 1000, 123_456, 1_234_567].map(|count| counted(count, "row"));
        assert_eq!(texts, ["1 row", "999 rows", "1,000 rows", "123,456 rows", "1,234,567 rows"]);
    }
}
