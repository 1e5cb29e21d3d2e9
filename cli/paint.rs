//! Colours and text on a pixmap.

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont};
use tiny_skia::{Paint, Pixmap, Rect, Transform};
use zaroff_engine::{Rgba, Vec2};

pub fn paint([r, g, b, a]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

/// Every letter of it is as wide as the next.
fn font() -> (PxScaleFont<FontRef<'static>>, f32) {
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR)
        .expect("the built-in font is valid")
        .into_scaled(14.0);
    let advance = font.h_advance(font.glyph_id('m'));
    (font, advance)
}

pub fn text_width(text: &str) -> f32 {
    font().1 * text.chars().count() as f32
}

/// `start` is the middle of the text's left edge.
pub fn write(pixmap: &mut Pixmap, start: Vec2, text: &str, [r, g, b, _]: Rgba) {
    let (font, advance) = font();
    for (index, letter) in text.chars().enumerate() {
        let position = (start.x + advance * index as f32, (start.y + 4.0).round());
        let Some(outline) =
            font.font.outline_glyph(font.glyph_id(letter).with_scale_and_position(font.scale, position))
        else {
            continue;
        };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            if let Some(pixel) = Rect::from_xywh(corner.x + x as f32, corner.y + y as f32, 1.0, 1.0) {
                pixmap.fill_rect(pixel, &paint([r, g, b, (coverage * 255.0) as u8]), Transform::identity(), None);
            }
        });
    }
}
