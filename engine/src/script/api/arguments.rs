//! Reading a binding's arguments, and saying what was expected when they are wrong.

use glam::Vec2;

use crate::base::{AgentId, Diagnostic, Handle, Name, Span, Table, Value, nearest, suggest};
use crate::locomotion::Subject;
use crate::mind::{Context, WANTED};
use crate::script::marshal::tag;
use crate::script::stack::{Native, Type};
use crate::script::vm::Store;
use crate::world::{Selector, Target, World};

/// No number that places or moves anything is larger, which keeps sums and squares of them finite.
const LARGEST: f64 = 1e9;

/// A table of named options, all of them known.
pub struct Options(pub Table);

impl Options {
    pub fn get(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Nil)
    }

    pub fn number(&self, key: &str) -> Result<Option<f32>, String> {
        number(self.get(key), key)
    }

    pub fn amount(&self, key: &str) -> Result<Option<f32>, String> {
        amount(self.get(key), key)
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, String> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::Bool(flag) => Ok(Some(*flag)),
            other => Err(format!("`{key}` must be true or false, not {}", other.kind())),
        }
    }
}

#[inline]
fn number(value: &Value, key: &str) -> Result<Option<f32>, String> {
    match value {
        Value::Nil => Ok(None),
        Value::Number(number) if number.is_nan() => Err(format!("`{key}` is NaN; look for 0 / 0")),
        Value::Number(number) => Ok(Some(number.clamp(-LARGEST, LARGEST) as f32)),
        other => Err(format!("`{key}` must be a number, not {}", other.kind())),
    }
}

/// A number that cannot be negative.
#[inline]
fn amount(value: &Value, key: &str) -> Result<Option<f32>, String> {
    match number(value, key)? {
        Some(number) if number < 0.0 => Err(format!("`{key}` must be 0 or more, not {number}")),
        number => Ok(number),
    }
}

pub fn finite(vector: Vec2) -> Result<Vec2, String> {
    if vector.abs().cmple(Vec2::splat(LARGEST as f32)).all() {
        return Ok(vector);
    }
    Err(format!("vec({}, {}) is not a usable vector; look for a division by zero", vector.x, vector.y))
}

