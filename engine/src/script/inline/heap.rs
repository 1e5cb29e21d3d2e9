//! A copy of the Lua tables and functions that some values lead to.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Name, Value};
use crate::script::native::Native;
use crate::script::spec::in_key_order;
use crate::script::stack::{Ref, TemporaryRef, Type};

#[derive(Default)]
pub struct Heap {
    /// By the identity of each table and function.
    objects: BTreeMap<usize, HeapObject>,
    /// The identities of those that have been copied or queued.
    met: BTreeSet<usize>,
}

pub enum HeapObject {
    /// In key order, without the entries whose keys are not plain data.
    Table(Vec<(Value, HeapValue)>),
    Function {
        script: Name,
        line: u32,
        captures: Vec<(Name, HeapValue)>,
    },
    /// A function that no script holds, such as `print`.
    Builtin,
}

#[derive(Clone)]
pub enum HeapValue {
    Scalar(Value),
    Object(usize),
}

/// An object that is still to be copied.
struct Pending {
    identity: usize,
    kept: TemporaryRef,
}

impl Heap {
    pub fn get(&self, identity: usize) -> Option<&HeapObject> {
        self.objects.get(&identity)
    }

    /// Copies `root` and all that it leads to.
    pub fn copy(&mut self, native: &Native, root: Ref) -> HeapValue {
        let stack = native.stack;
        let mut pending = Vec::new();
        stack.push_ref(root);
        let value = self.pop_value(native, &mut pending);
        while let Some(Pending { identity, kept }) = pending.pop() {
            stack.push_temporary(&kept);
            let object = match stack.type_of(-1) {
                Type::Table => self.copy_table(native, &mut pending),
                _ => self.copy_function(native, &mut pending),
            };
            self.objects.insert(identity, object);
            stack.pop(1);
            stack.release(kept);
        }
        value
    }

    fn copy_table(&mut self, native: &Native, pending: &mut Vec<Pending>) -> HeapObject {
        let stack = native.stack;
        let table = stack.top();
        let mut entries = Vec::new();
        let mut cursor = 0;
        while stack.next_pair(table, &mut cursor) {
            let value = self.pop_value(native, pending);
            if let Ok(key) = stack.scalar(stack.top()) {
                entries.push((key, value));
            }
            stack.pop(1);
        }
        HeapObject::Table(in_key_order(&entries))
    }

    fn copy_function(&mut self, native: &Native, pending: &mut Vec<Pending>) -> HeapObject {
        let stack = native.stack;
        let function = stack.top();
        let Some(info) = stack.function_info() else { return HeapObject::Builtin };
        let mut captures = Vec::new();
        for name in (1..).map_while(|number| stack.push_upvalue(function, number)) {
            captures.push((name.into(), self.pop_value(native, pending)));
        }
        HeapObject::Function { script: info.script.into(), line: info.line, captures }
    }

    fn pop_value(&mut self, native: &Native, pending: &mut Vec<Pending>) -> HeapValue {
        let stack = native.stack;
        if !matches!(stack.type_of(-1), Type::Table | Type::Function) {
            let scalar = stack.scalar(stack.top()).unwrap_or(Value::Nil);
            stack.pop(1);
            return HeapValue::Scalar(scalar);
        }
        let identity = stack.identity(-1);
        if self.met.insert(identity) {
            pending.push(Pending { identity, kept: stack.keep_temporarily() });
        } else {
            stack.pop(1);
        }
        HeapValue::Object(identity)
    }
}
