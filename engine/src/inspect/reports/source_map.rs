//! Where in the scripts something is written.

use super::inspector::Inspector;
use crate::mind::SourceLine;
use crate::sim::SourceQuery;

impl Inspector<'_> {
    /// The line that a query leads to in the code that is running.
    pub fn line_of(self, query: &SourceQuery) -> Option<SourceLine> {
        let span = query.locate(self.library())?;
        Some(SourceLine { file: span.file.path.clone(), line: span.line })
    }

    /// Whether there is a definition of this name, and it is of the standard library.
    pub fn is_standard(self, definition: &str) -> bool {
        self.library().definition_named(definition).is_some_and(|definition| definition.span.file.standard)
    }
}
