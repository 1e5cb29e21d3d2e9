//! Names that cannot be right, and assignments that would keep state outside an agent.

use full_moon::ast::{Call, Index, Prefix, Suffix};
use full_moon::tokenizer::TokenReference;

use super::scopes::Scopes;
use super::tokens::{line_of, root_name, word};
use crate::base::{Code, Name, nearest, suggest};
use crate::script::analysis::{OuterWrite, Suspicion};
use crate::script::{api, sandbox};

#[derive(Default)]
pub struct Checker {
    pub suspicions: Vec<Suspicion>,
    pub undefined_names: Vec<Name>,
    pub outer_writes: Vec<OuterWrite>,
}

impl Checker {
    pub fn read(&mut self, token: &TokenReference, scopes: &Scopes) {
        let name = word(token);
        if !scopes.is_global(name) || sandbox::global_names().any(|global| global == name) {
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

    /// Checks `agent.x`, `world:y()`, `math.z` and the like.
    pub fn member(&mut self, prefix: &Prefix, first_suffix: Option<&Suffix>, scopes: &Scopes) {
        let Some(owner) = root_name(prefix) else { return };
        let token = match first_suffix {
            Some(Suffix::Index(Index::Dot { name, .. })) => name,
            Some(Suffix::Call(Call::MethodCall(call))) => call.name(),
            _ => return,
        };
        let name = word(token);
        let is_called = matches!(first_suffix, Some(Suffix::Call(_)));
        let complaint = match owner {
            "agent" => agent_complaint(name, is_called),
            _ if !scopes.is_global(owner) => None,
            "world" => api::complaint(api::Class::World, name, is_called),
            library => library_complaint(library, name),
        };
        if let Some(complaint) = complaint {
            self.suspect(Code::UnknownName, token, complaint);
        }
    }

    fn suspect(&mut self, code: Code, token: &TokenReference, message: String) {
        self.suspicions.push(Suspicion { code, line: line_of(token), message });
    }
}

/// Only convention says that a variable called `agent` is one, so only a near miss is worth a word.
fn agent_complaint(name: &str, is_called: bool) -> Option<String> {
    let complaint = api::complaint(api::Class::Agent, name, is_called)?;
    let is_member = api::Class::Agent.names().any(|member| member == name);
    (is_member || nearest(name, api::Class::Agent.names()).is_some()).then_some(complaint)
}

fn library_complaint(library: &str, name: &str) -> Option<String> {
    let members = sandbox::library_names(library).filter(|members| !members.contains(&name))?;
    Some(format!("`{library}` has no `{name}`; {}", suggest(name, members, "see the Lua reference")))
}
