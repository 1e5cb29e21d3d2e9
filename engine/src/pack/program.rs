//! Everything that a run needs from its files, built aside so that a failure disturbs nothing.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::packs::Packs;
use super::project::Entry;
use super::{GroupSpec, Project, Reader, Scenario, link, lint};
use crate::base::{Diagnostic, Name, Problems, SourceFile};
use crate::config::document::Node;
use crate::config::fields::{Fields, Findings};
use crate::geometry::Segment;
use crate::mind::Library;
use crate::script::{Compiled, Vm, check_expression};
use crate::world::{Door, Fixture, Group, Level};

pub struct PreparedPack {
    pub edition: LoadedPack,
    /// One for each thread.
    pub vms: Vec<Vm>,
    /// What the scripts printed as they loaded.
    pub printed: Vec<String>,
}

/// A pack as it stood at one load. It is cheap to keep, and a run can go back to it after the files have changed.
#[derive(Clone)]
pub struct LoadedPack {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) library: Arc<Library>,
    pub(crate) compiled: Arc<Compiled>,
    /// A hash of every file that it was made from, and of the edits and overrides.
    pub(crate) digest: u64,
}

impl LoadedPack {
    pub(crate) fn vms(&self, count: usize) -> Result<Vec<Vm>, Problems> {
        (0..count).map(|_| Vm::load(&self.compiled).map(|(vm, ..)| vm)).collect()
    }

    /// Roughly the bytes that it holds apart from its scripts, which editions share.
    pub(crate) fn weight(&self) -> usize {
        let corners =
            self.scenario.walls.iter().map(|wall| 64 + wall.shape.contours().iter().map(Vec::len).sum::<usize>());
        self.library.all().count() * 2048 + corners.sum::<usize>() * 8
    }
}

/// The name in each slot of a run. Handles are slot numbers, so a later program must keep these where they are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SlotNames {
    pub walls: Vec<Name>,
    pub doors: Vec<Name>,
    pub places: Vec<Name>,
    pub groups: Vec<Name>,
}

impl PreparedPack {
    /// `running` is the edition that is being replaced, whose groups outlive their removal from the file.
    pub fn load(
        project: &Project,
        reader: &mut Reader,
        layout: &SlotNames,
        running: Option<&LoadedPack>,
    ) -> Result<Self, Problems> {
        let packs = Packs::gather(project, reader)?;
        let scenario = Scenario::load(project, &packs, reader, running.map(|old| &*old.scenario));
        let mut problems = scenario.as_ref().err().map_or(Vec::new(), |problems| problems.0.clone());
        let mut files = Vec::from_iter(reader.scripts((packs.0.len(), &project.builtins.standard()), &mut problems));
        if !matches!(project.entry, Entry::Level(_)) {
            files.extend((0..packs.0.len()).flat_map(|pack| reader.scripts(packs.at(pack), &mut problems)));
        }
        let loaded = Compiled::new(&files, &packs.pack_graph(), &project.functions, running.map(|old| &*old.compiled))
            .map(Arc::new)
            .and_then(|compiled| Ok((Vm::load(&compiled)?, compiled)));
        problems.extend(loaded.as_ref().err().into_iter().flat_map(|problems| problems.0.clone()));
        Problems::check(problems)?;
        let (mut scenario, ((mut vm, mut library, printed), compiled)) = (scenario?, loaded?);

        scenario.arrange(layout, running.map(|old| &*old.scenario), &library);
        let findings = Findings::default();
        link::link(&mut scenario, &mut library, &mut vm, &findings);
        lint::lint(&scenario, &library, &compiled, &findings);
        for (expression, span) in &scenario.test.expect {
            check_expression(expression).unwrap_or_else(|message| findings.error(span, message));
        }
        scenario.warnings.extend(findings.into_result()?);
        let unsaved = format!("{:?} {:?}", project.overrides, project.edits);
        let digest = xxhash_rust::xxh3::xxh3_64_with_seed(unsaved.as_bytes(), reader.digest);
        let edition = LoadedPack { scenario: Arc::new(scenario), library: Arc::new(library), compiled, digest };
        let vms = [vm].into_iter().chain(edition.vms(project.threads - 1)?).collect();
        Ok(Self { edition, vms, printed })
    }
}

