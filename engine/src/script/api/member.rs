//! One field or method of a handle or a vector.

use super::options::OptionTable;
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
    /// The most arguments that a method takes, not counting its receiver.
    pub arguments: usize,
    pub options: Option<OptionsArgument>,
}

#[derive(Clone, Copy)]
pub struct OptionsArgument {
    /// Counted from 0, after the receiver.
    pub position: usize,
    pub table: &'static OptionTable,
}

impl Member {
    pub const fn getter(name: &'static str, binding: Binding) -> Self {
        Self { name, access: Access::Get, binding, arguments: 0, options: None }
    }

    pub const fn setter(name: &'static str, binding: Binding) -> Self {
        Self { access: Access::Set, ..Self::getter(name, binding) }
    }

    pub const fn method(name: &'static str, arguments: usize, binding: Binding) -> Self {
        Self { access: Access::Call, arguments, ..Self::getter(name, binding) }
    }

    /// Lets `zaroff check` find a misspelt option without running the call.
    pub const fn with_options(self, position: usize, table: &'static OptionTable) -> Self {
        Self { options: Some(OptionsArgument { position, table }), ..self }
    }

    pub fn is_method(&self) -> bool {
        self.access == Access::Call
    }
}

/// The warning for a call with more than the `most` arguments that it takes.
pub fn surplus_arguments(name: &str, most: usize) -> String {
    match most {
        0 => format!("`{name}` takes no arguments, so those that it is given are ignored; take them out"),
        1 => format!("`{name}` takes 1 argument, so any more are ignored; take them out"),
        _ => format!("`{name}` takes {most} arguments, so any more are ignored; take them out"),
    }
}
