//! The one walk over a syntax tree. It keeps track of scopes, and shows each node to whatever has a use for it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::{self, Block, Expression, Field, FunctionArgs, FunctionBody, Parameter, Prefix, Var};
use full_moon::tokenizer::{Token, TokenReference};
use full_moon::visitors::Visitor;

use super::attributes::without_attributes;
use super::name_flow::{FlowRecorder, sources};
use super::outliner::Outliner;
use super::rewriting::Rewriter;
use super::scopes::{Local, OpenFunction, Scopes};
use super::suspicions::Checker;
use super::tokens::{NamedCall, function_offset, line_of, named_call, tree_call, word};
use crate::base::outline::{Constructor, Outline, ReferenceKind};
use crate::base::{Code, Diagnostic, Name, SourceFile, Span};
use crate::script::analysis::{Analysis, Declaration, Mentions, NameSource};
use crate::script::definition_fields::DefinitionKind;

pub struct Analysed {
    pub analysis: Analysis,
    /// The source as it must be compiled, if that is not as it is written.
    pub rewritten: Option<String>,
}

pub fn analyse(file: &Arc<SourceFile>) -> Result<Analysed, Diagnostic> {
    let syntax_error = |line: u32, message: &str| Diagnostic::at(Code::Syntax, &Span::new(file, line), message);
    let source = without_attributes(&file.text);
    let tree = full_moon::parse(&source)
        .map_err(|errors| syntax_error(errors[0].range().0.line() as u32, &errors[0].error_message()))?;
    let mut walker = Walker::new(file);
    walker.visit_ast(&tree);
    let analysis = Analysis {
        outline: Arc::new(walker.outliner.finish()),
        declarations: walker.declarations,
        outer_writes: walker.checker.outer_writes,
        suspicions: walker.checker.suspicions,
        undefined_names: walker.checker.undefined_names,
        mentions: walker.mentions,
        name_flow: walker.flow.flow,
        wants_self: walker.wants_self,
        is_blank: tree.nodes().stmts().next().is_none() && tree.nodes().last_stmt().is_none(),
    };
    Ok(Analysed { analysis, rewritten: Some(walker.rewriter.apply(&source)).filter(|text| *text != file.text) })
}

struct Walker {
    scopes: Scopes,
    /// Parameters and loop variables, waiting for the walk to reach the block that they belong to.
    waiting_locals: Vec<WaitingLocal>,
    /// The blocks of the open `repeat` loops, whose locals last through `until`.
    repeat_blocks: Vec<*const Block>,
    /// The name of the function whose body comes next.
    next_function_name: Option<Name>,
    /// The line of its keyword `function`, which is the line that Luau knows it by.
    next_function_line: u32,
    /// The offsets of the functions that are written as a `run`.
    run_functions: BTreeSet<usize>,
    declarations: Vec<Declaration>,
    wants_self: BTreeMap<u32, bool>,
    outliner: Outliner,
    checker: Checker,
    mentions: Mentions,
    flow: FlowRecorder,
    rewriter: Rewriter,
}

struct WaitingLocal {
    block: *const Block,
    local: Local,
}

impl Walker {
    fn new(file: &Arc<SourceFile>) -> Self {
        Self {
            scopes: Scopes::default(),
            waiting_locals: Vec::new(),
            repeat_blocks: Vec::new(),
            next_function_name: None,
            next_function_line: 0,
            run_functions: BTreeSet::new(),
            declarations: Vec::new(),
            wants_self: BTreeMap::new(),
            outliner: Outliner { outline: Outline::empty(file) },
            checker: Checker::default(),
            mentions: Mentions::default(),
            flow: FlowRecorder::default(),
            rewriter: Rewriter::default(),
        }
    }

    /// Declares a parameter or a loop variable of `block`. Nothing is known of its value.
    fn declare_in(&mut self, block: &Block, name: &str, line: u32) {
        let variable = self.flow.new_variable(vec![NameSource::Computed { line }]);
        let local = Local { name: name.into(), constructor: Constructor::Other, variable };
        self.waiting_locals.push(WaitingLocal { block, local });
    }

    fn declare_function(&mut self, keyword: &TokenReference, name: &TokenReference, body: &FunctionBody) {
        let name = Name::from(word(name));
        self.next_function_name = Some(name.clone());
        self.next_function_line = line_of(keyword);
        let constructor = Constructor::Function(function_offset(body));
        let variable = self.flow.new_variable(Vec::new());
        self.scopes.declare(Local { name, constructor, variable });
    }

