//! Small pieces that several panels share.

use eframe::egui::{
    Button, Color32, CursorIcon, IntoAtoms, Key, Label, Response, RichText, Role, Sense, TextEdit, Ui, WidgetInfo, vec2,
};
use zaroff_engine::inspect::SourceQuery;
use zaroff_session::Command;

use super::context::PanelContext;

/// Bytes shown of one line.
const LONGEST_LINE: usize = 1000;

/// Some text that can be clicked.
pub fn row(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).wrap().sense(Sense::click())).on_hover_cursor(CursorIcon::PointingHand)
}

/// A row that leads to its line of Lua.
pub fn source_row(ui: &mut Ui, context: &PanelContext, text: RichText, query: impl FnOnce() -> SourceQuery) {
    if row(ui, text).clicked() {
        context.link.send(Command::Reveal(query()));
    }
}

/// A button that stays down while it `is_on`.
pub fn toggle<'a>(ui: &mut Ui, is_on: bool, label: impl IntoAtoms<'a>) -> Response {
    ui.add(Button::new(label).selected(is_on))
}

/// A toggle for one of several values.
pub fn choice<'a, T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, label: impl IntoAtoms<'a>) -> Response {
    let response = toggle(ui, *current == value, label);
    if response.clicked() {
        *current = value;
    }
    response
}

/// A field that shows `current` until it is typed in. Returns what was typed, once the field is left.
pub fn typed(ui: &mut Ui, name: &str, current: &str, hint: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let field =
        named(ui.add(TextEdit::singleline(&mut text).id(id).hint_text(hint.to_owned()).desired_width(width)), name);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
    (field.lost_focus() && !is_given_up && text != current).then_some(text)
}

pub fn clipped(text: &str) -> String {
    let cut = text.floor_char_boundary(LONGEST_LINE);
    if cut < text.len() { format!("{}…", &text[..cut]) } else { text.to_owned() }
}

/// Text in the colours of a selection, for the one of a list that is running.
pub fn highlighted(ui: &Ui, text: RichText) -> RichText {
    text.color(ui.visuals().selection.stroke.color).background_color(ui.visuals().selection.bg_fill)
}

/// The first row of a grid.
pub fn column_titles(ui: &mut Ui, titles: &[&str]) {
    for title in titles {
        ui.weak(*title);
    }
    ui.end_row();
}

/// A square of colour, for a legend.
pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color);
}

/// Gives a widget that shows no label of its own a name, for screen readers.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A one-line field as wide as there is room for.
pub fn field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> Response {
    named(ui.add(TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(f32::INFINITY)), name)
}

/// Whether a field has just been left with the Enter key.
pub fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Names an area that the caller paints by itself.
pub fn name_canvas(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
}
