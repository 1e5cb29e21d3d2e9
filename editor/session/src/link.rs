//! The thread that a session lives on. The window never waits for it, however slow a tick is.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use crate::command::{Coalescing, Command};
use crate::frame::{Frame, FrameRequest};
use crate::lock::lock;
use crate::record::Record;
use crate::session::Session;

/// As much as a main thread has, which is what deeply nested activities are sized for.
const STACK_BYTES: usize = 8 << 20;

enum Work {
    Command(Command),
    Visit(Box<dyn FnOnce(&mut Session) + Send>),
}

struct Job {
    number: u64,
    drag: Option<Coalescing>,
    work: Work,
}

enum Message {
    Job(Job),
    /// Only wakes the thread.
    FrameRequested,
}

/// What the two threads share. Neither holds a lock for long.
#[derive(Default)]
struct Shared {
    frame: Mutex<Arc<Frame>>,
    /// What the window has asked for since the last frame was made.
    request: Mutex<Option<FrameRequest>>,
    wake_window: OnceLock<Box<dyn Fn() + Send + Sync>>,
}

/// A window's end of a [`Session`] that runs on a thread of its own. The thread ends when this is dropped.
pub struct Link {
    messages: Sender<Message>,
    jobs_sent: AtomicU64,
    shared: Arc<Shared>,
    record: Arc<Mutex<Record>>,
}

impl Link {
    /// Starts the thread.
    pub fn new(mut session: Session) -> Self {
        let (messages, inbox) = mpsc::channel();
        let first_frame = Arc::new(session.frame(&FrameRequest::default()));
        let shared = Arc::new(Shared { frame: Mutex::new(first_frame), ..Shared::default() });
        let record = session.record.clone();
        let server = Server { session, shared: shared.clone(), last_job: 0, last_frame: None };
        let thread = std::thread::Builder::new().name("run".into()).stack_size(STACK_BYTES);
        thread.spawn(move || server.serve(&inbox)).expect("a thread can be started");
        Self { messages, jobs_sent: AtomicU64::new(0), shared, record }
    }

    /// Sends a command, and does not wait for it.
    pub fn send(&self, command: Command) {
        self.post(None, Work::Command(command));
    }

    /// Sends a command that is part of a drag, of which only the latest position matters. Returns a number that
    /// [`Frame::last_command`] reaches once it has been dealt with.
    pub fn send_latest(&self, drag: Coalescing, command: Command) -> u64 {
        self.post(Some(drag), Work::Command(command))
    }

    /// Calls a function on the session's thread, in its turn among the commands. It is for tests and benchmarks.
    pub fn visit(&self, visit: impl FnOnce(&mut Session) + Send + 'static) {
        self.post(None, Work::Visit(Box::new(visit)));
    }

    fn post(&self, drag: Option<Coalescing>, work: Work) -> u64 {
        let number = self.jobs_sent.fetch_add(1, Ordering::Relaxed) + 1;
        self.messages.send(Message::Job(Job { number, drag, work })).expect("the run's thread has not panicked");
        number
    }

    /// Asks for the next frame. From now on, the first `wake_window` that was given is called whenever there is a new
    /// frame, or a reason to ask for one.
    pub fn request_frame(&self, request: FrameRequest, wake_window: impl Fn() + Send + Sync + 'static) {
        self.shared.wake_window.get_or_init(|| Box::new(wake_window));
        let was_waiting = lock(&self.shared.request).replace(request).is_some();
        if !was_waiting {
            self.messages.send(Message::FrameRequested).expect("the run's thread has not panicked");
        }
    }

    /// The latest frame.
    pub fn frame(&self) -> Arc<Frame> {
        lock(&self.shared.frame).clone()
    }

    /// What has happened in the run. The run waits while this is held.
    pub fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.record)
    }

    /// Whether a frame shows the effect of every command so far.
    pub fn is_answered_by(&self, frame: &Frame) -> bool {
        frame.last_command == self.jobs_sent.load(Ordering::Relaxed) && frame.seeking.is_none()
    }
}

/// What a frame was made from.
struct FrameSource {
    version: u64,
    request: FrameRequest,
}

/// The session's end of a link.
struct Server {
    session: Session,
    shared: Arc<Shared>,
    last_job: u64,
    last_frame: Option<FrameSource>,
}

impl Server {
    /// Runs until the window drops its link.
    fn serve(mut self, inbox: &Receiver<Message>) {
        loop {
            let first = match inbox.recv_timeout(self.session.time_to_spare()) {
                Ok(message) => Some(message),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let jobs = first.into_iter().chain(inbox.try_iter()).filter_map(|message| match message {
                Message::Job(job) => Some(job),
                Message::FrameRequested => None,
            });
            self.do_jobs(jobs.collect());
            self.session.work();
            self.answer_request();
        }
    }

    fn do_jobs(&mut self, jobs: Vec<Job>) {
        let mut jobs = jobs.into_iter().peekable();
        while let Some(job) = jobs.next() {
            self.last_job = job.number;
            let is_superseded = job.drag.is_some() && jobs.peek().is_some_and(|next| next.drag == job.drag);
            if is_superseded {
                continue;
            }
            match job.work {
                Work::Command(command) => self.session.carry_out(command),
                Work::Visit(visit) => {
                    visit(&mut self.session);
                    self.session.version += 1;
                }
            }
        }
    }

    fn answer_request(&mut self) {
        let version = self.session.version;
        let has_changed = self.last_frame.as_ref().is_none_or(|last| last.version != version);
        let is_new = |request: &FrameRequest| self.last_frame.as_ref().is_none_or(|last| last.request != *request);
        let request = lock(&self.shared.request).take();
        let request = request.filter(|request| has_changed || self.session.is_playing() || is_new(request));
        // A change that the window has not asked about, such as to a file, must make it ask.
        let should_wake = has_changed || request.is_some();

        if let Some(request) = request {
            let frame = Frame { last_command: self.last_job, ..self.session.frame(&request) };
            *lock(&self.shared.frame) = Arc::new(frame);
            self.last_frame = Some(FrameSource { version, request });
        }
        if should_wake && let Some(wake_window) = self.shared.wake_window.get() {
            wake_window();
        }
    }
}
