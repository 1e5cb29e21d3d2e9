//! Browsing for a scenario: in this pack, built in, or on disk.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, CollapsingHeader, Key, Ui};
use zaroff_engine::Project;

use super::{Desk, widgets};
use crate::session::Tone;

/// A scenario's name, its opening comment, and it.
type Listing = Vec<(String, String, Project)>;

/// Listing reads files, so each list is kept until something changes.
#[derive(Default)]
pub struct Packs {
    own: (u64, Listing),
    builtin: Listing,
    folder: PathBuf,
    typed: String,
    /// What is in the folder, each with whether it is a folder itself.
    entries: Option<Vec<(String, bool)>>,
}

fn listing(pack: &Project) -> impl Iterator<Item = (String, String, Project)> + use<> {
    pack.scenarios().into_iter().map(|scenario| (scenario.name(), scenario.summary(), scenario))
}

impl Packs {
    pub fn new(home: &Path) -> Self {
        Self { folder: home.to_owned(), typed: home.display().to_string(), ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(project) = &desk.frame.project else { return };
        if self.own.0 != desk.frame.generation {
            (self.own, self.entries) = ((desk.frame.generation, listing(&project.pack()).collect()), None);
            let packs = project
                .builtins()
                .packs()
                .into_iter()
                .filter_map(|name| Project::builtin(&name, project.builtins()).ok());
            self.builtin =
                packs.flat_map(|pack| listing(&pack)).filter(|(name, ..)| !name.contains("/tests/")).collect();
        }
        let mut chosen = None;
        for (title, scenarios, short) in [("This pack", &self.own.1, true), ("Built in", &self.builtin, false)] {
            CollapsingHeader::new(title).default_open(true).show(ui, |ui| {
                for (name, summary, scenario) in scenarios {
                    let label = name.split_once('/').filter(|_| short).map_or(name.as_str(), |(_, scenario)| scenario);
                    let button = ui.add(Button::selectable(short && *name == desk.frame.name, label).truncate());
                    if button.on_hover_text(if summary.is_empty() { name } else { summary }).clicked() {
                        chosen = Some(scenario.clone());
                    }
                }
            });
        }
        let file =
            CollapsingHeader::new("On disk").default_open(true).show(ui, |ui| self.browse(ui)).body_returned.flatten();
        match file.map(|file| Project::find(&file.to_string_lossy(), project.builtins())).or(chosen.map(Ok)) {
            Some(Ok(other)) => desk.open(other.threads(project.thread_count())),
            Some(Err(problems)) => drop(desk.link.send(move |session| session.say(Tone::Bad, &problems.0[0].message))),
            None => {}
        }
    }

    /// Returns a file that has been chosen.
    fn browse(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let entered = widgets::field(ui, &mut self.typed, "Folder", "a folder or a file").lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        let mut picked = entered.then(|| PathBuf::from(self.typed.trim()));
        let entries = self.entries.get_or_insert_with(|| {
            let found = self.folder.read_dir().into_iter().flatten().flatten();
            let mut found: Vec<(String, bool)> =
                found.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path().is_dir())).collect();
            found.retain(|(name, is_folder)| !name.starts_with('.') && (*is_folder || Project::opens(name)));
            found.sort_by_key(|(name, is_folder)| (*is_folder, name.to_lowercase()));
            found
        });
        if let Some(parent) = self
            .folder
            .parent()
            .filter(|_| ui.add(Button::selectable(false, "../")).on_hover_text("Up one folder").clicked())
        {
            picked = Some(parent.to_owned());
        }
        for (name, is_folder) in entries.iter() {
            if ui
                .add(Button::selectable(false, format!("{name}{}", if *is_folder { "/" } else { "" })).truncate())
                .clicked()
            {
                picked = Some(self.folder.join(name));
            }
        }
        if let Some(folder) = picked.take_if(|path| path.is_dir()) {
            (self.typed, self.entries) = (folder.display().to_string(), None);
            self.folder = folder;
        }
        picked
    }
}
