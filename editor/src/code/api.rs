//! The Lua API, as our own definitions for LuaLS describe it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::syntax::{is_word_character, word_at, word_start};

pub static API: LazyLock<Api> = LazyLock::new(Api::read);

/// How many `local`s are followed to find the class of one.
const MOST_HOPS: usize = 4;

/// A function, a table or a field.
pub struct Member {
    pub name: &'static str,
    /// Its line of the definitions, without the marks.
    pub signature: String,
    pub help: String,
    /// Whether it is called with a colon.
    pub is_method: bool,
    /// That of its value, or of what it returns.
    class: &'static str,
    /// The path of the definitions, from a pack's folder.
    pub file: String,
    pub line: u32,
}

#[derive(Default)]
struct Class {
    parent: Option<&'static str>,
    members: Vec<Member>,
}

#[derive(Default)]
pub struct Api {
    pub globals: Vec<Member>,
    classes: BTreeMap<&'static str, Class>,
}

/// What the comments above a declaration have said.
#[derive(Default)]
struct Annotations {
    help: Vec<String>,
    class: &'static str,
}

/// The path from a pack's folder, and the text, of each file of definitions.
pub fn definition_files() -> impl Iterator<Item = (String, &'static str)> {
    let files = zaroff_scripts::FILES.iter().filter(|file| file.path.starts_with("types/"));
    files.map(|file| (format!("scripts/{}", file.path), str::from_utf8(file.contents).expect("the library is UTF-8")))
}

fn first_word(text: &str) -> &str {
    &text[word_at(text, 0)]
}

