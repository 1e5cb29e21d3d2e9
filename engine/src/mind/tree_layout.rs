//! Laying out each tree with the nodes that are written inside it.

use super::definition::{DefKey, Definition, Given, Kind};
use super::library::Library;
use super::tree_definition::{Node, NodeKind, NodeShape, Rule, TreeChild};
use crate::base::{Code, Diagnostic, Name};

const MOST_NODES: usize = 2000;
const DEEPEST: usize = 60;

struct Layout<'a> {
    library: &'a Library,
    nodes: Vec<Node>,
    shape: Vec<NodeShape>,
}

struct TooLarge;

impl Library {
    /// Every definition must have been added.
    pub fn lay_out_trees(&mut self) -> Result<(), Diagnostic> {
        let keys: Vec<DefKey> = self.all().filter(|(_, it)| it.tree().is_some()).map(|(key, _)| key).collect();
        for key in keys {
            let mut layout = Layout { library: self, nodes: Vec::new(), shape: Vec::new() };
            layout.add_node(key, 0).map_err(|TooLarge| too_large(self.get(key)))?;
            let Layout { nodes, shape, .. } = layout;
            let Kind::Tree(tree) = &mut self.get_mut(key).kind else { unreachable!("only trees were chosen") };
            tree.nodes = nodes;
            tree.shape = shape.into();
        }
        Ok(())
    }
}

fn too_large(definition: &Definition) -> Diagnostic {
    let message = format!(
        "a tree can have {MOST_NODES} nodes, nested {DEEPEST} deep; return some of its branches from the script, and \
         call them by name"
    );
    Diagnostic::at(Code::Limit, &definition.span, message)
}

impl Layout<'_> {
    fn add_node(&mut self, key: DefKey, depth: usize) -> Result<(), TooLarge> {
        if depth >= DEEPEST || self.nodes.len() >= MOST_NODES {
            return Err(TooLarge);
        }
        let definition = self.library.get(key);
        let tree = definition.tree().expect("a node is a tree");
        let position = self.nodes.len();
        let label = tree.given_name.clone().or(tree.text.clone()).unwrap_or_else(|| tree.kind.word().into());
        let written = definition.written.clone();
        self.nodes.push(Node { rule: tree.rule.clone(), end: 0, has_calls: false, owner: key, label, written });
        let given_name = tree.given_name.clone();
        self.shape.push(NodeShape { kind: tree.kind, name: definition.name.clone(), given_name, call: None, end: 0 });
        for child in &tree.children {
            match self.inner_node(child) {
                Some(inner) => self.add_node(inner, depth + 1)?,
                None => self.add_call(child, key),
            }
        }
        let end = self.nodes.len();
        self.nodes[position].has_calls = self.nodes[position..].iter().any(|node| node.has_calls);
        self.nodes[position].end = end;
        self.shape[position].end = end;
        Ok(())
    }

    /// `None` if the child is an activity of its own: one that a script returns, is given arguments, or has a `self`.
    fn inner_node(&self, child: &TreeChild) -> Option<DefKey> {
        let Given::Fixed(call) = &child.call else { return None };
        let key = self.library.named(&call.name).filter(|_| call.args.is_empty())?;
        let definition = self.library.get(key);
        (definition.is_inline() && !definition.tree()?.has_activity_fields).then_some(key)
    }

    fn add_call(&mut self, child: &TreeChild, owner: DefKey) {
        let end = self.nodes.len() + 1;
        let call = if let Given::Fixed(call) = &child.call { Some(call.clone()) } else { None };
        let name: Name = call.as_ref().map(|call| call.name.clone()).unwrap_or_default();
        let function_name = child.written.function().and_then(|function| function.name.clone());
        let label = if call.is_some() { name.clone() } else { function_name.unwrap_or_else(|| "function".into()) };
        let rule = Rule::Call(child.call.clone());
        self.nodes.push(Node { rule, end, has_calls: true, owner, label, written: child.written.clone() });
        self.shape.push(NodeShape { kind: NodeKind::Call, name, given_name: None, call, end });
    }
}
