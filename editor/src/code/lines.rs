//! Indenting, and commenting lines out.

use std::ops::Range;

use super::syntax::{Language, Within, line_end, line_start, word_at, word_start};

const INDENT: &str = "  ";

/// Some text, and what is selected of it.
pub struct Editable<'a> {
    pub text: &'a mut String,
    pub selection: Range<usize>,
    pub language: Language,
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn opens_block(line: &str, language: Language) -> bool {
    let code = if let Within::Comment(start) = language.within(line) { &line[..start] } else { line }.trim_end();
    let ends_function_head =
        code.rsplit_once("function").is_some_and(|(_, rest)| rest.find(')') == rest.len().checked_sub(1));
    code.ends_with(['{', '(', '['])
        || (ends_function_head && code.ends_with(')'))
        || matches!(&code[word_start(code)..], "then" | "do" | "else" | "repeat")
}

fn closes_block(line: &str) -> bool {
    let code = line.trim_start();
    code.starts_with(['}', ')', ']']) || matches!(&code[word_at(code, 0)], "end" | "else" | "elseif" | "until")
}

fn indentation_after(line: &str, language: Language) -> String {
    format!("{}{}", indentation(line), if opens_block(line, language) { INDENT } else { "" })
}

fn outdented(line: &str) -> &str {
    [INDENT, "\t", " "].into_iter().find_map(|indent| line.strip_prefix(indent)).unwrap_or(line)
}

impl Editable<'_> {
    /// The cursor goes after what is put in.
    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        let end = range.start + with.len();
        self.text.replace_range(range, with);
        self.selection = end..end;
    }

    /// Starts a new line, as far in as it belongs.
    pub fn break_line(&mut self) {
        self.align_closing_line();
        let Range { start, end } = self.selection;
        let line = &self.text[line_start(self.text, start)..start];
        let inner = format!("\n{}", indentation_after(line, self.language));
        let is_between_brackets = opens_block(line, self.language) && self.text[end..].starts_with(['}', ')', ']']);
        let outer = if is_between_brackets { format!("\n{}", indentation(line)) } else { String::new() };
        let blank_from = if line.trim().is_empty() { start - line.len() } else { start };
        self.replace(blank_from..end, &inner);
        self.text.insert_str(self.selection.end, &outer);
    }

    /// Moves the cursor's line out, if it ends a block and is still as far in as the block's own lines.
    pub fn align_closing_line(&mut self) {
        let start = line_start(self.text, self.selection.start);
        let line = &self.text[start..self.selection.start];
        let Some(above) = self.text[..start].lines().rfind(|line| !line.trim().is_empty()) else { return };
        if closes_block(line) && indentation(line) == indentation_after(above, self.language) {
            let removed = line.len() - outdented(line).len();
            self.text.drain(start..start + removed);
            self.selection = self.selection.start - removed..self.selection.end - removed;
        }
    }

    pub fn indent(&mut self) {
        if self.selection.is_empty() {
            self.replace(self.selection.clone(), INDENT);
        } else {
            self.change_lines(|line| if line.is_empty() { String::new() } else { format!("{INDENT}{line}") });
        }
    }

    pub fn outdent(&mut self) {
        self.change_lines(|line| outdented(line).to_owned());
    }

    pub fn toggle_comment(&mut self) {
        let mark = self.language.comment_mark();
        let lines = || self.text[self.whole_lines()].lines().filter(|line| !line.trim().is_empty());
        let are_comments = lines().all(|line| line.trim_start().starts_with(mark));
        let margin = lines().map(|line| indentation(line).len()).min().unwrap_or(0);
        self.change_lines(|line| match line.trim_start().strip_prefix(mark) {
            _ if line.trim().is_empty() => line.to_owned(),
            Some(rest) if are_comments => format!("{}{}", indentation(line), rest.strip_prefix(' ').unwrap_or(rest)),
            _ => format!("{}{mark} {}", &line[..margin], &line[margin..]),
        });
    }

    /// A selection that ends at the start of a line leaves that line out.
    fn whole_lines(&self) -> Range<usize> {
        let Range { start, end } = self.selection;
        let last = if self.text[start..end].ends_with('\n') { end - 1 } else { end };
        line_start(self.text, start)..line_end(self.text, last)
    }

    /// A selection grows to the whole lines. A bare cursor keeps its distance from the end of its line.
    fn change_lines(&mut self, change: impl Fn(&str) -> String) {
        let lines = self.whole_lines();
        let changed = self.text[lines.clone()].split('\n').map(change).collect::<Vec<_>>().join("\n");
        let end = lines.start + changed.len();
        self.selection = if self.selection.is_empty() {
            let cursor = end.saturating_sub(lines.end - self.selection.end).max(lines.start);
            cursor..cursor
        } else {
            lines.start..end
        };
        self.text.replace_range(lines, &changed);
    }
}
