//! Comparisons as tables, plots and a page.

mod csv;
mod html;
mod notes;
mod plots;
mod tables;

use reports::table::Table;
use reports::{markup, plot};

pub use self::plots::PlotKind;
use super::comparison::Comparison;
use super::options::CompareOptions;

/// Inside a document, LaTeX has made `\@nodocument` do nothing.
const LATEX_HEAD: &str = r"% This file compiles as it is, and goes into a paper with \input.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\ninefoldend{}\else
\documentclass{article}\usepackage[landscape,margin=15mm]{geometry}
\begin{document}\def\ninefoldend{\end{document}}\fi
";

/// The results of [`compare`](crate::compare()) on one corpus or several, ready to publish.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    comparisons: &'a [Comparison],
    options: &'a CompareOptions,
}

impl<'a> Report<'a> {
    /// `options` are those that every one of the `comparisons` was made with.
    pub fn new(comparisons: &'a [Comparison], options: &'a CompareOptions) -> Self {
        Self { comparisons, options }
    }

    /// A table for each corpus, then one of strategies by corpora, and then the notes.
    fn document(&self, section: fn(&str, &Table) -> String, note: fn(&str) -> String) -> String {
        let all = self.comparisons;
        let mut text = String::new();
        for comparison in all {
            text += &section(&tables::heading(comparison, all), &tables::table(comparison));
        }
        if let Some((heading, table)) = tables::overview(all) {
            text += &section(&heading, &table);
        }
        for line in notes::notes(all, self.options) {
            text += &note(&line);
        }
        text
    }

    /// The tables for a terminal.
    pub fn to_text(&self) -> String {
        self.document(
            |heading, table| format!("{}\n{}\n", markup::plain(heading), table.to_text()),
            |note| markup::plain(note) + "\n",
        )
    }

    /// The tables as Markdown.
    pub fn to_markdown(&self) -> String {
        self.document(
            |heading, table| {
                format!("### {}\n\n{}\n", markup::markdown(heading), table.to_markdown())
            },
            |note| format!("- {}\n", markup::markdown(note)),
        )
    }

    /// The tables as LaTeX that compiles alone, or inside a paper by way of `\input`.
    pub fn to_latex(&self) -> String {
        let section = |heading: &str, table: &Table| {
            let heading = markup::latex(heading);
            let table = table.to_latex();
            format!(
                "\n\\begin{{center}}\\footnotesize\n{heading}\\\\[1ex]\n{table}\\end{{center}}\n"
            )
        };
        let body = self.document(section, |note| format!("\n\\noindent {}\n", markup::latex(note)));
        format!("{LATEX_HEAD}{body}\\ninefoldend\n")
    }

    /// A row for each corpus and strategy, with the settings.
    pub fn to_csv(&self) -> String {
        String::from_utf8_lossy(&csv::csv(self.comparisons, self.options)).into_owned()
    }

    /// One page with the tables and every plot, which needs no other file.
    pub fn to_html(&self) -> String {
        html::page(self.comparisons, self.options)
    }

    /// One kind of plot as SVG, with a panel for each corpus.
    pub fn to_svg(&self, kind: PlotKind) -> String {
        let all = self.comparisons;
        plot::stack(all.iter().map(|one| (tables::heading(one, all), plots::draw(kind, one))))
    }
}
