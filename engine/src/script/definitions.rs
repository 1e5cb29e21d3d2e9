//! Checking the table passed to `behavior` or one of its kin, and making a definition of it.

use super::modules::PARAM_DEFAULT;
use super::spec::Spec;
use crate::base::{Diagnostic, Name, Span, Value, suggest};
use crate::locomotion::Signal;
use crate::mind::{
    Call, Callback, Definition, Destination, Event, Given, Kind, Machine, Method, Param, Repertoire, State, Steps,
    Task, Transition, settings,
};

const ACTIVITY_FIELDS: [&str; 8] = ["params", "args", "applicable", "keep", "enter", "update", "exit", "on"];
pub const PARAM_FIELDS: &[&str] = &["min", "max"];

/// The fields that each kind of table may have.
pub fn fields(kind: &str) -> Vec<&'static str> {
    match kind {
        "behavior" => [&ACTIVITY_FIELDS[..], &["run"]].concat(),
        "machine" => [&ACTIVITY_FIELDS[..], &["start", "states", "transitions", "alongside"]].concat(),
        "operator" => [&ACTIVITY_FIELDS[..], &["run", "effect"]].concat(),
        "task" => [&ACTIVITY_FIELDS[..], &["methods", "lookahead", "retries"]].concat(),
        "repertoire" => ACTIVITY_FIELDS
            .into_iter()
            .chain(["utility", "situation"])
            .chain(settings().map(|(name, ..)| name))
            .collect(),
        "method" => vec!["name", "applicable", "steps"],
        "state" => vec!["enter", "update", "exit", "run", "alongside", "transitions"],
        "transition" => vec!["to", "on", "after", "when", "action", "result"],
        "drive" => vec!["params", "stress"],
        _ => vec!["params", "start", "update", "on", "finished", "metrics"],
    }
}

type Parsed<T> = Result<T, Diagnostic>;

/// A table of a definition, and where to start looking for the lines of its fields.
#[derive(Clone, Copy)]
struct Part<'a> {
    spec: &'a Spec,
    span: &'a Span,
}

pub fn parse(kind: &str, name: Name, script: &Name, span: &Span, spec: &Spec) -> Parsed<Definition> {
    let part = Part { spec, span };
    part.check_fields(kind)?;
    let stress = || {
        part.function("stress")?
            .ok_or_else(|| Diagnostic::at(span, "a drive needs `stress = function(self, distance, angle)`"))
    };
    let params = part.named("params")?.into_iter().map(|(name, spec)| part.param(name, spec)).collect::<Parsed<_>>()?;
    Ok(Definition {
        name,
        script: script.clone(),
        span: span.clone(),
        params: if kind == "repertoire" { part.settings(params)? } else { params },
        args: spec.get("args").map(|_| part.args()).transpose()?,
        applicable: part.function("applicable")?,
        keep: part.function("keep")?,
        enter: part.function(if kind == "rules" { "start" } else { "enter" })?,
        update: part.function("update")?,
        exit: part.function("exit")?,
        on: part
            .named("on")?
            .into_iter()
            .map(|(name, spec)| Ok((name.clone(), part.handler(name, spec)?)))
            .collect::<Parsed<_>>()?,
        kind: match kind {
            "behavior" => Kind::Behavior { run: part.run()? },
            "operator" => Kind::Operator { run: part.run()?, effect: part.function("effect")? },
            "task" => Kind::Task(part.task()?),
            "repertoire" => Kind::Repertoire(Repertoire {
                utility: part.function("utility")?,
                situation: part.function("situation")?,
            }),
            "machine" => Kind::Machine(part.machine()?),
            "drive" => Kind::Drive { stress: stress()? },
            _ => Kind::Rules { finished: part.function("finished")?, metrics: part.function("metrics")? },
        },
    })
}

impl<'a> Part<'a> {
    /// An error on the line that holds `word`.
    fn error<T>(self, word: &str, message: impl Into<String>) -> Parsed<T> {
        Err(Diagnostic::at(&self.span.find(word), message))
    }

    fn wrong<T>(self, field: &str, expected: &str, found: &Spec) -> Parsed<T> {
        self.error(field, format!("`{field}` must be {expected}, not {}", found.kind()))
    }

