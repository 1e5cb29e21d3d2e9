//! The names of places, doors, walls, groups and tags that scripts spell out, and that this scenario does not have.
//!
//! A script can serve several scenarios. So a near miss counts wherever it is, and any other name only in a script that
//! this scenario can run.

use std::collections::BTreeSet;

use super::reachability::Reachable;
use super::scenario::Scenario;
use crate::base::{Code, Diagnostic, GroupId, Name, ROOT, Span, nearest, suggest};
use crate::config::Findings;
use crate::mind::Library;
use crate::script::{Compiled, FixtureKind, MentionKind, NameSource, Script, takes_target};
use crate::world::{Fixture, LevelDef, Selector, tag_is_no_target};

pub fn lint_targets(scenario: &Scenario, library: &Library, compiled: &Compiled, findings: &Findings) {
    let names = ScenarioNames::of(scenario, library, compiled);
    lint_costs(scenario, &names, findings);
    let report = |span: &Span, mistake: Mistake| {
        let problem = Diagnostic::at(Code::UnknownName, span, mistake.message);
        findings.add(if mistake.is_near_miss { problem.latent() } else { problem.warning() });
    };
    for root_call in &library.root_calls {
        let Some(call) = &root_call.call else { continue };
        for (argument, value) in call.args.fields() {
            let mistake = match value.as_text() {
                Some(name) if takes_target(&call.name, argument) => names.check_target(name),
                Some(name) if argument == "target" => names.check_subject(name),
                _ => None,
            };
            if let Some(mistake) = mistake {
                report(&root_call.args, mistake);
            }
        }
    }
    let mut running = None;
    // A dependency's scripts were written for its own scenarios.
    for (script_name, script) in compiled.own_scripts().filter(|(_, script)| script.file.pack == ROOT) {
        for mention in &script.analysis.mentions.names {
            let mistake = match mention.kind {
                MentionKind::Subject => names.check_subject(&mention.name),
                MentionKind::Target => names.check_target(&mention.name),
                MentionKind::Fixture(kind) => names.check_fixture(&mention.name, kind),
                _ => None,
            };
            let Some(mistake) = mistake else { continue };
            let scripts = running.get_or_insert_with(|| scripts_that_can_run(scenario, library, compiled));
            if mistake.is_near_miss || scripts.contains(script_name) {
                report(&Span::new(&script.file, mention.line), mistake);
            }
        }
    }
}

/// A cost for a name that no place has would otherwise do nothing, silently.
fn lint_costs(scenario: &Scenario, names: &ScenarioNames, findings: &Findings) {
    let places = fixtures_of(&scenario.level, FixtureKind::Place);
    let known: BTreeSet<&Name> =
        places.iter().flat_map(|place| place.attributes.tags.iter().chain([&place.name])).collect();
    for (word, node) in scenario.root.entries_of("groups").iter().flat_map(|(_, group)| group.entries_of("costs")) {
        if !known.contains(word) && !names.may_be_added(word) {
            let message = format!(
                "no place has the name or tag `{word}`; {}",
                suggest(word, &known, "add one, or take this out")
            );
            findings.add(Diagnostic::at(Code::UnknownName, &node.span, message).warning());
        }
    }
}

fn scripts_that_can_run<'a>(scenario: &Scenario, library: &'a Library, compiled: &'a Compiled) -> BTreeSet<&'a Name> {
    let groups = (0..scenario.groups.len()).map(GroupId::at).collect();
    let mut scripts = Reachable::for_agent(groups, library, compiled).scripts;
    scripts.extend(Reachable::for_rules(library, compiled).scripts);
    scripts
}

struct Mistake {
    message: String,
    is_near_miss: bool,
}

struct ScenarioNames<'a> {
    level: &'a LevelDef,
    /// Of groups and kinds of item, of their tags, and of relations.
    selectors: Vec<&'a str>,
    /// Every name that a selector or a target can have, with the tags of places, doors and walls.
    all: Vec<&'a str>,
    /// Whether a script computes a tag, which could then be any word.
    has_unknown_tags: bool,
    /// The scripts that add walls or places.
    builders: Vec<&'a Script>,
}

const FIXTURE_KINDS: [FixtureKind; 3] = [FixtureKind::Place, FixtureKind::Door, FixtureKind::Wall];

