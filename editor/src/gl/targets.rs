//! What is drawn into: the map of shadows, and the picture.

use eframe::glow::{self, Context, HasContext, PixelPackData, PixelUnpackData};
use zaroff_stage::Pixels;

use super::buffers::new_texture;
use super::program::SHADOW_PIXELS;

/// For each pixel, to smooth the edges.
const SAMPLES: i32 = 4;

fn check_framebuffer(gl: &Context) -> Result<(), String> {
    match unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(format!("it refuses a buffer to draw into, with status {status:#x}")),
    }
}

pub struct ShadowMap {
    framebuffer: glow::Framebuffer,
    pub texture: glow::Texture,
}

impl ShadowMap {
    pub fn new(gl: &Context) -> Result<Self, String> {
        let texture = new_texture(gl, glow::LINEAR)?;
        let (format, blank) = (glow::DEPTH_COMPONENT24 as i32, PixelUnpackData::Slice(None));
        unsafe {
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE as i32);
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format,
                SHADOW_PIXELS,
                SHADOW_PIXELS,
                0,
                glow::DEPTH_COMPONENT,
                glow::UNSIGNED_INT,
                blank,
            );
            let framebuffer = gl.create_framebuffer()?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, Some(texture), 0);
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
            check_framebuffer(gl)?;
            Ok(Self { framebuffer, texture })
        }
    }

    pub fn begin(&self, gl: &Context) {
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }
}

pub struct Canvas {
    /// It has several samples for each pixel, which are averaged into `finished`.
    sampled: glow::Framebuffer,
    finished: glow::Framebuffer,
    /// The colours and the depths of `sampled`, and the colours of `finished`.
    stores: [glow::Renderbuffer; 3],
    size: [i32; 2],
}

impl Canvas {
    pub fn new(gl: &Context) -> Result<Self, String> {
        unsafe {
            let stores = [gl.create_renderbuffer()?, gl.create_renderbuffer()?, gl.create_renderbuffer()?];
            let mut canvas =
                Self { sampled: gl.create_framebuffer()?, finished: gl.create_framebuffer()?, stores, size: [0; 2] };
            canvas.resize(gl, [1, 1])?;
            Ok(canvas)
        }
    }

    fn resize(&mut self, gl: &Context, size: [i32; 2]) -> Result<(), String> {
        let attach = |store: usize, samples: i32, format: u32, attachment: u32| unsafe {
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(self.stores[store]));
            gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, size[0], size[1]);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(self.stores[store]));
        };
        let samples = SAMPLES.min(unsafe { gl.get_parameter_i32(glow::MAX_SAMPLES) });
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.finished)) };
        attach(2, 0, glow::RGBA8, glow::COLOR_ATTACHMENT0);
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.sampled)) };
        attach(0, samples, glow::RGBA8, glow::COLOR_ATTACHMENT0);
        attach(1, samples, glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT);
        self.size = size;
        check_framebuffer(gl)
    }

    pub fn begin(&mut self, gl: &Context, size: [i32; 2], [red, green, blue]: [f32; 3]) -> Result<(), String> {
        if self.size != size {
            self.resize(gl, size)?;
        }
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.sampled));
            gl.viewport(0, 0, size[0], size[1]);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        Ok(())
    }

    pub fn finish(&self, gl: &Context) {
        self.copy(gl, self.sampled, Some(self.finished), [0, 0]);
    }

    /// `corner` is the bottom left one, in the window's pixels.
    pub fn copy_to_window(&self, gl: &Context, corner: [i32; 2]) {
        self.copy(gl, self.finished, None, corner);
    }

    fn copy(&self, gl: &Context, from: glow::Framebuffer, to: Option<glow::Framebuffer>, [x, y]: [i32; 2]) {
        let [width, height] = self.size;
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(from));
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                x,
                y,
                x + width,
                y + height,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        }
    }

    pub fn read(&self, gl: &Context) -> Pixels {
        let size = self.size.map(|side| side as usize);
        let mut bottom_up = vec![0; 4 * size[0] * size[1]];
        let into = PixelPackData::Slice(Some(&mut bottom_up));
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.finished));
            gl.read_pixels(0, 0, self.size[0], self.size[1], glow::RGBA, glow::UNSIGNED_BYTE, into);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        }
        Pixels { size, rgba: bottom_up.chunks(4 * size[0]).rev().flatten().copied().collect() }
    }
}
