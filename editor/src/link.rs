//! The thread that the run lives on. The window never waits for it, however slow a tick is.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use eframe::egui::Context;

use crate::session::{Frame, Record, Session, Wants};

/// As much as a main thread has, which is what deeply nested activities are sized for.
const STACK: usize = 8 << 20;

struct Command {
    /// Of several in a row with the same key, only the last is carried out.
    key: Option<u64>,
    serial: u64,
    work: Box<dyn FnOnce(&mut Session) + Send>,
}

/// What the two threads share. Neither holds a lock for long.
#[derive(Default)]
struct Desk {
    frame: Mutex<Arc<Frame>>,
    /// What the window has asked for since the last frame was made.
    wants: Mutex<Option<Wants>>,
    window: OnceLock<Context>,
}

pub struct Link {
    /// `None` only wakes the thread.
    commands: Sender<Option<Command>>,
    sent: AtomicU64,
    desk: Arc<Desk>,
    record: Arc<Mutex<Record>>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("the other thread has not panicked")
}

impl Link {
    pub fn new(mut session: Session) -> Self {
        let ((commands, inbox), desk, record) = (mpsc::channel(), Arc::<Desk>::default(), session.record.clone());
        *lock(&desk.frame) = Arc::new(session.frame(&Wants::default(), 0));
        let shared = desk.clone();
        let thread = std::thread::Builder::new().name("run".into()).stack_size(STACK);
        thread.spawn(move || serve(session, &inbox, &shared)).expect("a thread can be started");
        Self { commands, sent: AtomicU64::new(0), desk, record }
    }

    /// Returns a number that `Frame::done` reaches once the command has been carried out.
    pub fn send(&self, work: impl FnOnce(&mut Session) + Send + 'static) -> u64 {
        self.post(None, Box::new(work))
    }

    /// For a drag, of which only the latest position matters.
    pub fn send_latest(&self, key: u64, work: impl FnOnce(&mut Session) + Send + 'static) -> u64 {
        self.post(Some(key), Box::new(work))
    }

    fn post(&self, key: Option<u64>, work: Box<dyn FnOnce(&mut Session) + Send>) -> u64 {
        let serial = self.sent.fetch_add(1, Ordering::Relaxed) + 1;
        self.commands.send(Some(Command { key, serial, work })).expect("the run's thread has not panicked");
        serial
    }

    /// Asks for the next frame.
    pub fn want(&self, window: &Context, wants: Wants) {
        self.desk.window.get_or_init(|| window.clone());
        if lock(&self.desk.wants).replace(wants).is_none() {
            self.commands.send(None).expect("the run's thread has not panicked");
        }
    }

    pub fn frame(&self) -> Arc<Frame> {
        lock(&self.desk.frame).clone()
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.record)
    }

    /// Whether a frame shows the effect of every command so far.
    pub fn is_answered_by(&self, frame: &Frame) -> bool {
        frame.done == self.sent.load(Ordering::Relaxed) && frame.seeking.is_none()
    }
}

/// Runs until the window drops its link.
fn serve(mut session: Session, inbox: &Receiver<Option<Command>>, desk: &Desk) {
    let (mut done, mut drawn) = (0, (u64::MAX, Wants::default()));
    loop {
        let first = match inbox.recv_timeout(session.leisure()) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok().flatten(),
        };
        let mut commands =
            first.into_iter().chain(inbox.try_iter().flatten()).collect::<Vec<_>>().into_iter().peekable();
        while let Some(Command { key, serial, work }) = commands.next() {
            if key.is_none() || commands.peek().is_none_or(|next| next.key != key) {
                work(&mut session);
                session.version += 1;
            }
            done = serial;
        }
        session.work();
        let (wanted, changed) = (lock(&desk.wants).take(), session.version != drawn.0);
        let wanted = wanted.filter(|wants| changed || session.is_playing() || *wants != drawn.1);
        // A change that the window has not asked about, such as to a file, must make it ask.
        let repaint = changed || wanted.is_some();
        if let Some(wants) = wanted {
            let frame = Arc::new(session.frame(&wants, done));
            *lock(&desk.frame) = frame;
            drawn = (session.version, wants);
        }
        desk.window.get().filter(|_| repaint).into_iter().for_each(Context::request_repaint);
    }
}
