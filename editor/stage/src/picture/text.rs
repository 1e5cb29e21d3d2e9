//! Colours and text on a pixmap.

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont};
use glam::Vec2;
use tiny_skia::{Paint, Pixmap, Rect, Transform};
use zaroff_engine::Rgba;

/// As shares of the size of text: the height of its line, and how far its baseline is below its middle.
const LINE_HEIGHT: f32 = 1.15;
const BASELINE_DROP: f32 = 0.35;

pub fn paint([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn font(size: f32) -> PxScaleFont<FontRef<'static>> {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is valid");
    font.into_scaled(size * LINE_HEIGHT)
}

/// In pixels, as a [`Picture`](super::Picture) writes it.
pub fn text_width(text: &str, size: f32) -> f32 {
    let font = font(size);
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
}

pub fn draw_text(pixmap: &mut Pixmap, middle: Vec2, text: &str, size: f32, [red, green, blue, _]: Rgba) {
    let font = font(size);
    let mut pen = ab_glyph::point(middle.x - text_width(text, size) / 2.0, (middle.y + size * BASELINE_DROP).round());
    for letter in text.chars() {
        let glyph = font.glyph_id(letter).with_scale_and_position(font.scale, pen);
        pen.x += font.h_advance(glyph.id);
        let Some(outline) = font.font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            // The font is light, and the root gives its thin strokes some weight.
            let color = [red, green, blue, (coverage.sqrt() * 255.0) as u8];
            if let Some(pixel) = Rect::from_xywh(corner.x + x as f32, corner.y + y as f32, 1.0, 1.0) {
                pixmap.fill_rect(pixel, &paint(color), Transform::identity(), None);
            }
        });
    }
}
