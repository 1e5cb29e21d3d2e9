//! Routing the operations whose result could differ between machines through the sandbox. Lines stay where they are.

use full_moon::ast::{BinOp, Expression, GenericFor};
use full_moon::node::Node;

use super::tokens::{end_of, root_name, start_of, word};

#[derive(Default)]
pub struct Rewriter {
    splices: Vec<Splice>,
}

struct Splice {
    offset: usize,
    text: &'static str,
    replaced_bytes: usize,
}

impl Rewriter {
    /// `^` calls the C library, whose last digit differs by CPU. Luau squares and takes roots by itself.
    pub fn expression(&mut self, expression: &Expression) {
        let Expression::BinaryOperator { binop: BinOp::Caret(caret), rhs, .. } = expression else { return };
        if matches!(&**rhs, Expression::Number(power) if ["2", "0.5"].contains(&word(power))) {
            return;
        }
        self.wrap(expression, " __power(");
        self.splices.push(Splice { offset: start_of(caret), text: ",", replaced_bytes: 1 });
    }

    /// `for k, v in t` goes round `pairs`, so it needs the same check on its keys.
    pub fn generic_for(&mut self, each: &GenericFor) {
        let mut sources = each.expressions().iter();
        let Some(source) = sources.next().filter(|_| sources.next().is_none()) else { return };
        let Expression::FunctionCall(call) = source else { return self.wrap(source, " __iterate(") };
        if !root_name(call.prefix()).is_some_and(|name| name.ends_with("pairs")) {
            self.wrap(source, " __iterate(");
        }
    }

    fn wrap(&mut self, node: &impl Node, opening: &'static str) {
        // A node's tokens include its closing brackets, which its `range` may not.
        let Some(start) = node.tokens().map(start_of).min() else { return };
        let Some(end) = node.tokens().map(end_of).max() else { return };
        self.splices.push(Splice { offset: start, text: opening, replaced_bytes: 0 });
        self.splices.push(Splice { offset: end, text: ")", replaced_bytes: 0 });
    }

    /// The source as it must be compiled, or `None` if it can be compiled as it is.
    pub fn apply(mut self, source: &str) -> Option<String> {
        if self.splices.is_empty() {
            return None;
        }
        // The sort is stable, so that at one offset an outer expression still opens before an inner one.
        self.splices.sort_by_key(|splice| splice.offset);
        let mut rewritten = String::new();
        let mut copied = 0;
        for Splice { offset, text, replaced_bytes } in self.splices {
            rewritten += &source[copied.min(offset)..offset];
            rewritten += text;
            copied = copied.max(offset + replaced_bytes);
        }
        Some(rewritten + &source[copied..])
    }
}
