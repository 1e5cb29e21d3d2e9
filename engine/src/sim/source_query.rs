//! Finding the line of Lua behind something that is shown.

use serde::{Deserialize, Serialize};

use crate::base::Span;
use crate::base::outline::{FieldOwner, ReferenceKind};
use crate::mind::{DecisionKind, Definition, Library, StateDefinition, TransitionId, Trigger};

/// Something in a pack's scripts whose line is wanted. Definitions go by their full names.
///
/// A part of a definition that cannot be found, because code builds it or an edit has removed it, is answered with the
/// line of what it is a part of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant is named for what it finds, and its fields for what they name")]
pub enum SourceQuery {
    /// Has no line.
    #[default]
    Nothing,
    Definition {
        definition: String,
    },
    /// A field of a definition's table, such as `start` or `utility`.
    Field {
        definition: String,
        field: String,
    },
    Param {
        definition: String,
        param: String,
    },
    /// A field of an activity's `self`: its param, or else where it is first set or read.
    SelfField {
        definition: String,
        name: String,
    },
    State {
        machine: String,
        state: String,
    },
    Transition {
        machine: String,
        transition: TransitionId,
    },
    Method {
        task: String,
        method: String,
    },
    /// `index` counts from 0.
    Step {
        task: String,
        method: String,
        index: usize,
    },
    /// `node` is its position in the order of the script, from 0.
    Node {
        tree: String,
        node: usize,
    },
    /// An option of a choice, or one of the factors of its score.
    Option {
        choice: String,
        option: String,
        factor: Option<usize>,
    },
    /// Where a definition first calls an activity.
    Call {
        definition: String,
        activity: String,
    },
    /// The state of that name if the definition is a machine, and otherwise its call of that activity.
    StateOrStep {
        definition: String,
        name: String,
    },
    /// Where an activity, or one of its states, binds a drive. `verb` is the method that does so, such as `attract`.
    Drive {
        definition: String,
        state: Option<String>,
        verb: String,
    },
    /// Where a drive is first bound with `lasting`.
    LastingDrive,
    /// The first handler or transition that waits for a message.
    Handler {
        message: String,
    },
    /// Where a message, sound or event is first sent.
    Sender {
        message: String,
    },
    /// Where a field of `memory` is first set, or else read.
    Memory {
        name: String,
    },
    /// Where a field of `public` is first set, or else read.
    Public {
        name: String,
    },
    /// Where a value is given to `debug.watch`.
    Watch {
        name: String,
    },
    /// Where the rules work out a metric.
    Metric {
        name: String,
    },
    /// A field of the rules' `self`.
    RulesField {
        name: String,
    },
}

impl SourceQuery {
    /// The line that made a decision.
    pub(crate) fn of_decision(decision: &DecisionKind) -> Self {
        match decision {
            DecisionKind::Entered { machine, cause, .. } => match cause.transition.clone() {
                Some(transition) => Self::Transition { machine: machine.to_string(), transition },
                None => Self::Field { definition: machine.to_string(), field: "start".into() },
            },
            DecisionKind::Stepped { task, step, .. } => {
                Self::Call { definition: task.to_string(), activity: step.to_string() }
            }
            DecisionKind::Interrupted { tree, node, .. } => Self::Node { tree: tree.to_string(), node: *node as usize },
            DecisionKind::Switched { choice, to, .. } => {
                Self::Option { choice: choice.to_string(), option: to.to_string(), factor: None }
            }
            DecisionKind::Chose { behavior, .. } => Self::Definition { definition: behavior.to_string() },
            DecisionKind::Scored { repertoire, .. } => {
                Self::Field { definition: repertoire.to_string(), field: "utility".into() }
            }
            DecisionKind::Received { name, handled: true, .. } => Self::Handler { message: name.to_string() },
            DecisionKind::Received { name, handled: false, .. } => Self::Sender { message: name.to_string() },
        }
    }

