//! Users' text in documents, where it must stay text.

fn escaped(text: &str, escape: impl Fn(char) -> Option<String>) -> String {
    let printable = text.chars().map(|char| if char.is_control() { ' ' } else { char });
    printable.map(|char| escape(char).unwrap_or_else(|| char.into())).collect()
}

pub fn plain(text: &str) -> String {
    escaped(text, |_| None)
}

pub fn html(text: &str) -> String {
    let text = plain(text).replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

pub fn markdown(text: &str) -> String {
    escaped(text, |char| "\\|`*_[]<>&~$#".contains(char).then(|| format!("\\{char}")))
}

/// It needs no package.
pub fn latex(text: &str) -> String {
    let text = escaped(text, |char| {
        Some(match char {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{char}"),
            // These could join a line break before them, or form a ligature.
            '[' | ']' | '*' | '`' | '\'' => format!("{{{char}}}"),
            '\\' => r"\textbackslash{}".into(),
            '|' => r"\textbar{}".into(),
            '<' => r"\textless{}".into(),
            '>' => r"\textgreater{}".into(),
            '~' => r"\textasciitilde{}".into(),
            '^' => r"\textasciicircum{}".into(),
            '"' => r"\texttt{\char34}".into(),
            'µ' => r"$\mu$".into(),
            _ => return None,
        })
    });
    text.replace("--", "-{}-{}")
}
