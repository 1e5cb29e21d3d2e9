//! The two stages in which the memory of a grid is prefetched.

/// A query reads a grid's index to find out where its items are. So the index is asked for first, and the items a
/// little later, when the index has arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridPart {
    Index,
    Items,
}
