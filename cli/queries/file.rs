//! From a file to its queries.

use std::io::ErrorKind;
use std::path::Path;

use zaroff_engine::{Code, Diagnostic, Severity};

use super::query::{Query, Remark};
use super::{moving_ai, table};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct QueryFile {
    pub queries: Vec<Query>,
    pub warnings: Vec<Diagnostic>,
}

impl QueryFile {
    /// The path `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let is_standard_input = path.as_os_str() == "-";
        let text =
            if is_standard_input { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(path) };
        let text = text.map_err(|error| {
            let message = match error.kind() {
                ErrorKind::InvalidData => "this file is not UTF-8 text; save it again as \"CSV UTF-8\"".into(),
                _ => format!("this file cannot be read: {error}"),
            };
            Diagnostic::in_file(path.display(), 0, message).with_code(Code::UnreadableFile)
        })?;
        Self::parse(&text, path)
    }

    /// `path` is for messages.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Diagnostic> {
        let error =
            |Remark { line, message }| Diagnostic::in_file(path.display(), line, message).with_code(Code::BadValue);
        let text = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n");
        let mut remarks = Vec::new();
        let queries =
            if moving_ai::is_scenario(&text) { moving_ai::read(&text) } else { table::read(&text, &mut remarks) };
        let mut warnings: Vec<Diagnostic> = remarks.into_iter().map(error).collect();
        for warning in &mut warnings {
            warning.severity = Severity::Warning;
        }
        Ok(Self { queries: queries.map_err(error)?, warnings })
    }
}
