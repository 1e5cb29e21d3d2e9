//! Recording where tables, functions and names are written.

use full_moon::ast::{
    Expression, Field, FunctionBody, LastStmt, MethodCall, Return, TableConstructor, Var, VarExpression,
};
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenReference};

use super::mentions::message_argument;
use super::scopes::Scopes;
use super::tokens::{
    Argument, NamedCall, all_arguments, argument, dotted_name, end_of, function_offset, line_of, literal,
    literal_argument, quoted, root_name, simple_call, simple_field, start_of, table_offset, tree_call, word,
};
use crate::base::Name;
use crate::base::outline::{
    Comment, Constructor, EntryKey, EntryOutline, FieldOwner, FunctionOutline, Outline, Reference, ReferenceKind,
    TableOutline,
};
use crate::mind::NodeKind;
use crate::script::definition_fields::passes_its_argument_on;

pub struct Outliner {
    pub outline: Outline,
}

impl Outliner {
    /// What makes the value of an expression, as far as locals and the functions that they hold can be followed.
    pub fn constructor(&self, expression: &Expression, scopes: &Scopes) -> Constructor {
        let found = match expression {
            Expression::TableConstructor(table) => Some(Constructor::Table(table_offset(table))),
            Expression::Function(function) => Some(Constructor::Function(function_offset(function.body()))),
            Expression::Parentheses { expression, .. } | Expression::TypeAssertion { expression, .. } => {
                Some(self.constructor(expression, scopes))
            }
            Expression::Var(Var::Name(name)) => scopes.local(word(name)).map(|local| local.constructor),
            Expression::Var(Var::Expression(path)) => self.field_of_local(path, scopes),
            Expression::FunctionCall(call) => match tree_call(call) {
                Some((kind, call)) => Some(self.table_of_node(kind, &call, scopes)),
                None => simple_call(call).and_then(|call| self.result_of(&call, scopes)),
            },
            _ => None,
        };
        found.unwrap_or(Constructor::Other)
    }

    pub fn first_argument(&self, call: &NamedCall, scopes: &Scopes) -> Constructor {
        match argument(call.arguments, 0) {
            Some(Argument::Table(table)) => Constructor::Table(table_offset(table)),
            Some(Argument::Expression(expression)) => self.constructor(expression, scopes),
            Some(Argument::Text(_)) | None => Constructor::Other,
        }
    }

    /// A node of a tree that is written with arguments is known by its function's name, as a table is by its bracket.
    pub fn table_of_node(&self, kind: NodeKind, call: &NamedCall, scopes: &Scopes) -> Constructor {
        if kind.is_composite() { self.first_argument(call, scopes) } else { Constructor::Table(start_of(call.name)) }
    }

    /// Outlines the arguments of such a node as the items of a table.
    pub fn arguments_of_node(&mut self, call: &NamedCall, scopes: &Scopes) {
        let first_line = line_of(call.name);
        let entry = |(argument, index): (Argument, usize)| {
            let key = EntryKey::Item(index);
            match argument {
                Argument::Expression(value) => self.entry(key, self.item_line(value, scopes), value, scopes),
                Argument::Table(_) | Argument::Text(_) => {
                    EntryOutline { key, line: first_line, value: self.first_argument(call, scopes), spelling: None }
                }
            }
        };
        let entries = all_arguments(call.arguments).zip(0..).map(entry).collect();
        let last_line = call.arguments.end_position().map_or(first_line, |end| end.line() as u32);
        self.outline.tables.insert(start_of(call.name), TableOutline { lines: first_line..=last_line, entries });
    }

    fn field_of_local(&self, path: &VarExpression, scopes: &Scopes) -> Option<Constructor> {
        let path = simple_field(path)?;
        let Constructor::Table(offset) = scopes.local(path.owner)?.constructor else { return None };
        let key = EntryKey::Field(word(path.field).into());
        let entry = self.outline.tables.get(&offset)?.entries.iter().find(|entry| entry.key == key)?;
        Some(entry.value)
    }

    fn result_of(&self, call: &NamedCall, scopes: &Scopes) -> Option<Constructor> {
        let name = word(call.name);
        let Some(local) = scopes.local(name) else {
            return passes_its_argument_on(name).then(|| self.first_argument(call, scopes));
        };
        let Constructor::Function(offset) = local.constructor else { return None };
        Some(self.outline.functions.get(&offset)?.result)
    }

    pub fn table(&mut self, table: &TableConstructor, scopes: &Scopes) {
        let mut entries = Vec::with_capacity(table.fields().len());
        let mut items = 0;
        for field in table.fields() {
            match field {
                Field::NameKey { key, value, .. } => {
                    entries.push(self.entry(EntryKey::Field(word(key).into()), line_of(key), value, scopes));
                    self.refer(ReferenceKind::Key, key);
                }
                Field::ExpressionKey { key, value, .. } => {
                    if let Some(name) = literal(key) {
                        entries.push(self.entry(EntryKey::Field(name), line_of(&**key), value, scopes));
                    }
                }
                Field::NoKey(value) => {
                    entries.push(self.entry(EntryKey::Item(items), self.item_line(value, scopes), value, scopes));
                    items += 1;
                }
                _ => {}
            }
        }
        let (opening, closing) = table.braces().tokens();
        let lines = line_of(opening)..=line_of(closing);
        self.outline.tables.insert(table_offset(table), TableOutline { lines, entries });
    }

