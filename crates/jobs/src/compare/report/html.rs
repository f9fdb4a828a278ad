//! A comparison as one page that needs no other file.

use reports::markup::html;

use super::notes::notes;
use super::plots::{self, PlotKind};
use super::tables;
use crate::compare::comparison::Comparison;
use crate::compare::options::CompareOptions;

/// It applies only inside the report, which may be part of a notebook.
const STYLE: &str = "<style>
.ninefold { font: 15px/1.5 sans-serif; max-width: 74em; margin: 2em auto; padding: 0 1em }
.ninefold table { border-collapse: collapse; display: block; overflow-x: auto; font-variant-numeric: tabular-nums }
.ninefold :is(th, td) { padding: .25em .6em; text-align: right; white-space: nowrap; border-bottom: 1px solid #ddd }
.ninefold :is(th, td):first-child { text-align: left }
.ninefold .puzzles td:last-child { font: 11px monospace }
.ninefold svg { max-width: 100%; height: auto }
@media print {
  .ninefold { font-size: 9pt; margin: 0; padding: 0 }
  .ninefold table { display: table }
  .ninefold :is(th, td) { padding: .25em .4em; white-space: normal }
  .ninefold :is(h2, h3) { break-after: avoid }
}
</style>
";

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Strategies compared</title>
"#;

pub fn page(comparisons: &[Comparison], options: &CompareOptions) -> String {
    let notes = notes(comparisons, options);
    let notes = String::from_iter(notes.iter().map(|note| format!("<li>{}</li>\n", html(note))));
    let mut body = format!("<h1>Strategies compared</h1>\n<ul>\n{notes}</ul>\n");
    if let Some((heading, table)) = tables::overview(comparisons) {
        body += &format!("<h2>{heading}</h2>\n{}", table.to_html());
    }
    for comparison in comparisons {
        let heading = tables::heading(comparison, comparisons);
        let table = tables::table(comparison);
        let plot = |title, kind| format!("<h3>{title}</h3>\n{}", plots::draw(kind, comparison).svg);
        body += &format!("<h2>{}</h2>\n{}", html(&heading), table.to_html());
        body += &plot("Distribution of guesses", PlotKind::Distribution);
        body += &plot("Guesses against time", PlotKind::Time);
        if !comparison.differences.is_empty() {
            body += &plot("Where the strategies differ most", PlotKind::Differences);
            let table = tables::differences(comparison).to_html();
            body += &format!("<div class=\"puzzles\">{table}</div>\n");
        }
    }
    format!("{HEAD}{STYLE}<div class=\"ninefold\">\n{body}</div>\n</html>\n")
}
