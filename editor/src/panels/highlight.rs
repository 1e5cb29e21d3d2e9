//! Colouring Lua and TOML. It is our own since `egui_code_editor` does not build with egui's persistence.

use eframe::egui::text::LayoutJob;
use eframe::egui::{FontId, TextFormat, Ui};
use zaroff_engine::Rgba;

use crate::theme::legible;

const KEYWORDS: &str =
    "and break do else elseif end false for function if in local nil not or repeat return then true until while";
const OURS: &str = "agent behavior drive find machine operator param repertoire require rules self task vec world";
const COMMENT: Rgba = [139, 148, 158, 255];
const TEXT: Rgba = [150, 205, 130, 255];
const NUMBER: Rgba = [240, 180, 100, 255];
const KEYWORD: Rgba = [240, 130, 170, 255];
const NAME: Rgba = [120, 185, 255, 255];

/// The length in bytes of the token that some code starts with, and its colour if it has one.
fn token(code: &str, lua: bool, starts_line: bool) -> (usize, Option<Rgba>) {
    let first = code.chars().next().expect("there is some code left");
    let until = |stop: &dyn Fn(char) -> bool| code.find(stop).unwrap_or(code.len());
    let past = |end: &str| code.find(end).map_or(code.len(), |at| at + end.len());
    let among = |words: &str, length: usize| lua && words.split(' ').any(|word| word == &code[..length]);
    match first {
        '-' if lua && code.starts_with("--[[") => (past("]]"), Some(COMMENT)),
        '[' if lua && code.starts_with("[[") => (past("]]"), Some(TEXT)),
        _ if code.starts_with(if lua { "--" } else { "#" }) => (until(&|c| c == '\n'), Some(COMMENT)),
        '[' if !lua && starts_line => (until(&|c| c == '\n' || c == '#'), Some(NAME)),
        '"' | '\'' => {
            let mut escaped = false;
            let mut closes = |c: char| {
                let literal = escaped;
                escaped = !literal && c == '\\';
                !literal && (c == first || c == '\n')
            };
            (code.char_indices().skip(1).find(|&(_, c)| closes(c)).map_or(code.len(), |(at, _)| at + 1), Some(TEXT))
        }
        '0'..='9' => (until(&|c| !c.is_alphanumeric() && c != '.'), Some(NUMBER)),
        _ if first.is_alphabetic() || first == '_' => {
            let length = until(&|c| !c.is_alphanumeric() && c != '_');
            (length, among(KEYWORDS, length).then_some(KEYWORD).or(among(OURS, length).then_some(NAME)))
        }
        _ => (first.len_utf8(), None),
    }
}

pub fn job(ui: &Ui, text: &str, lua: bool, font: FontId) -> LayoutJob {
    let format = |color: Option<Rgba>| {
        TextFormat::simple(font.clone(), color.map_or(ui.visuals().text_color(), |color| legible(ui, color)))
    };
    let (mut job, mut plain, mut at) = (LayoutJob::default(), 0, 0);
    while at < text.len() {
        let (length, color) = token(&text[at..], lua, at == 0 || text[..at].ends_with('\n'));
        if color.is_some() {
            job.append(&text[plain..at], 0.0, format(None));
            job.append(&text[at..at + length], 0.0, format(color));
            plain = at + length;
        }
        at += length;
    }
    job.append(&text[plain..], 0.0, format(None));
    job
}
