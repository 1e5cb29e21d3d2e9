//! The names that a pack's scripts give to things, for an editor to offer and to check.

use std::collections::BTreeSet;

use super::inspector::Inspector;
use crate::base::outline::ReferenceKind;
use crate::base::{GroupId, suggest};
use crate::mind::{Definition, Kind};

impl Inspector<'_> {
    /// The activities that can be called by name, the standard library's last.
    pub fn activity_names(self) -> Vec<String> {
        self.definition_names(Definition::is_activity)
    }

    /// The scripts that can referee.
    pub fn rules_names(self) -> Vec<String> {
        self.definition_names(|definition| matches!(definition.kind, Kind::Rules { .. }))
    }

    fn definition_names(self, is_wanted: impl Fn(&Definition) -> bool) -> Vec<String> {
        let mut wanted: Vec<&Definition> = self
            .library()
            .definitions()
            .filter(|definition| !definition.is_inline() && is_wanted(definition))
            .collect();
        wanted.sort_by_key(|definition| definition.span.file.standard);
        wanted.iter().map(|definition| definition.name.to_string()).collect()
    }

    /// The arguments that an activity declares.
    pub fn argument_names(self, activity: &str) -> Vec<String> {
        let arguments = self.library().definition_named(activity).and_then(|definition| definition.args.as_ref());
        arguments.into_iter().flatten().map(|argument| argument.name.to_string()).collect()
    }

    /// Checks that some machine has this state, some choice this option, or some repertoire this behavior. It may be
    /// written as `pursue` or as `guard:pursue`.
    pub fn check_state_name(self, name: &str) -> Result<(), String> {
        let mut known = BTreeSet::new();
        for definition in self.library().definitions() {
            for part in self.parts_of(definition) {
                known.insert(if name.contains(':') { format!("{}:{part}", definition.name) } else { part });
            }
        }
        if known.contains(name) {
            return Ok(());
        }
        let advice = suggest(name, &known, "the Graph panel shows those of the selected agent");
        Err(format!("there is no state, option or repertoire's behavior `{name}`; {advice}"))
    }

    fn parts_of(self, definition: &Definition) -> Vec<String> {
        let library = self.library();
        match &definition.kind {
            Kind::Machine(machine) => machine.states.iter().map(|state| state.name.to_string()).collect(),
            Kind::Choice(choice) => choice.options.iter().map(|option| option.name.to_string()).collect(),
            Kind::Repertoire(_) => {
                let key = library.named(&definition.name).expect("a definition is known by its name");
                let groups = (0..self.scenario().groups.len()).map(GroupId::at);
                let behaviors =
                    groups.flat_map(|group| library.policy(key, Some(group)).behaviors(library, definition));
                behaviors.map(String::from).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Checks that some script could send a message of this name, by spelling it out.
    pub fn check_message_name(self, name: &str) -> Result<(), String> {
        let references = || self.library().outlines.iter().flat_map(|outline| &outline.references);
        let could_be_sent = |kind| matches!(kind, ReferenceKind::Sent | ReferenceKind::Text);
        let has_handler = self.library().definitions().any(|definition| definition.handler_of(&name.into()).is_some());
        if has_handler || references().any(|reference| reference.name == name && could_be_sent(reference.kind)) {
            return Ok(());
        }
        let sent = references().filter(|reference| reference.kind == ReferenceKind::Sent);
        let advice = suggest(name, sent.map(|reference| &reference.name), "check its spelling");
        Err(format!("no script spells out a message or event `{name}`; {advice}"))
    }
}
