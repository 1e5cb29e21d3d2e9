//! Recording which strings may end up as the name of an activity, a script or a group.

use std::collections::BTreeSet;

use full_moon::ast::{
    BinOp, Call, Expression, Field, FunctionArgs, FunctionCall, MethodCall, Return, Suffix, TableConstructor, Var,
    VarExpression,
};
use full_moon::tokenizer::TokenReference;

use super::scopes::Scopes;
use super::tokens::{
    Argument, NamedCall, all_arguments, argument, dotted_name, function_offset, is_ellipsis, line_of, literal, quoted,
    root_name, simple_call, simple_field, start_of, tree_call, word,
};
use crate::base::outline::Constructor;
use crate::script::analysis::{NameFlow, NameSource};
use crate::script::definition_fields::passes_its_argument_on;

/// The keys whose value names a state or a message, which may well be called what an activity is.
const KEYS_OF_OTHER_NAMES: [&str; 2] = ["to", "on"];

#[derive(Default)]
pub struct FlowRecorder {
    pub flow: NameFlow,
    /// The offsets of the strings whose position shows that they name no activity.
    explained_texts: BTreeSet<usize>,
    /// The offsets of the functions that are written as a `start`, and so return the name of a state.
    start_functions: BTreeSet<usize>,
}

impl FlowRecorder {
    /// Gives a number to a local that starts with one of these values.
    pub fn new_variable(&mut self, sources: Vec<NameSource>) -> usize {
        self.flow.variables.push(sources);
        self.flow.variables.len() - 1
    }

    pub fn assignment(&mut self, target: &Var, values: Vec<NameSource>, scopes: &Scopes) {
        match target {
            Var::Name(name) => self.store_in_local(word(name), values, scopes),
            Var::Expression(path) => self.store_in_path(path, values, scopes),
            _ => {}
        }
    }

    fn store_in_local(&mut self, name: &str, values: Vec<NameSource>, scopes: &Scopes) {
        if let Some(local) = scopes.local(name) {
            self.flow.variables[local.variable].extend(values);
        }
    }

    /// What is stored in a list counts as a value of the field or the local that holds the list.
    fn store_in_path(&mut self, path: &VarExpression, values: Vec<NameSource>, scopes: &Scopes) {
        match (path.suffixes().filter_map(dotted_name).last(), root_name(path.prefix())) {
            (Some(field), _) => self.store_in_field(word(field), values),
            (None, Some("self")) => self.flow.any_field.extend(values),
            (None, Some(list)) => self.store_in_local(list, values, scopes),
            (None, None) => {}
        }
    }

    fn store_in_field(&mut self, field: &str, values: Vec<NameSource>) {
        if !values.is_empty() {
            self.flow.fields.entry(field.into()).or_default().extend(values);
        }
    }

    pub fn field(&mut self, key: &TokenReference, value: &Expression, scopes: &Scopes) {
        self.store_in_field(word(key), sources(value, scopes));
        if KEYS_OF_OTHER_NAMES.contains(&word(key)) {
            self.explain(Argument::Expression(value));
        }
        if let Expression::Function(function) = value
            && word(key) == "start"
        {
            self.start_functions.insert(function_offset(function.body()));
        }
    }

    pub fn return_statement(&mut self, statement: &Return, scopes: &Scopes) {
        if let Some(function) = scopes.functions.last()
            && let Some(value) = statement.returns().iter().next()
        {
            self.flow.results.entry(function.offset).or_default().extend(sources(value, scopes));
            if self.start_functions.contains(&function.offset) {
                self.explain_alternatives(value);
            }
        }
    }

    pub fn named_call(&mut self, call: &NamedCall, scopes: &Scopes) {
        match word(call.name) {
            "require" => self.flow.required.extend(argument_sources(call.arguments, 0, scopes)),
            "find" => self.flow.calls_find = true,
            "print" | "error" | "assert" => {}
            _ => return,
        }
        self.explain_arguments(call.arguments);
    }

    /// Follows `table.insert(list, value)`, and notes that `debug` and `hud` are given no activities.
    pub fn library_call(&mut self, call: &FunctionCall, scopes: &Scopes) {
        let mut suffixes = call.suffixes();
        let Some(function) = suffixes.next().and_then(dotted_name) else { return };
        let Some(Suffix::Call(Call::AnonymousCall(arguments))) = suffixes.next() else { return };
        match (root_name(call.prefix()), word(function)) {
            (Some("debug" | "hud"), _) => self.explain_arguments(arguments),
            (Some("table"), "insert") => {
                if let Some(Argument::Expression(Expression::Var(list))) = argument(arguments, 0) {
                    let last = all_arguments(arguments).count() - 1;
                    self.assignment(list, argument_sources(arguments, last, scopes), scopes);
                }
            }
            _ => {}
        }
    }

    pub fn method_call(&mut self, call: &MethodCall, scopes: &Scopes) {
        if word(call.name()) == "join" {
            self.flow.joined.extend(argument_sources(call.args(), 0, scopes));
        }
        self.explain_arguments(call.args());
    }

    pub fn expression(&mut self, expression: &Expression) {
        match expression {
            // Once `require` is passed around as a value, anything may be given to it.
            Expression::Var(Var::Name(name)) if word(name) == "require" => {
                self.flow.required.push(NameSource::Computed { line: line_of(name) });
            }
            Expression::BinaryOperator { lhs, binop: BinOp::TwoEqual(_) | BinOp::TildeEqual(_), rhs } => {
                self.explain(Argument::Expression(lhs));
                self.explain(Argument::Expression(rhs));
            }
            _ => {}
        }
    }

