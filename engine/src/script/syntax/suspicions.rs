//! Names and arguments that cannot be right, and assignments that would keep state outside an agent.

use full_moon::ast::{Call, FunctionArgs, Index, MethodCall, Prefix, Suffix};
use full_moon::tokenizer::TokenReference;

use super::scopes::Scopes;
use super::tokens::{NamedCall, all_arguments, argument, dotted_name, line_of, quoted, root_name, word};
use crate::base::{Code, Name, nearest};
use crate::script::analysis::{OuterWrite, Suspicion};
use crate::script::{api, sandbox};

const WEAK_TABLE: &str = "`__mode` has no effect, since what a weak table held would differ from run to run; take it \
    out, and remove old entries yourself";

#[derive(Default)]
pub struct Checker {
    /// How many type annotations the walk is inside. Nothing in them runs.
    pub open_types: usize,
    pub suspicions: Vec<Suspicion>,
    pub undefined_names: Vec<Name>,
    pub outer_writes: Vec<OuterWrite>,
}

impl Checker {
    pub fn read(&mut self, token: &TokenReference, scopes: &Scopes) {
        let name = word(token);
        if self.open_types > 0 || !scopes.is_global(name) || sandbox::global_names().any(|global| global == name) {
            return;
        }
        let locals = scopes.blocks.iter().flatten().map(|local| local.name.as_str());
        self.suspect(Code::UnknownName, token, sandbox::unknown_global(name, locals));
        self.undefined_names.push(name.into());
    }

    pub fn write(&mut self, token: &TokenReference, scopes: &Scopes) {
        let name = word(token);
        let Some(block) = scopes.block_of(name) else {
            return self.suspect(Code::ScriptError, token, sandbox::global_write(name));
        };
        for function in scopes.functions.iter().filter(|function| function.outer_blocks > block) {
            self.outer_writes.push(OuterWrite {
                function_line: function.line,
                name: name.into(),
                line: line_of(token),
            });
        }
    }

    /// Checks a name or a string that may be used as a key.
    pub fn key(&mut self, token: &TokenReference) {
        if word(token) == "__mode" || quoted(token).is_some_and(|text| text == "__mode") {
            self.warn(Code::BadValue, token, WEAK_TABLE.into());
        }
    }

    pub fn named_call(&mut self, call: &NamedCall, scopes: &Scopes) {
        match word(call.name) {
            name if !scopes.is_global(name) => {}
            "vec" if argument(call.arguments, 2).is_some() => {
                self.warn(Code::BadCall, call.name, api::surplus_arguments("vec", 2));
            }
            "find" => self.options(call.arguments, 1, api::FIND_OPTIONS.keys, true),
            _ => {}
        }
    }

    /// Checks `agent.x`, `world:y()`, `math.z` and the like.
    pub fn path(&mut self, prefix: &Prefix, suffixes: &[&Suffix], scopes: &Scopes) {
        let owner = root_name(prefix).unwrap_or_default();
        let class = match owner {
            "agent" => Some(api::Class::Agent),
            "world" if scopes.is_global(owner) => Some(api::Class::World),
            _ => None,
        };
        for (index, suffix) in suffixes.iter().enumerate() {
            match suffix {
                Suffix::Call(Call::MethodCall(call)) => self.arguments(call, class.filter(|_| index == 0)),
                Suffix::Index(Index::Dot { name, .. }) => self.key(name),
                _ => {}
            }
        }
        match (class, suffixes) {
            (Some(class), [Suffix::Call(Call::MethodCall(call)), ..]) => self.member(class, call.name(), true),
            (Some(class), [Suffix::Index(Index::Dot { name, .. }), ..]) => self.member(class, name, false),
            (None, [first, rest @ ..]) if scopes.is_global(owner) => {
                if let Some(name) = dotted_name(first) {
                    self.library_member(owner, name, !rest.is_empty());
                }
            }
            _ => {}
        }
    }

    fn member(&mut self, class: api::Class, token: &TokenReference, is_called: bool) {
        let complaint = match class {
            api::Class::Agent => agent_complaint(word(token), is_called),
            _ => api::complaint(class, word(token), is_called),
        };
        if let Some(complaint) = complaint {
            self.suspect(Code::UnknownName, token, complaint);
        }
    }

    /// A name that a library lacks is nil. A script may test for that, as in `math.tointeger or math.floor`.
    fn library_member(&mut self, library: &str, token: &TokenReference, is_used: bool) {
        let Some(complaint) = sandbox::unknown_in_library(library, word(token)) else { return };
        if is_used {
            self.suspect(Code::UnknownName, token, complaint);
        } else if nearest(word(token), sandbox::library_names(library).unwrap_or_default()).is_some() {
            self.warn(Code::UnknownName, token, complaint);
        }
    }

    /// `class` is that of the receiver, if its name tells. Any other receiver may be an agent too.
    fn arguments(&mut self, call: &MethodCall, class: Option<api::Class>) {
        let name = word(call.name());
        let Some(method) = class.unwrap_or(api::Class::Agent).method(name) else { return };
        if let Some(options) = method.options {
            self.options(call.args(), options.position, options.table.keys, class.is_some());
        }
        if class.is_some() && all_arguments(call.args()).skip(method.arguments).any(|argument| !argument.is_nil()) {
            self.warn(Code::BadCall, call.name(), api::surplus_arguments(name, method.arguments));
        }
    }

    /// Unless the call `is_ours` for certain, only a near miss counts.
    fn options(&mut self, arguments: &FunctionArgs, position: usize, known: &[&str], is_ours: bool) {
        for key in argument(arguments, position).map(|table| table.keys()).unwrap_or_default() {
            let Some(complaint) = api::unknown_option(word(key), known) else { continue };
            if is_ours {
                self.suspect(Code::UnknownKey, key, complaint);
            } else if nearest(word(key), known).is_some() {
                self.warn(Code::UnknownKey, key, complaint);
            }
        }
    }

    /// Notes what will be an error if its line is reached.
    fn suspect(&mut self, code: Code, token: &TokenReference, message: String) {
        if self.open_types == 0 {
            self.suspicions.push(Suspicion { code, line: line_of(token), message, stops_script: true });
        }
    }

    fn warn(&mut self, code: Code, token: &TokenReference, message: String) {
        self.suspicions.push(Suspicion { code, line: line_of(token), message, stops_script: false });
    }
}

/// Only convention says that a variable called `agent` is one, so only a near miss is worth a word.
fn agent_complaint(name: &str, is_called: bool) -> Option<String> {
    let complaint = api::complaint(api::Class::Agent, name, is_called)?;
    let is_member = api::Class::Agent.names().any(|member| member == name);
    (is_member || nearest(name, api::Class::Agent.names()).is_some()).then_some(complaint)
}
