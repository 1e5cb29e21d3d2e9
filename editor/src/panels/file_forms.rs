//! The forms that make a pack, and that make or rename a file.

use std::path::{Path, PathBuf};

use eframe::egui::{ComboBox, Ui};
use zaroff_session::{Command, Frame, PackTemplate, SCRIPT_TEMPLATES, Tone, check_file_path, new_scenario, new_test};

use super::widgets;
use crate::theme::Colored;

/// What a form has come to.
pub struct Filled {
    /// `None` while something is missing or wrong.
    pub command: Option<Command>,
    pub was_entered: bool,
}

/// A field that has the keys unless another does. Returns whether Enter has been pressed in it.
fn name_field(ui: &mut Ui, name: &mut String, hint: &str) -> bool {
    let field = widgets::field(ui, name, "Name", hint);
    let was_entered = widgets::was_entered(ui, &field);
    if !ui.ctx().text_edit_focused() && !eframe::egui::Popup::is_any_open(ui.ctx()) {
        field.request_focus();
    }
    was_entered
}

/// Says where a file will go, or why it cannot. Returns whether it can.
fn check_new_file(ui: &mut Ui, frame: &Frame, name: &str, path: &str) -> bool {
    let files = frame.project.iter().flat_map(|project| project.editing().sources());
    let namesake = files.into_iter().find(|file| file.path == path);
    let (tone, text) = match (check_file_path(path), namesake) {
        _ if name.trim().is_empty() => (Tone::Faint, "Give it a name.".into()),
        (Err(why), _) => (Tone::Bad, format!("Not that name: {why}.")),
        (_, Some(file)) if !file.standard => (Tone::Bad, format!("There is already a {path}; choose another name.")),
        (_, Some(_)) => (Tone::Warning, format!("{path} will take the place of the library's script of that name.")),
        _ => (Tone::Plain, format!("It will be {path}.")),
    };
    ui.colored_label(tone.color(ui), text);
    matches!(tone, Tone::Plain | Tone::Warning)
}

pub struct NewPack {
    name: String,
    /// The folder that the pack's own folder goes in.
    parent: String,
    template: PackTemplate,
}

impl NewPack {
    pub fn new(home: &Path) -> Self {
        Self { name: String::new(), parent: home.display().to_string(), template: PackTemplate::Empty }
    }

    pub fn is_empty(&self) -> bool {
        self.template == PackTemplate::Empty
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &Frame) -> Filled {
        ui.heading("New pack");
        ui.label("A pack is a folder of scenarios and scripts.");
        let was_entered = name_field(ui, &mut self.name, "its name, such as castle");
        ui.horizontal(|ui| {
            ui.label("In");
            widgets::field(ui, &mut self.parent, "Parent folder", "a folder");
        });
        ui.radio_value(&mut self.template, PackTemplate::Empty, "An empty field");
        ui.radio_value(&mut self.template, PackTemplate::Garden, "The tutorial's garden, with a dog and cats");
        let copied = if let PackTemplate::CopyOf(pack) = &self.template { pack.as_str() } else { "a built-in pack" };
        let list = ComboBox::from_id_salt("copy").selected_text(format!("A copy of {copied}")).show_ui(ui, |ui| {
            for pack in frame.project.iter().flat_map(|project| project.editing().builtins().packs()) {
                if ui.selectable_value(&mut self.template, PackTemplate::CopyOf(pack.clone()), pack).clicked() {
                    ui.close();
                }
            }
        });
        widgets::named(list.response, "Copy a pack");

        let folder = PathBuf::from(self.parent.trim()).join(self.name.trim());
        let is_visible = |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        let is_taken = folder.read_dir().into_iter().flatten().flatten().any(is_visible);
        let has_name = !self.name.trim().is_empty();
        if has_name && is_taken {
            ui.colored_label(Tone::Bad.color(ui), "That folder has files in it; choose another name.");
        }
        let command = (has_name && !is_taken).then(|| Command::NewPack { folder, template: self.template.clone() });
        Filled { command, was_entered }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Script,
    Scenario,
    Test,
}

pub struct NewFile {
    kind: FileKind,
    name: String,
    /// Among the templates of scripts.
    template: usize,
    /// Whether a new scenario extends the open one.
    extends: bool,
}

impl NewFile {
    pub fn new(kind: FileKind) -> Self {
        Self { kind, name: String::new(), template: 0, extends: false }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &Frame) -> Filled {
        ui.heading("New file");
        ui.horizontal(|ui| {
            for kind in [FileKind::Script, FileKind::Scenario, FileKind::Test] {
                widgets::choice(ui, &mut self.kind, kind, format!("A {kind:?}").to_lowercase());
            }
        });
        let was_entered = name_field(ui, &mut self.name, "its name, such as guard");
        let name = self.name.trim().trim_end_matches(".lua").trim_end_matches(".toml");
        let open = frame.file.path.as_deref().unwrap_or_default().trim_end_matches(".toml");
        let (path, text) = match self.kind {
            FileKind::Script => {
                for (position, template) in SCRIPT_TEMPLATES.iter().enumerate() {
                    ui.radio_value(&mut self.template, position, format!("{}: {}", template.kind, template.purpose));
                }
                (format!("scripts/{}.lua", name.replace('.', "/")), SCRIPT_TEMPLATES[self.template].text.into())
            }
            FileKind::Scenario => {
                ui.checkbox(&mut self.extends, format!("Build on {open}, rather than start empty"));
                (format!("{name}.toml"), new_scenario(self.extends.then_some(open)))
            }
            FileKind::Test => {
                ui.label(format!("It runs {open} on many seeds, and checks its metrics."));
                (format!("tests/{name}.toml"), new_test(open))
            }
        };
        let command = check_new_file(ui, frame, name, &path).then_some(Command::NewFile { path, text });
        Filled { command, was_entered }
    }
}

pub struct Rename {
    /// From the pack's folder.
    pub path: String,
    name: String,
}

impl Rename {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), name: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &Frame) -> Filled {
        ui.heading(format!("Rename {}", self.path));
        let was_entered = name_field(ui, &mut self.name, "its new name");
        let folder = self.path.rfind('/').map_or("", |slash| &self.path[..=slash]);
        let extension = self.path.rfind('.').map_or("", |dot| &self.path[dot..]);
        let to = format!("{folder}{}{extension}", self.name.trim().trim_end_matches(extension));
        let command =
            check_new_file(ui, frame, &self.name, &to).then(|| Command::RenameFile { from: self.path.clone(), to });
        Filled { command, was_entered }
    }
}
