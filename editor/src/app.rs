//! The window: its state, and one frame of it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{self, Ui, ViewportCommand};
use zaroff_engine::{Overlay, Problems, Project};
use zaroff_session::{Command, Frame, FrameRequest, Link, Session};

use crate::dock::Dock;
use crate::layout::{Layouts, Pane, Workspace};
use crate::options::Options;
use crate::panels::context::{Dialog, PanelContext};
use crate::panels::state::Panels;
use crate::panels::{actions, dialogs, menus, status};
use crate::safekeeping::Safekeeping;
use crate::{external, theme};

/// How long a command goes unanswered before the window says that the run is busy.
const PATIENCE: Duration = Duration::from_millis(400);
const USUAL_OVERLAYS: [Overlay; 6] =
    [Overlay::Sight, Overlay::Trails, Overlay::Footprints, Overlay::Paths, Overlay::Names, Overlay::Debug];

/// The whole window.
pub struct Editor {
    pub(crate) link: Link,
    pub(crate) layouts: Layouts,
    pub(crate) panels: Panels,
    pub(crate) request: FrameRequest,
    dialog: Option<Dialog>,
    safekeeping: Option<Safekeeping>,
    title: String,
    /// Since when a command has been waiting.
    waiting_since: Option<Instant>,
}

impl Editor {
    /// `home` is where a built-in pack is copied to when it is first saved.
    pub fn new(project: Project, seed: u64, home: PathBuf) -> Result<Self, Problems> {
        Ok(Self::of(Session::new(project, seed, home.clone())?, &home))
    }

    pub(crate) fn of(session: Session, home: &Path) -> Self {
        let mut request = FrameRequest::default();
        request.view.overlays = USUAL_OVERLAYS.into();
        let panels = Panels::new(home);
        Self {
            link: Link::new(session),
            layouts: Layouts::default(),
            panels,
            request,
            dialog: None,
            safekeeping: None,
            title: String::new(),
            waiting_since: None,
        }
    }

    pub(crate) fn start_with(&mut self, options: Options) {
        self.panels.world.view = options.view;
        self.panels.help.manual = options.manual;
        if options.shows_gallery {
            self.layouts.current = Workspace::Start;
        }
        if let Some(path) = options.save {
            self.link.send(Command::OpenSave { path, in_this_scenario: true });
        }
    }

    /// It also offers whatever an earlier window left there.
    pub(crate) fn keep_unsaved_work_in(&mut self, folder: PathBuf) {
        self.safekeeping = Some(Safekeeping::new(folder));
    }

    /// Takes up the layouts, the overlays and the recent files that the window had when it was last closed.
    pub(crate) fn recall(&mut self, storage: &dyn eframe::Storage) {
        if let Some(layouts) = eframe::get_value(storage, "layouts") {
            self.layouts.recall(layouts);
        }
        self.panels.gallery.recent = eframe::get_value(storage, "recent").unwrap_or_default();
        if let Some(names) = eframe::get_value::<Vec<String>>(storage, "overlays") {
            let was_on = |overlay: &Overlay| names.iter().any(|name| name == overlay_name(*overlay));
            self.request.view.overlays = Overlay::ALL.iter().copied().filter(was_on).collect();
        }
    }

    /// Lays out and paints one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let frame = self.link.frame();
        let window = ui.ctx().clone();
        self.panels.source.buffers.refresh(&frame);
        self.panels.gallery.note_what_is_open(&frame);
        self.launch_external_editor();
        let unsaved = frame.unsaved || self.panels.source.buffers.has_unsaved();
        self.set_title(&window, &frame.file.name, unsaved);
        if unsaved {
            self.ask_before_closing(&window);
        }
        if self.link.is_answered_by(&frame) {
            self.waiting_since = None;
        } else {
            self.waiting_since.get_or_insert_with(Instant::now);
        }

        self.show_panels(ui, &frame, unsaved);

