//! Colours and text on a pixmap.

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont};
use tiny_skia::{Paint, Pixmap, Rect, Transform};
use zaroff_engine::{Rgba, Vec2};

/// Pixels: the height of text, and how far its baseline is below its middle.
const FONT_SIZE: f32 = 14.0;
const BASELINE_DROP: f32 = 4.0;

pub fn paint([r, g, b, a]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

type ScaledFont = PxScaleFont<FontRef<'static>>;

fn font() -> ScaledFont {
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid");
    font.into_scaled(FONT_SIZE)
}

/// Every letter of the font is as wide as the next.
fn letter_width(font: &ScaledFont) -> f32 {
    font.h_advance(font.glyph_id('m'))
}

pub fn text_width(text: &str) -> f32 {
    letter_width(&font()) * text.chars().count() as f32
}

/// `start` is the middle of the text's left edge.
pub fn draw_text(pixmap: &mut Pixmap, start: Vec2, text: &str, [r, g, b, _]: Rgba) {
    let font = font();
    let letter_width = letter_width(&font);
    let baseline = (start.y + BASELINE_DROP).round();
    for (index, letter) in text.chars().enumerate() {
        let position = ab_glyph::point(start.x + letter_width * index as f32, baseline);
        let glyph = font.glyph_id(letter).with_scale_and_position(font.scale, position);
        let Some(outline) = font.font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            if let Some(pixel) = Rect::from_xywh(corner.x + x as f32, corner.y + y as f32, 1.0, 1.0) {
                pixmap.fill_rect(pixel, &paint([r, g, b, (coverage * 255.0) as u8]), Transform::identity(), None);
            }
        });
    }
}
