//! The first screen: what is being shown, the ways to begin, recent files, and the built-in packs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use eframe::egui::{
    Align, Button, ColorImage, Context, Image, Label, Layout, RichText, TextureHandle, TextureOptions, Ui, vec2,
};
use zaroff_engine::{Builtins, Project, Sim, Vec2, View};
use zaroff_session::{Command, Frame, ScenarioLocation};
use zaroff_stage::{Picture, Pixels};

use super::background::Background;
use super::context::{Action, PanelContext};
use super::widgets;
use crate::layout::Pane;

const MOST_RECENT: usize = 6;
/// In points. A picture has twice as many pixels.
const THUMBNAIL: Vec2 = Vec2::new(126.0, 84.0);
/// The tick that a pack's picture is of.
const THUMBNAIL_TICK: u64 = 60;

struct Card {
    pack: String,
    /// The first sentence of its scenario's opening comment.
    summary: String,
}

#[derive(Default)]
pub struct Gallery {
    /// Scenarios on disk, the latest first.
    pub recent: Vec<PathBuf>,
    cards: Vec<Card>,
    /// By pack. They are made once the gallery is first shown.
    thumbnails: Option<Background<BTreeMap<String, TextureHandle>>>,
}

fn thumbnail(project: &Project) -> Option<ColorImage> {
    let mut sim = Sim::new(project, 1).ok()?;
    while sim.tick() < THUMBNAIL_TICK {
        sim.step();
    }
    let size = THUMBNAIL * 2.0;
    let scale = (size / sim.size()).min_element();
    let mut view = View::default();
    view.pixel = 1.0 / scale;
    view.overlays.clear();
    let mut picture = Picture::new(size, [18, 20, 25, 255]);
    for figure in sim.floor_figures("ground", false).iter().chain(&sim.figures(&view)) {
        if !matches!(figure, zaroff_engine::Figure::Label { .. }) {
            picture.paint_figure(figure, (size - sim.size() * scale) / 2.0, scale);
        }
    }
    let Pixels { size, rgba } = picture.into_pixels();
    Some(ColorImage::from_rgba_premultiplied(size, &rgba))
}

impl Gallery {
    pub fn note_what_is_open(&mut self, frame: &Frame) {
        if let Some(ScenarioLocation::OnDisk(path)) = frame.file.unsaved.as_ref().map(|open| &open.location)
            && self.recent.first() != Some(path)
        {
            self.recent.retain(|other| other != path && other.exists());
            self.recent.insert(0, path.clone());
            self.recent.truncate(MOST_RECENT);
        }
    }

    fn list_packs(&mut self, window: &Context, builtins: &Builtins) {
        let project = |pack: String| Some((pack.clone(), Project::builtin(&pack, builtins).ok()?));
        let projects: Vec<(String, Project)> = builtins.packs().into_iter().filter_map(project).collect();
        for (pack, project) in &projects {
            let summary = project.summary().split_inclusive(". ").next().unwrap_or_default().trim().to_owned();
            self.cards.push(Card { pack: pack.clone(), summary });
        }
        let loader = window.clone();
        self.thumbnails = Some(Background::start(window, BTreeMap::new(), move |workers, progress| {
            for (pack, project) in projects.into_iter().take_while(|_| !workers.is_stopped()) {
                if let Some(image) = thumbnail(&project) {
                    let texture = loader.load_texture(&pack, image, TextureOptions::LINEAR);
                    progress.update(|thumbnails| drop(thumbnails.insert(pack, texture)));
                }
            }
        }));
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(project) = &context.frame.project else { return };
        if self.thumbnails.is_none() {
            self.list_packs(ui.ctx(), project.editing().builtins());
        }
        ui.heading(format!("This is {}", context.frame.file.name));
        if !context.frame.file.summary.is_empty() {
            ui.label(&context.frame.file.summary);
        }
        ui.weak("It is running now. Click an agent to ask why it does what it does.");
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            for (label, action) in [
                ("Take the tutorial", Action::Help(Some("tutorial.md"))),
                ("New pack…", Action::NewPack),
                ("Open…", Action::Show(Pane::Packs)),
            ] {
                if ui.add(Button::new(label).min_size(vec2(96.0, 28.0))).clicked() {
                    context.action = Some(action);
                }
            }
        });
        self.recent_files(ui, context);
        ui.separator();
        ui.strong("Built-in packs");
        for card in &self.cards {
            self.card(ui, context, card);
        }
    }

    fn recent_files(&self, ui: &mut Ui, context: &mut PanelContext) {
        if !self.recent.is_empty() {
            ui.separator();
            ui.strong("Recent");
        }
        for path in &self.recent {
            let folder = path.parent().and_then(|folder| folder.file_name()).unwrap_or_default();
            let label = format!("{}/{}", folder.display(), path.file_name().unwrap_or_default().display());
            if ui.button(label).on_hover_text(path.display().to_string()).clicked() {
                context.leave_for(Command::Open(ScenarioLocation::OnDisk(path.clone())));
                context.bring_forward = Some(Pane::Why);
            }
        }
    }

    fn card(&self, ui: &mut Ui, context: &mut PanelContext, card: &Card) {
        let size = vec2(THUMBNAIL.x, THUMBNAIL.y);
        let texture = self.thumbnails.as_ref().and_then(|thumbnails| thumbnails.so_far().get(&card.pack).cloned());
        let is_open = context.frame.file.name.split('/').next() == Some(&card.pack);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            let picture = match &texture {
                Some(texture) => Button::image(Image::new((texture.id(), size))),
                None => Button::new("").min_size(size),
            };
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            let mut is_clicked =
                widgets::named(ui.add(picture.selected(is_open)), &format!("Open {}", card.pack)).clicked();
            ui.vertical(|ui| {
                is_clicked |= widgets::row(ui, RichText::new(&card.pack).strong().size(15.0)).clicked();
                ui.add(Label::new(&card.summary).wrap());
            });
            if is_clicked {
                context.leave_for(Command::Open(ScenarioLocation::BuiltIn(card.pack.clone())));
            }
        });
    }
}
