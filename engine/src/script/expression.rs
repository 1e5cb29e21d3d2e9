//! Lua that is not in a script: a test's `expect`, and lines from a console.

use super::Vm;
use super::analysis::Analysis;
use super::compile::{Script, compile, with_deep_stack};
use super::vm::{FUEL, Function};
use crate::base::{Name, SourceFile, Table, Value, suggest};
use crate::mind::{Callback, Fault};

fn function_of(names: &[Name], expression: &str) -> Result<Script, String> {
    let source = format!("return function({}) return ({expression}\n) end", names.join(", "));
    compile(&SourceFile::new("", source)).map_err(|_| {
        let advice = "compare with `==`, `~=`, `<` or `>=`, and join with `and` or `or`";
        format!("`{expression}` is not a Lua expression; {advice}")
    })
}

pub fn check_expression(expression: &str) -> Result<(), String> {
    with_deep_stack(|| function_of(&[], expression).map(drop))
}

impl Vm {
    /// Makes an expression or some statements into a callback of `(self, agent)`.
    pub fn adopt(&mut self, code: &str) -> Result<Callback, String> {
        if let Some(&callback) = self.adopted.get(code) {
            return Ok(callback);
        }
        let wrapped =
            |start: &str| compile(&SourceFile::new("", format!("return function(self, agent) {start}{code}\nend")));
        let script =
            with_deep_stack(|| wrapped("return ").or_else(|_| wrapped(""))).map_err(|problem| problem.message)?;
        let function = self.engine.protect(&mut self.registry, None, FUEL, |native| {
            if !native.load("console", &script.bytecode) {
                return Err(Fault::from(native.display(native.stack.top())));
            }
            native.call(0, 1);
            Ok(native.stack.keep())
        });
        let kept = function.map_err(|fault| fault.message)?;
        self.registry.functions.push(Function { kept, arity: 2, wants_self: true });
        let callback = Callback(self.registry.functions.len() as u32 - 1);
        self.adopted.insert(code.to_owned(), callback);
        Ok(callback)
    }

    /// Whether an expression is true, and which of the `values` it reads.
    pub fn judge(&mut self, expression: &str, values: &Table) -> Result<(bool, Vec<Name>), String> {
        let Analysis { strangers: mut names, .. } = with_deep_stack(|| function_of(&[], expression))?.analysis;
        names.sort();
        names.dedup();
        // A misspelt name would be nil, and `arests ~= 0` would then hold for ever.
        if let Some(name) = names.iter().find(|name| values.get(name).is_none()) {
            let advice = suggest(name, values.fields().map(|(name, _)| name), "return it from the rules' `metrics`");
            return Err(format!("there is no metric `{name}`; {advice}"));
        }
        // A metric may have the name of a global, such as `rules` or `type`.
        let words: Vec<&str> = expression.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let shadowing = values
            .fields()
            .map(|(name, _)| name)
            .filter(|name| super::sandbox::global_names().any(|global| global == *name));
        names.extend(shadowing.filter(|name| words.contains(&name.as_str())).cloned());
        let bytecode = with_deep_stack(|| function_of(&names, expression))?.bytecode;
        let verdict = self.engine.protect(&mut self.registry, None, FUEL, |native| {
            if !native.load("expect", &bytecode) {
                return Err(Fault::from(native.display(native.stack.top())));
            }
            native.call(0, 1);
            names.iter().for_each(|name| native.stack.push(values.get(name).unwrap_or(&Value::Nil), true));
            native.call(names.len(), 1);
            Ok(native.stack.scalar(native.stack.top()).ok())
        });
        match verdict {
            Ok(Some(Value::Bool(holds))) => Ok((holds, names)),
            // 0 is true in Lua, so `"arrests"` by itself could never fail.
            Ok(_) => Err(format!(
                "`{expression}` must come to true or false; compare it with something, as in `{expression} > 0`"
            )),
            Err(fault) => {
                let message = super::explain::split_position(&fault.message)
                    .map_or(fault.message.as_str(), |(.., message)| message);
                Err(format!("`{expression}` cannot be evaluated: {message}"))
            }
        }
    }
}
