//! Names for inline definitions: those that no script returns, which are used in place or through a variable.
//!
//! A run knows every definition by name. A fresh run calls an inline one after its `name`, as `guard#patrol`, or else
//! after its order in its script, as `guard#2`. At a reload each one is matched to the definition that it was before
//! the edit, and takes that one's name. So nothing that is running, stored or learned has to be renamed.

mod description;
mod heap;
pub mod identity;
mod matching;
pub(super) mod naming;
