//! One field or method of a handle or a vector.

use crate::script::native::Binding;

/// The position of a setter's new value. Before it come the handle and the field's name.
pub const NEW_VALUE: i32 = 3;

/// How a script uses a member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Get,
    Set,
    Call,
}

impl Access {
    pub const COUNT: usize = 3;
}

/// The handle or the vector is always the binding's argument 1.
pub struct Member {
    pub name: &'static str,
    pub access: Access,
    pub binding: Binding,
}

impl Member {
    pub const fn getter(name: &'static str, binding: Binding) -> Self {
        Self { name, access: Access::Get, binding }
    }

    pub const fn setter(name: &'static str, binding: Binding) -> Self {
        Self { name, access: Access::Set, binding }
    }

    pub const fn method(name: &'static str, binding: Binding) -> Self {
        Self { name, access: Access::Call, binding }
    }

    pub fn is_method(&self) -> bool {
        self.access == Access::Call
    }
}
