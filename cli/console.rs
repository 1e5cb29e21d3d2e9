//! Writing to the terminal: in colour where there is one, and without panicking when a pipe has closed.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use indicatif::ProgressStyle;
use zaroff_engine::{Code, Diagnostic, Severity};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

/// The first error in writing to standard output.
static FAILURE: OnceLock<String> = OnceLock::new();

/// A line of the command's result.
pub fn out(line: impl Display) {
    // A reader that has gone, as `head` does, has had all that it wanted.
    if let Err(error) = writeln!(anstream::stdout(), "{line}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        let _ = FAILURE.set(error.to_string());
    }
}

/// Why some of the result was lost, if it was.
pub fn failure() -> Option<Diagnostic> {
    let error = FAILURE.get()?;
    Some(Diagnostic::error(format!("standard output cannot be written: {error}")).with_code(Code::UnreadableFile))
}

/// A line about how the command is going, on standard error.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// A line on standard error that begins with `note:`.
pub fn notice(text: impl Display) {
    note(format!("{WARNING}note:{WARNING:#} {text}"));
}

/// Text from a pack, with anything that could drive the terminal spelled out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let is_control = character.is_control() && !matches!(character, '\n' | '\t');
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if is_control || reorders_text {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

pub fn problems(problems: &[Diagnostic]) {
    for one in problems {
        problem(one);
    }
}

/// Prints the same text as the diagnostic's `Display`, in colour.
pub fn problem(problem: &Diagnostic) {
    let is_error = problem.severity == Severity::Error;
    let accent = if is_error { ERROR } else { WARNING };
    let label = if is_error { "error" } else { "warning" };
    let mut message = escape(&problem.message);
    if problem.count > 1 {
        message += &format!(" ({} times)", problem.count);
    }
    let mut message_lines = message.split('\n');
    let headline = message_lines.next().unwrap_or_default();
    let faint = |text: &str| format!("{FAINT}{text}{FAINT:#}");

    let mut lines = vec![format!("{accent}{label}:{accent:#}{STRONG} {headline}{STRONG:#}")];
    lines.extend(message_lines.map(faint));
    if !problem.file.is_empty() {
        lines.push(format!("  --> {}", escape(&problem.location())));
    }
    for (number, text) in &problem.excerpt {
        let numbered = escape(format!("{number:>4} | {text}").trim_end());
        let is_at_fault = *number == problem.line;
        lines.push(if is_at_fault { format!("{accent}>{accent:#}{numbered}") } else { faint(&format!(" {numbered}")) });
    }
    lines.extend(problem.traceback.iter().map(|frame| faint(&format!("  {}", escape(frame)))));
    note(lines.join("\n") + "\n");
}

/// A progress bar that reads, for the unit `tick`, "tick 5 of 90, 2s left".
pub fn progress_style(unit: &str) -> ProgressStyle {
    let template = format!("{{wide_bar}} {unit} {{pos}} of {{len}}, {{eta}} left");
    ProgressStyle::with_template(&template).expect("the template is valid")
}

/// `1 error`, `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
