//! Routing through the sandbox the operations whose result could differ between machines, be wrong for a vector of two
//! parts, or take long unmetered. Lines stay where they are. `script/operators.rs` has the functions that are called.

use full_moon::ast::{BinOp, CompoundAssignment, Expression, FunctionArgs, GenericFor, Index, Suffix, UnOp, Var};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;

use super::scopes::Scopes;
use super::tokens::{NamedCall, end_of, is_ellipsis, root_name, start_of, word};

/// Bytes. A comparison with a string that is written out and no longer than this is quick.
const SHORT_STRING: usize = 1000;

#[derive(Default)]
pub struct Rewriter {
    /// Outer expressions come before the inner ones.
    splices: Vec<Splice>,
}

struct Splice {
    offset: usize,
    text: String,
    replaced_bytes: usize,
    /// Whether it ends an expression.
    closes: bool,
}

/// A function that an operand must pass through if it is of one type.
struct OperandCheck {
    function: &'static str,
    lua_type: &'static str,
}

const DIVISOR: OperandCheck = OperandCheck { function: "__divisor", lua_type: "vector" };
const COMPARED: OperandCheck = OperandCheck { function: "__compared", lua_type: "string" };

impl Rewriter {
    pub fn expression(&mut self, expression: &Expression, scopes: &Scopes) {
        let Expression::BinaryOperator { lhs, binop, rhs } = expression else { return };
        match binop {
            BinOp::Caret(caret) => self.power(expression, caret, rhs),
            BinOp::Percent(percent) if !is_whole(rhs) => {
                self.wrap(expression, " __modulo(", ")");
                self.replace(percent, ",");
            }
            BinOp::Slash(_) | BinOp::DoubleSlash(_) => self.divisor(rhs, scopes),
            BinOp::LessThan(_) | BinOp::LessThanEqual(_) | BinOp::GreaterThan(_) | BinOp::GreaterThanEqual(_)
                if may_be_long_string(lhs) && may_be_long_string(rhs) =>
            {
                self.check_operand(if plain_name(lhs).is_some() { lhs } else { rhs }, &COMPARED, scopes);
            }
            _ => {}
        }
    }

    /// `^` calls the C library, whose last digit differs by CPU. Luau squares and takes roots by itself.
    fn power(&mut self, whole: &Expression, caret: &TokenReference, exponent: &Expression) {
        if !matches!(exponent, Expression::Number(power) if ["2", "0.5"].contains(&word(power))) {
            self.wrap(whole, " __power(", ")");
            self.replace(caret, ",");
        }
    }

    fn divisor(&mut self, divisor: &Expression, scopes: &Scopes) {
        if !is_number(divisor) {
            self.check_operand(divisor, &DIVISOR, scopes);
        }
    }

    /// A variable is tested where it stands, which spares a number the call.
    fn check_operand(&mut self, operand: &Expression, check: &OperandCheck, scopes: &Scopes) {
        let OperandCheck { function, lua_type } = check;
        match plain_name(operand).filter(|_| scopes.is_global("type")) {
            Some(name) => {
                let test = format!(" (if type({name}) == \"{lua_type}\" then {function}({name}) else ");
                self.wrap(operand, &test, ")");
            }
            None => self.wrap(operand, &format!(" {function}("), ")"),
        }
    }

    pub fn compound_assignment(&mut self, assignment: &CompoundAssignment, scopes: &Scopes) {
        let operator = assignment.compound_operator().token();
        match operator.token().to_string().as_str() {
            "/=" | "//=" => self.divisor(assignment.rhs(), scopes),
            "^=" => self.assignment_by_call(assignment, operator, "__power"),
            "%=" if !is_whole(assignment.rhs()) => self.assignment_by_call(assignment, operator, "__modulo"),
            _ => {}
        }
    }

    /// The table and the key of `t[k] ^= y` are worked out once, into locals.
    fn assignment_by_call(&mut self, assignment: &CompoundAssignment, operator: &TokenReference, function: &str) {
        let last_suffix = match assignment.lhs() {
            Var::Expression(path) => path.suffixes().last(),
            Var::Name(name) => {
                self.replace(operator, &format!("= {function}({},", word(name)));
                return self.wrap(assignment, "", ")");
            }
            _ => return,
        };
        match last_suffix {
            Some(Suffix::Index(Index::Dot { dot, name })) => {
                self.replace(dot, ",");
                self.replace(name, &format!("\"{}\"", word(name)));
            }
            Some(Suffix::Index(Index::Brackets { brackets, .. })) => {
                let (opening, closing) = brackets.tokens();
                self.replace(opening, ", ");
                self.replace(closing, " ");
            }
            _ => return,
        }
        self.replace(operator, &format!("; __table[__key] = {function}(__table[__key],"));
        self.wrap(assignment, " do local __table, __key = ", ") end ");
    }

