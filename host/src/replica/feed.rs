//! What a game has done, for a copy of its run to do again.

use std::collections::VecDeque;
use std::path::PathBuf;

use zaroff_engine::inspect::{Edit, Input, Reply, Sources};
use zaroff_engine::{Builtins, Problems, Project, Sim};

use super::source::{Connection, Delivery, GameSearch};
use crate::answers::AnswerBook;
use crate::stream::{self, Beginning, Entry, Request, VERSION, checksum};

/// A window that stays in the past while a game sends this many bytes stops listening to it.
const MOST_BYTES_AHEAD: usize = 512 << 20;

/// One thing that the game did between two ticks, and what came of it in the copy.
pub enum Happening {
    /// An input was given.
    Input(Input, Result<Reply, Problems>),
    /// The pack was reloaded. The notices are for its designer.
    Reload(Result<Vec<String>, Problems>),
}

struct Queued {
    entry: Entry,
    bytes: usize,
}

/// The entries of a recording or of a running game that a copy of the run has yet to follow.
pub struct Feed {
    queue: VecDeque<Queued>,
    queued_bytes: usize,
    /// `None` for a recording, and once the game has gone.
    connection: Option<Connection>,
    /// What went wrong at the end of the entries, or why the game has gone.
    ending: Option<String>,
    newest_tick: u64,
    drifted_at: Option<u64>,
    version: String,
    name: String,
    folder: Option<PathBuf>,
    sources: Sources,
    answers: AnswerBook,
    pub(super) builtins: Builtins,
    /// `None` for a recording.
    pub(super) search: Option<GameSearch>,
}

impl Feed {
    pub(super) fn begin(
        beginning: Beginning,
        connection: Option<Connection>,
        builtins: &Builtins,
    ) -> Result<(Self, Sim), Problems> {
        let Beginning { version, name, folder, pack, save } = beginning;
        let mut feed = Self {
            queue: VecDeque::new(),
            queued_bytes: 0,
            search: None,
            connection,
            ending: None,
            newest_tick: 0,
            drifted_at: None,
            version,
            // With that name, errors name the files as they are on disk.
            name: folder.as_ref().map_or(name, |folder| folder.display().to_string()),
            folder,
            sources: Sources::default(),
            answers: AnswerBook::default(),
            builtins: builtins.clone(),
        };
        pack.apply_to(&mut feed.sources);
        let sim = Sim::load_replica(&feed.packed_project(), &save)?;
        feed.newest_tick = sim.tick();
        Ok((feed, sim))
    }

    fn packed_project(&self) -> Project {
        self.answers.stand_in(self.sources.project(&self.name, &self.builtins), &self.sources.functions)
    }

    /// The pack as the copy last loaded it or, if a running game reads it from a folder, that folder.
    pub fn project(&self) -> Project {
        let packed = self.packed_project();
        self.folder.as_ref().map_or(packed.clone(), |folder| packed.editing().moved_to(folder))
    }

    pub(super) fn take_in(&mut self, delivery: Delivery) {
        let garbled = |_| format!("what follows tick {} cannot be read", self.newest_tick);
        match delivery.and_then(|body| Ok((stream::decode(&body).map_err(garbled)?, body.len()))) {
            Ok((Entry::Answers(answers), _)) => self.answers.add(answers),
            Ok((entry, bytes)) => {
                self.newest_tick += u64::from(matches!(entry, Entry::Tick { .. }));
                self.queued_bytes += bytes;
                self.queue.push_back(Queued { entry, bytes });
            }
            Err(why) => {
                self.ending = Some(why);
                self.connection = None;
            }
        }
    }

    /// Takes in what a running game has sent. It never waits.
    pub fn receive(&mut self) {
        while let Some(delivery) = self.connection.as_ref().and_then(|it| it.deliveries.try_recv().ok()) {
            let is_overrun = self.queued_bytes > MOST_BYTES_AHEAD;
            self.take_in(if is_overrun {
                Err("the game has got too far ahead; attach again".into())
            } else {
                delivery
            });
        }
    }

    /// Whether it is of a recording, rather than of a game.
    pub fn is_recording(&self) -> bool {
        self.search.is_none()
    }

    /// Whether a game is there to send more, and to take requests.
    pub fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    /// Why the game has gone, or what is wrong with the end of the recording.
    pub fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }

    /// The furthest tick that the game is known to have reached.
    pub fn newest_tick(&self) -> u64 {
        self.newest_tick
    }

    /// What to tell a designer, if the copy has not gone as the game did.
    pub fn drift(&self) -> Option<String> {
        let cause = if self.version == VERSION {
            "the game may have had other built-in scripts".to_owned()
        } else {
            format!("the game had Zaroff {}, and this is {VERSION}", self.version)
        };
        self.drifted_at.map(|tick| format!("from tick {tick} on, this is not exactly what happened: {cause}"))
    }

    fn pop_if(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
        let queued = self.queue.pop_front_if(|queued| is_wanted(&queued.entry))?;
        self.queued_bytes -= queued.bytes;
        Some(queued.entry)
    }

    /// Does the next thing that the game did before its next tick, if there is one. The copy must be at its furthest.
    pub fn next_happening(&mut self, sim: &mut Sim) -> Option<Happening> {
        loop {
            match self.pop_if(|entry| !matches!(entry, Entry::Tick { .. }))? {
                Entry::Input(input) => {
                    let result = sim.apply(&input);
                    return Some(Happening::Input(input, result));
                }
                Entry::Reload(change) => {
                    change.apply_to(&mut self.sources);
                    return Some(Happening::Reload(sim.reload_from(self.packed_project())));
                }
                Entry::Beginning(_) | Entry::Answers(_) | Entry::Tick { .. } => {}
            }
        }
    }

    /// To be called after each new step of the copy, which must have had all that happened before it.
    pub fn check_tick(&mut self, sim: &Sim) {
        if let Some(Entry::Tick { checksum: expected }) = self.pop_if(|entry| matches!(entry, Entry::Tick { .. }))
            && self.drifted_at.is_none()
            && checksum(sim) != expected
        {
            self.drifted_at = Some(sim.tick());
        }
    }

    /// Takes the copy as far as the game is known to have got.
    pub fn catch_up(&mut self, sim: &mut Sim) {
        self.receive();
        loop {
            while self.next_happening(sim).is_some() {}
            if sim.tick() >= self.newest_tick {
                return;
            }
            sim.step();
            self.check_tick(sim);
        }
    }

    fn ask(&self, request: &Request) {
        if let Some(connection) = &self.connection {
            // If the game has gone, `receive` finds that out.
            let _ = connection.requests.send(stream::encode(request));
        }
    }

    /// Has the game give its run an input, which then comes back like any other.
    pub fn ask_for_input(&self, input: Input) {
        self.ask(&Request::Input(input));
    }

    /// Has the game reload with these edits to its scenario, in place of any before.
    pub fn ask_for_edits(&self, edits: Vec<Edit>) {
        self.ask(&Request::Edits(edits));
    }
}