    fn check_fields(self, kind: &str) -> Parsed<()> {
        let Spec::Table(entries) = self.spec else {
            return Err(Diagnostic::at(self.span, format!("a {kind} must be a table, not {}", self.spec.kind())));
        };
        let (known, noun) = (
            fields(kind),
            if kind == "rules" || kind == "operator" { format!("`{kind}`") } else { format!("a {kind}") },
        );
        entries.iter().try_for_each(|(key, _)| match key.as_text() {
            Some(field) if known.contains(&field.as_str()) => Ok(()),
            Some(field) => self.error(field, format!("{noun} has no field `{field}`; {}", suggest(field, &known, ""))),
            None => Err(Diagnostic::at(
                self.span,
                format!("every field of {noun} needs a name, one of: {}", known.join(", ")),
            )),
        })
    }

    fn function(self, field: &str) -> Parsed<Option<Callback>> {
        match self.spec.get(field) {
            None => Ok(None),
            Some(Spec::Function(callback)) => Ok(Some(*callback)),
            Some(other) => self.wrong(field, "a function", other),
        }
    }

    fn handler(self, name: &str, spec: &Spec) -> Parsed<Callback> {
        match spec {
            _ if name.starts_with('@') => {
                self.error(name, format!("`{name}` is a signal, which only a transition's `on` can wait for"))
            }
            Spec::Function(callback) => Ok(*callback),
            other => self.wrong(name, "a function", other),
        }
    }

    /// A field that is a table with names for keys.
    fn named(self, field: &str) -> Parsed<Vec<(&'a Name, &'a Spec)>> {
        match self.spec.get(field) {
            None => Ok(Vec::new()),
            Some(Spec::Table(entries)) => {
                let named = entries.iter().map(|(key, spec)| Some((key.as_text()?, spec))).collect::<Option<_>>();
                named.map_or_else(
                    || {
                        self.error(
                            field,
                            format!("every entry of `{field}` needs a name, as in `{field} = {{ name = ... }}`"),
                        )
                    },
                    Ok,
                )
            }
            Some(other) => self.wrong(field, "a table", other),
        }
    }