    pub fn text(&mut self, token: &TokenReference, scopes: &Scopes) {
        let is_explained = self.explained_texts.remove(&start_of(token));
        if !is_explained && !scopes.functions.is_empty() {
            self.flow.loose_texts.extend(quoted(token));
        }
    }

    fn explain_arguments(&mut self, arguments: &FunctionArgs) {
        for argument in all_arguments(arguments) {
            self.explain(argument);
        }
    }

    /// Explains each string of an expression such as `test and "one" or "other"`.
    fn explain_alternatives(&mut self, value: &Expression) {
        match value {
            Expression::BinaryOperator { lhs, binop: BinOp::And(_) | BinOp::Or(_), rhs } => {
                self.explain_alternatives(lhs);
                self.explain_alternatives(rhs);
            }
            _ => self.explain(Argument::Expression(value)),
        }
    }

    fn explain(&mut self, value: Argument) {
        self.explained_texts.extend(value.text_token().map(start_of));
    }
}

/// Where the strings that an expression is, or lists, may come from.
pub fn sources(expression: &Expression, scopes: &Scopes) -> Vec<NameSource> {
    let mut tracer = Tracer { scopes, found: Vec::new() };
    tracer.expression(expression);
    tracer.found
}

fn argument_sources(arguments: &FunctionArgs, index: usize, scopes: &Scopes) -> Vec<NameSource> {
    let mut tracer = Tracer { scopes, found: Vec::new() };
    tracer.argument(arguments, index);
    tracer.found
}

struct Tracer<'a> {
    scopes: &'a Scopes,
    found: Vec<NameSource>,
}

impl Tracer<'_> {
    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::String(token) => self.found.extend(quoted(token).map(NameSource::Text)),
            Expression::TableConstructor(table) => self.items(table),
            Expression::Parentheses { expression, .. } | Expression::TypeAssertion { expression, .. } => {
                self.expression(expression);
            }
            Expression::BinaryOperator { lhs, binop, rhs } => self.operation(lhs, binop, rhs),
            Expression::IfExpression(choice) => {
                self.expression(choice.if_expression());
                for branch in choice.else_if_expressions().into_iter().flatten() {
                    self.expression(branch.expression());
                }
                self.expression(choice.else_expression());
            }
            Expression::Var(Var::Name(name)) => {
                let local = self.scopes.local(word(name));
                self.found.extend(local.map(|local| NameSource::Variable(local.variable)));
            }
            Expression::Var(Var::Expression(path)) => match simple_field(path) {
                Some(path) if path.owner == "self" || self.holds_table(path.owner) => {
                    self.found.push(NameSource::Field(word(path.field).into()));
                }
                _ => self.computed(expression),
            },
            Expression::FunctionCall(call) => {
                if let Some((_, node)) = tree_call(call) {
                    (0..all_arguments(node.arguments).count()).for_each(|index| self.argument(node.arguments, index));
                } else if !simple_call(call).is_some_and(|call| self.follow_call(&call)) {
                    self.computed(expression);
                }
            }
            Expression::Symbol(token) if !is_ellipsis(token) => {}
            Expression::Number(_) | Expression::Function(_) | Expression::UnaryOperator { .. } => {}
            _ => self.computed(expression),
        }
    }

    /// The named fields of a call are its arguments, which are followed only if something reads them.
    fn items(&mut self, table: &TableConstructor) {
        for field in table.fields() {
            match field {
                Field::NoKey(value) => self.expression(value),
                Field::ExpressionKey { value, .. } => self.expression(value),
                _ => {}
            }
        }
    }

    fn operation(&mut self, left: &Expression, operator: &BinOp, right: &Expression) {
        match operator {
            BinOp::And(_) => self.expression(right),
            BinOp::Or(_) => {
                self.expression(left);
                self.expression(right);
            }
            BinOp::TwoDots(_) => match literal(left).filter(|prefix| !prefix.is_empty()) {
                Some(prefix) => self.found.push(NameSource::Prefix(prefix)),
                None => self.computed(left),
            },
            _ => {}
        }
    }

    /// Returns whether the result of the call could be followed.
    fn follow_call(&mut self, call: &NamedCall) -> bool {
        let name = word(call.name);
        match self.scopes.local(name).map(|local| local.constructor) {
            Some(Constructor::Function(offset)) => self.found.push(NameSource::ResultOf(offset)),
            None if passes_its_argument_on(name) => self.argument(call.arguments, 0),
            // A script that is required counts as one that can run, with all that it defines.
            None if name == "require" => {}
            _ => return false,
        }
        true
    }

    fn argument(&mut self, arguments: &FunctionArgs, index: usize) {
        match argument(arguments, index) {
            Some(Argument::Expression(expression)) => self.expression(expression),
            Some(Argument::Text(token)) => self.found.extend(quoted(token).map(NameSource::Text)),
            Some(Argument::Table(table)) => self.items(table),
            None => {}
        }
    }

    fn holds_table(&self, name: &str) -> bool {
        self.scopes.local(name).is_some_and(|local| matches!(local.constructor, Constructor::Table(_)))
    }

    fn computed(&mut self, expression: &Expression) {
        self.found.push(NameSource::Computed { line: line_of(expression) });
    }
}
