//! Keeping the window's unsaved work on disk, and offering what an earlier window left there.

use std::path::PathBuf;

use zaroff_session::{Command, Keeper, LeftWork, UnsavedWork};

use crate::layout::Pane;
use crate::panels::context::{Dialog, PanelContext};
use crate::panels::source::Source;

pub struct Safekeeping {
    keeper: Keeper,
    /// What is yet to be offered, the latest first.
    left: Vec<LeftWork>,
    /// What is being restored, until its scenario has opened.
    restoring: Option<LeftWork>,
}

impl Safekeeping {
    pub fn new(folder: PathBuf) -> Self {
        Self { left: LeftWork::all_in(&folder), keeper: Keeper::new(folder), restoring: None }
    }

    /// Call it at the end of every frame.
    pub fn update(&mut self, context: &mut PanelContext, source: &mut Source) {
        if let Some(left) = context.restored.take() {
            source.buffers.close_all();
            context.link.send(Command::Restore(left.work.scenario.clone()));
            self.restoring = Some(left);
            // Another would have to take its place in the window, so the rest wait for the next start.
            self.left.clear();
        }
        let restored = self.restoring.take_if(|_| context.link.is_answered_by(context.frame));
        // If its pack could not be opened, it stays on disk, to be offered again.
        let has_opened = |left: &LeftWork| context.frame.file.unsaved.as_ref() == Some(&left.work.scenario);
        let restored = restored.filter(has_opened);
        for text in restored.iter().flat_map(|left| &left.work.texts) {
            source.buffers.restore(context.frame, text.clone());
            source.open_file(context.frame, &text.path, 0);
            context.bring_forward = Some(Pane::Source);
        }
        if let Some(why) = self.keeper.keep(unsaved_work(context, source)) {
            context.link.send(Command::ShowError(format!("Unsaved work would not survive a crash: {why}")));
        }
        if let Some(left) = restored.filter(|_| self.keeper.wait()) {
            left.discard();
            context.bring_forward = context.bring_forward.or(Some(Pane::Why));
        }
        // Restoring would leave the game that has just been asked for.
        if context.dialog.is_none() && context.frame.following.is_none() && !self.left.is_empty() {
            *context.dialog = Some(Dialog::Restore(self.left.remove(0)));
        }
    }
}

fn unsaved_work(context: &PanelContext, source: &Source) -> Option<UnsavedWork> {
    let file = &context.frame.file;
    let texts = source.buffers.unsaved_texts();
    let is_given_up = matches!(context.dialog, Some(Dialog::Closing));
    let scenario = file.unsaved.as_ref().filter(|_| !is_given_up && (context.frame.unsaved || !texts.is_empty()))?;
    Some(UnsavedWork { name: file.name.clone(), scenario: scenario.clone(), texts })
}
