//! Arguments that are targets, and those that may be either a target or a selector.

use glam::Vec2;

use super::arguments::finite;
use super::selectors::known_selector;
use crate::base::{AgentId, FloorId, Handle, ItemId, Name, Table, Value, suggest};
use crate::locomotion::Subject;
use crate::mind::WANTED;
use crate::script::native::Native;
use crate::world::{Target, tag_is_no_target};

impl Native<'_, '_> {
    #[inline(always)]
    pub fn target(&mut self, at: i32) -> Result<Target, String> {
        // A loop over neighbours passes agents, so those are known without leaving the binding.
        match self.stack.agent_at(at) {
            Some(agent) => Ok(Target::Agent(agent)),
            None => self.any_target(at),
        }
    }

    fn any_target(&mut self, at: i32) -> Result<Target, String> {
        let value = self.value(at, "the target")?;
        self.target_of(&value)
    }

    /// Like `target`, but where the rules give a bare vector, it is on this floor.
    pub fn target_near(&mut self, at: i32, floor: FloorId) -> Result<Target, String> {
        let value = self.value(at, "the target")?;
        let floor = self.askers_floor().unwrap_or(floor);
        self.target_on(&value, floor)
    }

    /// Arguments 2 and 3. Where the rules give a bare vector, it is on the other's floor.
    pub fn pair_of_targets(&mut self) -> Result<[Target; 2], String> {
        let second = self.target(3)?;
        let floor = self.world()?.floor_of_target(second);
        let first = self.target_near(2, floor)?;
        let floor = self.world()?.floor_of_target(first);
        Ok([first, self.target_near(3, floor)?])
    }

    fn askers_floor(&self) -> Option<FloorId> {
        Some(self.context.as_ref()?.world().body(self.asker()?).floor)
    }

    /// The floor that a table's `floor` names, if it has one.
    pub fn floor_in(&self, table: &Table) -> Result<Option<FloorId>, String> {
        match (table.get("floor"), &self.context) {
            (Some(Value::Text(name)), Some(context)) => context.world().level.floor_named(name).map(Some),
            (Some(other), Some(_)) => Err(format!("`floor` must be the name of a floor, not {}", other.kind())),
            _ => Ok(None),
        }
    }

    pub fn optional_target(&mut self, at: i32) -> Result<Option<Target>, String> {
        if self.stack.is_nil(at) { Ok(None) } else { self.target(at).map(Some) }
    }

    pub fn target_of(&mut self, value: &Value) -> Result<Target, String> {
        self.target_on(value, self.askers_floor().unwrap_or_default())
    }

    /// `floor` is for a point that names none.
    fn target_on(&mut self, value: &Value, floor: FloorId) -> Result<Target, String> {
        match value {
            Value::Handle(Handle::Agent(id)) => Ok(Target::Agent(*id)),
            Value::Vector(point) => Ok(floor.point(finite(*point)?).into()),
            Value::Handle(Handle::Place(id)) => Ok(Target::Place(*id)),
            Value::Handle(Handle::Door(id)) => Ok(Target::Door(*id)),
            Value::Handle(Handle::Wall(id)) => Ok(Target::Wall(*id)),
            Value::Handle(Handle::Item(id)) => Ok(Target::Item(*id)),
            Value::Handle(Handle::Node(node)) => Ok(node.location().into()),
            Value::Handle(Handle::Link(_)) => {
                Err("a link has two ends, so write `link.from` or `link.to` as the target".into())
            }
            Value::Text(name) => self.target_named(name),
            Value::Table(table) if table.get(WANTED).is_some() => {
                Err("`find` works only as the argument of a call, as in `{ \"go_to\", target = find(...) }`".into())
            }
            Value::Table(table) => match point_of(table) {
                Some(point) => {
                    // A table of the first release may have a `floor` of its own, which meant nothing.
                    let has_floors = self.context.as_ref().is_some_and(|context| context.world().level.has_floors());
                    let named = if has_floors { self.floor_in(table)? } else { None };
                    Ok(named.unwrap_or(floor).point(finite(point)?).into())
                }
                None if matches!(table.entries(), [(Value::Number(1.0), Value::Table(_)), ..]) => {
                    Err("this is a list, and a target is one thing; pick its first with `[1]`".into())
                }
                None => Err("a table is a target only as `{ x, y }` or if it has a `position`".into()),
            },
            Value::Nil => {
                Err("the target is nil; a sensor such as `nearest` gives nil when there is nothing in sight".into())
            }
            other => Err(format!(
                "a target is an agent, a place, a door, the name of one, a node or a vector, not {}",
                other.kind()
            )),
        }
    }

