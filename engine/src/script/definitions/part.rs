//! Reading the values of a definition, so that a mistake in one is reported on its own line.

use crate::base::outline::Written;
use crate::base::{Code, Diagnostic, Name, Value, suggest};
use crate::mind::{Call, Callback, Given};
use crate::script::spec::Spec;

pub type Parsed<T> = Result<T, Diagnostic>;

/// A value in a definition's table, and where it is written.
pub struct DefinitionPart<'a> {
    pub spec: &'a Spec,
    /// What messages call it: its key, or for an item of a list, the list's.
    pub name: &'a str,
    pub written: Written,
}

impl<'a> DefinitionPart<'a> {
    pub fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(code, &self.written.span(), message)
    }

    pub fn is_not(&self, expected: &str) -> Diagnostic {
        self.error(Code::BadValue, format!("`{}` must be {expected}, not {}", self.name, self.spec.kind()))
    }

    pub fn get(&self, field: &'a str) -> Option<Self> {
        Some(Self { spec: self.spec.get(field)?, name: field, written: self.written.field(field) })
    }

    /// Checks that this is a table with none but the `known` fields. `kind` is what the table is, such as "state".
    pub fn check_fields(&self, kind: &str, known: &[&str]) -> Parsed<()> {
        self.check_entries(kind, known, |_| false)
    }

    /// The same for a table that is also a list.
    pub fn check_named_fields(&self, kind: &str, known: &[&str]) -> Parsed<()> {
        self.check_entries(kind, known, |key| key.as_number().is_some())
    }

    /// The items of a table that may have fields too.
    pub fn items(&self) -> Parsed<Vec<Self>> {
        let Spec::Table(entries) = self.spec else { return Err(self.is_not("a table")) };
        let mut items = Vec::new();
        for entry in entries.iter().filter(|entry| entry.key.as_number().is_some()) {
            let written = self.written.item(items.len());
            if entry.key != Value::Number(items.len() as f64 + 1.0) {
                let message =
                    format!("item {} of `{}` is nil; is it defined further down?", items.len() + 1, self.name);
                return Err(Diagnostic::at(Code::BadValue, &written.span(), message));
            }
            items.push(Self { spec: &entry.spec, name: self.name, written });
        }
        Ok(items)
    }

    fn check_entries(&self, kind: &str, known: &[&str], is_exempt: impl Fn(&Value) -> bool) -> Parsed<()> {
        let Spec::Table(entries) = self.spec else {
            return Err(self.error(Code::BadValue, format!("a {kind} must be a table, not {}", self.spec.kind())));
        };
        let noun = || {
            if ["rules", "operator", "option"].contains(&kind) || kind.contains('.') {
                format!("`{kind}`")
            } else {
                format!("a {kind}")
            }
        };
        for entry in entries.iter().filter(|entry| !is_exempt(&entry.key)) {
            let message = match entry.key.as_text() {
                Some(field) if known.contains(&field.as_str()) => continue,
                Some(field) => format!("{} has no field `{field}`; {}", noun(), suggest(field, known, "")),
                None => format!("every field of {} needs a name, one of: {}", noun(), known.join(", ")),
            };
            return Err(Diagnostic::at(Code::UnknownKey, &self.written.under(&entry.key).span(), message));
        }
        Ok(())
    }

    pub fn as_function(&self) -> Parsed<Callback> {
        match self.spec {
            Spec::Function(callback) => Ok(*callback),
            _ => Err(self.is_not("a function")),
        }
    }

    /// `expected` says what the text is to be, in case this is none.
    pub fn as_text(&self, expected: &str) -> Parsed<&'a Name> {
        match self.spec {
            Spec::Scalar(Value::Text(text)) => Ok(text),
            _ => Err(self.is_not(expected)),
        }
    }

    /// A function, or else plain data for `parse` to check.
    pub fn as_given<T>(&self, code: Code, parse: impl FnOnce(&Value) -> Result<T, String>) -> Parsed<Given<T>> {
        if let Spec::Function(callback) = self.spec {
            return Ok(Given::Computed(*callback));
        }
        let Some(value) = self.spec.plain() else {
            let name = self.name;
            let message =
                format!("a table in `{name}` has a function inside it; write a function that returns the whole table");
            return Err(self.error(Code::BadValue, message));
        };
        parse(&value).map(Given::Fixed).map_err(|message| self.error(code, message))
    }

    pub fn as_call(&self) -> Parsed<Given<Call>> {
        self.as_given(Code::BadCall, Call::parse)
    }

    /// False if the field is left out.
    pub fn flag(&self, field: &'a str) -> Parsed<bool> {
        match self.get(field) {
            None => Ok(false),
            Some(Self { spec: Spec::Scalar(Value::Bool(flag)), .. }) => Ok(*flag),
            Some(other) => Err(other.is_not("true or false")),
        }
    }

    pub fn function(&self, field: &'a str) -> Parsed<Option<Callback>> {
        self.get(field).map(|part| part.as_function()).transpose()
    }

    pub fn run(&self) -> Parsed<Option<Given<Call>>> {
        self.get("run").map(|run| run.as_call()).transpose()
    }

    pub fn calls(&self, field: &'a str) -> Parsed<Vec<Given<Call>>> {
        self.list(field)?.iter().map(Self::as_call).collect()
    }

    /// The entries of a field that is a table with names for keys.
    pub fn named_entries(&self, field: &'a str) -> Parsed<Vec<Self>> {
        let Some(table) = self.get(field) else { return Ok(Vec::new()) };
        let Spec::Table(entries) = table.spec else { return Err(table.is_not("a table")) };
        let mut parts = Vec::with_capacity(entries.len());
        for entry in entries {
            let Some(name) = entry.key.as_text() else {
                let message = format!("every entry of `{field}` needs a name, as in `{field} = {{ name = ... }}`");
                return Err(table.error(Code::BadValue, message));
            };
            parts.push(Self { spec: &entry.spec, name, written: table.written.field(name) });
        }
        Ok(parts)
    }

    /// The items of a field that is a list.
    pub fn list(&self, field: &'a str) -> Parsed<Vec<Self>> {
        let Some(list) = self.get(field) else { return Ok(Vec::new()) };
        let Spec::Table(entries) = list.spec else { return Err(list.is_not("a list")) };
        if entries.iter().any(|entry| entry.key.as_number().is_none()) {
            let message = match field {
                "args" => {
                    "`args` is a list of names, as in `args = { \"target\", \"within?\" }`; give defaults in `params`"
                        .into()
                }
                _ => {
                    format!("`{field}` is a list, so even one entry needs its own braces: `{field} = {{ {{ ... }} }}`")
                }
            };
            return Err(list.error(Code::BadValue, message));
        }
        let items = entries.iter().map(|it| Self { spec: &it.spec, name: field, written: list.written.under(&it.key) });
        Ok(items.collect())
    }
}
