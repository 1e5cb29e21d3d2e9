//! A name that takes a third of the room of a `Name`, for tables that each of very many agents holds.

use std::borrow::Borrow;

use internment::Intern;
use serde::{Deserialize, Serialize};

use super::Name;

/// Ordered and saved as its text. The text is never freed, so it suits the names of definitions, and not what a script makes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Interned(Intern<Name>);

impl From<&Name> for Interned {
    fn from(name: &Name) -> Self {
        Self(Intern::new(name.clone()))
    }
}

impl std::ops::Deref for Interned {
    type Target = Name;

    fn deref(&self) -> &Name {
        &self.0
    }
}

impl Borrow<Name> for Interned {
    fn borrow(&self) -> &Name {
        self
    }
}
