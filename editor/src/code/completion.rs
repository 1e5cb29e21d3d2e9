//! What could be meant by the start of a word.

use std::collections::BTreeSet;

use zaroff_session::{Loaded, SCHEMA, Section};

use super::api::{API, Member};
use super::syntax::{KEYWORDS, Language, Within, is_word_character, line_start, word_start};

const SELECTORS: [&str; 4] = ["prey", "predator", "friend", "own_group"];

#[derive(Clone, Debug)]
pub struct Offer {
    pub name: String,
    /// Its signature, or what kind of thing it is.
    pub summary: String,
    pub help: String,
}

pub struct Completion {
    /// Where the word begins.
    pub start: usize,
    /// It is never empty.
    pub offers: Vec<Offer>,
}

impl Offer {
    fn plain(name: &str, summary: &str) -> Self {
        Self { name: name.into(), summary: summary.into(), help: String::new() }
    }

    fn of(member: &Member) -> Self {
        Self { name: member.name.into(), summary: member.signature.clone(), help: member.help.clone() }
    }
}

/// With nothing typed of the word, there are offers only after a dot or a colon, or if they were `asked_for`.
pub fn complete(
    text: &str,
    cursor: usize,
    language: Language,
    loaded: Option<&Loaded>,
    asked_for: bool,
) -> Option<Completion> {
    let line = line_start(text, cursor);
    let (start, mut offers) = match language.within(&text[line..cursor]) {
        Within::Comment(_) => return None,
        Within::Text(start) => (line + start, names(loaded?)),
        Within::Code => {
            let start = word_start(&text[..cursor]);
            let before = &text[..start];
            (start, if language == Language::Lua { lua_words(text, before) } else { toml_keys(before)? })
        }
    };
    let typed = &text[start..cursor];
    let is_wanted = asked_for || !typed.is_empty() || text[..start].ends_with(['.', ':']);
    let is_whole = offers.iter().any(|offer| offer.name == typed && offer.summary == "keyword");
    let mut seen = BTreeSet::new();
    offers.retain(|offer| offer.name.starts_with(typed) && offer.name != typed && seen.insert(offer.name.clone()));
    (is_wanted && !is_whole && !offers.is_empty()).then_some(Completion { start, offers })
}

/// What a string may name.
fn names(loaded: &Loaded) -> Vec<Offer> {
    let mut offers = Vec::from(SELECTORS.map(|selector| Offer::plain(selector, "selector")));
    for section in Section::ALL {
        offers.extend(section.tables(&loaded.scenario).iter().map(|(name, _)| Offer::plain(name, section.noun())));
    }
    offers.extend(loaded.activities.iter().map(|name| Offer::plain(name, "activity")));
    offers
}

/// `before` is the text up to the word.
fn lua_words(text: &str, before: &str) -> Vec<Offer> {
    let is_name = |word: &&str| word.starts_with(|first: char| first.is_alphabetic() || first == '_');
    if let Some(members) = API.members_after(before) {
        // What the script has written after the same name, as with the fields of `self` and of `memory`.
        let receiver = &before[word_start(&before[..before.len() - 1])..];
        let rests = text.split(receiver).skip(1).filter(|_| receiver.len() > 1);
        let written = rests.filter_map(|rest| rest.split(|it| !is_word_character(it)).next()).filter(is_name);
        return members
            .into_iter()
            .map(Offer::of)
            .chain(written.map(|word| Offer::plain(word, "in this file")))
            .collect();
    }
    let mut offers: Vec<Offer> = KEYWORDS.split(' ').map(|keyword| Offer::plain(keyword, "keyword")).collect();
    offers.extend(["agent", "self"].map(|name| Offer::plain(name, "what a callback is given")));
    offers.extend(API.globals.iter().chain(API.table_keys()).map(Offer::of));
    let code = text.lines().filter(|line| !line.trim_start().starts_with("--"));
    let written = code.flat_map(|line| line.split(|it| !is_word_character(it))).filter(is_name);
    offers.extend(written.map(|word| Offer::plain(word, "in this file")));
    offers
}

/// The keys of the table that some text ends in, if it ends at the start of a line.
fn toml_keys(before: &str) -> Option<Vec<Offer>> {
    if !before[line_start(before, before.len())..].trim().is_empty() {
        return None;
    }
    let header = before.lines().rev().find_map(|line| Some(line.strip_prefix('[')?.split_once(']')?.0));
    let keys: Vec<&str> = header.map_or(Vec::new(), |header| header.split('.').collect());
    let table = match keys[..] {
        [] => &*SCHEMA,
        [key] => &SCHEMA["properties"][key],
        [section, _] => &SCHEMA["definitions"][section.trim_end_matches('s')],
        _ => return None,
    };
    let offer = |(key, schema): (&String, &serde_json::Value)| Offer {
        help: schema["description"].as_str().unwrap_or_default().into(),
        ..Offer::plain(key, key)
    };
    Some(table["properties"].as_object()?.iter().map(offer).collect())
}
