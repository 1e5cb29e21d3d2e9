//! Work that goes on while the window does.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use eframe::egui::{Context, ProgressBar, Ui};
use zaroff_trials::Workers;

/// As much as a main thread has, which is what deeply nested activities are sized for.
const STACK_BYTES: usize = 8 << 20;

/// What some work has come to so far.
pub struct Progress<T> {
    so_far: Mutex<T>,
    is_over: AtomicBool,
    window: Context,
}

impl<T> Progress<T> {
    pub fn update(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.so_far.lock().expect("the window has not panicked"));
        self.window.request_repaint();
    }
}

/// The work is stopped when this is dropped.
pub struct Background<T> {
    workers: Workers,
    progress: Arc<Progress<T>>,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(window: &Context, at_first: T, work: impl FnOnce(&Workers, &Progress<T>) + Send + 'static) -> Self {
        let progress =
            Arc::new(Progress { so_far: Mutex::new(at_first), is_over: false.into(), window: window.clone() });
        let workers = Workers::new(None, Arc::default());
        let background = Self { workers: workers.clone(), progress: progress.clone() };
        let run = move || {
            work(&workers, &progress);
            progress.is_over.store(true, Ordering::Relaxed);
            progress.window.request_repaint();
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).expect("a thread can be started");
        background
    }

    pub fn so_far(&self) -> MutexGuard<'_, T> {
        self.progress.so_far.lock().expect("the work has not panicked")
    }

    pub fn is_running(&self) -> bool {
        !self.progress.is_over.load(Ordering::Relaxed)
    }

    /// While it is running, a button that stops it and a bar of how many runs are done.
    pub fn show_progress(&self, ui: &mut Ui, done: usize, total: usize) {
        if self.is_running() {
            ui.horizontal(|ui| {
                if ui.button("Stop").clicked() {
                    self.workers.stop();
                }
                ui.add(ProgressBar::new(done as f32 / total.max(1) as f32).text(format!("{done} of {total} runs")));
            });
        } else if self.workers.is_stopped() {
            ui.weak(format!("Stopped after {done} of {total} runs."));
        }
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.workers.stop();
    }
}