    fn declare_locals(&mut self, names: &Punctuated<TokenReference>, values: &Punctuated<Expression>) {
        // None of the new locals is in scope in any of the values.
        let mut locals = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let value = values.iter().nth(index);
            let constructor = value.map_or(Constructor::Other, |value| self.outliner.constructor(value, &self.scopes));
            let variable = self.flow.new_variable(self.assigned_sources(values, index));
            locals.push(Local { name: word(name).into(), constructor, variable });
        }
        for local in locals {
            self.scopes.declare(local);
        }
    }

    fn read(&mut self, name: &TokenReference) {
        self.scopes.note_use(word(name));
        self.checker.read(name, &self.scopes);
    }

    fn write(&mut self, name: &TokenReference) {
        self.scopes.note_use(word(name));
        self.checker.write(name, &self.scopes);
    }

    fn text(&mut self, token: &TokenReference) {
        self.outliner.text(token);
        self.checker.key(token);
        self.flow.text(token, &self.scopes);
    }

    fn named_call(&mut self, call: &NamedCall) {
        self.mentions.named_call(call);
        self.checker.named_call(call, &self.scopes);
        self.rewriter.named_call(call, &self.scopes);
        self.flow.named_call(call, &self.scopes);
    }

    /// The sources of the value at `index` of an assignment. A call at the end of the list may give those after it.
    fn assigned_sources(&self, values: &Punctuated<Expression>, index: usize) -> Vec<NameSource> {
        match (values.iter().nth(index), values.iter().last()) {
            (Some(value), _) => sources(value, &self.scopes),
            (None, Some(last)) => vec![NameSource::Computed { line: line_of(last) }],
            (None, None) => Vec::new(),
        }
    }

    /// A local that is declared first and set later is followed to where it is set.
    fn set_constructor(&mut self, name: &TokenReference, constructor: Constructor) {
        if let Some(local) = self.scopes.local_mut(word(name))
            && local.constructor == Constructor::Other
        {
            local.constructor = constructor;
        }
    }
}

impl Visitor for Walker {
    fn visit_block(&mut self, block: &Block) {
        let own = self.waiting_locals.extract_if(.., |waiting| std::ptr::eq(waiting.block, block));
        self.scopes.blocks.push(own.map(|waiting| waiting.local).collect());
    }

    fn visit_block_end(&mut self, block: &Block) {
        if self.repeat_blocks.last() != Some(&std::ptr::from_ref(block)) {
            self.scopes.blocks.pop();
        }
    }

