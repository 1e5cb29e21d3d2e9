//! Where the name under the cursor is defined.

use zaroff_session::Section;

use super::api::API;
use super::syntax::{Language, Within, is_word_character, line_end, line_start, word_at};

/// A line of a file, by its path from the pack's folder.
#[derive(Debug, PartialEq)]
pub struct Definition {
    pub path: String,
    pub line: u32,
}

/// The files that a name may be defined in.
pub struct Files<'a> {
    /// The one that the cursor is in.
    pub open: &'a str,
    pub scenario: Option<&'a str>,
    pub read: &'a dyn Fn(&str) -> Option<String>,
}

/// The lines of some text that begin with any of some words, counted from 1.
fn lines_starting(text: &str, starts: &[String]) -> Vec<u32> {
    let has_start = |line: &str, start: &String| {
        let rest = line.trim_start().strip_prefix(start);
        rest.is_some_and(|rest| !(start.ends_with(is_word_character) && rest.starts_with(is_word_character)))
    };
    let numbered = text.lines().zip(1..);
    numbered.filter(|(line, _)| starts.iter().any(|start| has_start(line, start))).map(|(_, number)| number).collect()
}

pub fn find(text: &str, cursor: usize, files: &Files) -> Option<Definition> {
    let line = line_start(text, cursor);
    match Language::of(files.open).within(&text[line..cursor]) {
        Within::Text(start) => {
            let name = text[line + start..line_end(text, cursor)].split(['"', '\'']).next()?;
            find_named(text, name, files)
        }
        Within::Code => find_word(text, cursor, files),
        Within::Comment(_) => None,
    }
}

/// A string names a state, a table of the scenario, a script, one of a script's several definitions, or a scenario.
fn find_named(text: &str, name: &str, files: &Files) -> Option<Definition> {
    let in_file = |path: &str, text: &str, starts: &[String]| {
        Some(Definition { path: path.into(), line: *lines_starting(text, starts).first()? })
    };
    let whole_file = |path: String| (files.read)(&path).map(|_| Definition { path, line: 1 });
    let script_path = |name: &str| format!("scripts/{}.lua", name.replace('.', "/"));
    let table = || {
        let headers = Section::ALL.map(|section| format!("[{}.{name}]", section.key()));
        in_file(files.scenario?, &(files.read)(files.scenario?)?, &headers)
    };
    let one_of_several = || {
        let (script, short_name) = name.rsplit_once('.')?;
        in_file(&script_path(script), &(files.read)(&script_path(script))?, &[format!("{short_name} =")])
    };
    (in_file(files.open, text, &[format!("{name} =")]).filter(|_| Language::of(files.open) == Language::Lua))
        .or_else(table)
        .or_else(|| whole_file(script_path(name)))
        .or_else(one_of_several)
        .or_else(|| whole_file(format!("{name}.toml")))
}

/// A word names a local of the script, or some of the API.
fn find_word(text: &str, cursor: usize, files: &Files) -> Option<Definition> {
    let word = word_at(text, cursor);
    let name = Some(&text[word.clone()]).filter(|name| !name.is_empty())?;
    let starts = ["local function", "local", "function"].map(|keywords| format!("{keywords} {name}"));
    let is_member = text[..word.start].ends_with(['.', ':']);
    match lines_starting(&text[..line_end(text, cursor)], &starts).last() {
        Some(&line) if !is_member => Some(Definition { path: files.open.into(), line }),
        _ => API.member_at(text, cursor).map(|member| Definition { path: member.file.clone(), line: member.line }),
    }
}