    pub(crate) fn locate(&self, library: &Library) -> Option<Span> {
        let rules = || library.rules.map(|key| library.get(key));
        let within = |name: &str, find_part: &dyn Fn(&Definition) -> Option<Span>| {
            let definition = library.definition_named(name)?;
            find_part(definition).or_else(|| Some(definition.span.clone()))
        };
        match self {
            Self::Nothing => None,
            Self::Definition { definition } => within(definition, &|_| None),
            Self::Field { definition, field } => within(definition, &|it| Some(it.written.field(field).span())),
            Self::Param { definition, param } => within(definition, &|it| Some(it.param(param)?.written.span())),
            Self::SelfField { definition, name } => within(definition, &|it| self_field(it, name)),
            Self::State { machine, state } => within(machine, &|it| state_span(it, state)),
            Self::Transition { machine, transition } => within(machine, &|it| transition_span(it, transition)),
            Self::Method { task, method } => within(task, &|it| Some(it.task()?.method_named(method)?.written.span())),
            Self::Step { task, method, index } => {
                within(task, &|it| Some(it.task()?.method_named(method)?.written.field("steps").item(*index).span()))
            }
            Self::Node { tree, node } => within(tree, &|it| Some(it.tree()?.nodes.get(*node)?.written.span())),
            Self::Option { choice, option, factor } => within(choice, &|it| {
                let option = it.choice()?.option_named(option)?;
                Some(factor.and_then(|at| option.factors.get(at)).map_or(&option.written, |it| &it.written).span())
            }),
            Self::Call { definition, activity } => {
                within(definition, &|it| option_span(it, activity).or_else(|| library.span_of_call(it, None, activity)))
            }
            Self::StateOrStep { definition, name } => within(definition, &|it| {
                state_span(it, name).or_else(|| option_span(it, name)).or_else(|| library.span_of_call(it, None, name))
            }),
            Self::Drive { definition, state, verb } => within(definition, &|it| drive(it, state.as_deref(), verb)),
            Self::LastingDrive => anywhere(library, &[ReferenceKind::Key], "lasting"),
            Self::Handler { message } => {
                handler(library, message).or_else(|| anywhere(library, &[ReferenceKind::Text], message))
            }
            Self::Sender { message } => anywhere(library, &[ReferenceKind::Sent, ReferenceKind::Text], message),
            Self::Memory { name } => anywhere(library, &uses_of_field(FieldOwner::Memory), name),
            Self::Public { name } => anywhere(library, &uses_of_field(FieldOwner::Public), name),
            Self::Watch { name } => anywhere(library, &[ReferenceKind::Text], name),
            Self::Metric { name } => rules().map(|rules| metric(rules, name)),
            Self::RulesField { name } => within(&rules()?.name, &|it| self_field(it, name)),
        }
    }
}

fn state_named<'a>(definition: &'a Definition, name: &str) -> Option<&'a StateDefinition> {
    definition.machine()?.states.iter().find(|state| state.name == name)
}

fn option_span(definition: &Definition, option: &str) -> Option<Span> {
    Some(definition.choice()?.option_named(option)?.written.span())
}

fn state_span(definition: &Definition, name: &str) -> Option<Span> {
    Some(state_named(definition, name)?.written.span())
}

fn transition_span(definition: &Definition, id: &TransitionId) -> Option<Span> {
    let transition = definition.machine()?.all_transitions().find(|transition| transition.id == *id);
    transition.map(|transition| transition.written.span()).or_else(|| state_span(definition, id.state.as_ref()?))
}

/// The ways in which a script may spell out a field, with those that say most about it first.
fn uses_of_field(owner: FieldOwner) -> [ReferenceKind; 5] {
    [
        ReferenceKind::Assigned(owner),
        ReferenceKind::Read(owner),
        ReferenceKind::Assigned(FieldOwner::Other),
        ReferenceKind::Key,
        ReferenceKind::Text,
    ]
}

fn self_field(definition: &Definition, name: &str) -> Option<Span> {
    let as_param = definition.param(name).map(|param| param.written.span());
    as_param.or_else(|| uses_of_field(FieldOwner::SelfTable).into_iter().find_map(|kind| near(definition, kind, name)))
}

fn drive(definition: &Definition, state: Option<&str>, verb: &str) -> Option<Span> {
    let state = state.and_then(|state| state_named(definition, state));
    let in_state = state.and_then(|state| state.written.find(ReferenceKind::MethodCall, verb));
    in_state.or_else(|| near(definition, ReferenceKind::MethodCall, verb)).or_else(|| Some(state?.written.span()))
}

fn metric(rules: &Definition, name: &str) -> Span {
    let metrics = rules.written.field("metrics");
    let kinds = [ReferenceKind::Key, ReferenceKind::Assigned(FieldOwner::Other), ReferenceKind::Text];
    kinds.into_iter().find_map(|kind| metrics.find(kind, name)).unwrap_or_else(|| metrics.span())
}

/// Looks inside a definition, and then in the rest of its file, where the functions that it uses may be.
fn near(definition: &Definition, kind: ReferenceKind, name: &str) -> Option<Span> {
    definition.written.find(kind, name).or_else(|| definition.written.outline().find_anywhere(kind, name))
}

fn handler(library: &Library, message: &str) -> Option<Span> {
    let event = Trigger::Message(message.into());
    let handler_in = |definition: &Definition| {
        if definition.on.iter().any(|handler| handler.message == message) {
            return Some(definition.written.field("on").field(message).span());
        }
        let transition = definition.machine()?.all_transitions().find(|it| it.on.as_ref() == Some(&event))?;
        Some(transition.written.span())
    };
    library.definitions().filter_map(handler_in).min_by_key(|span| span.file.standard)
}

/// Looks through every script for each kind of use in turn. The pack's own scripts come before the standard library.
fn anywhere(library: &Library, kinds: &[ReferenceKind], name: &str) -> Option<Span> {
    kinds.iter().find_map(|&kind| {
        let uses = library.outlines.iter().filter_map(|outline| outline.find_anywhere(kind, name));
        uses.min_by_key(|span| span.file.standard)
    })
}
