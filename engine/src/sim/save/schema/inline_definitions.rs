//! What inline definitions are recognised by, when a save is opened under an edited pack.

use serde::{Deserialize, Serialize};

use super::values::Name;

#[derive(Serialize, Deserialize)]
pub struct InlineScript {
    pub script: Name,
    pub definitions: Vec<InlineDefinition>,
    pub uses: Vec<UseList>,
    pub retired: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub struct InlineDefinition {
    pub suffix: Name,
    pub kind: Name,
    pub given_name: Option<Name>,
    pub code: u64,
    pub words: Vec<u32>,
    pub spellings: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub struct UseList {
    pub owner: UseOwner,
    pub path: Name,
    pub entries: Vec<UseEntry>,
}

#[derive(Serialize, Deserialize)]
pub enum UseOwner {
    Script,
    Named(Name),
    /// A position among the script's `definitions`.
    Inline(u32),
}

#[derive(Serialize, Deserialize)]
pub enum UseEntry {
    /// A position among the script's `definitions`.
    Inline(u32),
    Other(u64),
}