/// Puts `items` into the slots that their names had, fills the slots of those that are gone, and adds the new.
fn arrange<T>(items: &mut Vec<T>, slots: &[Name], name_of: impl Fn(&T) -> &Name, gone: impl Fn(usize, &Name) -> T) {
    let numbers: std::collections::BTreeMap<&Name, usize> = slots.iter().zip(0..).collect();
    let mut arranged: Vec<Option<T>> = slots.iter().map(|_| None).collect();
    for item in items.drain(..) {
        match numbers.get(name_of(&item)) {
            Some(&slot) => arranged[slot] = Some(item),
            None => arranged.push(Some(item)),
        }
    }
    items.extend(arranged.into_iter().enumerate().map(|(slot, item)| item.unwrap_or_else(|| gone(slot, &slots[slot]))));
}

impl Scenario {
    fn arrange(&mut self, layout: &SlotNames, running: Option<&Self>, library: &Library) {
        let centre = self.space.size / 2.0;
        let absent = |name: &Name, before: Option<&Fixture>| {
            Fixture::absent(name.clone(), before.map_or(centre, |fixture| fixture.position))
        };
        arrange(
            &mut self.walls,
            &layout.walls,
            |wall| &wall.name,
            |slot, name| absent(name, running.map(|old| &old.walls[slot])),
        );
        arrange(
            &mut self.places,
            &layout.places,
            |place| &place.name,
            |slot, name| absent(name, running.map(|old| &old.places[slot])),
        );
        arrange(
            &mut self.doors,
            &layout.doors,
            |door| &door.frame.name,
            |slot, name| {
                let frame = absent(name, running.map(|old| &old.doors[slot].frame));
                let line = Segment::new(frame.position, frame.position + Vec2::X * 0.1);
                Door { frame, line, starts_open: true, starts_locked: false, swing_seconds: 1.0, limits: [0.0; 2] }
            },
        );
        let removed = |slot: usize, name: &Name| {
            let mut spec = running.map_or_else(|| plain_group(name, slot), |old| old.groups[slot].clone());
            spec.root_call.call.take_if(|call| library.activity(call, "").is_err());
            (spec.removed, spec.params, spec.prey.0) = (true, None, Vec::new());
            spec
        };
        arrange(&mut self.groups, &layout.groups, |spec| &spec.group.name, removed);
    }

    pub fn layout(&self) -> SlotNames {
        SlotNames {
            walls: self.walls.iter().map(|wall| wall.name.clone()).collect(),
            doors: self.doors.iter().map(|door| door.frame.name.clone()).collect(),
            places: self.places.iter().map(|place| place.name.clone()).collect(),
            groups: self.groups.iter().map(|spec| spec.group.name.clone()).collect(),
        }
    }

    pub fn level(&self) -> Arc<Level> {
        Arc::new(Level::new(self.space, self.walls.clone(), self.doors.clone(), self.places.clone()))
    }

    pub fn has_level_of(&self, other: &Self) -> bool {
        (self.space, &self.walls, &self.doors, &self.places) == (other.space, &other.walls, &other.doors, &other.places)
            && self.roadmap.plan == other.roadmap.plan
    }

    pub fn bodies(&self) -> Arc<[Group]> {
        self.groups.iter().map(|spec| spec.group.clone()).collect()
    }
}

/// A group with every setting at its default, for the agents of a save whose group is gone.
fn plain_group(name: &Name, slot: usize) -> GroupSpec {
    let empty: Result<Node, Diagnostic> = Node::parse(&SourceFile::new("", ""), 0);
    GroupSpec::parse(
        name.clone(),
        slot,
        &Fields::new(&empty.expect("nothing is valid TOML"), "", &Findings::default()),
        None,
    )
}
