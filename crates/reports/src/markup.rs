//! Escaping users' text, such as a file's name, so that a document shows it as it is.

/// Text for a terminal or a plain file: each control character becomes a space.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Text for HTML or SVG, inside an element or a quoted attribute.
pub fn html(text: &str) -> String {
    let text = plain(text).replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

/// Text for Markdown, in a table too.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for char in plain(text).chars() {
        if "\\|`*_[]<>&~$#".contains(char) {
            escaped.push('\\');
        }
        escaped.push(char);
    }
    escaped
}

/// Text for LaTeX. The commands that it uses need no package.
pub fn latex(text: &str) -> String {
    let escaped: String = plain(text).chars().map(latex_of_char).collect();
    // Two hyphens would become a dash.
    escaped.replace("--", "-{}-{}")
}

fn latex_of_char(char: char) -> String {
    match char {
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
        _ => char.into(),
    }
}