    /// Luau's own constructor would put a third argument into the vector's hidden part.
    pub fn named_call(&mut self, call: &NamedCall, scopes: &Scopes) {
        let FunctionArgs::Parentheses { arguments, .. } = call.arguments else { return };
        if word(call.name) != "vec" || !scopes.is_global("vec") {
            return;
        }
        match arguments.iter().collect::<Vec<_>>()[..] {
            [_, y] if may_be_several(y) => self.wrap(y, "(", ")"),
            [_, _] => {}
            _ => self.replace(call.name, "__vec"),
        }
    }

    /// `for k, v in t` goes round `pairs`, so it needs the same check on its keys.
    pub fn generic_for(&mut self, each: &GenericFor) {
        let mut sources = each.expressions().iter();
        let Some(source) = sources.next().filter(|_| sources.next().is_none()) else { return };
        let Expression::FunctionCall(call) = source else { return self.wrap(source, " __iterate(", ")") };
        if !root_name(call.prefix()).is_some_and(|name| name.ends_with("pairs")) {
            self.wrap(source, " __iterate(", ")");
        }
    }

    fn replace(&mut self, token: &TokenReference, text: &str) {
        let offset = start_of(token);
        self.splices.push(Splice { offset, text: text.into(), replaced_bytes: end_of(token) - offset, closes: false });
    }

    fn wrap(&mut self, node: &impl Node, opening: &str, closing: &str) {
        // A node's tokens include its closing brackets, which its `range` may not.
        let Some(start) = node.tokens().map(start_of).min() else { return };
        let Some(end) = node.tokens().map(end_of).max() else { return };
        self.splices.push(Splice { offset: start, text: opening.into(), replaced_bytes: 0, closes: false });
        self.splices.push(Splice { offset: end, text: closing.into(), replaced_bytes: 0, closes: true });
    }

    /// The source as it must be compiled.
    pub fn apply(self, source: &str) -> String {
        // At one offset, inner expressions close first and outer ones open first. The sort is stable.
        let (mut splices, openings): (Vec<_>, Vec<_>) = self.splices.into_iter().partition(|splice| splice.closes);
        splices.reverse();
        splices.extend(openings);
        splices.sort_by_key(|splice| splice.offset);
        let mut rewritten = String::new();
        let mut copied = 0;
        for Splice { offset, text, replaced_bytes, .. } in splices {
            rewritten += &source[copied.min(offset)..offset];
            rewritten += &text;
            copied = copied.max(offset + replaced_bytes);
        }
        rewritten + &source[copied..]
    }
}

fn plain_name(expression: &Expression) -> Option<&str> {
    let Expression::Var(Var::Name(name)) = expression else { return None };
    Some(word(name))
}

fn may_be_several(expression: &Expression) -> bool {
    matches!(expression, Expression::FunctionCall(_)) || matches!(expression, Expression::Symbol(it) if is_ellipsis(it))
}

/// Whether its form shows that it is a whole number. The product inside `%` is then exact, fused or not.
fn is_whole(expression: &Expression) -> bool {
    match expression {
        Expression::Number(number) => word(number).bytes().all(|byte| byte.is_ascii_digit()),
        Expression::UnaryOperator { unop, .. } => matches!(unop, UnOp::Hash(_)),
        _ => false,
    }
}

/// Whether its form shows that it is a number, metamethods aside.
fn is_number(expression: &Expression) -> bool {
    match expression {
        Expression::Number(_) | Expression::UnaryOperator { unop: UnOp::Hash(_), .. } => true,
        Expression::Parentheses { expression, .. } | Expression::UnaryOperator { expression, .. } => {
            is_number(expression)
        }
        // A vector cannot be added to a number.
        Expression::BinaryOperator { lhs, binop: BinOp::Plus(_) | BinOp::Minus(_), rhs } => {
            is_number(rhs) || is_number(lhs)
        }
        Expression::FunctionCall(call) => root_name(call.prefix()) == Some("math"),
        _ => false,
    }
}

fn may_be_long_string(expression: &Expression) -> bool {
    match expression {
        Expression::String(token) => end_of(token) - start_of(token) > SHORT_STRING,
        Expression::Parentheses { expression, .. } => may_be_long_string(expression),
        Expression::BinaryOperator { binop, .. } => matches!(binop, BinOp::TwoDots(_) | BinOp::And(_) | BinOp::Or(_)),
        Expression::UnaryOperator { .. } => false,
        _ => !is_number(expression),
    }
}
