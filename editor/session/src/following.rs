//! A run that copies a game's: one that is running, or its recording. Only the game changes it.

use std::path::PathBuf;

use zaroff_engine::inspect::{Edit, Input};
use zaroff_engine::{AgentId, Live, Problems, Sim};
use zaroff_host::replica::{Feed, Happening, attach_again};

use crate::command::Command;
use crate::frame::Following;
use crate::record::{MarkerKind, Tone, speaker};
use crate::session::{FollowedGame, Session, first_message};

impl Session {
    /// Shows a game that is running, or its recording. `sim` is the run as it was when the feed began.
    pub fn following(feed: Feed, sim: Sim, home: PathBuf) -> Self {
        let seed = sim.seed();
        let mut session = Self::of(Live::of_replica(feed.project(), sim), seed, home);
        session.take_up_feed(feed);
        session
    }

    fn take_up_feed(&mut self, feed: Feed) {
        self.draft.original_text = self.scenario_on_disk();
        self.draft.edits = self.project().editing().edits().to_vec();
        let end = feed.is_recording().then(|| feed.newest_tick());
        self.game = Some(FollowedGame { feed, edits_sent: self.draft.edits.clone(), last_news: None });
        if let Some(end) = end {
            self.seek(end);
        }
    }

    pub(crate) fn attach_again(&mut self) {
        match self.game.as_ref().map(|game| attach_again(&game.feed)) {
            Some(Ok((feed, sim))) => {
                self.take_up_scenario(Live::of_replica(feed.project(), sim));
                self.take_up_feed(feed);
            }
            Some(Err(problems)) => self.say(Tone::Bad, first_message(&problems)),
            None => {}
        }
    }

    pub(crate) fn describe_following(&self) -> Option<Following> {
        let feed = &self.game.as_ref()?.feed;
        Some(Following {
            is_recording: feed.is_recording(),
            is_connected: feed.is_connected(),
            is_with_game: self.is_with_game(),
            news: feed.drift().or(feed.ending().map(Into::into)),
        })
    }

    /// Whether what is shown is what a running game is doing now.
    pub(crate) fn is_with_game(&self) -> bool {
        let Some(feed) = self.game.as_ref().map(|game| &game.feed) else { return false };
        feed.is_connected() && !self.is_in_the_past() && (self.playback.playing || self.tick() == feed.newest_tick())
    }

    /// Whether the run is at the last tick that is known of its game.
    pub(crate) fn awaits_game(&self) -> bool {
        self.game.as_ref().is_some_and(|game| self.tick() >= game.feed.newest_tick())
    }

