//! Pictures as the frames of a GIF.

use std::io::Write;

use color_quant::NeuQuant;

use super::painting::Picture;

/// The index in a palette that lets the last frame show through.
const UNCHANGED: u8 = 255;
/// The pixels that a palette is learned from, and the furthest apart that they may be.
const SAMPLED_PIXELS: usize = 30_000;
const SPARSEST_SAMPLING: usize = 30;
/// How quickly the palette of a whole frame is chosen, from 1 (best) to 30 (quickest).
const PALETTE_SPEED: i32 = 20;
/// Viewers slow down a frame that asks for fewer hundredths of a second than this.
const SHORTEST_DELAY: f64 = 2.0;

/// A picture, compressed.
pub struct GifFrame {
    frame: gif::Frame<'static>,
    /// How long it is shown.
    pub seconds: f64,
}

impl GifFrame {
    /// One that stands by itself.
    pub fn whole(picture: &Picture, seconds: f64) -> Self {
        let size = picture.size();
        let mut pixels = picture.pixmap.data().to_vec();
        Self::compressed(gif::Frame::from_rgba_speed(size.x as u16, size.y as u16, &mut pixels, PALETTE_SPEED), seconds)
    }

    /// One that holds only what differs from the frame before it, which is far less while the camera is still.
    pub fn after(last: &Picture, picture: &Picture, seconds: f64) -> Self {
        let pairs = || picture.pixmap.data().chunks(4).zip(last.pixmap.data().chunks(4));
        let changed: Vec<u8> =
            pairs().filter(|(now, before)| now != before).flat_map(|(now, _)| now).copied().collect();
        // A palette needs many pixels to settle on, so a few are gone over several times.
        let samples: Vec<u8> = changed.iter().copied().cycle().take(changed.len().max(4 * SAMPLED_PIXELS)).collect();
        let sampling = (samples.len() / 4 / SAMPLED_PIXELS).clamp(1, SPARSEST_SAMPLING);
        let samples = if samples.is_empty() { vec![0; 4] } else { samples };
        let palette = NeuQuant::new(sampling as i32, UNCHANGED.into(), &samples);
        let index = |(now, before): (&[u8], &[u8])| if now == before { UNCHANGED } else { palette.index_of(now) as u8 };
        let mut colors = palette.color_map_rgb();
        colors.extend([0; 3]);
        let size = picture.size();
        let indices: Vec<u8> = pairs().map(index).collect();
        Self::compressed(
            gif::Frame::from_palette_pixels(size.x as u16, size.y as u16, indices, colors, Some(UNCHANGED)),
            seconds,
        )
    }

    fn compressed(mut frame: gif::Frame<'static>, seconds: f64) -> Self {
        frame.make_lzw_pre_encoded();
        Self { frame, seconds }
    }
}

/// Writes a GIF that loops. There must be a frame, and all must be of one size.
pub fn write_gif(frames: Vec<GifFrame>, file: impl Write) -> Result<(), gif::EncodingError> {
    let first = &frames[0].frame;
    let mut encoder = gif::Encoder::new(file, first.width, first.height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A GIF counts in whole hundredths of a second, so what is rounded off one frame is owed to the next.
    let mut owed = 0.0;
    for GifFrame { mut frame, seconds } in frames {
        owed += 100.0 * seconds;
        frame.delay = owed.round().max(SHORTEST_DELAY) as u16;
        owed -= f64::from(frame.delay);
        encoder.write_lzw_pre_encoded_frame(&frame)?;
    }
    encoder.into_inner().map(drop)
}
