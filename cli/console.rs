//! Writing to the terminal: in colour where there is one, and without panicking when a pipe has closed.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use zaroff_engine::{Diagnostic, Severity};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

static FAILURE: OnceLock<String> = OnceLock::new();

/// A line of the command's result.
pub fn out(line: impl Display) {
    // A reader that has gone, as `head` does, has had all that it wanted.
    if let Some(error) =
        writeln!(anstream::stdout(), "{line}").err().filter(|error| error.kind() != ErrorKind::BrokenPipe)
    {
        let _ = FAILURE.set(error.to_string());
    }
}

/// Why some of the result was lost, if it was.
pub fn failure() -> Option<Diagnostic> {
    FAILURE.get().map(|error| Diagnostic::error(format!("standard output cannot be written: {error}")))
}

/// A line about how it is going.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Text from a pack, with anything that could drive the terminal spelled out.
pub fn tame(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| {
            if (c.is_control() && c != '\n' && c != '\t') || reorders(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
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
