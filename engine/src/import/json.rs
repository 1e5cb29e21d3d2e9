//! Forgiving access to a level's JSON. What is absent or of the wrong type reads as empty.

use std::sync::Arc;

use glam::DVec2;
use serde_json::Value as Json;

use crate::base::{Diagnostic, Name, SourceFile, Span};

pub fn parse(file: &Arc<SourceFile>) -> Result<Json, Diagnostic> {
    serde_json::from_str(&file.text).map_err(|error| {
        let message = format!("this is not valid JSON ({error}); save the level again from its editor");
        Diagnostic::at(&Span::new(file, error.line() as u32), message)
    })
}

pub trait Lenient {
    /// From a number, or from a string as XML has it.
    fn to_number(&self) -> Option<f64>;
    fn number(&self, key: &str) -> f64;
    fn pair(&self, x: &str, y: &str) -> DVec2;
    fn text(&self, key: &str) -> Name;
    fn flag(&self, key: &str) -> bool;
    fn list(&self, key: &str) -> &[Json];
}

impl Lenient for Json {
    fn to_number(&self) -> Option<f64> {
        self.as_f64().or_else(|| self.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite())
    }

    fn number(&self, key: &str) -> f64 {
        self[key].to_number().unwrap_or_default()
    }

    fn pair(&self, x: &str, y: &str) -> DVec2 {
        DVec2::new(self.number(x), self.number(y))
    }

    fn text(&self, key: &str) -> Name {
        self[key].as_str().unwrap_or_default().into()
    }

    fn flag(&self, key: &str) -> bool {
        self[key] == true || self.number(key) != 0.0
    }

    fn list(&self, key: &str) -> &[Json] {
        self[key].as_array().map_or(&[], Vec::as_slice)
    }
}
