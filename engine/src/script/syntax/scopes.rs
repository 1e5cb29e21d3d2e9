//! The locals and functions that are open at a point of the walk.

use crate::base::Name;
use crate::base::outline::Constructor;

#[derive(Default)]
pub struct Scopes {
    /// The locals of each open block, outermost first.
    pub blocks: Vec<Vec<Local>>,
    /// Outermost first.
    pub functions: Vec<OpenFunction>,
}

pub struct Local {
    pub name: Name,
    pub constructor: Constructor,
    /// Its number in the script's `NameFlow`.
    pub variable: usize,
}

pub struct OpenFunction {
    pub offset: usize,
    pub line: u32,
    /// The number of blocks that are open around it.
    pub outer_blocks: usize,
    /// Whether it is written as a `run`, and so returns a call.
    pub returns_call: bool,
    /// The name of its first parameter, until something of that name is used.
    pub unused_parameter: Option<Name>,
}

impl Scopes {
    pub fn declare(&mut self, local: Local) {
        self.blocks.last_mut().expect("a statement is in a block").push(local);
    }

    /// The position of the innermost block that has a local called `name`.
    pub fn block_of(&self, name: &str) -> Option<usize> {
        self.blocks.iter().rposition(|block| block.iter().any(|local| local.name == name))
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.blocks.iter().flatten().rfind(|local| local.name == name)
    }

    pub fn local_mut(&mut self, name: &str) -> Option<&mut Local> {
        self.blocks.iter_mut().flatten().rfind(|local| local.name == name)
    }

    pub fn is_global(&self, name: &str) -> bool {
        self.local(name).is_none()
    }

    pub fn note_use(&mut self, name: &str) {
        for function in &mut self.functions {
            function.unused_parameter.take_if(|parameter| parameter == name);
        }
    }
}
