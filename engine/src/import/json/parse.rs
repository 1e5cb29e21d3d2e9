//! From the text of a JSON file to its tree.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::{Code, Diagnostic, SourceFile, Span};

pub fn parse(file: &Arc<SourceFile>) -> Result<Json, Diagnostic> {
    serde_json::from_str(&file.text).map_err(|error| {
        let message = format!("this is not valid JSON ({error}); save the level again from its editor");
        Diagnostic::at(Code::Syntax, &Span::new(file, error.line() as u32), message)
    })
}
