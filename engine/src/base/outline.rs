//! Where the tables, functions and names of a script are written.
//!
//! A Lua table does not know where it was written, so this is recorded from the syntax tree as a script is compiled.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::name::Name;
use super::source::{SourceFile, Span};
use super::value::Value;

/// The outline of one script. Tables and functions are known by the byte offset of their opening bracket.
#[derive(Debug)]
pub struct Outline {
    pub file: Arc<SourceFile>,
    pub tables: BTreeMap<usize, TableOutline>,
    pub functions: BTreeMap<usize, FunctionOutline>,
    pub references: Vec<Reference>,
    /// In the order of the file.
    pub comments: Vec<Comment>,
}

#[derive(Debug)]
pub struct TableOutline {
    pub lines: RangeInclusive<u32>,
    pub entries: Vec<EntryOutline>,
}

#[derive(Debug)]
pub struct EntryOutline {
    pub key: EntryKey,
    pub line: u32,
    pub value: Constructor,
    /// The variable or the call that gives the value, as `patrol` or `step("north")`.
    pub spelling: Option<Name>,
}

#[derive(Debug, PartialEq)]
pub enum EntryKey {
    Field(Name),
    /// Counted from 0.
    Item(usize),
}

/// The expression that makes a value, after following locals to where they are set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constructor {
    Table(usize),
    Function(usize),
    /// A scalar, or something that code builds.
    Other,
}

#[derive(Debug)]
pub struct FunctionOutline {
    pub name: Option<Name>,
    pub lines: RangeInclusive<u32>,
    pub bytes: Range<usize>,
    /// The bytes of what it returns, if returning is all that it does.
    pub sole_result: Option<Range<usize>>,
    pub return_lines: Vec<u32>,
    /// What its last `return` gives.
    pub result: Constructor,
}

/// A name that the code spells out.
#[derive(Debug)]
pub struct Reference {
    pub kind: ReferenceKind,
    pub name: Name,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReferenceKind {
    /// A string.
    Text,
    /// A key in a table constructor.
    Key,
    MethodCall,
    /// A message, sound or event that is sent.
    Sent,
    Read(FieldOwner),
    Assigned(FieldOwner),
}

/// The table that a field is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldOwner {
    SelfTable,
    Memory,
    Public,
    Other,
}

#[derive(Debug)]
pub struct Comment {
    pub line: u32,
    /// With its leading `--`.
    pub bytes: Range<usize>,
}

impl Outline {
    pub fn empty(file: &Arc<SourceFile>) -> Self {
        Self {
            file: file.clone(),
            tables: BTreeMap::new(),
            functions: BTreeMap::new(),
            references: Vec::new(),
            comments: Vec::new(),
        }
    }

    /// The functions that start on a line, by offset. A running function tells only its line, so it may be any of them.
    pub fn functions_on(&self, line: u32) -> impl Iterator<Item = (&usize, &FunctionOutline)> {
        self.functions.iter().filter(move |(_, function)| *function.lines.start() == line)
    }

    /// The first place within `lines` where `name` is used in the given way.
    pub fn find(&self, kind: ReferenceKind, name: &str, lines: &RangeInclusive<u32>) -> Option<Span> {
        let matches = self.references.iter().filter(|reference| reference.kind == kind && reference.name == name);
        let line = matches.map(|reference| reference.line).filter(|line| lines.contains(line)).min()?;
        Some(Span::new(&self.file, line))
    }

    pub fn find_anywhere(&self, kind: ReferenceKind, name: &str) -> Option<Span> {
        self.find(kind, name, &(0..=u32::MAX))
    }

    /// A stretch of code on one line, without its comments.
    pub fn code(&self, bytes: &Range<usize>) -> String {
        let first_comment = self.comments.partition_point(|comment| comment.bytes.start < bytes.start);
        let comments = self.comments[first_comment..].iter().take_while(|comment| comment.bytes.end <= bytes.end);
        let mut code = String::new();
        let mut copied = bytes.start;
        for comment in comments {
            code += &self.file.text[copied..comment.bytes.start];
            copied = comment.bytes.end;
        }
        code += &self.file.text[copied..bytes.end];
        let lines: Vec<&str> = code.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        lines.join(" ")
    }
}

/// Where a value is written, and the way to where its own entries are.
///
/// An entry that the source does not show, because code builds the table, is taken to be where its table is.
#[derive(Clone)]
pub struct Written {
    outline: Arc<Outline>,
    line: u32,
    value: Constructor,
    spelling: Option<Name>,
}

impl Written {
    pub fn new(outline: &Arc<Outline>, line: u32, value: Constructor) -> Self {
        Self { outline: outline.clone(), line, value, spelling: None }
    }

    pub fn span(&self) -> Span {
        Span::new(&self.outline.file, self.line)
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// See [`EntryOutline::spelling`].
    pub fn spelling(&self) -> Option<&Name> {
        self.spelling.as_ref()
    }

    pub fn field(&self, name: &str) -> Self {
        self.entry(|key| matches!(key, EntryKey::Field(field) if field == name))
    }

    /// An entry of a list, counted from 0.
    pub fn item(&self, index: usize) -> Self {
        self.entry(|key| *key == EntryKey::Item(index))
    }

    /// The entry that a table has under `key`.
    pub fn under(&self, key: &Value) -> Self {
        match key {
            Value::Text(name) => self.field(name),
            Value::Number(position) if *position >= 1.0 => self.item(*position as usize - 1),
            _ => Self::new(&self.outline, self.line, Constructor::Other),
        }
    }

    fn entry(&self, is_wanted: impl Fn(&EntryKey) -> bool) -> Self {
        let entry = self.table().and_then(|table| table.entries.iter().find(|entry| is_wanted(&entry.key)));
        match entry {
            Some(entry) => {
                Self { spelling: entry.spelling.clone(), ..Self::new(&self.outline, entry.line, entry.value) }
            }
            None => Self::new(&self.outline, self.line, Constructor::Other),
        }
    }

    fn table(&self) -> Option<&TableOutline> {
        let Constructor::Table(offset) = self.value else { return None };
        self.outline.tables.get(&offset)
    }

    pub fn function(&self) -> Option<&FunctionOutline> {
        let Constructor::Function(offset) = self.value else { return None };
        self.outline.functions.get(&offset)
    }

    /// The code of this function, on one line.
    pub fn function_source(&self) -> Option<String> {
        Some(self.outline.code(&self.function()?.bytes))
    }

    /// The first place inside this table or function where `name` is used in the given way.
    pub fn find(&self, kind: ReferenceKind, name: &str) -> Option<Span> {
        let lines = self.table().map(|table| &table.lines).or(self.function().map(|function| &function.lines))?;
        self.outline.find(kind, name, lines)
    }

    /// The comment on this line, without its dashes.
    pub fn comment(&self) -> Option<&str> {
        let comments = &self.outline.comments;
        let first = comments.partition_point(|comment| comment.line < self.line);
        let comment = comments.get(first).filter(|comment| comment.line == self.line)?;
        self.outline.file.text[comment.bytes.clone()].strip_prefix("--").map(str::trim)
    }
}

impl std::fmt::Debug for Written {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.outline.file.path, self.line)
    }
}
