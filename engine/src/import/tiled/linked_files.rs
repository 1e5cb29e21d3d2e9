//! Reading the files that a Tiled file names.

use serde::de::DeserializeOwned;

use super::xml::parse_xml_or_json;
use crate::base::{Diagnostic, Span};
use crate::files::{LevelFiles, Opened};
use crate::import::json::read_structs;

pub struct LinkedFiles<'a> {
    pub source: &'a mut dyn LevelFiles,
    /// About any of the files that have been read.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> LinkedFiles<'a> {
    pub fn new(source: &'a mut dyn LevelFiles) -> Self {
        Self { source, warnings: Vec::new() }
    }

    /// Opens a file that the file `from` names.
    pub fn open(&mut self, from: &Opened, path: &str) -> Result<Opened, Diagnostic> {
        // JSON escapes the slashes of a path, so only its last part can be searched for.
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        self.source.beside(from, path, &Span::new(&from.file, 0).find(file_name))
    }

    /// The contents of a file that the file `from` names.
    pub fn read<T: DeserializeOwned>(&mut self, from: &Opened, path: &str) -> Result<(T, Opened), Diagnostic> {
        let opened = self.open(from, path)?;
        let json = parse_xml_or_json(&opened.file)?;
        let contents = read_structs(&opened.file, &json, &json, &mut self.warnings)?;
        Ok((contents, opened))
    }
}
