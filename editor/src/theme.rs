//! Colours and spacing, in light and dark.

use eframe::egui::{Color32, Context, Stroke, Ui, vec2};
use zaroff_engine::{Rgba, Severity};
use zaroff_session::{MarkerKind, Tone};

pub fn apply(context: &Context) {
    context.all_styles_mut(|style| {
        let dark = style.visuals.dark_mode;
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.indent = 12.0;
        style.interaction.selectable_labels = false;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(if dark { 200 } else { 40 });
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(if dark { 215 } else { 30 });
        style.visuals.weak_text_color = Some(Color32::from_gray(if dark { 155 } else { 95 }));
        style.spacing.button_padding = vec2(6.0, 2.0);
        // A button has an edge, so that it cannot be taken for a label.
        style.visuals.widgets.inactive.bg_stroke = Stroke::new(1.0, Color32::from_gray(if dark { 92 } else { 165 }));
        // A bar that floats over its panel is not seen until it is needed, so nothing would tell that there is more.
        style.spacing.scroll = eframe::egui::style::ScrollStyle::thin();
    });
}

pub fn color([r, g, b, a]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// A colour that was chosen for a dark ground, made to show as text on this one.
pub fn legible(ui: &Ui, rgba: Rgba) -> Color32 {
    if ui.visuals().dark_mode { color(rgba) } else { color(rgba).lerp_to_gamma(Color32::BLACK, 0.5) }
}

/// Something that has a colour of its own in the window.
pub trait Colored {
    fn color(self, ui: &Ui) -> Color32;
}

impl Colored for Tone {
    fn color(self, ui: &Ui) -> Color32 {
        match self {
            Self::Plain => ui.visuals().text_color(),
            Self::Faint => ui.visuals().weak_text_color(),
            Self::Good => legible(ui, [110, 210, 130, 255]),
            Self::Warning => legible(ui, [255, 180, 60, 255]),
            Self::Bad => legible(ui, [255, 105, 95, 255]),
        }
    }
}

impl Colored for Severity {
    fn color(self, ui: &Ui) -> Color32 {
        if self == Self::Error { Tone::Bad.color(ui) } else { Tone::Warning.color(ui) }
    }
}

impl Colored for MarkerKind {
    fn color(self, ui: &Ui) -> Color32 {
        match self {
            Self::Event => legible(ui, [70, 150, 255, 255]),
            Self::Change => Tone::Good.color(ui),
            Self::Pause => legible(ui, [200, 140, 255, 255]),
            Self::Trouble => Tone::Warning.color(ui),
            Self::Error => Tone::Bad.color(ui),
        }
    }
}

/// The colour of a mark on the timeline. It is not text, so on a light ground too it keeps enough colour to be told apart.
pub fn mark_color(ui: &Ui, kind: MarkerKind) -> Color32 {
    if ui.visuals().dark_mode {
        return kind.color(ui);
    }
    let [red, green, blue, _] = kind.color(ui).to_array().map(|channel| (f32::from(channel) * 1.7) as u8);
    Color32::from_rgb(red, green, blue)
}
