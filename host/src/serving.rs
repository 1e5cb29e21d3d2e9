//! What a game does for its designers and testers: following files, recording, and letting windows attach.

use std::net::SocketAddr;
use std::path::Path;

use zaroff_engine::inspect::Input;
use zaroff_engine::{Code, Diagnostic, Problems};

use crate::attach::{Listener, usual_folder};
use crate::event::Event;
use crate::game::Game;
use crate::stream::{Entry, Request};

fn cannot_listen(error: std::io::Error) -> Problems {
    Diagnostic::error(format!("the game cannot listen for a window: {error}")).with_code(Code::RefusedInput).into()
}

impl Game {
    /// Reloads whenever the pack's files are edited, from now on. Files that do not load leave the run as it is.
    pub fn watch_files(&mut self) {
        self.live.watch();
    }

    /// Writes all that is done to the run from now on into a file, which `zaroff open` replays with no game. It takes
    /// the place of any recording before. If writing fails later, that ends the recording and is an [`Event::Problem`].
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<(), Problems> {
        let sim = self.live.sim().expect("a game has loaded");
        Ok(self.witnesses.record(path.as_ref(), sim, self.live.project())?)
    }

    /// Ends the recording, if there is one.
    pub fn stop_recording(&mut self) {
        self.witnesses.stop_recording();
    }

    /// Lets `zaroff open --attach` show and change this run, for this user on this computer alone. With a `port` of 0,
    /// the system chooses one. It also does what [`watch_files`](Self::watch_files) does.
    pub fn listen(&mut self, port: u16) -> Result<SocketAddr, Problems> {
        self.listen_with_token_in(port, &usual_folder().map_err(cannot_listen)?)
    }

    /// Like [`listen`](Self::listen), with the token in a folder of the game's choice. A window finds it there by the
    /// variable `ZAROFF_GAMES`.
    pub fn listen_with_token_in(&mut self, port: u16, folder: &Path) -> Result<SocketAddr, Problems> {
        self.listener = None;
        let listener = self.listener.insert(Listener::open(port, folder).map_err(cannot_listen)?);
        self.live.watch();
        Ok(listener.address())
    }

    /// How many windows are attached.
    pub fn windows(&self) -> usize {
        self.witnesses.window_count()
    }

    /// Takes up edited files, and serves windows. It never waits. Call it in each frame for which the game is paused.
    pub fn poll(&mut self) {
        if self.live.may_have_changed()
            && let Some(update) = self.minding_bodies(|game| game.minding_pack(zaroff_engine::Live::poll))
        {
            self.tell_of_reload(update.result);
        }
        if let Some(window) = self.listener.as_ref().and_then(Listener::newcomer) {
            self.witnesses.admit(window, self.live.sim().expect("a game has loaded"), self.live.project());
        }
        for request in self.witnesses.take_requests() {
            self.grant(request);
        }
    }

    fn grant(&mut self, request: Request) {
        let reloaded = match request {
            Request::Edits(edits) => self.switch_to(self.live.project().editing().with_edits(edits)),
            Request::Input(Input::Reload) => self.reload(),
            Request::Input(input) => {
                // Even if it is refused it goes to the window, whose own copy of the run then gives the same reason.
                let _ = self.minding_bodies(|game| game.sim_mut().apply(&input));
                return self.witnesses.tell(|| Entry::Input(input));
            }
        };
        self.tell_of_reload(reloaded);
    }

    fn tell_of_reload(&mut self, result: Result<Vec<String>, Problems>) {
        match result {
            Ok(notices) => self.events.push(Event::Reloaded { notices }),
            Err(problems) => self.events.extend(problems.0.into_iter().map(Event::Problem)),
        }
    }
}