/// The class that a type begins with. A list has none.
fn class_in(written_type: &'static str) -> &'static str {
    let name = first_word(written_type);
    if written_type[name.len()..].starts_with('[') { "" } else { name }
}

impl Api {
    fn read() -> Self {
        let mut api = Self::default();
        for (file, text) in definition_files() {
            let mut above = Annotations::default();
            for (line, number) in text.lines().zip(1..) {
                let member = |name, signature: &str, above: &Annotations| Member {
                    name,
                    signature: signature.to_owned(),
                    help: above.help.join("\n"),
                    is_method: false,
                    class: above.class,
                    file: file.clone(),
                    line: number,
                };
                match line.strip_prefix("---") {
                    Some(comment) => api.read_comment(comment, &mut above, member),
                    None => api.read_declaration(line, &std::mem::take(&mut above), member),
                }
            }
        }
        api
    }

    fn read_comment(
        &mut self,
        comment: &'static str,
        above: &mut Annotations,
        member: impl Fn(&'static str, &str, &Annotations) -> Member,
    ) {
        match comment.split_once(' ').unwrap_or((comment, "")) {
            ("@class", rest) => {
                above.class = first_word(rest);
                self.classes.entry(above.class).or_default().parent = rest.split_once(": ").map(|(_, parent)| parent);
            }
            ("@field", rest) => {
                // A field that is named `public` has that word twice, since it is also a visibility.
                let rest = rest.strip_prefix("public ").unwrap_or(rest);
                let Some((name, after)) = rest.split_once(' ').filter(|_| !rest.starts_with('[')) else { return };
                // The help is the first sentence, and a type has no word after a bare space that starts with a capital.
                let starts_help = |&(at, _): &(usize, &str)| {
                    !after[..at].ends_with([':', ',']) && after[at + 1..].starts_with(|next: char| !next.is_lowercase())
                };
                let (written_type, help) =
                    after.split_at(after.match_indices(' ').find(starts_help).map_or(after.len(), |(at, _)| at));
                let own = Annotations { help: vec![help.trim().into()], class: class_in(written_type) };
                let field = member(first_word(name), &format!("{name}: {written_type}"), &own);
                self.classes.entry(above.class).or_default().members.push(field);
            }
            ("@param", rest) => above.help.push(format!("• {}", rest.replacen(' ', ": ", 1))),
            ("@return", rest) => {
                above.help.push(format!("Returns {rest}"));
                above.class = if above.class.is_empty() { class_in(rest) } else { above.class };
            }
            ("@type", rest) => above.class = class_in(rest),
            (tag, _) if tag.starts_with('@') => {}
            _ => above.help.push(comment.into()),
        }
    }

    fn read_declaration(
        &mut self,
        line: &'static str,
        above: &Annotations,
        member: impl Fn(&'static str, &str, &Annotations) -> Member,
    ) {
        if let Some(signature) = line.strip_prefix("function ").and_then(|rest| rest.strip_suffix(" end")) {
            let path = signature.split('(').next().unwrap_or_default();
            let Some((owner, name)) = path.split_once(['.', ':']) else {
                return self.globals.push(member(path, signature, above));
            };
            let function = Member { is_method: path.contains(':'), ..member(name, signature, above) };
            let class = self.global(owner).map_or(owner, |global| global.class);
            self.classes.entry(class).or_default().members.push(function);
        } else if let Some((name, _)) = line.split_once(" = ").filter(|(name, _)| name.chars().all(is_word_character)) {
            let class = if above.class.is_empty() { name } else { above.class };
            self.globals.push(Member { class, ..member(name, name, above) });
        }
    }

    fn global(&self, name: &str) -> Option<&Member> {
        self.globals.iter().find(|global| global.name == name)
    }

    /// With those that it inherits.
    fn members_of(&self, class: &str) -> impl Iterator<Item = &Member> + use<'_> {
        let lineage = std::iter::successors(self.classes.get(class), |class| self.classes.get(class.parent?));
        lineage.flat_map(|class| &class.members)
    }

    /// The keys of the tables that define activities, and of tables of options.
    pub fn table_keys(&self) -> impl Iterator<Item = &Member> {
        let tables = self.classes.iter().filter(|(name, _)| name.ends_with("Spec") || name.ends_with("Options"));
        tables.flat_map(|(_, class)| &class.members)
    }

    /// What can come after some code that ends in a dot or a colon; `None` if it ends in neither.
    pub fn members_after(&self, code: &str) -> Option<Vec<&Member>> {
        let receiver = code.strip_suffix(['.', ':']).filter(|receiver| !receiver.ends_with('.'))?;
        let wants_method = code.ends_with(':');
        // Nearly everything that a script calls a method of is an agent.
        let class = self.class_of(receiver, MOST_HOPS).unwrap_or(if wants_method { "Agent" } else { "" });
        Some(self.members_of(class).filter(|member| member.is_method == wants_method).collect())
    }

    /// The class of the expression that some code ends with.
    fn class_of(&self, code: &str, hops: usize) -> Option<&'static str> {
        let code = without_last_arguments(code);
        let (before, name) = code.split_at(word_start(code));
        let class = match before.strip_suffix(['.', ':']) {
            Some(receiver) => self.members_of(self.class_of(receiver, hops)?).find(|member| member.name == name)?.class,
            None if name == "agent" || name == "sender" => "Agent",
            None => match before.rfind(&format!("local {name} = ")) {
                Some(at) => self.class_of(&before[..at + before[at..].find('\n')?], hops.checked_sub(1)?)?,
                None => self.global(name)?.class,
            },
        };
        self.classes.contains_key(class).then_some(class)
    }

    /// What the word at a position of a script is.
    pub fn member_at(&self, text: &str, at: usize) -> Option<&Member> {
        let word = word_at(text, at);
        let name = &text[word.clone()];
        match self.members_after(&text[..word.start]) {
            Some(members) => members.into_iter().find(|member| member.name == name),
            None if text[word.end..].starts_with(" = ") => self.table_keys().find(|key| key.name == name),
            None => self.global(name),
        }
    }
}

/// `agent:nearest("prey")` gives `agent:nearest`.
fn without_last_arguments(code: &str) -> &str {
    let mut depth = 0;
    for (at, character) in code.char_indices().rev() {
        match character {
            ')' | '}' => depth += 1,
            '(' | '{' if depth == 1 => return code[..at].trim_end(),
            '(' | '{' if depth > 1 => depth -= 1,
            _ if depth == 0 => break,
            _ => {}
        }
    }
    code
}