fn noun(kind: FixtureKind) -> &'static str {
    match kind {
        FixtureKind::Place => "place",
        FixtureKind::Door => "door",
        FixtureKind::Wall => "wall",
    }
}

fn fixtures_of(level: &LevelDef, kind: FixtureKind) -> Vec<&Fixture> {
    let mut fixtures: Vec<&Fixture> = match kind {
        FixtureKind::Place => level.places.iter().collect(),
        FixtureKind::Door => level.doors.iter().map(|door| &door.frame).collect(),
        FixtureKind::Wall => level.walls.iter().collect(),
    };
    fixtures.retain(|fixture| fixture.present);
    fixtures
}

impl<'a> ScenarioNames<'a> {
    fn of(scenario: &'a Scenario, library: &'a Library, compiled: &'a Compiled) -> Self {
        let mut selectors: Vec<&str> = scenario.groups.iter().map(|spec| spec.group.name.as_str()).collect();
        selectors.extend(library.vocabulary.tags.iter().map(Name::as_str));
        selectors.extend(Selector::RELATIONS.map(|(word, _)| word));
        for spec in &scenario.items {
            selectors.extend(spec.kind.attributes.tags.iter().chain([&spec.kind.name]).map(Name::as_str));
        }
        let mut all = selectors.clone();
        for fixture in FIXTURE_KINDS.into_iter().flat_map(|kind| fixtures_of(&scenario.level, kind)) {
            all.extend(fixture.attributes.tags.iter().map(Name::as_str));
            all.push(fixture.name.as_str());
        }
        all.extend(["walls", "doors"]);
        let builders = compiled.builders().collect();
        Self { level: &scenario.level, selectors, all, has_unknown_tags: library.vocabulary.computes_tags, builders }
    }

    /// Whether the rules may add a wall or a place with this name or tag.
    fn may_be_added(&self, name: &str) -> bool {
        let flows = self.builders.iter().map(|script| &script.analysis.name_flow);
        let mut sources = flows.flat_map(|flow| ["name", "tags"].map(|key| flow.fields.get(key))).flatten().flatten();
        sources.any(|source| !matches!(source, NameSource::Text(text) if text != name))
    }

    fn check_subject(&self, name: &str) -> Option<Mistake> {
        if self.all.contains(&name) || self.may_be_added(name) {
            return None;
        }
        let meant = nearest(name, &self.all)?;
        let unless = if self.has_unknown_tags { ", unless it is a tag that a script computes" } else { "" };
        let message = format!("nothing in this scenario is called `{name}`{unless}; did you mean `{meant}`?");
        Some(Mistake { message, is_near_miss: !self.has_unknown_tags })
    }

    fn check_target(&self, name: &str) -> Option<Mistake> {
        if self.selectors.contains(&name) || FIXTURE_KINDS.into_iter().any(|kind| self.has(name, kind)) {
            return None;
        }
        self.check_subject(name).or_else(|| {
            let mut as_tag = FIXTURE_KINDS.into_iter().filter_map(|kind| self.as_tag(name, kind));
            let missing = || format!("there is no place, door or wall `{name}`; add it to the scenario");
            let message = as_tag.next().or_else(|| (!self.has_unknown_tags).then(missing))?;
            Some(Mistake { message, is_near_miss: false })
        })
    }

    fn check_fixture(&self, name: &str, kind: FixtureKind) -> Option<Mistake> {
        if self.has(name, kind) {
            return None;
        }
        self.check_subject(name).or_else(|| {
            let noun = noun(kind);
            let message = self.as_tag(name, kind).unwrap_or_else(|| {
                let known = fixtures_of(self.level, kind).into_iter().map(|fixture| &fixture.name);
                let advice = suggest(name, known, &format!("add [{noun}s.{name}] to the scenario"));
                format!("there is no {noun} `{name}`; {advice}")
            });
            Some(Mistake { message, is_near_miss: false })
        })
    }

    fn has(&self, name: &str, kind: FixtureKind) -> bool {
        fixtures_of(self.level, kind).iter().any(|fixture| fixture.name == name) || self.may_be_added(name)
    }

    fn as_tag(&self, name: &str, kind: FixtureKind) -> Option<String> {
        tag_is_no_target(name, noun(kind), fixtures_of(self.level, kind))
    }
}
