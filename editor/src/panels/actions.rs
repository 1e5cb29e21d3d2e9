//! Carrying out what the menus and the keys ask for.

use zaroff_session::Command;

use super::context::{Action, Dialog, PanelContext};
use super::export::Export;
use super::file_forms::{NewFile, NewPack};
use super::state::Panels;
use crate::camera::Camera;
use crate::layout::{Layouts, Pane};

pub fn carry_out(action: Action, context: &mut PanelContext, panels: &mut Panels, layouts: &mut Layouts) {
    let link = context.link;
    let run = context.frame.run.as_ref();
    match action {
        Action::NewPack => *context.dialog = Some(Dialog::NewPack(NewPack::new(&panels.home))),
        Action::NewFile(kind) => *context.dialog = Some(Dialog::NewFile(NewFile::new(kind))),
        Action::Show(pane) => context.bring_forward = Some(pane),
        Action::Save => {
            panels.source.buffers.save_all(link);
            link.send(Command::Save { confirmed: false });
        }
        Action::SaveAs => *context.dialog = Some(Dialog::SaveAs(String::new())),
        Action::Export(medium) => {
            let export = |run| Dialog::Export(Export::new(medium, &context.frame.file.name, run, &panels.home));
            *context.dialog = run.map(export);
        }

        Action::Undo => link.send(Command::Undo),
        Action::Redo => link.send(Command::Redo),
        Action::Duplicate => link.send(Command::DuplicateSelection),
        Action::Delete => link.send(Command::DeleteSelection),
        Action::OpenBar(bar) => {
            panels.source.open_bar(bar);
            context.bring_forward = Some(Pane::Source);
        }
        Action::GoToDefinition => panels.source.go_to_definition(context),
        Action::ToggleComment => panels.source.text.must_toggle_comment = true,
        Action::GoToLine { file, line } => panels.source.go_to(context, &file, line),

        Action::PlayOrPause => link.send(Command::PlayOrPause),
        Action::StepTicks(ticks) => link.send(Command::StepBy(ticks)),
        Action::StepSeconds(seconds) => {
            let ticks = run.map_or(0, |run| (seconds * run.tick_rate.max(1.0)) as i64);
            link.send(Command::StepBy(ticks));
        }
        Action::Restart => link.send(Command::Restart { seed: context.frame.seed }),

        Action::SwapView => panels.world.swap_view(),
        Action::Eyes => panels.world.toggle_eyes(),
        Action::Fit => panels.world.camera = Camera::default(),
        Action::Follow => {
            if let Some(run) = run {
                panels.world.camera.toggle_following(run.size);
            }
        }
        Action::Deselect => {
            let had_tool = panels.world.put_tool_down();
            if !had_tool {
                link.send(Command::Select(None));
                link.send(Command::SelectPart { part: None, adding: false });
            }
        }
        Action::ResetLayout => layouts.reset(),
        Action::Help(page) => panels.help.open(page),
    }
}
