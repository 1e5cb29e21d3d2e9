//! The kinds of activity. Each has the same few functions, and `dispatch` is the one place that chooses among them.
//!
//! | Function | What it does |
//! |---|---|
//! | `enter` | starts what the kind runs, once the definition's own `enter` has been called |
//! | `think` | calls the definition's `update` and lets the children think, once `keep` and the handlers have been called |
//! | `succeed` | does what follows from being done, as an operator's `effect` does |
//! | `stop` | ends what the kind holds besides its child, before the definition's own `exit` is called |
//! | `slots`, `slots_mut` | lists what it runs besides its child |
//! | `path_part` | says what it is doing, for a path such as `guard:pursue` |
//! | `misfit` | says why it cannot go on under an edited definition |
//! | `follow_edit`, `link` | find again what its state refers to in the definition, before and after the new code takes over |
//! | `dry_run` | works out what the parts that are evaluated only once would come to now |
//! | `refresh` | replaces those of them that an edit has changed |
//!
//! A kind leaves out a function that would do nothing.

mod behavior;
mod choice;
pub(super) mod dispatch;
pub(super) mod find;
mod machine;
mod repertoire;
mod task;
mod tree;

pub use find::WANTED;
