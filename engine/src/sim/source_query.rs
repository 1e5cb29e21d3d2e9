//! Finding the line of Lua behind something that is shown.

use super::Sim;
use crate::base::Span;

/// Where to look for a line. A Lua table does not know where it was written, so this goes by the words on the way.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct SourceQuery {
    /// To start from; with none, each of the pack's scripts is searched for any of the words.
    definition: Option<String>,
    words: Vec<String>,
}

impl SourceQuery {
    /// From a definition's first line, on to each word in turn.
    pub fn within(definition: &str, words: &[&str]) -> Self {
        Self { definition: Some(definition.into()), ..Self::anywhere(words) }
    }

    pub fn state(machine: &str, state: &str) -> Self {
        Self::within(machine, &["states", &format!("{state} =")])
    }

    /// The first line of the pack's scripts that holds the first word; failing that, the next word.
    pub fn anywhere(words: &[&str]) -> Self {
        Self { definition: None, words: words.iter().map(|&word| word.into()).collect() }
    }

    pub fn then(mut self, word: impl Into<String>) -> Self {
        self.words.push(word.into());
        self
    }
}

impl Sim {
    /// The file, as errors name it, and the line.
    #[doc(hidden)]
    pub fn line_of(&self, clue: &SourceQuery) -> Option<(String, u32)> {
        clue.locate(&self.program.pack.library).map(|span| (span.file.path.clone(), span.line))
    }
}

impl SourceQuery {
    pub(crate) fn locate(&self, library: &crate::mind::Library) -> Option<Span> {
        let clue = self;
        let Some(definition) = &clue.definition else {
            let files = || library.scripts.values().filter(|file| !file.standard).chain(library.scripts.values());
            return clue
                .words
                .iter()
                .find_map(|word| files().map(|file| Span::new(file, 0).find(word)).find(|span| span.line > 0));
        };
        let start = library.get(library.named(definition)?).span.clone();
        // What is not below may be in a local function or table above.
        let step = |span: Span, word: &String| match (span.find(word), Span::new(&span.file, 0).find(word)) {
            (below, above) if below.line == span.line && above.line > 0 && !below.holds(word) => above,
            (below, _) => below,
        };
        Some(clue.words.iter().fold(start, step))
    }
}
