//! What we tell a designer about a mistake: where it is, and what to do.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Code, Span};

/// Characters quoted of a line. A level file can be all on one.
const LONGEST_EXCERPT_LINE: usize = 160;

/// Whether a [`Diagnostic`] stopped something from working.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Severity {
    /// It stopped something from working.
    Error,
    /// It will stop something if its line is ever reached.
    Latent,
    /// It stopped nothing, but it is probably not what was meant.
    Warning,
}

/// One mistake in a script, scenario or level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What kind of mistake it is. Unlike the message, this is never reworded.
    pub code: Code,
    /// What is wrong and, where we know, what to write instead.
    pub message: String,
    /// The file at fault; empty if there is none.
    pub file: String,
    /// The line at fault, counted from 1; 0 if there is none.
    pub line: u32,
    /// The numbered lines around it.
    pub excerpt: Vec<(u32, String)>,
    /// How the run got there, innermost first.
    pub traceback: Vec<String>,
    /// How often it has happened.
    pub count: u64,
}

impl Diagnostic {
    /// An error that belongs to no file.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code: Code::Other,
            message: message.into(),
            file: String::new(),
            line: 0,
            excerpt: Vec::new(),
            traceback: Vec::new(),
            count: 1,
        }
    }

    /// An error about a file, at a line counted from 1 or, with 0, as a whole.
    pub fn in_file(file: impl fmt::Display, line: u32, message: impl Into<String>) -> Self {
        Self { file: file.to_string(), line, ..Self::error(message) }
    }

    pub(crate) fn at(code: Code, span: &Span, message: impl Into<String>) -> Self {
        let lines_around = if span.line == 0 { 0..0 } else { span.line - 1..span.line + 2 };
        let shortened = |text: &str| text.chars().take(LONGEST_EXCERPT_LINE).collect();
        let excerpt = lines_around.filter_map(|number| Some((number, shortened(span.file.line(number)?)))).collect();
        Self { code, excerpt, ..Self::in_file(&span.file.path, span.line, message) }
    }

    /// The same, as another kind of mistake.
    pub fn with_code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    pub(crate) fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(crate) fn latent(self) -> Self {
        Self { severity: Severity::Latent, ..self }
    }

    /// With a latent mistake counted as an error, as a check before running should.
    pub fn strict(self) -> Self {
        Self { severity: if self.severity == Severity::Latent { Severity::Error } else { self.severity }, ..self }
    }

    /// `file:line`, or as much of it as is known.
    pub fn location(&self) -> String {
        if self.line == 0 { self.file.clone() } else { format!("{}:{}", self.file, self.line) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{label}: {}", self.message)?;
        if self.count > 1 {
            write!(f, " ({} times)", self.count)?;
        }
        if !self.file.is_empty() {
            write!(f, "\n  --> {}", self.location())?;
        }
        for (number, text) in &self.excerpt {
            let pointer = if *number == self.line { '>' } else { ' ' };
            write!(f, "\n{}", format!("{pointer}{number:>4} | {text}").trim_end())?;
        }
        for frame in &self.traceback {
            write!(f, "\n  {frame}")?;
        }
        Ok(())
    }
}

/// Everything that kept something from loading. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Problems(pub Vec<Diagnostic>);

impl Problems {
    /// `Ok` if nothing was found.
    pub(crate) fn check(mut found: Vec<Diagnostic>) -> Result<(), Self> {
        let mut seen = std::collections::BTreeSet::new();
        found.retain(|problem| seen.insert((problem.location(), problem.message.clone())));
        if found.is_empty() { Ok(()) } else { Err(Self(found)) }
    }
}

impl From<Diagnostic> for Problems {
    fn from(problem: Diagnostic) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Problems {}
