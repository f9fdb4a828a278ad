//! One table as aligned text, Markdown, HTML or LaTeX.

use super::markup;

/// The first row is the header. The first column is words, and the others are figures.
#[derive(Debug)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// A table with no rows yet.
    pub fn new(header: impl IntoIterator<Item: ToString>) -> Self {
        Self(vec![header.into_iter().map(|name| name.to_string()).collect()])
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.0.push(row.into_iter().collect());
    }

    fn escaped(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        self.0.iter().map(|row| row.iter().map(|cell| escape(cell)).collect()).collect()
    }

    /// Columns are lined up with spaces.
    pub fn to_text(&self) -> String {
        let rows = self.escaped(markup::plain);
        let width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
        };
        let widths = Vec::from_iter((0..).map_while(width));
        let line = |row: &Vec<String>| {
            let padded = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                if column == 0 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
            });
            Vec::from_iter(padded).join("  ").trim_end().to_owned() + "\n"
        };
        rows.iter().map(line).collect()
    }

    /// A table as GitHub draws them.
    pub fn to_markdown(&self) -> String {
        let line = |row: Vec<String>| format!("| {} |\n", row.join(" | "));
        let mut lines = Vec::from_iter(self.escaped(markup::markdown).into_iter().map(line));
        lines.insert(1, format!("|---|{}\n", "--:|".repeat(self.0[0].len() - 1)));
        lines.concat()
    }

    pub fn to_html(&self) -> String {
        let rows = self.escaped(markup::html).into_iter().enumerate().map(|(index, row)| {
            let tag = if index == 0 { "th" } else { "td" };
            let cells = String::from_iter(row.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")));
            format!("<tr>{cells}</tr>\n")
        });
        format!("<table>\n{}</table>\n", String::from_iter(rows))
    }

    pub fn to_latex(&self) -> String {
        let line = |row: Vec<String>| row.join(" & ") + " \\\\\n";
        let lines = Vec::from_iter(self.escaped(markup::latex).into_iter().map(line));
        let (columns, header, body) =
            ("r".repeat(self.0[0].len() - 1), &lines[0], lines[1..].concat());
        format!(
            "\\begin{{tabular}}{{l{columns}}}\n\\hline\n{header}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
        )
    }
}
