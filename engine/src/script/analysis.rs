//! What can be learned from a script's syntax tree without running it.

use std::collections::BTreeMap;

use full_moon::ast::{
    self, BinOp, Block, Expression, Field, FunctionArgs, FunctionBody, Index, Parameter, Prefix, Suffix, Var,
};
use full_moon::node::Node;
use full_moon::tokenizer::{TokenReference, TokenType};
use full_moon::visitors::Visitor;

use super::{api, sandbox};
use crate::base::{Name, nearest, suggest};

#[derive(Default)]
pub struct Analysis {
    /// Assignments to a local from inside a function that the local outlives.
    pub outer_writes: Vec<OuterWrite>,
    /// Each with its line.
    pub suspicions: Vec<(u32, String)>,
    pub mentions: Vec<(u32, Mention)>,
    /// The names that are read without being a local or a global.
    pub strangers: Vec<Name>,
    pub tags: Vec<Name>,
    pub computes_tags: bool,
    pub recalls: bool,
    pub counts_visits: bool,
    /// By line: whether any function that starts there may use its first parameter.
    pub wants_self: BTreeMap<u32, bool>,
    /// Whether there is any code at all.
    pub blank: bool,
    /// Text to put in at a byte offset, and how many bytes it replaces.
    edits: Vec<(usize, &'static str, usize)>,
}

pub struct OuterWrite {
    /// Where the function starts.
    pub function_line: u32,
    pub name: String,
    pub line: u32,
}

/// A name, in a position that tells what it must be the name of.
#[derive(Debug)]
pub enum Mention {
    /// Returned by a `run` function, with the names of its arguments.
    Activity(Name, Vec<Name>),
    /// A selector or a target.
    Pick(Name),
    Drive(Name),
    /// A message, sound or event; `None` if its name is computed.
    Sent(Option<Name>),
    /// A field that is read from `self`.
    Field(Name),
    /// A field that is written to `self`, or a key of a table that may be a call.
    Stored(Name),
}

/// The methods whose first argument is a selector or a target.
const NAMING_METHODS: [&str; 20] = [
    "places",
    "doors",
    "walls",
    "sees",
    "nearest",
    "seen_by",
    "visible",
    "sense",
    "offset",
    "reached",
    "path_length",
    "path_to",
    "attract",
    "avoid",
    "avoid_sight",
    "face",
    "watch",
    "agents",
    "place",
    "door",
];

/// The keys whose value is one.
const NAMING_KEYS: [&str; 3] = ["target", "with", "hidden_from"];

impl Analysis {
    pub fn of(source: &str) -> Result<Self, (u32, String)> {
        let tree = full_moon::parse(source)
            .map_err(|errors| (errors[0].range().0.line() as u32, errors[0].error_message().into_owned()))?;
        let mut walker = Walker::default();
        walker.visit_ast(&tree);
        walker.analysis.blank = tree.nodes().stmts().next().is_none() && tree.nodes().last_stmt().is_none();
        walker.refusal.map_or(Ok(walker.analysis), Err)
    }