    /// A place, door or wall; or a group, kind or tag that one agent or item has to itself.
    fn target_named(&mut self, name: &str) -> Result<Target, String> {
        let asker = self.asker();
        let context = self.context()?;
        let world = context.world();
        if let Some(target) = world.fixture_named(name) {
            return Ok(target);
        }
        let Some(selector) = known_selector(context, name) else {
            if world.names_items(name) {
                let first_two: Vec<ItemId> = world.items_called(name).map(|(item, _)| item).take(2).collect();
                let [only] = first_two[..] else {
                    return Err(format!(
                        "`{name}` does not name exactly one item; pick one, as with `agent:nearest(\"{name}\")`"
                    ));
                };
                return Ok(Target::Item(only));
            }
            let level = &world.level;
            let complaint = tag_is_no_target(name, "place", level.places.iter())
                .or_else(|| tag_is_no_target(name, "door", level.doors.iter().map(|door| &door.frame)))
                .or_else(|| tag_is_no_target(name, "wall", level.walls.iter()));
            if let Some(complaint) = complaint {
                return Err(complaint);
            }
            let known = world.fixture_names().chain(world.groups.iter().map(|group| &group.name));
            let advice = suggest(name, known, "add it to the scenario");
            return Err(format!("there is no place, door or wall `{name}`; {advice}"));
        };
        let first_two: Vec<AgentId> = world.select(&selector, asker).take(2).collect();
        match first_two[..] {
            [only] if !selector.is_relation() => Ok(Target::Agent(only)),
            _ => {
                Err(format!("`{name}` does not name exactly one agent; pick one, as with `agent:nearest(\"{name}\")`"))
            }
        }
    }

    /// The agent from whose point of view a name is looked up: the one that the method was called on, or else the
    /// one thinking.
    fn asker(&self) -> Option<AgentId> {
        self.stack.agent_at(1).or_else(|| self.context.as_ref()?.me())
    }

    /// An argument that is a target or a selector.
    pub fn subject(&mut self, at: i32) -> Result<Subject, String> {
        if let Some(relation) = self.relation(at) {
            return Ok(Subject::Agents(relation));
        }
        let value = self.value(at, "the target")?;
        self.subject_of(&value, &[])
    }

    /// A target or a selector. The `other_words` are those that the caller also accepts, for suggesting.
    pub fn subject_of(&mut self, value: &Value, other_words: &[&str]) -> Result<Subject, String> {
        let Value::Text(name) = value else { return self.target_of(value).map(Subject::Target) };
        let context = self.context()?;
        if let Some(selector) = known_selector(context, name) {
            return Ok(Subject::Agents(selector));
        }
        if let Some(target) = context.world().fixture_named(name) {
            return Ok(Subject::Target(target));
        }
        let fixtures: Vec<Name> = context.world().fixture_names().cloned().collect();
        let words: Vec<&str> = fixtures.iter().map(Name::as_str).chain(other_words.iter().copied()).collect();
        self.unknown_selector(name, &words).map(Subject::Agents)
    }
}

/// `{ 1, 2 }`, `{ x = 1, y = 2 }`, or a table with a `position`, as a hiding spot and a sighting have.
pub(super) fn point_of(table: &Table) -> Option<Vec2> {
    if let [(_, Value::Number(x)), (_, Value::Number(y))] = table.entries() {
        let has_named_parts = table.get("x").is_some() && table.get("y").is_some();
        if has_named_parts || table.as_list().is_some() {
            return Some(Vec2::new(*x as f32, *y as f32));
        }
    }
    match table.get("position") {
        Some(&Value::Vector(point)) => Some(point),
        // TOML has no vectors, so a scenario's `args` write `{ position = [x, y], floor = "roof" }`.
        Some(Value::Table(pair)) if pair.get("position").is_none() => point_of(pair),
        _ => None,
    }
}
