//! Everything that can be asked of a session, as plain data.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zaroff_engine::inspect::{Input, SourceQuery, TomlValue};
use zaroff_engine::{AgentId, Vec2};

use crate::breaks::{Breakpoint, Breaks};
use crate::location::ScenarioLocation;
use crate::parts::Part;
use crate::recovery::UnsavedScenario;
use crate::shapes::Handle;
use crate::templates::PackTemplate;

/// One thing that the designer does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// Runs the scenario in step with the clock.
    Play,
    /// Stops the clock.
    Pause,
    /// Plays if it is paused, and pauses if it is playing.
    PlayOrPause,
    /// Sets the simulated seconds for each real one.
    SetSpeed(f32),
    /// Pauses, and goes to a tick. Past the end of the history, that runs the ticks in between.
    Seek {
        /// The tick to go to.
        tick: u64,
        /// An agent to select as well.
        select: Option<AgentId>,
    },
    /// Pauses, and goes some ticks on or back.
    StepBy(i64),
    /// Goes to where the game that is followed has got to, and plays.
    GoToGame,
    /// Leaves a game that has gone for the one that has taken its place.
    AttachAgain,
    /// Sets what to pause on.
    SetBreaks(Breaks),
    /// Sets a breakpoint, or clears it if it is set.
    ToggleBreakpoint(Breakpoint),
    /// Gives an agent a lane on the timeline, or takes it away.
    ToggleLane(AgentId),

    /// Starts again, with the files and edits as they are now.
    Restart {
        /// The seed of the new run.
        seed: u64,
    },
    /// Leaves the old run behind at this tick, and goes on with the files and edits as they are now.
    Branch,
    /// Leaves this scenario for another, and any unsaved edits with it.
    Open(ScenarioLocation),
    /// The same, with another seed.
    OpenWithSeed {
        /// Which scenario.
        location: ScenarioLocation,
        /// The seed of its run.
        seed: u64,
    },
    /// The same, to carry on from a save.
    OpenSave {
        /// From the folder that the program was started in.
        path: PathBuf,
        /// Whether the save is of the open scenario. Otherwise its scenario is looked for.
        in_this_scenario: bool,
    },
    /// The same, for a scenario with edits that were never saved.
    Restore(UnsavedScenario),
    /// The same, for a new pack.
    NewPack {
        /// From the folder that the program was started in. It must be new or empty.
        folder: PathBuf,
        /// What it starts as.
        template: PackTemplate,
    },
    /// Sets some keys of the scenario, and starts again, to show one run of a sweep.
    TrySettings {
        /// Each is `dotted.key=value`.
        assignments: Vec<String>,
        /// The seed of the new run.
        seed: u64,
    },

    /// Selects an agent, or nobody.
    Select(Option<AgentId>),
    /// Selects the agent under the pointer, or nobody.
    SelectAt(Pointer),
    /// Selects a part of the scenario, or nothing.
    SelectPart {
        /// Which.
        part: Option<Part>,
        /// Whether it joins those that are selected or, if it is among them, leaves them.
        adding: bool,
    },
    /// Selects the part that is under the pointer, or nothing.
    SelectPartAt {
        /// Where.
        pointer: Pointer,
        /// As for `SelectPart`.
        adding: bool,
    },
    /// Selects the parts that lie wholly within the rectangle between two corners.
    SelectPartsWithin([Vec2; 2]),
    /// Changes the run.
    Apply(Input),
    /// Runs a line of Lua from the console, as the selected agent or as the rules.
    Evaluate(String),
    /// Has every agent forget what it has learned.
    ForgetLearned,

    /// Sets a key of the scenario.
    Set {
        /// The keys that lead to it.
        path: Vec<String>,
        /// The value, as TOML.
        value: String,
        /// The changes of one drag of a slider have the same number, and are undone together.
        gesture: Option<u64>,
    },
    /// Pins a behavior's utility for an agent's group.
    Pin {
        /// An agent of the group.
        agent: AgentId,
        /// The repertoire's name.
        repertoire: String,
        /// The behavior's name.
        behavior: String,
        /// `None` lets the utility be learned again.
        utility: Option<f64>,
    },
    /// Sets a key of some parts. They are named, since the click that leaves a field may select others.
    SetField {
        /// Those that the field was shown for.
        parts: Vec<Part>,
        /// The keys that lead to it from the part's table.
        keys: Vec<String>,
        /// `None` takes it out.
        value: Option<TomlValue>,
        /// As for `Set`.
        gesture: Option<u64>,
    },
    /// Moves the selected parts by some metres.
    MoveSelection(Vec2),
    /// Reshapes the selected part.
    DragHandle {
        /// One of the frame's.
        handle: Handle,
        /// `None` takes its vertex out.
        to: Option<Vec2>,
    },
    /// Gives a part another name.
    Rename {
        /// Which.
        part: Part,
        /// The new name.
        name: String,
    },
    /// Adds a copy of each selected part, and selects the copies.
    DuplicateSelection,
    /// Deletes the selected parts.
    DeleteSelection,
    /// Adds a wall, a door, a place or a link, and selects it. A door cuts its opening in the walls that it lies along.
    Draw {
        /// What to add.
        drawing: Drawing,
        /// Where the drag began.
        from: Vec2,
        /// Where the drag ended.
        to: Vec2,
    },
    /// Adds a group of one agent at a point, and selects the agent.
    AddGroup(Vec2),
    /// Adds a kind of item, with one of them at a point.
    AddItem(Vec2),
    /// Adds a slot to the place that is at a point.
    AddSlot(Vec2),
    /// Adds a floor above the others, and shows it.
    AddFloor,
    /// Shows the floor of this name, and draws on it.
    ShowFloor(String),
    /// Takes hold of what is under the pointer or, with `None`, of nothing.
    Grab(Option<Pointer>),
    /// Lets go of what was grabbed.
    Drop {
        /// How far it was dragged, in metres.
        moved_by: Vec2,
    },
    /// Deletes what is under the pointer. The last agent of a group takes the group with it.
    Erase(Pointer),
    /// Takes back the last change to the scenario.
    Undo,
    /// Makes again the last change that was taken back.
    Redo,

    /// Writes the edits into the scenario's file.
    Save {
        /// Whether to go ahead, rather than ask, if the file has changed since the first edit.
        confirmed: bool,
    },
    /// Writes the scenario, with its edits, under this name in the same pack, and carries on in that.
    SaveAs(String),
    /// Writes a script or a scenario that was edited as text.
    SaveSource {
        /// From the pack's folder.
        path: String,
        /// What the file held when the editing began. If it now holds something else, it is left alone.
        expected: String,
        /// What to write.
        text: String,
    },
    /// Writes a new file into the pack, and leaves it in [`Record::file_to_show`](crate::Record::file_to_show).
    NewFile {
        /// From the pack's folder.
        path: String,
        /// What it starts as.
        text: String,
    },
    /// Gives a file of the pack another name.
    RenameFile {
        /// From the pack's folder.
        from: String,
        /// From the pack's folder.
        to: String,
    },
    /// Moves a file of the pack, by its path from the pack's folder, to the pack's trash.
    DeleteFile(String),
    /// Writes a save of the run as it is at this tick, by its path from the folder that the program was started in.
    SaveRun(PathBuf),
    /// Writes what has been learned beside the scenario, and has the scenario start from it.
    SaveLearned {
        /// Whether to go ahead, rather than ask, if there is such a file already.
        confirmed: bool,
    },
    /// Writes a stretch of the history as glTF.
    SaveAnimation {
        /// From the folder that the program was started in.
        path: PathBuf,
        /// The first tick.
        from: u64,
        /// The last tick.
        to: u64,
    },
    /// Writes a picture or a GIF that the window has made.
    SavePicture {
        /// From the folder that the program was started in.
        path: PathBuf,
        /// The whole file.
        contents: Vec<u8>,
    },

    /// Finds a line of a script, and leaves it in [`Record::line_to_show`](crate::Record::line_to_show).
    Reveal(SourceQuery),
    /// Sees that a file is on disk for another editor to open, and leaves it in
    /// [`Record::file_to_open`](crate::Record::file_to_open).
    PutOnDisk {
        /// From the pack's folder.
        path: String,
        /// The line to open it at.
        line: u32,
    },
    /// Puts something that went wrong in the window into the status line.
    ShowError(String),
}

/// What a drag across the world can make.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Drawing {
    /// A thin wall.
    Wall,
    /// A thin wall round a rectangle.
    Room,
    /// A solid rectangle.
    Block,
    /// A door, from its hinge.
    Door,
    /// A named rectangle.
    Place,
    /// A link, from its near end.
    Link,
}

/// Where in the world the designer points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    /// In metres.
    pub position: Vec2,
    /// Metres by which it may miss an agent.
    pub slack: f32,
    /// The agent whose figure it is on, wherever that stands.
    #[serde(default)]
    pub agent: Option<AgentId>,
}

/// A drag that commands are part of. Of several in a row from one drag, only the last is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coalescing {
    /// Along the timeline.
    Scrubbing,
    /// Of a slider, by the number of the gesture.
    Slider(u64),
}
