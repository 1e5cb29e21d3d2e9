//! Collecting the names whose position tells what they must be the names of.

use full_moon::ast::{Expression, Field, MethodCall, Return, TableConstructor};
use full_moon::tokenizer::TokenReference;

use super::tokens::{Argument, NamedCall, argument as argument_of, line_of, literal, literal_argument, word};
use crate::base::Name;
use crate::script::analysis::{FixtureKind, Mention, MentionKind, Mentions, takes_target};

/// The methods whose first argument must be a target.
const METHODS_OF_TARGETS: [&str; 15] = [
    "sense",
    "offset",
    "resolve",
    "reached",
    "clear_to",
    "direct_to",
    "path_length",
    "path_to",
    "why_no_path",
    "attract",
    "face",
    "open",
    "close",
    "random_point",
    "line_of_sight",
];

/// The methods whose first argument may be a selector, a group or a tag.
const METHODS_OF_SUBJECTS: [&str; 18] = [
    "items",
    "claim",
    "launch",
    "places",
    "doors",
    "walls",
    "sees",
    "nearest",
    "seen_by",
    "visible",
    "crowd",
    "avoid",
    "avoid_sight",
    "watch",
    "agents",
    "send",
    "spawn",
    "join",
];

/// The keys whose value is a selector or a target.
const KEYS_OF_SUBJECTS: [&str; 3] = ["target", "with", "hidden_from"];

/// Which argument names the message, if `method` sends one.
pub fn message_argument(method: &str) -> Option<usize> {
    match method {
        "emit" | "sound" => Some(0),
        "send" => Some(1),
        _ => None,
    }
}

impl Mentions {
    pub(super) fn named_call(&mut self, call: &NamedCall) {
        if word(call.name) == "find" {
            self.add(MentionKind::Subject, literal_argument(call.arguments, 0), call.name);
        }
    }

    pub(super) fn method_call(&mut self, call: &MethodCall) {
        let method = word(call.name());
        let argument = |index: usize| literal_argument(call.args(), index);
        self.computes_messages |= message_argument(method).is_some_and(|index| argument(index).is_none());
        match method {
            "add_tag" => match argument(0) {
                Some(tag) => self.tags.push(tag),
                None => self.computes_tags = true,
            },
            "bind" => {
                let keys = argument_of(call.args(), 2).map(Argument::keys).unwrap_or_default();
                let options = keys.into_iter().map(|key| word(key).into()).collect();
                self.add(MentionKind::Drive { options }, argument(0), call.name());
                self.add(MentionKind::Subject, argument(1), call.name());
            }
            "mark" => {
                self.computes_marks_left |= argument(1).is_none();
                self.add(MentionKind::MarkLeft, argument(1), call.name());
            }
            "marks" => {
                self.computes_marks_read |= argument(0).is_none();
                self.add(MentionKind::MarkRead, argument(0), call.name());
            }
            "place" => self.add(MentionKind::Fixture(FixtureKind::Place), argument(0), call.name()),
            "door" => self.add(MentionKind::Fixture(FixtureKind::Door), argument(0), call.name()),
            "wall" => self.add(MentionKind::Fixture(FixtureKind::Wall), argument(0), call.name()),
            _ if METHODS_OF_TARGETS.contains(&method) => self.add(MentionKind::Target, argument(0), call.name()),
            _ if METHODS_OF_SUBJECTS.contains(&method) => self.add(MentionKind::Subject, argument(0), call.name()),
            _ => {}
        }
        if matches!(method, "spawn" | "move" | "line_of_sight" | "cast") {
            self.add(MentionKind::Target, argument(1), call.name());
        }
    }

    pub(super) fn table(&mut self, table: &TableConstructor) {
        let activity = activity_name(table).unwrap_or_default();
        for field in table.fields() {
            let Field::NameKey { key, value, .. } = field else { continue };
            if takes_target(&activity, word(key)) {
                self.add(MentionKind::Target, literal(value), key);
            } else if KEYS_OF_SUBJECTS.contains(&word(key)) {
                self.add(MentionKind::Subject, literal(value), key);
            }
        }
    }

    /// Notes what a `run` function returns.
    pub(super) fn returned_call(&mut self, statement: &Return) {
        match statement.returns().iter().next() {
            Some(Expression::TableConstructor(call)) => {
                let kind = MentionKind::Activity { arguments: argument_names(call) };
                self.add(kind, activity_name(call), statement.token());
            }
            Some(name) => self.add(MentionKind::Activity { arguments: Vec::new() }, literal(name), statement.token()),
            None => {}
        }
    }

    fn add(&mut self, kind: MentionKind, name: Option<Name>, token: &TokenReference) {
        if let Some(name) = name {
            self.names.push(Mention { kind, name, line: line_of(token) });
        }
    }
}

fn activity_name(call: &TableConstructor) -> Option<Name> {
    call.fields().iter().find_map(|field| match field {
        Field::NoKey(name) => literal(name),
        _ => None,
    })
}

fn argument_names(call: &TableConstructor) -> Vec<Name> {
    let name_of = |field: &Field| match field {
        Field::NameKey { key, .. } => Some(word(key).into()),
        _ => None,
    };
    call.fields().iter().filter_map(name_of).collect()
}
