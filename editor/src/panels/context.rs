//! What every panel has to hand.

use zaroff_session::{Command, Frame, FrameRequest, Link, Question, ScenarioLocation};

use super::export::Export;
use crate::layout::Pane;

/// A question that must be answered before going on.
pub enum Dialog {
    /// What to call a new scenario, with the name so far.
    SaveAs(String),
    /// Whether to leave unsaved edits, for another scenario or, with `None`, to close the window.
    Leave(Option<ScenarioLocation>),
    /// Closing the window has been agreed to, so it must not be asked about again.
    Closing,
    /// What to save of the view, and where.
    Export(Export),
    /// The session asks.
    Asked(Question),
}

pub struct PanelContext<'a> {
    pub link: &'a Link,
    pub frame: &'a Frame,
    pub request: &'a mut FrameRequest,
    pub dialog: &'a mut Option<Dialog>,
    /// A panel to bring to the front.
    pub bring_forward: Option<Pane>,
    /// Whether the scenario or a script has edits that are not saved.
    pub unsaved: bool,
}

impl PanelContext<'_> {
    /// Opens another scenario, after asking about anything unsaved.
    pub fn open(&mut self, scenario: ScenarioLocation) {
        if self.unsaved {
            *self.dialog = Some(Dialog::Leave(Some(scenario)));
        } else {
            self.link.send(Command::Open(scenario));
        }
    }
}