    /// Why a command cannot be carried out, if the run is a game's and it cannot.
    pub(crate) fn game_forbids(&self, command: &Command) -> Option<&'static str> {
        let feed = &self.game.as_ref()?.feed;
        let has_folder = self.project().editing().folder().is_some();
        match command {
            Command::Restart { .. } | Command::Branch | Command::TrySettings { .. } | Command::SaveAs(_) => {
                Some("Only the game decides how this run goes. To run its scenario by itself, open that")
            }
            Command::Save { .. }
            | Command::SaveSource { .. }
            | Command::SaveLearned { .. }
            | Command::NewFile { .. }
                if feed.is_connected() && !has_folder =>
            {
                Some("Not saved: the game does not read this pack from a folder, so it would not see the change")
            }
            _ => None,
        }
    }

    fn connected_feed(&self) -> Result<&Feed, Problems> {
        match self.game.as_ref().map(|game| &game.feed) {
            Some(feed) if feed.is_connected() => Ok(feed),
            _ => Err(zaroff_engine::Diagnostic::error("there is no game here to change, only what it did").into()),
        }
    }

    pub(crate) fn check_game_is_there(&self) -> Result<(), Problems> {
        if self.game.is_some() { self.connected_feed().map(drop) } else { Ok(()) }
    }

    /// A change to a game does not show while the window looks back, so it must be told of.
    pub(crate) fn warn_if_behind_game(&self) {
        if self.game.is_some() && !self.is_with_game() {
            self.say(Tone::Warning, "That has changed the game as it is now. Click Back to the game to see it");
        }
    }

    /// It comes back from the game like any other.
    pub(crate) fn send_input(&mut self, input: &Input) {
        self.send_edits();
        match self.connected_feed() {
            Ok(feed) => feed.ask_for_input(input.clone()),
            Err(problems) => return self.say_not_changed(&problems),
        }
        self.warn_if_behind_game();
    }

    /// Tells the game of the unsaved edits, unless it has them.
    fn send_edits(&mut self) {
        let edits: &[Edit] = self.live.project().editing().edits();
        if let Some(game) = self.game.as_mut().filter(|game| game.edits_sent != edits) {
            game.edits_sent = edits.to_vec();
            game.feed.ask_for_edits(edits.to_vec());
        }
    }

    /// A line goes to the game only while that is what is shown. Otherwise it is a question about the tick that is.
    pub(crate) fn evaluate_in_game(&mut self, agent: Option<AgentId>, code: String) {
        if self.is_with_game() {
            return self.send_input(&Input::RunLua { agent, code });
        }
        let Some(result) = self.live.sim_mut().map(|sim| sim.inspector_mut().ask(agent, &code)) else { return };
        let result = result.map(|shown| format!("{shown}  (at this tick; nothing is changed)"));
        self.show_in_console(format!("{}> {code}", speaker(agent)), Vec::new(), result);
    }

    pub(crate) fn keep_up_with_game(&mut self) {
        self.send_edits();
        let Some(game) = &mut self.game else { return };
        let was_level = game.feed.newest_tick();
        game.feed.receive();
        let has_moved_on = game.feed.newest_tick() != was_level;
        let news = game.feed.ending().map(str::to_owned);
        let has_news = std::mem::replace(&mut game.last_news, news.clone()) != news;
        if has_news || (has_moved_on && self.tick() == was_level) {
            self.version += 1;
        }
        if self.playback.playing || self.awaits_game() {
            self.repeat_what_game_did();
        }
    }

    /// Does all that the game did before its next tick, if the run is at its furthest.
    pub(crate) fn repeat_what_game_did(&mut self) {
        while !self.is_in_the_past()
            && let Some((game, sim)) = self.game.as_mut().zip(self.live.sim_mut())
            && let Some(happening) = game.feed.next_happening(sim)
        {
            self.version += 1;
            match happening {
                Happening::Input(Input::RunLua { agent, code }, result) => {
                    let entries = sim.take_log();
                    self.show_in_console(
                        format!("{}> {code}", speaker(agent)),
                        entries,
                        result.map(|reply| reply.shown),
                    );
                }
                Happening::Input(_, Ok(_)) => {}
                Happening::Input(_, Err(problems)) | Happening::Reload(Err(problems)) => {
                    self.say(Tone::Warning, first_message(&problems));
                }
                Happening::Reload(Ok(notices)) => self.note_reload_in_game(notices),
            }
            let seeking = self.playback.seeking;
            self.commit();
            self.playback.seeking = seeking;
        }
    }

    fn note_reload_in_game(&mut self, mut notices: Vec<String>) {
        let Some(game) = &self.game else { return };
        let is_recording = game.feed.is_recording();
        self.live.follow(game.feed.project().editing().with_edits(self.draft.edits.clone()));
        self.generation += 1;
        self.add_marker(MarkerKind::Change, None, "The game reloaded".into());
        if is_recording {
            return;
        }
        let tone = if notices.is_empty() { Tone::Good } else { Tone::Warning };
        notices.insert(0, "The game reloaded".into());
        self.say(tone, notices.join("; "));
    }

    /// Goes to the last tick that is known of the game, and plays on from there.
    pub(crate) fn go_to_game(&mut self) {
        self.seek(u64::MAX);
        self.playback.playing = true;
    }
}
