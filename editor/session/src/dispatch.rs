//! Which part of a session carries out each command.

use crate::command::Command;
use crate::record::Tone;
use crate::session::Session;

impl Session {
    /// Does what a command asks. If that cannot be done, the status line says why.
    pub fn carry_out(&mut self, command: Command) {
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
            Command::SetBreaks(breaks) => self.breaks.set(breaks),

            Command::Restart { seed } => self.restart(seed),
            Command::Branch => self.branch(),
            Command::Open(location) => self.open(&location),

            Command::Select(agent) => self.select(agent),
            Command::SelectAt(pointer) => self.select(self.pick(pointer).and_then(|pick| pick.agent())),
            Command::Apply(input) => self.apply(&input),
            Command::Evaluate(code) => self.evaluate(code),
            Command::ForgetLearned => self.forget_learned(),

            Command::Set { path, value, gesture } => self.set(path, value, gesture),
            Command::Pin { agent, repertoire, behavior, utility } => self.pin(agent, &repertoire, &behavior, utility),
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
            Command::SaveLearned { confirmed } => self.save_with(|session| session.save_learned(confirmed)),
            Command::SaveAnimation { path, from, to } => self.save_animation(&path, from, to),
            Command::SavePicture { path, contents } => self.save_picture(&path, &contents),

            Command::Reveal(query) => self.reveal(&query),
            Command::PutOnDisk { path, line } => self.put_on_disk(&path, line),
            Command::ShowError(text) => self.say(Tone::Bad, text),
        }
        self.version += 1;
    }
}
