//! Colouring Lua and TOML. It is our own since `egui_code_editor` does not build with egui's persistence.

use eframe::egui::text::LayoutJob;
use eframe::egui::{FontId, TextFormat, Ui};
use zaroff_engine::Rgba;

use super::syntax::{KEYWORDS, Language};
use crate::theme::legible;

const ENGINE_NAMES: &str = "agent behavior choice curve drive find hud machine operator param repertoire require rules self task tree vec world";
const COMMENT: Rgba = [139, 148, 158, 255];
const TEXT: Rgba = [150, 205, 130, 255];
const NUMBER: Rgba = [240, 180, 100, 255];
const KEYWORD: Rgba = [240, 130, 170, 255];
const NAME: Rgba = [120, 185, 255, 255];

struct Token {
    bytes: usize,
    /// `None` for the colour of ordinary text.
    color: Option<Rgba>,
}

/// The token that some code starts with.
fn token(code: &str, language: Language, starts_line: bool) -> Token {
    let is_lua = language == Language::Lua;
    let first = code.chars().next().expect("there is some code left");
    let until = |stop: fn(char) -> bool| code.find(stop).unwrap_or(code.len());
    let through = |end: &str| code.find(end).map_or(code.len(), |at| at + end.len());
    let colored = |bytes: usize, color: Rgba| Token { bytes, color: Some(color) };
    match first {
        '-' if is_lua && code.starts_with("--[[") => colored(through("]]"), COMMENT),
        '[' if is_lua && code.starts_with("[[") => colored(through("]]"), TEXT),
        _ if code.starts_with(if is_lua { "--" } else { "#" }) => colored(until(|c| c == '\n'), COMMENT),
        '[' if !is_lua && starts_line => colored(until(|c| c == '\n' || c == '#'), NAME),
        '"' | '\'' => colored(string_bytes(code, first), TEXT),
        '0'..='9' => colored(until(|c| !c.is_alphanumeric() && c != '.'), NUMBER),
        _ if first.is_alphabetic() || first == '_' => {
            let bytes = until(|c| !c.is_alphanumeric() && c != '_');
            Token { bytes, color: if is_lua { color_of_lua_word(&code[..bytes]) } else { None } }
        }
        _ => Token { bytes: first.len_utf8(), color: None },
    }
}

/// The length of the string that some code starts with. One that is never closed ends with its line.
fn string_bytes(code: &str, quote: char) -> usize {
    let mut characters = code.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote || character == '\n' {
            return at + 1;
        }
    }
    code.len()
}

fn color_of_lua_word(word: &str) -> Option<Rgba> {
    let is_among = |words: &str| words.split(' ').any(|other| other == word);
    if is_among(KEYWORDS) { Some(KEYWORD) } else { is_among(ENGINE_NAMES).then_some(NAME) }
}

pub fn job(ui: &Ui, text: &str, language: Language, font: FontId) -> LayoutJob {
    let plain = TextFormat::simple(font.clone(), ui.visuals().text_color());
    let mut job = LayoutJob::default();
    // Tokens with no colour are gathered, and added as one run.
    let mut plain_from = 0;
    let mut at = 0;
    while at < text.len() {
        let starts_line = at == 0 || text[..at].ends_with('\n');
        let token = token(&text[at..], language, starts_line);
        let end = at + token.bytes;
        if let Some(color) = token.color {
            job.append(&text[plain_from..at], 0.0, plain.clone());
            job.append(&text[at..end], 0.0, TextFormat::simple(font.clone(), legible(ui, color)));
            plain_from = end;
        }
        at = end;
    }
    job.append(&text[plain_from..], 0.0, plain);
    job
}