    /// The source with its unrepeatable operations routed through the sandbox, if it has any. Lines stay put.
    pub fn rewrite(&self, source: &str) -> Option<String> {
        let mut edits = self.edits.clone();
        // Stable, so that at one offset an outer expression still opens before an inner one.
        edits.sort_by_key(|(offset, ..)| *offset);
        let (mut result, mut copied) = (String::new(), 0);
        for (offset, text, replaced) in edits {
            result.extend([&source[copied.min(offset)..offset], text]);
            copied = copied.max(offset + replaced);
        }
        (!self.edits.is_empty()).then(|| result + &source[copied..])
    }
}

#[derive(Default)]
struct Walker {
    analysis: Analysis,
    refusal: Option<(u32, String)>,
    /// The locals of each open block.
    scopes: Vec<Vec<String>>,
    functions: Vec<Function>,
    /// Parameters and loop variables, waiting for the block that they belong to.
    waiting: Vec<(*const Block, Vec<String>)>,
    /// The blocks of `repeat` loops, whose locals last through `until`.
    repeats: Vec<*const Block>,
    run_functions: Vec<*const FunctionBody>,
}

struct Function {
    line: u32,
    first_scope: usize,
    returns_call: bool,
    /// The name of its first parameter, until something of that name is used.
    unused: Option<String>,
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

fn line_of(token: &TokenReference) -> u32 {
    token.token().start_position().line() as u32
}

fn quoted(token: &TokenReference) -> Option<Name> {
    if let TokenType::StringLiteral { literal, .. } = token.token_type() { Some(literal.as_str().into()) } else { None }
}

fn literal(expression: &Expression) -> Option<Name> {
    if let Expression::String(token) = expression { quoted(token) } else { None }
}

fn literal_argument(arguments: &FunctionArgs, index: usize) -> Option<Name> {
    match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().nth(index).and_then(literal),
        FunctionArgs::String(token) if index == 0 => quoted(token),
        _ => None,
    }
}

/// The `x` of `self.x`.
fn field_of_self(path: &ast::VarExpression) -> Option<&TokenReference> {
    match (path.prefix(), path.suffixes().next()?) {
        (Prefix::Name(owner), Suffix::Index(Index::Dot { name, .. })) if word(owner) == "self" => Some(name),
        _ => None,
    }
}

/// A node's first and last byte offsets, taken from its tokens, which unlike `range` include closing brackets.
fn extent(node: &impl Node) -> Option<(usize, usize)> {
    let start = node.tokens().map(|token| token.token().start_position().bytes()).min()?;
    Some((start, node.tokens().map(|token| token.token().end_position().bytes()).max()?))
}

impl Walker {
    fn scope_of(&self, name: &str) -> Option<usize> {
        self.scopes.iter().rposition(|scope| scope.iter().any(|local| local == name))
    }

    fn declare(&mut self, names: impl IntoIterator<Item = String>) {
        self.scopes.last_mut().expect("a statement is in a block").extend(names);
    }

    fn note_use(&mut self, name: &str) {
        self.functions.iter_mut().for_each(|function| drop(function.unused.take_if(|first| first == name)));
    }

    fn read(&mut self, token: &TokenReference) {
        let name = word(token);
        self.note_use(&name);
        if self.scope_of(&name).is_none() && !sandbox::global_names().any(|global| global == name) {
            let locals = self.scopes.iter().flatten().map(String::as_str);
            self.analysis.suspicions.push((line_of(token), sandbox::unknown_global(&name, locals)));
            self.analysis.strangers.push(name.into());
        }
    }

    fn write(&mut self, token: &TokenReference) {
        let (name, line) = (word(token), line_of(token));
        self.note_use(&name);
        let Some(scope) = self.scope_of(&name) else {
            return self.analysis.suspicions.push((line, sandbox::global_write(&name)));
        };
        let outlived = self.functions.iter().filter(|function| function.first_scope > scope);
        self.analysis.outer_writes.extend(outlived.map(|function| OuterWrite {
            function_line: function.line,
            name: name.clone(),
            line,
        }));
    }

    /// Checks `agent.x`, `world:y()`, `math.z` and the like.
    fn member(&mut self, prefix: &Prefix, first: Option<&Suffix>) {
        let Prefix::Name(owner) = prefix else { return };
        let (token, called) = match first {
            Some(Suffix::Index(Index::Dot { name, .. })) => (name, false),
            Some(Suffix::Call(ast::Call::MethodCall(call))) => (call.name(), true),
            _ => return,
        };
        let (owner, name) = (word(owner), word(token));
        let is_global = self.scope_of(&owner).is_none();
        let complaint = match owner.as_str() {
            // Only convention says that `agent` is one, so only a near miss is worth a word.
            "agent" => api::complaint(api::Class::Agent, &name, called).filter(|_| {
                api::Class::Agent.names().any(|known| known == name)
                    || nearest(&name, api::Class::Agent.names()).is_some()
            }),
            "world" if is_global => api::complaint(api::Class::World, &name, called),
            _ if is_global => sandbox::library_names(&owner)
                .filter(|known| !known.contains(&name.as_str()))
                .map(|known| format!("`{owner}` has no `{name}`; {}", suggest(&name, known, "see the Lua reference"))),
            _ => None,
        };
        self.analysis.suspicions.extend(complaint.map(|complaint| (line_of(token), complaint)));
    }