        if !self.link.is_answered_by(&frame) {
            window.request_repaint_after(PATIENCE / 2);
        }
        self.link.request_frame(self.request.clone(), move || window.request_repaint());
    }

    fn show_panels(&mut self, ui: &mut Ui, frame: &Frame, unsaved: bool) {
        let is_busy = self.waiting_since.is_some_and(|since| since.elapsed() > PATIENCE);
        let panels = &mut self.panels;
        let layouts = &mut self.layouts;
        self.request.wants_policies = layouts.is_showing(Pane::Learned);
        let mut context = PanelContext {
            link: &self.link,
            frame,
            request: &mut self.request,
            dialog: &mut self.dialog,
            bring_forward: None,
            action: None,
            restored: None,
            is_drawing: layouts.is_showing(Pane::Properties),
            is_at_start: layouts.current == Workspace::Start,
            unsaved,
            has_unsaved_typing: panels.source.buffers.has_unsaved(),
        };

        egui::Panel::top("menus").show(ui, |ui| menus::show(ui, &mut context, layouts));
        egui::Panel::bottom("status").show(ui, |ui| status::show(ui, &mut context, is_busy));
        egui::Panel::bottom("timeline").show(ui, |ui| panels.timeline.show(ui, &mut context));
        panels.help.show(ui);
        let centre = egui::CentralPanel::default().frame(egui::Frame::NONE.fill(ui.visuals().panel_fill));
        centre.show(ui, |ui| layouts.tree().ui(&mut Dock { panels, context: &mut context }, ui));
        dialogs::show(ui.ctx(), &mut context, panels);

        // This comes after the panels, so that a save takes in what was typed in the same frame.
        if let Some(action) = context.action.take() {
            actions::carry_out(action, &mut context, panels, layouts);
            ui.ctx().request_repaint();
        }
        show_what_session_asks(&mut context, panels);
        if let Some(safekeeping) = &mut self.safekeeping {
            safekeeping.update(&mut context, &mut panels.source);
        }
        if let Some(pane) = context.bring_forward {
            layouts.bring_forward(pane);
            ui.ctx().request_repaint();
        }
    }

    fn set_title(&mut self, window: &egui::Context, name: &str, unsaved: bool) {
        let title = format!("{name}{} - Zaroff", if unsaved { " *" } else { "" });
        if self.title != title {
            // The title changes in the first frame, which is the first time that there is a window to give a theme.
            theme::apply(window);
            window.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn ask_before_closing(&mut self, window: &egui::Context) {
        let is_agreed = matches!(self.dialog, Some(Dialog::Closing));
        if !is_agreed && window.input(|input| input.viewport().close_requested()) {
            window.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Leave(None));
        }
    }

    /// Opens the file that the session has put on disk for the designer's own editor, if it has.
    fn launch_external_editor(&self) {
        let Some(file) = self.link.record().file_to_open.take() else { return };
        let editor = self.panels.source.editor.clone().or_else(external::configured);
        let words = external::command_line(editor.as_deref(), &file.path, file.line);
        if let Err(why) = words.and_then(|words| external::launch(&words)) {
            self.link.send(Command::ShowError(why));
        }
    }

    /// Pauses at a tick, and returns how long it takes to make a frame of it as playing would.
    pub fn redraw_at(&self, tick: u64) -> Duration {
        let (sender, took) = std::sync::mpsc::channel();
        let request = self.request.clone();
        self.link.visit(move |session| {
            session.carry_out(Command::Seek { tick, select: None });
            while session.is_seeking() {
                session.work();
            }
            session.carry_out(Command::Play);
            let began = Instant::now();
            std::hint::black_box(session.frame(&request));
            let elapsed = began.elapsed();
            session.carry_out(Command::Pause);
            sender.send(elapsed).expect("the caller waits");
        });
        took.recv().expect("the run's thread has not panicked")
    }
}

/// It waits for a frame that knows of the file.
fn show_what_session_asks(context: &mut PanelContext, panels: &mut Panels) {
    if !context.link.is_answered_by(context.frame) {
        return;
    }
    let line_to_show = context.link.record().line_to_show.take();
    if let Some(shown) = line_to_show {
        panels.source.go_to(context, &shown.file, shown.line);
    }
    let file_to_show = context.link.record().file_to_show.take();
    if let Some(path) = file_to_show {
        panels.source.open_file(context.frame, &path, 0);
        context.bring_forward = Some(Pane::Source);
    }
}

/// What an overlay is stored under from one run of the program to the next.
fn overlay_name(overlay: Overlay) -> &'static str {
    let (name, _) = overlay.words();
    name
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, "layouts", &self.layouts);
        eframe::set_value(storage, "recent", &self.panels.gallery.recent);
        // Opening on a view that hides agents would be a puzzle.
        let kept = self.request.view.overlays.iter().filter(|overlay| **overlay != Overlay::Blinkers);
        eframe::set_value(storage, "overlays", &kept.map(|&overlay| overlay_name(overlay)).collect::<Vec<_>>());
    }
}
