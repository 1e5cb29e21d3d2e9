//! Writing to the terminal: in colour where there is one, and without panicking when a pipe has closed.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use zaroff_engine::{Diagnostic, Severity};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

/// A line of the command's result.
pub fn out(line: impl Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// A line about how it is going.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Text from a pack, with anything that could drive the terminal spelled out.
pub fn tame(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\n' && c != '\t' { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

pub fn problem(problem: &Diagnostic) {
    let (text, accent) =
        (tame(&problem.to_string()), if problem.severity == Severity::Error { ERROR } else { WARNING });
    let styled = text.lines().enumerate().map(|(index, line)| match line.split_once(':').filter(|_| index == 0) {
        Some((label, message)) => format!("{accent}{label}:{accent:#}{STRONG}{message}{STRONG:#}"),
        None if line.starts_with('>') => format!("{accent}>{accent:#}{}", &line[1..]),
        None if line.starts_with("  -->") => line.to_owned(),
        None => format!("{FAINT}{line}{FAINT:#}"),
    });
    note(styled.collect::<Vec<_>>().join("\n") + "\n");
}

/// `1 error`, `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
