//! Names that scripts spell out on lines which may never run. A script can serve several scenarios, so for anything
//! but an activity or a drive only a near miss counts.

use std::collections::BTreeSet;

use super::Scenario;
use crate::base::{Diagnostic, Name, ROOT, Span, Table, Value, nearest};
use crate::config::fields::Findings;
use crate::mind::{Call, Definition, Event, Library};
use crate::script::{Compiled, Mention};
use crate::world::Selector;

pub fn lint(scenario: &Scenario, library: &Library, compiled: &Compiled, findings: &Findings) {
    let fixtures = scenario.places.iter().chain(scenario.doors.iter().map(|door| &door.frame)).chain(&scenario.walls);
    let things =
        fixtures.filter(|fixture| fixture.present).flat_map(|fixture| fixture.look.tags.iter().chain([&fixture.name]));
    let things = things.chain(scenario.groups.iter().map(|spec| &spec.group.name)).chain(&library.vocabulary.tags);
    let words = Selector::RELATIONS.map(|(word, _)| word).into_iter().chain(["walls", "doors"]);
    let things: Vec<&str> = things.map(Name::as_str).chain(words).collect();
    let check_thing = |name: &str, span: &Span| {
        if let Some(meant) = near_miss(name, &things).filter(|_| !library.vocabulary.computes_tags) {
            findings.add(
                Diagnostic::at(span, format!("nothing in this scenario is called `{name}`; did you mean `{meant}`?"))
                    .latent(),
            );
        }
    };
    for root_call in &library.root_calls {
        if let Some(Value::Text(name)) = root_call.call.as_ref().and_then(|call| call.args.get("target")) {
            check_thing(name, &root_call.args);
        }
    }
    for (mention, script, span) in compiled.mentions() {
        let undefined = match mention {
            Mention::Activity(name, args) => {
                let args = Table::record(args.iter().map(|arg| (arg.as_str(), Value::Number(0.0))));
                library.activity(&Call { name: name.clone(), args }, script).err()
            }
            Mention::Drive(name) => library.drive(name, script).err(),
            // A dependency's scripts were written for its own scenarios.
            Mention::Pick(name) if span.file.pack == ROOT => {
                check_thing(name, &span);
                None
            }
            Mention::Pick(_) | Mention::Field(_) | Mention::Stored(_) | Mention::Sent(_) => None,
        };
        undefined.into_iter().for_each(|message| findings.add(Diagnostic::at(&span, message).latent()));
    }
    check_fields(library, compiled, findings);
    check_messages(library, compiled, findings);
    compiled.suspicions().for_each(|suspicion| findings.add(suspicion));
}

fn near_miss(name: &str, known: &[&str]) -> Option<String> {
    if known.contains(&name) { None } else { nearest(name, known) }
}

/// `self.paec` is nil, which many calls take for "not given".
fn check_fields(library: &Library, compiled: &Compiled, findings: &Findings) {
    let stored = compiled
        .mentions()
        .filter_map(|(mention, ..)| if let Mention::Stored(name) = mention { Some(name) } else { None });
    let passed = library
        .root_calls
        .iter()
        .flat_map(|root_call| &root_call.call)
        .flat_map(|call| call.args.fields())
        .map(|(name, _)| name);
    let set_somewhere: BTreeSet<&Name> = stored.chain(passed).collect();
    for (mention, script, span) in compiled.mentions() {
        let Mention::Field(name) = mention else { continue };
        let own = library.all().map(|(_, definition)| definition).filter(|definition| definition.script == *script);
        let declared = own.flat_map(|definition| {
            definition
                .params
                .iter()
                .map(|param| &param.name)
                .chain(definition.args.iter().flatten().map(|(arg, _)| arg))
        });
        let declared: Vec<&str> = declared.map(Name::as_str).chain(["elapsed"]).collect();
        if let Some(meant) = near_miss(name, &declared).filter(|_| !set_somewhere.contains(name)) {
            findings.add(
                Diagnostic::at(&span, format!("nothing sets `self.{name}`; did you mean `self.{meant}`?")).warning(),
            );
        }
    }
}

/// The messages that a definition waits for, each with where to look for it.
fn awaited(definition: &Definition) -> impl Iterator<Item = (&Name, &Span)> {
    let lists = definition.machine().into_iter().flat_map(|machine| {
        machine
            .states
            .iter()
            .map(|state| (&state.transitions, &state.span))
            .chain([(&machine.transitions, &definition.span)])
    });
    let by_transitions = lists.flat_map(|(transitions, span)| {
        transitions.iter().filter_map(move |transition| {
            if let Some(Event::Message(name)) = &transition.on { Some((name, span)) } else { None }
        })
    });
    definition.on.iter().map(|(name, _)| (name, &definition.span)).chain(by_transitions)
}

/// A handler for a message that nobody sends never runs, and nothing else would say why.
fn check_messages(library: &Library, compiled: &Compiled, findings: &Findings) {
    let sent = compiled
        .mentions()
        .filter_map(|(mention, ..)| if let Mention::Sent(name) = mention { Some(name.as_deref()) } else { None });
    // One name that is computed could be any name.
    let Some(mut sent) = sent.collect::<Option<Vec<&str>>>() else { return };
    sent.extend(["done", "failed"]);
    for (name, span) in library.all().flat_map(|(_, definition)| awaited(definition)) {
        let advice = match near_miss(name, &sent) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if name == "arrived" && !sent.contains(&"arrived") => {
                "a child that has arrived is `on = \"done\"`".into()
            }
            None => continue,
        };
        // A transition that several states share is written once, above them.
        let below = span.find(name);
        let span = if below.holds(name) { below } else { Span::new(&span.file, 0).find(name) };
        findings.add(Diagnostic::at(&span, format!("no script sends or emits `{name}`; {advice}")).warning());
    }
}
