//! One table as aligned text, Markdown or HTML. Whatever is in its cells stays text.

/// The first row is the header. The first column is words, and the others are figures.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn new(header: impl IntoIterator<Item: ToString>) -> Self {
        Self(vec![header.into_iter().map(|name| name.to_string()).collect()])
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.0.push(row.into_iter().collect());
    }

    pub fn to_text(&self) -> String {
        let width = |column: usize| {
            self.0
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        };
        let line = |row: &Vec<String>| {
            let padded =
                row.iter().enumerate().map(|(column, cell)| match (column, width(column)) {
                    (0, width) => format!("{cell:<width$}"),
                    (_, width) => format!("{cell:>width$}"),
                });
            padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        };
        self.0.iter().map(line).collect()
    }

    pub fn to_markdown(&self) -> String {
        let escaped = |cell: &String| -> String {
            let escape = |c: char| {
                "\\|`*_[]<>&".contains(c).then_some('\\').into_iter().chain([if c == '\n' {
                    ' '
                } else {
                    c
                }])
            };
            cell.chars().flat_map(escape).collect()
        };
        let mut lines: Vec<String> = self
            .0
            .iter()
            .map(|row| format!("| {} |\n", row.iter().map(escaped).collect::<Vec<_>>().join(" | ")))
            .collect();
        lines.insert(1, format!("|---|{}\n", "--:|".repeat(self.0[0].len() - 1)));
        lines.concat()
    }

    pub fn to_html(&self) -> String {
        let rows = self.0.iter().enumerate().map(|(index, row)| {
            let tag = if index == 0 { "th" } else { "td" };
            let cells: String =
                row.iter().map(|cell| format!("<{tag}>{}</{tag}>", html_text(cell))).collect();
            format!("<tr>{cells}</tr>\n")
        });
        format!("<table>\n{}</table>\n", rows.collect::<String>())
    }
}

pub fn html_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