    fn list(self, field: &str) -> Parsed<Vec<&'a Spec>> {
        match self.spec.get(field) {
            None => Ok(Vec::new()),
            Some(Spec::Table(entries)) if entries.iter().all(|(key, _)| key.as_number().is_some()) => {
                Ok(entries.iter().map(|(_, spec)| spec).collect())
            }
            Some(Spec::Table(_)) if field == "args" => self.error(
                field,
                "`args` is a list of names, as in `args = { \"target\", \"within?\" }`; give defaults in `params`",
            ),
            Some(Spec::Table(_)) => self.error(
                field,
                format!("`{field}` is a list, so even one entry needs its own braces: `{field} = {{ {{ ... }} }}`"),
            ),
            Some(other) => self.wrong(field, "a list", other),
        }
    }

    fn args(self) -> Parsed<Vec<(Name, bool)>> {
        let arg = |spec: &Spec| match spec {
            Spec::Scalar(Value::Text(name)) => Ok((name.trim_end_matches('?').into(), !name.ends_with('?'))),
            other => self.wrong("args", "a list of names", other),
        };
        self.list("args")?.into_iter().map(arg).collect()
    }

    fn param(self, name: &Name, spec: &Spec) -> Parsed<Param> {
        let described = spec.get(PARAM_DEFAULT);
        let Some(default) = described.unwrap_or(spec).plain() else {
            return self.error(name, format!("param `{name}` must be plain data, not a function"));
        };
        let bound = |field: &str, otherwise: f64| match spec.get(field).filter(|_| described.is_some()) {
            None => Ok(otherwise),
            Some(Spec::Scalar(Value::Number(number))) => Ok(*number),
            Some(other) => self.wrong(field, "a number", other),
        };
        let param = Param {
            name: name.clone(),
            default,
            min: bound("min", f64::NEG_INFINITY)?,
            max: bound("max", f64::INFINITY)?,
        };
        param.check(&param.default).map_or_else(|message| self.error(name, message), |()| Ok(param.clone()))
    }

    /// Adds a repertoire's settings to its params. Each may be written as a field, or among the `params`.
    fn settings(self, mut params: Vec<Param>) -> Parsed<Vec<Param>> {
        for (name, usual, min, max) in settings() {
            let declared = params.iter().position(|param| param.name == name).map(|at| params.remove(at));
            let default = match (self.spec.get(name), declared) {
                (Some(_), Some(_)) => {
                    return self.error(name, format!("`{name}` is both a field and a param; keep one"));
                }
                (Some(spec), None) => self.param(&name.into(), spec)?.default,
                (None, Some(declared)) => declared.default,
                (None, None) if name == "behaviors" => {
                    let message = "a repertoire needs `behaviors`, as in `behaviors = { \"evade.*\", \"wander\" }`";
                    return Err(Diagnostic::at(self.span, message));
                }
                (None, None) => usual.clone(),
            };
            let param = Param { name: name.into(), default: usual, min, max };
            // The others can take more than one form, and are checked once every name is known.
            if !matches!(param.default, Value::Table(_)) && name != "flock" {
                param.check(&default).or_else(|message| self.error(name, message))?;
            }
            params.push(Param { default, ..param });
        }
        Ok(params)
    }

    /// A field that is a function, or else plain data for `parse` to check.
    fn given<T>(self, field: &str, spec: &Spec, parse: impl FnOnce(&Value) -> Result<T, String>) -> Parsed<Given<T>> {
        match (spec, spec.plain()) {
            (Spec::Function(callback), _) => Ok(Given::Computed(*callback)),
            (_, Some(value)) => parse(&value).map(Given::Fixed).or_else(|message| self.error(field, message)),
            (_, None) => self.error(
                field,
                format!("`{field}` holds a function; make the whole of it a function that returns the value"),
            ),
        }
    }

    fn run(self) -> Parsed<Option<Given<Call>>> {
        self.spec.get("run").map(|spec| self.given("run", spec, Call::parse)).transpose()
    }

    fn task(self) -> Parsed<Task> {
        let lookahead = match self.spec.get("lookahead") {
            None => false,
            Some(Spec::Scalar(Value::Bool(flag))) => *flag,
            Some(other) => return self.wrong("lookahead", "true or false", other),
        };
        let retries = match self.spec.get("retries") {
            None if lookahead => 3,
            None => 0,
            Some(Spec::Scalar(Value::Number(count))) if (0.0..=1000.0).contains(count) => *count as u32,
            Some(_) => return self.error("retries", "`retries` must be a number from 0 to 1000"),
        };
        let (span, mut methods) = (&self.span.find("methods"), Vec::<Method>::new());
        for (spec, number) in self.list("methods")?.into_iter().zip(1..) {
            let method = Part { spec, span }.method(number)?;
            if methods.iter().any(|other| other.name == method.name) {
                return self.error(&method.name, format!("two methods are called `{}`; rename one", method.name));
            }
            methods.push(method);
        }
        if methods.is_empty() {
            return Err(Diagnostic::at(self.span, "a task needs `methods`, as in `methods = { { steps = { ... } } }`"));
        }
        Ok(Task { methods, lookahead, retries })
    }

    fn method(self, number: u32) -> Parsed<Method> {
        self.check_fields("method")?;
        let name = match self.spec.get("name") {
            None => format!("method {number}").into(),
            Some(Spec::Scalar(Value::Text(name))) => name.clone(),
            Some(other) => return self.wrong("name", "a string", other),
        };
        let steps = match self.spec.get("steps") {
            None => {
                return Err(Diagnostic::at(
                    self.span,
                    format!("`{name}` needs `steps`; write `steps = {{}}` if there is nothing to do"),
                ));
            }
            Some(Spec::Function(callback)) => Steps::Computed(*callback),
            Some(_) => Steps::Listed(
                self.list("steps")?
                    .into_iter()
                    .map(|step| self.given("steps", step, Call::parse))
                    .collect::<Parsed<_>>()?,
            ),
        };
        Ok(Method { name, applicable: self.function("applicable")?, steps })
    }

    fn machine(self) -> Parsed<Machine> {
        let mut states: Vec<(&Name, &Spec, Span)> = Vec::new();
        for (name, spec) in self.named("states")? {
            let span = self.span.find("states").find(&format!("{name} ="));
            if name == "done" || name == "failed" {
                return Err(Diagnostic::at(
                    &span,
                    format!("`to = \"{name}\"` ends a machine, so no state can be called that; rename it"),
                ));
            }
            states.push((name, spec, span));
        }
        states.sort_by_key(|(_, _, span)| span.line);
        let names: Vec<&Name> = states.iter().map(|(name, ..)| *name).collect();
        let Some(first) = names.first() else {
            return Err(Diagnostic::at(self.span, "a machine needs `states`, with at least one state"));
        };
        let Some(start) = self.spec.get("start") else {
            return Err(Diagnostic::at(self.span, format!("a machine needs `start`, such as `start = \"{first}\"`")));
        };
        let state = |(name, spec, span): &(&Name, &Spec, Span)| {
            let part = Part { spec, span };
            part.check_fields("state")?;
            Ok(State {
                name: (*name).clone(),
                span: span.clone(),
                enter: part.function("enter")?,
                update: part.function("update")?,
                exit: part.function("exit")?,
                run: part.run()?,
                alongside: part.alongside()?,
                transitions: part.transitions(&names)?,
            })
        };
        Ok(Machine {
            start: self.given("start", start, |value| state_number(value, &names, &[]))?,
            states: states.iter().map(state).collect::<Parsed<_>>()?,
            transitions: self.transitions(&names)?,
            alongside: self.alongside()?,
        })
    }

    fn alongside(self) -> Parsed<Vec<Given<Call>>> {
        self.list("alongside")?.into_iter().map(|call| self.given("alongside", call, Call::parse)).collect()
    }

    fn transitions(self, states: &[&Name]) -> Parsed<Vec<Transition>> {
        let span = &self.span.find("transitions");
        self.list("transitions")?.into_iter().map(|spec| Part { spec, span }.transition(states)).collect()
    }

    fn transition(self, states: &[&Name]) -> Parsed<Transition> {
        self.check_fields("transition")?;
        let to = match self.spec.get("to") {
            None => return Err(Diagnostic::at(self.span, "a transition needs `to`: a state, \"done\" or \"failed\"")),
            Some(Spec::Scalar(Value::Text(name))) if name == "done" => Destination::Done,
            Some(Spec::Scalar(Value::Text(name))) if name == "failed" => Destination::Failed,
            Some(Spec::Scalar(value @ Value::Text(name))) => Destination::State(
                state_number(value, states, &["done", "failed"]).or_else(|message| self.error(name, message))?,
            ),
            Some(other) => return self.wrong("to", "the name of a state", other),
        };
        let on = self.spec.get("on").map(|spec| match spec {
            Spec::Scalar(Value::Text(name)) => event(name).or_else(|message| self.error(name, message)),
            other => self.wrong("on", "\"done\", \"failed\" or the name of a message", other),
        });
        let seconds = |value: &Value| {
            value
                .as_number()
                .filter(|seconds| *seconds >= 0.0)
                .ok_or("`after` must be a number of seconds, 0 or more, or a function".into())
        };
        if matches!(to, Destination::State(_)) && self.spec.get("result").is_some() {
            return self.error("result", "only a transition to \"done\" or \"failed\" has a `result`");
        }
        Ok(Transition {
            to,
            on: on.transpose()?,
            after: self.spec.get("after").map(|spec| self.given("after", spec, seconds)).transpose()?,
            when: self.function("when")?,
            action: self.function("action")?,
            result: self
                .spec
                .get("result")
                .map(|spec| self.given("result", spec, |value| Ok(value.clone())))
                .transpose()?,
        })
    }
}

fn state_number(value: &Value, states: &[&Name], also: &[&str]) -> Result<usize, String> {
    let name = value.as_text().ok_or_else(|| format!("expected the name of a state, not {}", value.kind()))?;
    let known = states.iter().map(|state| state.as_str()).chain(also.iter().copied());
    states
        .iter()
        .position(|state| *state == name)
        .ok_or_else(|| format!("there is no state `{name}`; {}", suggest(name, known, "check `states`")))
}

fn event(name: &Name) -> Result<Event, String> {
    match (name.as_str(), Signal::NAMES.iter().find(|(word, _)| name == word)) {
        ("done", _) => Ok(Event::Done),
        ("failed", _) => Ok(Event::Failed),
        (_, Some(&(_, signal))) => Ok(Event::Signal(signal)),
        _ if name.starts_with('@') => {
            Err(format!("there is no signal `{name}`; {}", suggest(name, Signal::NAMES.map(|(word, _)| word), "")))
        }
        _ => Ok(Event::Message(name.clone())),
    }
}
