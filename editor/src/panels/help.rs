//! The manual and the keys, beside whatever else is being done.

use eframe::egui::{self, ComboBox, Grid, Id, Label, ScrollArea, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::menus::MENUS;
use super::widgets;
use crate::options::Page;

/// What is not in a menu.
const OTHER_KEYS: [(&str, &str); 13] = [
    ("Ctrl+1 to 6", "Go to another layout"),
    ("Drag, scroll", "Move the view, and zoom"),
    ("Right-drag", "Move the view with a tool in hand"),
    ("Shift+click", "In Draw, select one more thing"),
    ("Ctrl+drag", "In Draw, select all within a box"),
    ("Right-click", "In Draw, take a vertex out"),
    ("Shift", "While drawing, do not snap"),
    ("Tab, Shift+Tab", "Indent lines, or move them out"),
    ("Ctrl+Space", "Offer completions; Tab takes one"),
    ("Ctrl+click", "In Source, go to the definition"),
    ("Arrows, WASD", "Steer an agent that you have taken over"),
    ("Shift", "Make that agent walk slowly"),
    ("E", "Have that agent use a door"),
];

#[derive(Default)]
pub struct Help {
    pub manual: Vec<Page>,
    is_open: bool,
    /// `None` for the keys.
    page: Option<ShownPage>,
    cache: CommonMarkCache,
}

struct ShownPage {
    file: String,
    title: String,
    markdown: String,
}

fn title_of(page: &Page) -> &str {
    page.text.lines().next().unwrap_or_default().trim_start_matches("# ")
}

/// What a link calls a heading.
fn anchor_of(heading: &str) -> String {
    let kept = heading.trim_start_matches(['#', ' ']).chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// The page for a narrow panel: its tables become lists, its headings get their anchors, and its pictures go.
fn fit_to_panel(text: &str) -> String {
    let mut markdown = String::new();
    let mut is_in_code = false;
    let mut column_titles: Option<Vec<String>> = None;
    for line in text.lines() {
        is_in_code ^= line.starts_with("```");
        if is_in_code || !line.starts_with('|') {
            column_titles = None;
            match line {
                _ if is_in_code => markdown += line,
                _ if line.starts_with("![") || line.starts_with("<!--") => {}
                _ if line.starts_with('#') => markdown += &format!("{line} {{#{}}}", anchor_of(line)),
                _ => markdown += line,
            }
            markdown.push('\n');
            continue;
        }
        let cells: Vec<String> = line.trim_matches('|').split(" | ").map(|cell| cell.trim().to_owned()).collect();
        match &column_titles {
            None => column_titles = Some(cells),
            Some(_) if line.starts_with("|--") => {}
            Some(titles) => markdown += &list_item(titles, &cells),
        }
    }
    markdown
}

fn list_item(titles: &[String], cells: &[String]) -> String {
    let mut item = format!("- **{}**", cells[0].replace("**", ""));
    for (title, cell) in titles.iter().zip(cells).skip(1).filter(|(_, cell)| !cell.is_empty()) {
        let needs_title = titles.len() > 2 && !title.is_empty();
        item += &if needs_title { format!(" · *{title}:* {cell}") } else { format!(" · {cell}") };
    }
    item + "\n"
}

impl Help {
    /// `link` is a page's file, and may end in the anchor of a heading. With `None`, it shows the keys.
    pub fn open(&mut self, link: Option<&str>) {
        self.is_open = true;
        let (file, anchor) = link.map_or(("", ""), |link| link.split_once('#').unwrap_or((link, "")));
        let page = self.manual.iter().find(|page| page.file == file);
        self.page = page.map(|page| ShownPage {
            file: file.into(),
            title: title_of(page).into(),
            markdown: fit_to_panel(page.text),
        });
        self.cache.link_hooks_clear();
        let targets =
            page.iter().flat_map(|page| page.text.split("](").skip(1)).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| target.contains(".md")) {
            self.cache.add_link_hook(target);
        }
        self.cache.scroll_to_heading(&Id::unique(file), Some(anchor.to_owned()).filter(|anchor| !anchor.is_empty()));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if self.is_open {
            egui::Panel::right("help").default_size(340.0).min_size(260.0).show(ui, |ui| {
                ui.add_space(4.0);
                ui.horizontal(|ui| self.toolbar(ui));
                ui.separator();
                let area = ScrollArea::vertical().id_salt(self.page.as_ref().map(|page| page.file.clone()));
                area.auto_shrink(false).show(ui, |ui| self.contents(ui));
            });
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        let title = self.page.as_ref().map_or("Keys", |page| &page.title);
        let list = ComboBox::from_id_salt("page").width(180.0).height(600.0).selected_text(title).show_ui(ui, |ui| {
            let pages = self.manual.iter().map(|page| (title_of(page), page.file.as_str()));
            for (other, file) in std::iter::once(("Keys", "")).chain(pages) {
                if ui.selectable_label(other == title, other).clicked() {
                    chosen = Some(file.to_owned());
                    ui.close();
                }
            }
        });
        widgets::named(list.response, "Page of the manual");
        if ui.button("Close help").clicked() {
            self.is_open = false;
        }
        if let Some(file) = chosen {
            self.open(Some(&file));
        }
    }

    fn contents(&mut self, ui: &mut Ui) {
        let Some(page) = &self.page else { return show_keys(ui) };
        ui.style_mut().interaction.selectable_labels = true;
        let viewer = CommonMarkViewer::new().enable_scroll_to_heading(true).indentation_spaces(1);
        viewer.show_with_id(Id::unique(page.file.as_str()), ui, &mut self.cache, &page.markdown);
        let clicked = self.cache.link_hooks().iter().find(|(_, is_clicked)| **is_clicked).map(|(link, _)| link.clone());
        if let Some(link) = clicked {
            self.open(Some(&link));
        }
    }
}

fn show_keys(ui: &mut Ui) {
    Grid::new("keys").num_columns(2).striped(true).show(ui, |ui| {
        let items = MENUS.iter().flat_map(|menu| menu.items());
        let in_menus = items.filter_map(|item| Some((ui.ctx().format_shortcut(&item.shortcut?), item.label)));
        let keys: Vec<(String, &str)> = in_menus.chain(OTHER_KEYS.map(|(keys, what)| (keys.into(), what))).collect();
        for (keys, what) in keys {
            ui.monospace(keys);
            ui.add(Label::new(what.trim_end_matches('…')).wrap());
            ui.end_row();
        }
    });
}
