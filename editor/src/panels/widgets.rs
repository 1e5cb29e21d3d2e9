//! Small pieces that several panels share.

use eframe::egui::{Color32, CursorIcon, Label, Response, RichText, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};
use zaroff_engine::inspect::SourceQuery;

use super::Desk;

/// Characters shown of one line.
const LONGEST: usize = 400;

/// One line, cut to fit, that can be clicked. Pointing at it shows it whole.
pub fn row(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).truncate().sense(Sense::click())).on_hover_cursor(CursorIcon::PointingHand)
}

/// A row that leads to its line of Lua.
pub fn lead(ui: &mut Ui, desk: &Desk, text: RichText, clue: impl FnOnce() -> SourceQuery) {
    if row(ui, text).clicked() {
        reveal(desk, clue());
    }
}

pub fn reveal(desk: &Desk, clue: SourceQuery) {
    desk.link.send(move |session| session.reveal(&clue));
}

pub fn clipped(text: &str) -> String {
    let cut = text.floor_char_boundary(LONGEST);
    format!("{}{}", &text[..cut], if cut < text.len() { "…" } else { "" })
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

/// An area that the caller paints by itself.
pub fn canvas(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
}
