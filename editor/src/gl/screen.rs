//! The renderer, as the window uses it. Once the driver has failed, it stays failed.

use std::sync::{Arc, Mutex, MutexGuard};

use eframe::egui::{PaintCallback, PaintCallbackInfo, Painter, Rect};
use eframe::egui_glow::CallbackFn;
use eframe::glow::{self, Context, HasContext};
use zaroff_stage::Pixels;

use super::renderer::{Renderer, Shot};

type Shared = Mutex<Result<Renderer, String>>;

pub struct Screen {
    gl: Option<Arc<Context>>,
    renderer: Arc<Shared>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { gl: None, renderer: Arc::new(Mutex::new(Err("it has no OpenGL".into()))) }
    }
}

fn lock(shared: &Shared) -> MutexGuard<'_, Result<Renderer, String>> {
    shared.lock().expect("drawing has not panicked")
}

/// Renders, and then does something with the renderer if that went well.
fn render<T>(
    shared: &Shared,
    gl: &Context,
    shot: &Shot,
    size: [i32; 2],
    then: impl FnOnce(&Renderer) -> T,
) -> Option<T> {
    let mut state = lock(shared);
    let renderer = state.as_mut().ok()?;
    let rendered = renderer.render(gl, shot, size.map(|side| side.max(1)));
    unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
    match rendered {
        Ok(()) => return Some(then(renderer)),
        Err(why) => *state = Err(why),
    }
    None
}

impl Screen {
    pub fn new(gl: Arc<Context>) -> Self {
        let renderer = Renderer::new(&gl);
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
        Self { gl: Some(gl), renderer: Arc::new(Mutex::new(renderer)) }
    }

    /// Why the graphics driver cannot draw in 3D, if it cannot.
    pub fn failure(&self) -> Option<String> {
        lock(&self.renderer).as_ref().err().map(|why| why.lines().next().unwrap_or_default().to_owned())
    }

    pub fn paint(&self, painter: &Painter, rect: Rect, shot: Shot) {
        let shared = self.renderer.clone();
        let callback = CallbackFn::new(move |info: PaintCallbackInfo, painter| {
            let view = info.viewport_in_pixels();
            let copy =
                |renderer: &Renderer| renderer.canvas.copy_to_window(painter.gl(), [view.left_px, view.from_bottom_px]);
            render(&shared, painter.gl(), &shot, [view.width_px, view.height_px], copy);
        });
        painter.add(PaintCallback { rect, callback: Arc::new(callback) });
    }

    /// `size` is in pixels.
    pub fn photograph(&self, shot: &Shot, size: [i32; 2]) -> Option<Pixels> {
        let gl = self.gl.as_ref()?;
        render(&self.renderer, gl, shot, size, |renderer| renderer.canvas.read(gl))
    }
}