    fn entry(&self, key: EntryKey, line: u32, value: &Expression, scopes: &Scopes) -> EntryOutline {
        EntryOutline { key, line, value: self.constructor(value, scopes), spelling: spelling(value, scopes) }
    }

    /// An item that is a variable, such as a transition that several states share, is written where its table is.
    fn item_line(&self, value: &Expression, scopes: &Scopes) -> u32 {
        if let Expression::Var(_) = value
            && let Constructor::Table(offset) = self.constructor(value, scopes)
            && let Some(table) = self.outline.tables.get(&offset)
        {
            return *table.lines.start();
        }
        line_of(value)
    }

    /// Adds the field of `owner.field = value` to the outline of the table that a local holds.
    pub fn extend_table(&mut self, path: &VarExpression, value: &Expression, scopes: &Scopes) {
        let Some(path) = simple_field(path) else { return };
        let entry = self.entry(EntryKey::Field(word(path.field).into()), line_of(path.field), value, scopes);
        if let Some(Constructor::Table(offset)) = scopes.local(path.owner).map(|local| local.constructor)
            && let Some(table) = self.outline.tables.get_mut(&offset)
            && table.entries.iter().all(|other| other.key != entry.key)
        {
            table.entries.push(entry);
        }
    }

    pub fn function(&mut self, body: &FunctionBody, name: Option<Name>, line: u32) {
        let block = body.block();
        let sole_result = match block.last_stmt() {
            Some(LastStmt::Return(statement)) if block.stmts().next().is_none() => {
                Some(end_of(statement.token())..start_of(body.end_token()))
            }
            _ => None,
        };
        let function = FunctionOutline {
            name,
            lines: line..=line_of(body.end_token()),
            bytes: function_offset(body)..end_of(body.end_token()),
            sole_result,
            return_lines: Vec::new(),
            result: Constructor::Other,
        };
        self.outline.functions.insert(function_offset(body), function);
    }

    pub fn return_statement(&mut self, statement: &Return, scopes: &Scopes) {
        let Some(open) = scopes.functions.last() else { return };
        let result = statement.returns().iter().next().map(|value| self.constructor(value, scopes));
        if let Some(function) = self.outline.functions.get_mut(&open.offset) {
            function.return_lines.push(line_of(statement.token()));
            function.result = result.unwrap_or(Constructor::Other);
        }
    }

    pub fn method_call(&mut self, call: &MethodCall) {
        self.refer(ReferenceKind::MethodCall, call.name());
        let message = message_argument(word(call.name())).and_then(|index| literal_argument(call.args(), index));
        if let Some(name) = message {
            self.outline.references.push(Reference { kind: ReferenceKind::Sent, name, line: line_of(call.name()) });
        }
    }

    /// Notes the fields of `self`, `memory` and `public` that a path goes through.
    pub fn path(&mut self, path: &VarExpression, kind: fn(FieldOwner) -> ReferenceKind) {
        let mut owner = match root_name(path.prefix()) {
            Some("self") => FieldOwner::SelfTable,
            root => owner_called(root),
        };
        for suffix in path.suffixes() {
            let field = dotted_name(suffix);
            // There are very many reads from other tables, and nothing looks for them.
            if let Some(field) = field.filter(|_| kind(owner) != ReferenceKind::Read(FieldOwner::Other)) {
                self.refer(kind(owner), field);
            }
            owner = owner_called(field.map(word));
        }
    }

    pub fn text(&mut self, token: &TokenReference) {
        if let Some(name) = quoted(token) {
            self.outline.references.push(Reference { kind: ReferenceKind::Text, name, line: line_of(token) });
        }
    }

    pub fn comment(&mut self, token: &Token) {
        let start = token.start_position();
        let bytes = start.bytes()..token.end_position().bytes();
        self.outline.comments.push(Comment { line: start.line() as u32, bytes });
    }

    fn refer(&mut self, kind: ReferenceKind, name: &TokenReference) {
        self.outline.references.push(Reference { kind, name: word(name).into(), line: line_of(name) });
    }

    pub fn finish(mut self) -> Outline {
        // The walk meets a closing bracket, with the comments around it, before what is inside the brackets.
        self.outline.comments.sort_by_key(|comment| comment.bytes.start);
        self.outline
    }
}

fn owner_called(name: Option<&str>) -> FieldOwner {
    match name {
        Some("memory") => FieldOwner::Memory,
        Some("public") => FieldOwner::Public,
        _ => FieldOwner::Other,
    }
}

/// The variable that an expression is, or the function that it calls with the strings that it passes.
fn spelling(expression: &Expression, scopes: &Scopes) -> Option<Name> {
    match expression {
        Expression::Var(Var::Name(name)) => Some(word(name).into()),
        Expression::Var(Var::Expression(path)) => simple_field(path).map(|path| word(path.field).into()),
        Expression::FunctionCall(call) => {
            let call = simple_call(call).filter(|call| !scopes.is_global(word(call.name)))?;
            let texts: Vec<Name> = all_arguments(call.arguments).filter_map(|it| quoted(it.text_token()?)).collect();
            (!texts.is_empty()).then(|| format!("{}({})", word(call.name), texts.join(", ")).into())
        }
        _ => None,
    }
}