    fn visit_repeat(&mut self, repeat: &ast::Repeat) {
        self.repeat_blocks.push(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &ast::Repeat) {
        self.repeat_blocks.pop();
        self.scopes.blocks.pop();
    }

    fn visit_numeric_for(&mut self, each: &ast::NumericFor) {
        self.declare_in(each.block(), word(each.index_variable()), line_of(each.index_variable()));
    }

    fn visit_generic_for(&mut self, each: &ast::GenericFor) {
        for name in each.names() {
            self.declare_in(each.block(), word(name), line_of(name));
        }
        self.rewriter.generic_for(each);
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        // A method's `self` is already waiting, and comes before the parameters that are written.
        let is_method = self.waiting_locals.iter().any(|waiting| std::ptr::eq(waiting.block, body.block()));
        let mut first_parameter = None;
        for parameter in body.parameters() {
            if let Parameter::Name(name) = parameter {
                first_parameter.get_or_insert(word(name));
                self.declare_in(body.block(), word(name), line_of(name));
            }
        }
        self.outliner.function(body, self.next_function_name.take(), self.next_function_line);
        let offset = function_offset(body);
        self.scopes.functions.push(OpenFunction {
            offset,
            line: self.next_function_line,
            outer_blocks: self.scopes.blocks.len(),
            returns_call: self.run_functions.contains(&offset),
            unused_parameter: first_parameter.filter(|_| !is_method).map(Name::from),
        });
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        if let Some(function) = self.scopes.functions.pop() {
            *self.wants_self.entry(function.line).or_default() |= function.unused_parameter.is_none();
        }
    }

    fn visit_function_declaration(&mut self, function: &ast::FunctionDeclaration) {
        self.next_function_line = line_of(function.function_token());
        let name = function.name();
        let path: Vec<&str> = name.names().iter().chain(name.method_name()).map(word).collect();
        self.next_function_name = Some(path.join(".").into());
        let Some(root) = name.names().iter().next() else { return };
        self.scopes.note_use(word(root));
        if name.method_name().is_some() {
            self.declare_in(function.body().block(), "self", line_of(root));
        } else if path.len() == 1 {
            self.write(root);
            self.set_constructor(root, Constructor::Function(function_offset(function.body())));
        }
    }

    fn visit_anonymous_function(&mut self, function: &ast::AnonymousFunction) {
        self.next_function_line = line_of(function.function_token());
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare_function(function.function_token(), function.name(), function.body());
    }

    fn visit_const_function(&mut self, function: &ast::luau::ConstFunction) {
        self.declare_function(function.function_token(), function.name(), function.body());
    }

    fn visit_local_assignment_end(&mut self, assignment: &ast::LocalAssignment) {
        self.declare_locals(assignment.names(), assignment.expressions());
    }

    fn visit_const_assignment_end(&mut self, assignment: &ast::luau::ConstAssignment) {
        self.declare_locals(assignment.names(), assignment.expressions());
    }

    fn visit_type_function(&mut self, function: &ast::luau::TypeFunction) {
        self.next_function_line = line_of(function.function_token());
        self.checker.open_types += 1;
    }

    fn visit_type_function_end(&mut self, _: &ast::luau::TypeFunction) {
        self.checker.open_types -= 1;
    }

    fn visit_type_info(&mut self, _: &ast::luau::TypeInfo) {
        self.checker.open_types += 1;
    }

    fn visit_type_info_end(&mut self, _: &ast::luau::TypeInfo) {
        self.checker.open_types -= 1;
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        let values = assignment.expressions();
        for (index, target) in assignment.variables().iter().enumerate() {
            self.flow.assignment(target, self.assigned_sources(values, index), &self.scopes);
            let value = values.iter().nth(index);
            match target {
                Var::Name(name) => {
                    self.write(name);
                    if let Some(value) = value {
                        self.set_constructor(name, self.outliner.constructor(value, &self.scopes));
                    }
                }
                Var::Expression(path) => {
                    self.outliner.path(path, ReferenceKind::Assigned);
                    if let Some(value) = value {
                        self.outliner.extend_table(path, value, &self.scopes);
                    }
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
        if operator.token().to_string() == "..=" {
            let computed = NameSource::Computed { line: line_of(operator) };
            self.flow.assignment(assignment.lhs(), vec![computed], &self.scopes);
        }
        self.rewriter.compound_assignment(assignment, &self.scopes);
    }

    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::Var(Var::Name(name)) => self.read(name),
            Expression::String(token) => self.text(token),
            _ => {}
        }
        self.flow.expression(expression);
        self.rewriter.expression(expression, &self.scopes);
    }

    fn visit_function_args(&mut self, arguments: &FunctionArgs) {
        if let FunctionArgs::String(token) = arguments {
            self.text(token);
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.read(name);
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.checker.path(call.prefix(), &call.suffixes().collect::<Vec<_>>(), &self.scopes);
        match named_call(call.prefix(), call.suffixes()) {
            Some(call) => self.named_call(&call),
            None => self.flow.library_call(call, &self.scopes),
        }
    }

    fn visit_function_call_end(&mut self, call: &ast::FunctionCall) {
        if let Some(call) = named_call(call.prefix(), call.suffixes())
            && DefinitionKind::named(word(call.name)).is_some()
        {
            let table = self.outliner.first_argument(&call, &self.scopes);
            self.declarations.push(Declaration { function: word(call.name).into(), line: line_of(call.name), table });
        } else if let Some((kind, call)) = tree_call(call) {
            if !kind.is_composite() {
                self.outliner.arguments_of_node(&call, &self.scopes);
            }
            let table = self.outliner.table_of_node(kind, &call, &self.scopes);
            self.declarations.push(Declaration { function: kind.function().into(), line: line_of(call.name), table });
        }
    }

    fn visit_var_expression(&mut self, path: &ast::VarExpression) {
        self.checker.path(path.prefix(), &path.suffixes().collect::<Vec<_>>(), &self.scopes);
        self.outliner.path(path, ReferenceKind::Read);
        if let Some(call) = named_call(path.prefix(), path.suffixes()) {
            self.named_call(&call);
        }
    }

    fn visit_method_call(&mut self, call: &ast::MethodCall) {
        self.outliner.method_call(call);
        self.mentions.method_call(call);
        self.flow.method_call(call, &self.scopes);
    }

    fn visit_table_constructor(&mut self, table: &ast::TableConstructor) {
        self.outliner.table(table, &self.scopes);
        self.mentions.table(table);
    }

    fn visit_field(&mut self, field: &Field) {
        let Field::NameKey { key, value, .. } = field else { return };
        if let Expression::Function(function) = &**value
            && word(key) == "run"
        {
            self.run_functions.insert(function_offset(function.body()));
        }
        self.checker.key(key);
        self.flow.field(key, value, &self.scopes);
    }

    fn visit_return(&mut self, statement: &ast::Return) {
        self.outliner.return_statement(statement, &self.scopes);
        self.flow.return_statement(statement, &self.scopes);
        if self.scopes.functions.last().is_some_and(|function| function.returns_call) {
            self.mentions.returned_call(statement);
        }
    }

    fn visit_single_line_comment(&mut self, token: &Token) {
        self.outliner.comment(token);
    }

    fn visit_multi_line_comment(&mut self, token: &Token) {
        self.outliner.comment(token);
    }
}
