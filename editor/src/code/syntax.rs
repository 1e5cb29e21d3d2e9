//! The little of each language's syntax that editing needs.

use std::ops::Range;

pub const KEYWORDS: &str =
    "and break do else elseif end false for function if in local nil not or repeat return then true until while";

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Lua,
    Toml,
}

/// What the end of the start of a line is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Within {
    Code,
    /// It begins at this position, after its quote.
    Text(usize),
    /// It begins at this position.
    Comment(usize),
}

impl Language {
    pub fn of(path: &str) -> Self {
        if path.to_lowercase().ends_with(".toml") { Self::Toml } else { Self::Lua }
    }

    pub fn comment_mark(self) -> &'static str {
        if self == Self::Lua { "--" } else { "#" }
    }

    pub fn within(self, line: &str) -> Within {
        let mut open_quote = None;
        let mut characters = line.char_indices();
        while let Some((at, character)) = characters.next() {
            match open_quote {
                Some(_) if character == '\\' => drop(characters.next()),
                Some(start) if line[start..].starts_with(character) => open_quote = None,
                None if character == '"' || character == '\'' => open_quote = Some(at),
                None if line[at..].starts_with(self.comment_mark()) => return Within::Comment(at),
                _ => {}
            }
        }
        open_quote.map_or(Within::Code, |start| Within::Text(start + 1))
    }
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Where the word that some text ends with begins.
pub fn word_start(text: &str) -> usize {
    text.trim_end_matches(is_word_character).len()
}

/// The word that a position is in, or at an end of.
pub fn word_at(text: &str, at: usize) -> Range<usize> {
    word_start(&text[..at])..text.len() - text[at..].trim_start_matches(is_word_character).len()
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}
