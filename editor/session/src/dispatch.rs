//! Which part of a session carries out each command.

use crate::command::Command;
use crate::record::Status;
use crate::session::Session;

impl Session {
    /// Does what a command asks. If that cannot be done, the status line says why.
    pub fn carry_out(&mut self, command: Command) {
        self.record().status.take_if(|status| status.ends_on_command);
        let command = self.game_forbids(&command).map_or(command, |why| Command::ShowError(why.into()));
        match command {
            Command::Play => self.set_playing(true),
            Command::Pause => self.set_playing(false),
            Command::PlayOrPause => self.set_playing(!self.playback.playing),
            Command::SetSpeed(speed) => self.playback.set_speed(speed),
            Command::Seek { tick, select } => {
                self.seek(tick);
                self.selected = select.or(self.selected);
            }
            Command::StepBy(ticks) => self.step_by(ticks),
            Command::GoToGame => self.go_to_game(),
            Command::AttachAgain => self.attach_again(),
            Command::SetBreaks(breaks) => self.breaks.set(breaks),
            Command::ToggleBreakpoint(point) => self.breaks.toggle(point),
            Command::ToggleLane(agent) => self.toggle_lane(agent),

            Command::Restart { seed } => self.restart(seed),
            Command::Branch => self.branch(),
            Command::Open(location) => self.open(&location, self.seed),
            Command::OpenWithSeed { location, seed } => self.open(&location, seed),
            Command::OpenSave { path, in_this_scenario } => self.open_save(&path, in_this_scenario),
            Command::Restore(unsaved) => self.restore(unsaved),
            Command::NewPack { folder, template } => self.file_with(|session| session.new_pack(&folder, &template)),
            Command::TrySettings { assignments, seed } => self.try_settings(&assignments, seed),

            Command::Select(agent) => self.select(agent),
            Command::SelectAt(pointer) => self.select_agent_at(pointer),
            Command::SelectPart { part, adding } => self.selection.choose(part, adding),
            Command::SelectPartAt { pointer, adding } => self.select_part_at(pointer, adding),
            Command::SelectPartsWithin([from, to]) => self.select_parts_within(from, to),
            Command::Apply(input) => self.apply(&input),
            Command::Evaluate(code) => self.evaluate(code),
            Command::ForgetLearned => self.forget_learned(),

            Command::Set { path, value, gesture } => self.set(path, value, gesture),
            Command::Pin { agent, repertoire, behavior, utility } => self.pin(agent, &repertoire, &behavior, utility),
            Command::SetField { parts, keys, value, gesture } => self.set_field(&parts, &keys, value, gesture),
            Command::MoveSelection(by) => self.move_parts(&self.selection.parts.clone(), by),
            Command::DragHandle { handle, to } => self.drag_handle(&handle, to),
            Command::Rename { part, name } => self.rename(&part, &name),
            Command::DuplicateSelection => self.duplicate_selection(),
            Command::DeleteSelection => self.delete_parts(self.selection.parts.clone()),
            Command::AddItem(position) => self.add_item(position),
            Command::AddSlot(position) => self.add_slot(position),
            Command::AddFloor => self.add_floor(),
            Command::Draw { drawing, from, to } => self.draw(drawing, from, to),
            Command::ShowFloor(floor) => self.floor.choose(floor),
            Command::AddGroup(position) => self.add_group(position),
            Command::Grab(pointer) => self.grabbed = pointer.and_then(|pointer| self.pick(pointer)),
            Command::Drop { moved_by } => self.drop_grabbed(moved_by),
            Command::Erase(pointer) => self.erase(pointer),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),

            Command::Save { confirmed } => self.save_with(|session| session.save(confirmed)),
            Command::SaveAs(name) => self.save_with(|session| session.save_as(&name)),
            Command::SaveSource { path, expected, text } => {
                self.save_with(|session| session.save_source(&path, &expected, &text));
            }
            Command::NewFile { path, text } => self.file_with(|session| session.new_file(&path, &text)),
            Command::RenameFile { from, to } => self.file_with(|session| session.rename_file(&from, &to)),
            Command::DeleteFile(path) => self.file_with(|session| session.delete_file(&path)),
            Command::SaveRun(path) => self.save_run(&path),
            Command::SaveLearned { confirmed } => self.save_with(|session| session.save_learned(confirmed)),
            Command::SaveAnimation { path, from, to } => self.save_animation(&path, from, to),
            Command::SavePicture { path, contents } => self.save_picture(&path, &contents),

            Command::Reveal(query) => self.reveal(&query),
            Command::PutOnDisk { path, line } => self.put_on_disk(&path, line),
            Command::ShowError(text) => self.record().status = Some(Status::passing_error(text)),
        }
        self.version += 1;
    }
}