impl<'c> Native<'_, 'c> {
    #[inline]
    pub fn context(&mut self) -> Result<&mut Context<'c>, String> {
        self.context.as_deref_mut().ok_or_else(|| "there is no world yet while a script loads or a `stress` function is sampled; use this inside a callback".into())
    }

    #[inline]
    pub fn world(&mut self) -> Result<&World, String> {
        Ok(self.context()?.world())
    }

    /// Pushes one result.
    #[inline(always)]
    pub fn give(&self, value: Value) -> Result<usize, String> {
        match value {
            Value::Number(number) => self.stack.push_number(number),
            Value::Vector(vector) => self.stack.push_vector(vector),
            other => self.stack.push(&other, false),
        }
        Ok(1)
    }

    pub fn give_agent(&self, agent: Option<AgentId>) -> Result<usize, String> {
        self.give(agent.map_or(Value::Nil, |agent| Value::Handle(Handle::Agent(agent))))
    }

    pub fn give_list(&self, handles: impl ExactSizeIterator<Item = Handle>) -> Result<usize, String> {
        self.stack.burn(handles.len())?;
        self.stack.push_table(handles.len(), 0);
        for (index, handle) in handles.enumerate() {
            self.stack.push_handle_of(handle);
            self.stack.set_item(index + 1);
        }
        Ok(1)
    }

    /// Pushes a store's table, the same one however often this call asks for it.
    pub fn give_store(&mut self, store: Store, contents: &Table) -> Result<usize, String> {
        let stack = self.stack;
        stack.push_ref(*self.registry.touched.entry(store).or_insert_with(|| {
            stack.push_entries(contents, 0, matches!(store, Store::Borrowed(_)));
            stack.keep()
        }));
        Ok(1)
    }

    /// What sort of thing an argument is.
    pub fn kind(&self, at: i32) -> &'static str {
        match self.stack.type_of(at) {
            Type::Table => "a table",
            Type::Function => "a function",
            Type::Text => "a string",
            _ => self.stack.scalar(at).map_or("`world`", |value| value.kind()),
        }
    }

    /// An argument as `print` shows it.
    pub fn display(&self, at: i32) -> String {
        if let Some(bytes) = self.stack.bytes(at) {
            return String::from_utf8_lossy(bytes).into_owned();
        }
        let top = self.stack.top();
        let value = self.read(at);
        self.stack.set_top(top);
        match (value, &self.context) {
            (Ok(Value::Number(number)), _) => number.to_string(),
            (Ok(value), context) => crate::world::describe(context.as_ref().map(|context| context.world()), &value),
            (Err(_), _) => self.kind(at).trim_start_matches("a ").trim_matches('`').into(),
        }
    }

    #[inline]
    pub fn value(&self, at: i32, what: &str) -> Result<Value, String> {
        self.read(at).map_err(|bad| bad.explain(what))
    }

    #[inline]
    pub fn number(&self, at: i32, what: &str) -> Result<f64, String> {
        self.stack.number(at).ok_or_else(|| format!("{what} must be a number, not {}", self.kind(at)))
    }

    /// An optional argument that cannot be negative.
    pub fn amount(&self, at: i32, name: &str) -> Result<Option<f32>, String> {
        amount(&self.value(at, name)?, name)
    }

    #[inline]
    pub fn vector(&self, at: i32) -> Result<Vec2, String> {
        self.stack.vector(at).ok_or_else(|| self.mismatch(at, "a vector"))
    }

    pub fn name(&self, at: i32, what: &str) -> Result<Name, String> {
        match self.stack.scalar(at) {
            Ok(Value::Text(name)) => Ok(name),
            _ => Err(format!("{what} must be given by name, in quotes, not as {}", self.kind(at))),
        }
    }

    pub fn options(&self, at: i32, known: &[&str]) -> Result<Options, String> {
        match self.value(at, "options")? {
            Value::Nil => Ok(Options(Table::default())),
            Value::Table(table) => match table
                .entries()
                .iter()
                .map(|(key, _)| key.as_text())
                .find(|key| key.is_none_or(|key| !known.contains(&key.as_str())))
            {
                None => Ok(Options(table)),
                Some(Some(key)) => Err(format!("there is no option `{key}`; {}", suggest(key, known, ""))),
                Some(None) => Err(format!("every option needs a name, one of: {}", known.join(", "))),
            },
            other => {
                Err(format!("the options must be a table, such as `{{ {} = ... }}`, not {}", known[0], other.kind()))
            }
        }
    }

    #[inline]
    pub fn agent(&self, at: i32) -> Result<AgentId, String> {
        let expected = "an agent, such as `agent:nearest` or `world:agents` gives";
        self.stack
            .tagged(at, tag::AGENT)
            .map(|serial| AgentId(serial as u32))
            .ok_or_else(|| self.mismatch(at, expected))
    }

    #[cold]
    fn mismatch(&self, at: i32, expected: &str) -> String {
        format!("expected {expected}, not {}", self.kind(at))
    }

    /// The agent that a method was called on, which must be the one thinking.
    pub fn own_agent(&mut self) -> Result<AgentId, String> {
        let agent = self.agent(1)?;
        if self.context()?.me() == Some(agent) {
            return Ok(agent);
        }
        Err(format!(
            "an agent can call `{}` only on itself; send that agent a message instead",
            self.stack.method_name()
        ))
    }

    /// Where the caller is, for targets that depend on it.
    fn asker(&self) -> Option<AgentId> {
        self.agent(1).ok().or_else(|| self.context.as_ref()?.me())
    }

    #[inline(always)]
    pub fn target(&mut self, at: i32) -> Result<Target, String> {
        match self.stack.tagged(at, tag::AGENT) {
            Some(index) => Ok(Target::Agent(AgentId(index as u32))),
            None => self.any_target(at),
        }
    }

    fn any_target(&mut self, at: i32) -> Result<Target, String> {
        let value = self.value(at, "the target")?;
        self.target_of(&value)
    }

    pub fn target_of(&mut self, value: &Value) -> Result<Target, String> {
        let pair = |table: &Table| match table.entries() {
            [(_, Value::Number(x)), (_, Value::Number(y))]
                if table.as_list().is_some() || table.get("x").and(table.get("y")).is_some() =>
            {
                Some(Vec2::new(*x as f32, *y as f32))
            }
            _ => None,
        };
        match value {
            Value::Handle(Handle::Agent(id)) => Ok(Target::Agent(*id)),
            Value::Vector(point) => finite(*point).map(Target::Point),
            Value::Handle(Handle::Place(id)) => Ok(Target::Place(*id)),
            Value::Handle(Handle::Door(id)) => Ok(Target::Door(*id)),
            Value::Handle(Handle::Wall(id)) => Ok(Target::Wall(*id)),
            Value::Handle(Handle::Node(node)) => Ok(Target::Point(node.position())),
            Value::Text(name) => self.target_named(name),
            Value::Table(table) if table.get(WANTED).is_some() => {
                Err("`find` works only as the argument of a call, as in `{ \"go_to\", target = find(...) }`".into())
            }
            // A hiding spot and a sighting each have a position.
            Value::Table(table) => match (pair(table), table.get("position")) {
                (Some(point), _) | (_, Some(&Value::Vector(point))) => finite(point).map(Target::Point),
                _ => Err("a table is a target only as `{ x, y }` or if it has a `position`".into()),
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

    /// A place, door or wall; or a group or tag that one agent has to itself.
    fn target_named(&mut self, name: &str) -> Result<Target, String> {
        let (asker, context) = (self.asker(), self.context()?);
        let world = context.world();
        if let Some(target) = world.fixture_named(name) {
            return Ok(target);
        }
        let Some(selector) = known_selector(context, name) else {
            let known = world.fixture_names().chain(world.groups.iter().map(|group| &group.name));
            return Err(format!(
                "there is no place, door or wall `{name}`; {}",
                suggest(name, known, "add it to the scenario")
            ));
        };
        match world.select(&selector, asker).take(2).collect::<Vec<_>>()[..] {
            [only] if !selector.is_relation() => Ok(Target::Agent(only)),
            _ => {
                Err(format!("`{name}` does not name exactly one agent; pick one, as with `agent:nearest(\"{name}\")`"))
            }
        }
    }

    #[inline]
    pub fn selector(&mut self, at: i32) -> Result<Selector, String> {
        let name = self.stack.bytes(at).and_then(Selector::relation);
        name.map_or_else(|| self.value(at, "the selector").and_then(|value| self.selector_of(&value)), Ok)
    }

    pub fn selector_of(&mut self, value: &Value) -> Result<Selector, String> {
        match value {
            Value::Nil => Ok(Selector::Anyone),
            Value::Handle(Handle::Agent(agent)) => Ok(Selector::One(*agent)),
            Value::Text(name) => {
                known_selector(self.context()?, name).map_or_else(|| self.unknown_selector(name, &[]), Ok)
            }
            other => Err(format!(
                "a selector is a group, a tag, \"prey\", \"predator\", \"friend\" or \"own_group\", not {}",
                other.kind()
            )),
        }
    }

    /// A name one slip from a real one is an error. Any other may be a group that only some scenarios have, so it
    /// selects nobody, with a warning.
    fn unknown_selector(&mut self, name: &Name, also: &[&str]) -> Result<Selector, String> {
        let context = self.context()?;
        let (world, library) = (context.world(), context.stage.library);
        if library.vocabulary.computes_tags {
            return Ok(Selector::Tag(name.clone()));
        }
        let named = world.groups.iter().map(|group| &group.name).chain(&library.vocabulary.tags).map(Name::as_str);
        if let Some(meant) =
            nearest(name, named.chain(Selector::RELATIONS.map(|(word, _)| word)).chain(also.iter().copied()))
        {
            return Err(format!("there is no group or tag `{name}`; did you mean `{meant}`?"));
        }
        self.warn(format!("no group, and no agent's tag, is called `{name}`, so this selects nobody"))?;
        Ok(Selector::Tag(name.clone()))
    }

    /// Warns of a tag that no agent can ever have.
    pub fn doubt_tag(&mut self, tag: &Name) -> Result<(), String> {
        let vocabulary = &self.context()?.stage.library.vocabulary;
        if vocabulary.computes_tags || vocabulary.tags.contains(tag) {
            return Ok(());
        }
        let advice = nearest(tag, &vocabulary.tags)
            .map_or("add it to a group's `tags`".into(), |meant| format!("did you mean `{meant}`?"));
        self.warn(format!("nothing gives an agent the tag `{tag}`, so this is always false; {advice}"))
    }

    /// At the line of the caller.
    fn warn(&mut self, message: String) -> Result<(), String> {
        let (stack, context) = (self.stack, self.context()?);
        let scripts = &context.stage.library.scripts;
        let caller = stack.frame(1).and_then(|frame| Some(Span::new(scripts.get(&frame.script)?, frame.line)));
        context.outbox.problems.extend(caller.map(|span| Diagnostic::at(&span, message).warning()));
        stack.burn(100)
    }

    /// A target or a selector. `also` are other words that the caller accepts, for suggesting.
    pub fn subject_of(&mut self, value: &Value, also: &[&str]) -> Result<Subject, String> {
        let Value::Text(name) = value else { return self.target_of(value).map(Subject::Target) };
        let context = self.context()?;
        if let Some(selector) = known_selector(context, name) {
            return Ok(Subject::Agents(selector));
        } else if let Some(target) = context.world().fixture_named(name) {
            return Ok(Subject::Target(target));
        }
        let fixtures: Vec<Name> = context.world().fixture_names().cloned().collect();
        self.unknown_selector(name, &fixtures.iter().map(Name::as_str).chain(also.iter().copied()).collect::<Vec<_>>())
            .map(Subject::Agents)
    }

    pub fn subject(&mut self, at: i32) -> Result<Subject, String> {
        if let Some(relation) = self.stack.bytes(at).and_then(Selector::relation) {
            return Ok(Subject::Agents(relation));
        }
        let value = self.value(at, "the target")?;
        self.subject_of(&value, &[])
    }
}

#[inline]
fn known_selector(context: &Context, name: &str) -> Option<Selector> {
    context
        .world()
        .selector(name)
        .or_else(|| context.stage.library.vocabulary.tags.get(name).cloned().map(Selector::Tag))
}
