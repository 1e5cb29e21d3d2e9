//! Small questions about the nodes of a syntax tree.

use full_moon::ast::{
    Call, Expression, Field, FunctionArgs, FunctionBody, FunctionCall, Index, Prefix, Suffix, TableConstructor,
    VarExpression,
};
use full_moon::node::Node;
use full_moon::tokenizer::{Symbol, TokenReference, TokenType};

use crate::base::Name;
use crate::mind::NodeKind;

/// The text of a name or a number; empty for any other token.
pub fn word(token: &TokenReference) -> &str {
    match token.token_type() {
        TokenType::Identifier { identifier } => identifier.as_str(),
        TokenType::Number { text } => text.as_str(),
        _ => "",
    }
}

pub fn line_of(node: &impl Node) -> u32 {
    node.start_position().map_or(0, |position| position.line() as u32)
}

pub fn start_of(token: &TokenReference) -> usize {
    token.token().start_position().bytes()
}

pub fn end_of(token: &TokenReference) -> usize {
    token.token().end_position().bytes()
}

pub fn table_offset(table: &TableConstructor) -> usize {
    start_of(table.braces().tokens().0)
}

pub fn function_offset(body: &FunctionBody) -> usize {
    start_of(body.parameters_parentheses().tokens().0)
}

pub fn is_ellipsis(token: &TokenReference) -> bool {
    matches!(token.token_type(), TokenType::Symbol { symbol: Symbol::Ellipsis })
}

/// The contents of a string token.
pub fn quoted(token: &TokenReference) -> Option<Name> {
    let TokenType::StringLiteral { literal, .. } = token.token_type() else { return None };
    Some(literal.as_str().into())
}

/// The contents of an expression that is only a string.
pub fn literal(expression: &Expression) -> Option<Name> {
    let Expression::String(token) = expression else { return None };
    quoted(token)
}

/// An argument of a call, which Lua lets one write without parentheses if it is a string or a table.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Expression(&'a Expression),
    Text(&'a TokenReference),
    Table(&'a TableConstructor),
}

impl<'a> Argument<'a> {
    pub fn text_token(self) -> Option<&'a TokenReference> {
        match self {
            Self::Text(token) | Self::Expression(Expression::String(token)) => Some(token),
            _ => None,
        }
    }

    pub fn is_nil(self) -> bool {
        let Self::Expression(Expression::Symbol(token)) = self else { return false };
        matches!(token.token_type(), TokenType::Symbol { symbol: Symbol::Nil })
    }

    /// The names of its fields, if it is a table that is written out.
    pub fn keys(self) -> Vec<&'a TokenReference> {
        let table = match self {
            Self::Table(table) => table,
            Self::Expression(Expression::TableConstructor(table)) => table,
            _ => return Vec::new(),
        };
        let key_of = |field: &'a Field| if let Field::NameKey { key, .. } = field { Some(key) } else { None };
        table.fields().iter().filter_map(key_of).collect()
    }
}

pub fn argument(arguments: &FunctionArgs, index: usize) -> Option<Argument<'_>> {
    match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().nth(index).map(Argument::Expression),
        FunctionArgs::String(token) if index == 0 => Some(Argument::Text(token)),
        FunctionArgs::TableConstructor(table) if index == 0 => Some(Argument::Table(table)),
        _ => None,
    }
}

pub fn all_arguments(arguments: &FunctionArgs) -> impl Iterator<Item = Argument<'_>> {
    (0..).map_while(|index| argument(arguments, index))
}

pub fn literal_argument(arguments: &FunctionArgs, index: usize) -> Option<Name> {
    quoted(argument(arguments, index)?.text_token()?)
}

/// A call that starts `name(...)`.
pub struct NamedCall<'a> {
    pub name: &'a TokenReference,
    pub arguments: &'a FunctionArgs,
    /// Whether more follows, as in `name(...).field()`.
    pub is_chained: bool,
}

/// The start of a call or of a path such as `require("a").b`, if that is a call of a plain name.
pub fn named_call<'a>(prefix: &'a Prefix, mut suffixes: impl Iterator<Item = &'a Suffix>) -> Option<NamedCall<'a>> {
    let Prefix::Name(name) = prefix else { return None };
    let Suffix::Call(Call::AnonymousCall(arguments)) = suffixes.next()? else { return None };
    Some(NamedCall { name, arguments, is_chained: suffixes.next().is_some() })
}

/// A call that is `name(...)` and no more.
pub fn simple_call(call: &FunctionCall) -> Option<NamedCall<'_>> {
    named_call(call.prefix(), call.suffixes()).filter(|call| !call.is_chained)
}

/// A call that is `tree.name(...)` and no more, with the kind of node that it defines.
pub fn tree_call(call: &FunctionCall) -> Option<(NodeKind, NamedCall<'_>)> {
    let mut suffixes = call.suffixes();
    let name = dotted_name(suffixes.next()?).filter(|_| root_name(call.prefix()) == Some("tree"))?;
    let Suffix::Call(Call::AnonymousCall(arguments)) = suffixes.next()? else { return None };
    let kind = NodeKind::named(word(name)).filter(|_| suffixes.next().is_none())?;
    Some((kind, NamedCall { name, arguments, is_chained: false }))
}

/// The `x` of a suffix `.x`.
pub fn dotted_name(suffix: &Suffix) -> Option<&TokenReference> {
    let Suffix::Index(Index::Dot { name, .. }) = suffix else { return None };
    Some(name)
}

/// The variable that a path or a call starts from.
pub fn root_name(prefix: &Prefix) -> Option<&str> {
    let Prefix::Name(name) = prefix else { return None };
    Some(word(name))
}

/// A path that is `owner.field` and no more.
pub struct SimpleField<'a> {
    pub owner: &'a str,
    pub field: &'a TokenReference,
}

pub fn simple_field(path: &VarExpression) -> Option<SimpleField<'_>> {
    let mut suffixes = path.suffixes();
    let field = dotted_name(suffixes.next()?).filter(|_| suffixes.next().is_none())?;
    Some(SimpleField { owner: root_name(path.prefix())?, field })
}
