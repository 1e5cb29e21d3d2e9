//! Browsing for a scenario, in this pack, built in or on disk, or for a save.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, CollapsingHeader, Ui};
use zaroff_engine::inspect::Editing;
use zaroff_engine::{Builtins, Project};
use zaroff_session::{Command, ScenarioLocation};

use super::context::PanelContext;
use super::widgets;

struct ListedScenario {
    /// As `pack/scenario`.
    name: String,
    /// The comment that its file opens with.
    summary: String,
    location: ScenarioLocation,
}

struct FolderEntry {
    name: String,
    is_folder: bool,
}

/// Listing reads files, so each list is kept until something changes.
#[derive(Default)]
pub struct Packs {
    /// The generation of the frame at which the scenarios were listed.
    generation: u64,
    shown_in_pass: u64,
    own: Vec<ListedScenario>,
    builtin: Vec<ListedScenario>,
    folder: PathBuf,
    typed_path: String,
    /// What is in the folder; `None` until it is next shown.
    entries: Option<Vec<FolderEntry>>,
}

fn list_scenarios(pack: &Project, locate: fn(&Project) -> ScenarioLocation) -> Vec<ListedScenario> {
    let list = |scenario: &Project| ListedScenario {
        name: scenario.name(),
        summary: scenario.summary(),
        location: locate(scenario),
    };
    pack.scenarios().iter().map(list).collect()
}

fn list_builtin_scenarios(builtins: &Builtins) -> Vec<ListedScenario> {
    let mut scenarios = Vec::new();
    for pack in builtins.packs().into_iter().filter_map(|name| Project::builtin(&name, builtins).ok()) {
        scenarios.extend(list_scenarios(&pack, |scenario| ScenarioLocation::BuiltIn(scenario.name())));
    }
    scenarios.retain(|scenario| !scenario.name.contains("/tests/"));
    scenarios
}

fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("save"))
}

/// The files that could be opened, then the folders.
fn list_folder(folder: &Path) -> Vec<FolderEntry> {
    let mut entries = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_folder = entry.path().is_dir();
        if !name.starts_with('.') && (is_folder || Editing::opens(&name) || is_save(Path::new(&name))) {
            entries.push(FolderEntry { name, is_folder });
        }
    }
    entries.sort_by_key(|entry| (entry.is_folder, entry.name.to_lowercase()));
    entries
}

impl ListedScenario {
    /// Returns whether it has been clicked.
    fn show(&self, ui: &mut Ui, label: &str, is_open: bool) -> bool {
        let tip = if self.summary.is_empty() { &self.name } else { &self.summary };
        ui.add(Button::selectable(is_open, label).truncate()).on_hover_text(tip).clicked()
    }
}

impl Packs {
    pub fn new(home: &Path) -> Self {
        Self { folder: home.to_owned(), typed_path: home.display().to_string(), ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let frame = context.frame;
        let Some(project) = &frame.project else { return };
        // A file may have been written while another panel was in front.
        let pass = ui.ctx().cumulative_pass_nr();
        if std::mem::replace(&mut self.shown_in_pass, pass) + 1 < pass {
            self.entries = None;
        }
        if self.generation != frame.generation {
            self.generation = frame.generation;
            let locate = |scenario: &Project| ScenarioLocation::OpenPack(scenario.editing().scenario_path());
            self.own = list_scenarios(&project.editing().pack(), locate);
            self.builtin = list_builtin_scenarios(project.editing().builtins());
            self.entries = None;
        }

        let mut chosen = None;
        CollapsingHeader::new("This pack").default_open(true).show(ui, |ui| {
            for scenario in &self.own {
                let without_pack = scenario.name.split_once('/').map_or(scenario.name.as_str(), |(_, name)| name);
                if scenario.show(ui, without_pack, scenario.name == frame.file.name) {
                    chosen = Some(scenario.location.clone());
                }
            }
        });
        CollapsingHeader::new("Built in").show(ui, |ui| {
            for scenario in &self.builtin {
                if scenario.show(ui, &scenario.name, false) {
                    chosen = Some(scenario.location.clone());
                }
            }
        });
        CollapsingHeader::new("On disk").default_open(true).show(ui, |ui| match self.browse(ui) {
            Some(path) if is_save(&path) => context.leave_for(Command::OpenSave { path, in_this_scenario: false }),
            Some(path) => chosen = Some(ScenarioLocation::OnDisk(path)),
            None => {}
        });

        let Some(location) = chosen else { return };
        // There is no need to ask about unsaved edits if there is nothing to leave them for.
        match location.find(project) {
            Ok(_) => context.leave_for(Command::Open(location)),
            Err(problems) => context.link.send(Command::ShowError(problems.0[0].message.clone())),
        }
    }

    /// Returns a file that has been chosen.
    fn browse(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let field = widgets::field(ui, &mut self.typed_path, "Folder", "a folder or a file");
        let mut picked = widgets::was_entered(ui, &field).then(|| PathBuf::from(self.typed_path.trim()));
        if let Some(parent) = self.folder.parent()
            && ui.add(Button::selectable(false, "../")).on_hover_text("Up one folder").clicked()
        {
            picked = Some(parent.to_owned());
        }
        for entry in self.entries.get_or_insert_with(|| list_folder(&self.folder)) {
            let label = if entry.is_folder { format!("{}/", entry.name) } else { entry.name.clone() };
            if ui.add(Button::selectable(false, label).truncate()).clicked() {
                picked = Some(self.folder.join(&entry.name));
            }
        }
        if let Some(folder) = picked.take_if(|path| path.is_dir()) {
            self.typed_path = folder.display().to_string();
            self.folder = folder;
            self.entries = None;
        }
        picked
    }
}
