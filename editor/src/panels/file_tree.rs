//! The files of the pack, by folder.

use std::collections::BTreeMap;

use eframe::egui::{Button, CollapsingHeader, ScrollArea, Ui};

use super::buffers::Buffers;
use super::widgets;

/// Returns the path of a file that has been clicked.
pub fn show(ui: &mut Ui, buffers: &Buffers, open: Option<&str>) -> Option<String> {
    let paths = |standard: bool| -> Vec<&str> {
        buffers.files.iter().filter(|file| file.standard == standard).map(|file| file.path.as_str()).collect()
    };
    let mut tree = FileTree { buffers, open, clicked: None };
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 1.0;
        tree.folder(ui, "", &paths(false), true);
        let library = CollapsingHeader::new("Library").show(ui, |ui| tree.folder(ui, "scripts/", &paths(true), false));
        library.header_response.on_hover_text("The standard library, and the packs that this one depends on");
    });
    tree.clicked
}

struct FileTree<'a> {
    buffers: &'a Buffers,
    open: Option<&'a str>,
    clicked: Option<String>,
}

impl FileTree<'_> {
    /// All of the `paths` begin with `prefix`.
    fn folder(&mut self, ui: &mut Ui, prefix: &str, paths: &[&str], unfolded: bool) {
        let mut folders = BTreeMap::<&str, Vec<&str>>::new();
        for &path in paths {
            let rest = &path[prefix.len()..];
            if let Some((folder, _)) = rest.split_once('/') {
                folders.entry(folder).or_default().push(path);
                continue;
            }
            let label = if self.buffers.is_edited(path) { format!("{rest} *") } else { rest.to_owned() };
            if widgets::named(ui.add(Button::selectable(self.open == Some(path), label)), path).clicked() {
                self.clicked = Some(path.into());
            }
        }
        for (name, inner) in folders {
            let header = CollapsingHeader::new(name).default_open(unfolded);
            header.show(ui, |ui| self.folder(ui, &format!("{prefix}{name}/"), &inner, unfolded));
        }
    }
}
