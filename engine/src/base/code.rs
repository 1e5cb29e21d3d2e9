//! The kinds of mistake, so that a program need never read a message to tell them apart.

use serde::{Deserialize, Serialize};

/// What kind of mistake a [`Diagnostic`](super::Diagnostic) is. It is serialised in snake case, as `unknown_key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// A file, folder or pack is not there.
    MissingFile,
    /// A file cannot be read, written or watched, is too large, or is not text.
    UnreadableFile,
    /// A path leads out of the pack.
    OutsidePack,
    /// A file is not valid Lua, TOML, JSON or XML.
    Syntax,
    /// A file is of another kind, or of a format that is newer than this program.
    WrongFormat,
    /// A save is damaged, or is of another scenario.
    DamagedSave,
    /// A dependency is missing, circular or of the wrong version, or scenarios extend each other in a circle.
    Dependency,
    /// A table has a key or field that means nothing there.
    UnknownKey,
    /// A table lacks a key or field that it needs.
    MissingKey,
    /// A value has the wrong type, is out of range or contradicts another.
    BadValue,
    /// A name means no script, group, place, state or the like.
    UnknownName,
    /// A name is defined twice.
    AmbiguousName,
    /// A level cannot be used as it is drawn.
    BadLevel,
    /// Agents do not fit where they are to be put.
    NoRoom,
    /// A script defines something that cannot run.
    BadDefinition,
    /// A call has arguments that its activity does not take.
    BadCall,
    /// A script raised an error, or returned what it may not.
    ScriptError,
    /// A script went on too long, recursed too deep or ran out of memory.
    Runaway,
    /// A function will not run again until the next reload.
    Suspended,
    /// Something is, or is growing to be, more than a run can hold.
    Limit,
    /// An agent's root activity has failed, so it idles.
    RootFailed,
    /// An agent is bound somewhere, and has not moved for a while.
    Stuck,
    /// A machine flips between two states.
    Dithering,
    /// One state or step fails again and again.
    Replanning,
    /// Agents each wait for what another of them holds.
    Deadlock,
    /// A save was opened under an edited pack, and something could not be carried over.
    PackEdited,
    /// What a game or a person asked of a run cannot be done.
    RefusedInput,
    /// A line of a test's `expect` does not hold.
    UnmetExpectation,
    /// None of these.
    Other,
}