    fn wrap(&mut self, node: &impl Node, opening: &'static str) {
        if let Some((start, end)) = extent(node) {
            self.analysis.edits.extend([(start, opening, 0), (end, ")", 0)]);
        }
    }
}

impl Visitor for Walker {
    fn visit_block(&mut self, block: &Block) {
        let waiting = self.waiting.extract_if(.., |(owner, _)| std::ptr::eq(*owner, block));
        self.scopes.push(waiting.flat_map(|(_, names)| names).collect());
    }

    fn visit_block_end(&mut self, block: &Block) {
        if self.repeats.last() != Some(&std::ptr::from_ref(block)) {
            self.scopes.pop();
        }
    }

    fn visit_repeat(&mut self, repeat: &ast::Repeat) {
        self.repeats.push(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &ast::Repeat) {
        self.repeats.pop();
        self.scopes.pop();
    }

    fn visit_numeric_for(&mut self, each: &ast::NumericFor) {
        self.waiting.push((each.block(), vec![word(each.index_variable())]));
    }

    fn visit_generic_for(&mut self, each: &ast::GenericFor) {
        self.waiting.push((each.block(), each.names().iter().map(word).collect()));
        // `for k, v in t` goes round `pairs`, so it needs the same check on its keys.
        let by_pairs = |source: &Expression| matches!(source, Expression::FunctionCall(call) if matches!(call.prefix(), Prefix::Name(name) if word(name).ends_with("pairs")));
        if let [source] = each.expressions().iter().collect::<Vec<_>>()[..]
            && !by_pairs(source)
        {
            self.wrap(source, " __iterate(");
        }
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        let names = body
            .parameters()
            .iter()
            .filter_map(|parameter| if let Parameter::Name(name) = parameter { Some(word(name)) } else { None });
        let is_method = self.waiting.iter().any(|(block, _)| std::ptr::eq(*block, body.block()));
        let names: Vec<String> = names.collect();
        let unused = names.first().filter(|_| !is_method).cloned();
        self.waiting.push((body.block(), names));
        let returns_call = self.run_functions.contains(&std::ptr::from_ref(body));
        self.functions.push(Function {
            line: line_of(body.parameters_parentheses().tokens().0),
            first_scope: self.scopes.len(),
            returns_call,
            unused,
        });
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        if let Some(Function { line, unused, .. }) = self.functions.pop() {
            *self.analysis.wants_self.entry(line).or_default() |= unused.is_none();
        }
    }

    fn visit_function_declaration(&mut self, function: &ast::FunctionDeclaration) {
        let name = function.name();
        name.names().iter().take(1).for_each(|owner| self.note_use(&word(owner)));
        if name.method_name().is_some() {
            self.waiting.push((function.body().block(), vec!["self".into()]));
        } else if let [only] = name.names().iter().collect::<Vec<_>>()[..] {
            self.write(only);
        }
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare([word(function.name())]);
    }

    fn visit_local_assignment_end(&mut self, assignment: &ast::LocalAssignment) {
        self.declare(assignment.names().iter().map(word));
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        for variable in assignment.variables() {
            match variable {
                Var::Name(name) => self.write(name),
                Var::Expression(path) => {
                    let field = field_of_self(path).map(|field| (line_of(field), Mention::Stored(word(field).into())));
                    self.analysis.mentions.extend(field);
                }
                _ => {}
            }
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &ast::CompoundAssignment) {
        if let Var::Name(name) = assignment.lhs() {
            self.write(name);
        }
        let operator = assignment.compound_operator().token();
        if word(operator) == "^=" {
            self.refusal = Some((line_of(operator), "`^=` is not supported; write `x = x ^ y`".into()));
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::Var(Var::Name(name)) => self.read(name),
            // `^` calls the C library, whose last digit differs by CPU. Luau squares and takes roots by itself.
            Expression::BinaryOperator { binop: BinOp::Caret(caret), rhs, .. } if !matches!(&**rhs, Expression::Number(n) if word(n) == "2" || word(n) == "0.5") =>
            {
                self.wrap(expression, " __power(");
                self.analysis.edits.push((caret.token().start_position().bytes(), ",", 1));
            }
            _ => {}
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.read(name);
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.member(call.prefix(), call.suffixes().next());
        if let (Prefix::Name(name), Some(Suffix::Call(ast::Call::AnonymousCall(arguments)))) =
            (call.prefix(), call.suffixes().next())
            && word(name) == "find"
        {
            self.analysis
                .mentions
                .extend(literal_argument(arguments, 0).map(|thing| (line_of(name), Mention::Pick(thing))));
        }
    }

    fn visit_var_expression(&mut self, variable: &ast::VarExpression) {
        self.member(variable.prefix(), variable.suffixes().next());
        self.analysis
            .mentions
            .extend(field_of_self(variable).map(|field| (line_of(field), Mention::Field(word(field).into()))));
    }

    fn visit_method_call(&mut self, call: &ast::MethodCall) {
        let argument = |index: usize| literal_argument(call.args(), index);
        let mut mention = |mention: Option<Mention>| {
            self.analysis.mentions.extend(mention.map(|mention| (line_of(call.name()), mention)))
        };
        match word(call.name()).as_str() {
            "last_seen" => self.analysis.recalls = true,
            "visits" | "nodes" => self.analysis.counts_visits = true,
            "add_tag" => match argument(0) {
                Some(tag) => self.analysis.tags.push(tag),
                None => self.analysis.computes_tags = true,
            },
            "emit" | "sound" => mention(Some(Mention::Sent(argument(0)))),
            "send" => [Some(Mention::Sent(argument(1))), argument(0).map(Mention::Pick)].into_iter().for_each(mention),
            "bind" => [argument(0).map(Mention::Drive), argument(1).map(Mention::Pick)].into_iter().for_each(mention),
            method if NAMING_METHODS.contains(&method) => mention(argument(0).map(Mention::Pick)),
            _ => {}
        }
    }

    fn visit_field(&mut self, field: &Field) {
        let Field::NameKey { key, value, .. } = field else { return };
        let (name, line) = (word(key), line_of(key));
        match &**value {
            Expression::Function(function) if name == "run" => self.run_functions.push(function.body()),
            value if NAMING_KEYS.contains(&name.as_str()) => {
                self.analysis.mentions.extend(literal(value).map(|thing| (line, Mention::Pick(thing))))
            }
            _ => {}
        }
        self.analysis.mentions.push((line, Mention::Stored(name.into())));
    }

    fn visit_return(&mut self, statement: &ast::Return) {
        let Some(returned) =
            statement.returns().iter().next().filter(|_| self.functions.last().is_some_and(|f| f.returns_call))
        else {
            return;
        };
        let call = match returned {
            Expression::TableConstructor(table) => {
                let name = table
                    .fields()
                    .iter()
                    .find_map(|field| if let Field::NoKey(name) = field { literal(name) } else { None });
                let args = table.fields().iter().filter_map(|field| {
                    if let Field::NameKey { key, .. } = field { Some(word(key).into()) } else { None }
                });
                name.map(|name| Mention::Activity(name, args.collect()))
            }
            other => literal(other).map(|name| Mention::Activity(name, Vec::new())),
        };
        self.analysis.mentions.extend(call.map(|call| (line_of(statement.token()), call)));
    }
}
