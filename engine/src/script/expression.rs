//! Lua that is not in a script: a test's `expect`, and lines from a console.

use super::compile::{compile, with_deep_stack};
use super::compiled::Script;
use super::native::Native;
use super::registry::{FUEL, Function};
use super::vm::Vm;
use super::{explain, sandbox};
use crate::base::{Name, SourceFile, Table, Value, suggest};
use crate::mind::{Callback, Fault};

/// What an expression came to.
pub struct Judgement {
    pub holds: bool,
    pub metrics_read: Vec<Name>,
}

/// Compiles a script that returns a function of `parameters`, which works out the expression.
fn compile_expression(parameters: &[Name], expression: &str) -> Result<Script, String> {
    let source = format!("return function({}) return ({expression}\n) end", parameters.join(", "));
    with_deep_stack(|| compile(&SourceFile::new("", source))).map_err(|_| {
        let advice = "compare with `==`, `~=`, `<` or `>=`, and join with `and` or `or`";
        format!("`{expression}` is not a Lua expression; {advice}")
    })
}

/// Returns the names in it that are no globals.
pub fn check_expression(expression: &str) -> Result<Vec<Name>, String> {
    Ok(compile_expression(&[], expression)?.analysis.undefined_names)
}

/// Runs a script, and leaves the function that it returns on the stack.
fn push_function(native: &mut Native, chunk_name: &str, script: &Script) -> Result<(), Fault> {
    if !native.load_chunk(chunk_name, &script.bytecode) {
        return Err(Fault::from(native.display(native.stack.top())));
    }
    native.call(0, 1);
    Ok(())
}

/// The names of the metrics that an expression reads.
fn metrics_read(expression: &str, metrics: &Table) -> Result<Vec<Name>, String> {
    let metric_names = || metrics.fields().map(|(name, _)| name);
    let mut names = compile_expression(&[], expression)?.analysis.undefined_names;
    names.sort();
    names.dedup();
    // A misspelt name would be nil, and `arests ~= 0` would then hold for ever.
    if let Some(name) = names.iter().find(|name| metrics.get(name).is_none()) {
        let advice = suggest(name, metric_names(), "return it from the rules' `metrics`");
        return Err(format!("there is no metric `{name}`; {advice}"));
    }
    // A metric may have the name of a global, such as `rules` or `type`.
    let words: Vec<&str> = expression.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let shadowing = metric_names().filter(|name| sandbox::global_names().any(|global| global == *name));
    names.extend(shadowing.filter(|name| words.contains(&name.as_str())).cloned());
    Ok(names)
}

impl Vm {
    /// Makes an expression or some statements into a callback of `(self, agent)`.
    pub fn adopt(&mut self, code: &str) -> Result<Callback, String> {
        if let Some(&callback) = self.adopted.get(code) {
            return Ok(callback);
        }
        let compile_body =
            |body: &str| compile(&SourceFile::new("", format!("return function(self, agent) {body}\nend")));
        let compiled = with_deep_stack(|| compile_body(&format!("return {code}")).or_else(|_| compile_body(code)));
        let script = compiled.map_err(|problem| problem.message)?;
        let function = self.engine.protect(&mut self.registry, None, FUEL, |native| {
            push_function(native, "console", &script)?;
            Ok(native.stack.keep())
        });
        let kept = function.map_err(|fault| fault.message)?;
        let callback = Callback(self.registry.functions.len() as u32);
        self.registry.functions.push(Function { kept, arity: 2, wants_self: true });
        self.adopted.insert(code.to_owned(), callback);
        Ok(callback)
    }

    /// Works out an expression in which each of the `metrics` is a variable.
    pub fn judge(&mut self, expression: &str, metrics: &Table) -> Result<Judgement, String> {
        let names = metrics_read(expression, metrics)?;
        match self.work_out(expression, &names, metrics)? {
            Some(Value::Bool(holds)) => Ok(Judgement { holds, metrics_read: names }),
            // 0 is true in Lua, so `"arrests"` by itself could never fail.
            _ => Err(format!(
                "`{expression}` must come to true or false; compare it with something, as in `{expression} > 0`"
            )),
        }
    }

    /// Like `judge`, for an expression that comes to a number. True and false count as 1 and 0.
    pub fn measure(&mut self, expression: &str, metrics: &Table) -> Result<f64, String> {
        match self.work_out(expression, &metrics_read(expression, metrics)?, metrics)? {
            Some(Value::Bool(holds)) => Ok(holds.into()),
            Some(Value::Number(number)) if number.is_finite() => Ok(number),
            _ => Err(format!("`{expression}` must come to a number, or to true or false")),
        }
    }

    /// `None` if it comes to a table or the like.
    fn work_out(&mut self, expression: &str, names: &[Name], metrics: &Table) -> Result<Option<Value>, String> {
        let script = compile_expression(names, expression)?;
        let result = self.engine.protect(&mut self.registry, None, FUEL, |native| {
            push_function(native, "expect", &script)?;
            for name in names {
                native.stack.push(metrics.get(name).unwrap_or(&Value::Nil), true);
            }
            native.call(names.len(), 1);
            Ok(native.stack.scalar(native.stack.top()).ok())
        });
        result.map_err(|Fault { message, .. }| {
            let message = explain::split_position(&message).map_or(message.as_str(), |located| located.message);
            format!("`{expression}` cannot be evaluated: {message}")
        })
    }
}
