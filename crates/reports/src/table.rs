//! One table as aligned text, Markdown, HTML or LaTeX.

use crate::markup;

/// Rows of text under a header. The first column is words, and the others are figures.
#[derive(Debug)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(header: impl IntoIterator<Item: ToString>) -> Self {
        Self { header: header.into_iter().map(|name| name.to_string()).collect(), rows: Vec::new() }
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    /// The table as plain text, with its columns lined up by spaces.
    pub fn to_text(&self) -> String {
        let table = self.escaped(markup::plain);
        let widths = table.column_widths();
        let mut text = String::new();
        for row in table.header_and_rows() {
            let mut line = String::new();
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                if column == 0 {
                    line += &format!("{cell:<width$}");
                } else {
                    line += &format!("  {cell:>width$}");
                }
            }
            text += line.trim_end();
            text.push('\n');
        }
        text
    }

    /// The table in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        let Self { header, rows } = self.escaped(markup::markdown);
        let line = |row: &[String]| format!("| {} |\n", row.join(" | "));
        let mut text = line(&header);
        text += &format!("|---|{}\n", "--:|".repeat(header.len() - 1));
        text.extend(rows.iter().map(|row| line(row)));
        text
    }

    /// The table as an HTML element.
    pub fn to_html(&self) -> String {
        let Self { header, rows } = self.escaped(markup::html);
        let line = |tag: &str, row: &[String]| {
            let cells: String = row.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect();
            format!("<tr>{cells}</tr>\n")
        };
        let body: String = rows.iter().map(|row| line("td", row)).collect();
        format!("<table>\n{}{body}</table>\n", line("th", &header))
    }

    /// The table as a LaTeX `tabular`.
    pub fn to_latex(&self) -> String {
        let Self { header, rows } = self.escaped(markup::latex);
        let line = |row: &[String]| row.join(" & ") + " \\\\\n";
        let mut text = format!("\\begin{{tabular}}{{l{}}}\n", "r".repeat(header.len() - 1));
        text += "\\hline\n";
        text += &line(&header);
        text += "\\hline\n";
        text.extend(rows.iter().map(|row| line(row)));
        text += "\\hline\n\\end{tabular}\n";
        text
    }

    /// A copy with `escape` applied to every cell.
    fn escaped(&self, escape: fn(&str) -> String) -> Self {
        let escape_row = |row: &Vec<String>| row.iter().map(|cell| escape(cell)).collect();
        Self { header: escape_row(&self.header), rows: self.rows.iter().map(escape_row).collect() }
    }

    fn header_and_rows(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }

    /// How many characters the longest cell of each column has.
    fn column_widths(&self) -> Vec<usize> {
        let columns = self.header_and_rows().map(Vec::len).max().unwrap_or(0);
        let mut widths = vec![0; columns];
        for row in self.header_and_rows() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().max(*width);
            }
        }
        widths
    }
}
