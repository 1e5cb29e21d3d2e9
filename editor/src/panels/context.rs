//! What every panel has to hand.

use zaroff_engine::Diagnostic;
use zaroff_session::{Command, Frame, FrameRequest, LeftWork, Link, Question};

use super::export::{Export, Medium};
use super::file_forms::{FileKind, NewFile, NewPack, Rename};
use super::find::Bar;
use crate::layout::Pane;

/// A question that must be answered before going on.
pub enum Dialog {
    /// What to call a new scenario, with the name so far.
    SaveAs(String),
    /// Whether to leave unsaved edits, for a command that opens something else or, with `None`, to close the window.
    Leave(Option<Command>),
    /// Closing the window has been agreed to, so it must not be asked about again.
    Closing,
    /// What to save of the view or the run, and where.
    Export(Export),
    NewPack(NewPack),
    NewFile(NewFile),
    RenameFile(Rename),
    /// Whether to delete a file, by its path from the pack's folder.
    DeleteFile(String),
    /// Whether to close a tab that has unsaved typing.
    CloseFile(String),
    /// Whether every agent is to forget what it has learned.
    Forget,
    /// Whether to take up the work of a window that was cut short.
    Restore(LeftWork),
    /// The session asks.
    Asked(Question),
}

/// Something that a menu, a key or one panel has the window as a whole do.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    NewPack,
    NewFile(FileKind),
    Show(Pane),
    Save,
    SaveAs,
    Export(Medium),
    Undo,
    Redo,
    Duplicate,
    Delete,
    OpenBar(Bar),
    GoToDefinition,
    ToggleComment,
    /// `file` is as errors name it.
    GoToLine {
        file: String,
        line: u32,
    },
    PlayOrPause,
    StepTicks(i64),
    StepSeconds(f64),
    Restart,
    Fit,
    Follow,
    SwapView,
    Eyes,
    Deselect,
    ResetLayout,
    /// Shows a page of the manual, by its file, or with `None` the keys.
    Help(Option<&'static str>),
}

pub struct PanelContext<'a> {
    pub link: &'a Link,
    pub frame: &'a Frame,
    pub request: &'a mut FrameRequest,
    pub dialog: &'a mut Option<Dialog>,
    /// A panel to bring to the front.
    pub bring_forward: Option<Pane>,
    /// What to do at the end of this frame.
    pub action: Option<Action>,
    /// Left work that the designer has just asked to have back.
    pub restored: Option<LeftWork>,
    /// Whether Properties is showing. Only then can the level be selected and drawn.
    pub is_drawing: bool,
    /// Whether the gallery is showing, which leaves no room for Why.
    pub is_at_start: bool,
    /// Whether the scenario or a script has edits that are not saved.
    pub unsaved: bool,
    /// Whether some of those are typing, which does not act until it is saved.
    pub has_unsaved_typing: bool,
}

impl PanelContext<'_> {
    /// Sends a command that opens something else, after asking about anything unsaved.
    pub fn leave_for(&mut self, command: Command) {
        if self.unsaved {
            *self.dialog = Some(Dialog::Leave(Some(command)));
        } else {
            self.link.send(command);
        }
    }

    pub fn show_line_of(&mut self, problem: &Diagnostic) {
        self.action = Some(Action::GoToLine { file: problem.file.clone(), line: problem.line });
    }
}
