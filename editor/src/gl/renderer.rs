//! The passes that make one picture of a scene.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use eframe::glow::{self, Context, HasContext};
use zaroff_engine::Vec2;
use zaroff_stage::{Batch, Decal, Detail, Pixels, Projection, Scene, Scenery, Shape, StoreyScenery, Vec3, decode};

use super::buffers::{MeshBuffers, image_texture, new_texture, upload_batches};
use super::program::{Program, SHADOW_PIXELS};
use super::targets::{Canvas, ShadowMap};

/// The units that textures are bound to.
const IMAGE_UNIT: u32 = 0;
const FIGURES_UNIT: u32 = 1;
const SHADOWS_UNIT: u32 = 2;
/// With more agents than this, those behind walls do not show through.
const MOST_SILHOUETTES: usize = 300;
/// How much of a silhouette's colour is let onto the wall in front of it.
const SILHOUETTE_OPACITY: f32 = 0.45;

/// As the fragment shader numbers them.
#[derive(Clone, Copy)]
enum Finish {
    Solid,
    Ground,
    Overlay,
    Silhouette,
    DepthOnly,
}

/// What one picture is of.
#[derive(Clone)]
pub struct Shot {
    pub scene: Arc<Scene>,
    pub projection: Projection,
    /// The width and height of the world.
    pub world: Vec2,
    pub sky: [f32; 3],
    /// False through the eyes of an agent, who cannot tell what is behind a wall.
    pub is_from_outside: bool,
}

struct DecalBuffers {
    mesh: MeshBuffers,
    /// The id of its image.
    image: Option<u64>,
}

struct StoreyBuffers {
    slab: MeshBuffers,
    solid: MeshBuffers,
    translucent: MeshBuffers,
    decals: Vec<DecalBuffers>,
}

pub struct Renderer {
    program: Program,
    shadows: ShadowMap,
    pub canvas: Canvas,
    figures: glow::Texture,
    /// By their ids. `None` is plain white.
    images: BTreeMap<Option<u64>, glow::Texture>,
    shapes: BTreeMap<(Shape, Detail), MeshBuffers>,
    /// What `storeys` were made from.
    scenery: Option<Arc<Scenery>>,
    storeys: Vec<StoreyBuffers>,
    /// Where each batch of the scene in hand begins in `figures`. The scenery's is at row 0.
    first_rows: Vec<i32>,
}

impl Renderer {
    pub fn new(gl: &Context) -> Result<Self, String> {
        Ok(Self {
            program: Program::new(gl)?,
            shadows: ShadowMap::new(gl)?,
            canvas: Canvas::new(gl)?,
            figures: new_texture(gl, glow::NEAREST)?,
            images: [(None, image_texture(gl, &Pixels { size: [1, 1], rgba: vec![u8::MAX; 4] })?)].into(),
            shapes: BTreeMap::new(),
            scenery: None,
            storeys: Vec::new(),
            first_rows: Vec::new(),
        })
    }

    /// Leaves the picture in the canvas. `size` is in pixels.
    pub fn render(&mut self, gl: &Context, shot: &Shot, size: [i32; 2]) -> Result<(), String> {
        let scene = &*shot.scene;
        self.upload(gl, scene)?;
        let overlays = self.upload_decals(gl, &scene.decals)?;
        self.program.take_up(gl);
        for (name, unit) in [("image", IMAGE_UNIT), ("figures", FIGURES_UNIT), ("shadows", SHADOWS_UNIT)] {
            self.program.set_whole(gl, name, unit as i32);
        }
        bind(gl, IMAGE_UNIT, Some(self.images[&None]));
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::LEQUAL);
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
        self.cast_shadows(gl, shot);
        self.canvas.begin(gl, size, shot.sky)?;
        self.draw_picture(gl, shot, &overlays);
        self.canvas.finish(gl);
        for overlay in overlays {
            overlay.mesh.delete(gl);
        }
        unsafe {
            gl.disable(glow::DEPTH_TEST);
            gl.bind_vertex_array(None);
        }
        Ok(())
    }

    fn upload(&mut self, gl: &Context, scene: &Scene) -> Result<(), String> {
        if !self.scenery.as_ref().is_some_and(|scenery| Arc::ptr_eq(scenery, &scene.scenery)) {
            for StoreyBuffers { slab, solid, translucent, decals } in self.storeys.drain(..) {
                for mesh in [slab, solid, translucent].into_iter().chain(decals.into_iter().map(|decal| decal.mesh)) {
                    mesh.delete(gl);
                }
            }
            self.storeys =
                scene.scenery.storeys.iter().map(|storey| self.upload_storey(gl, storey)).collect::<Result<_, _>>()?;
            self.scenery = Some(scene.scenery.clone());
        }
        for &(shape, detail) in scene.cast.batches.keys() {
            if let Entry::Vacant(entry) = self.shapes.entry((shape, detail)) {
                entry.insert(MeshBuffers::new(gl, &shape.mesh(detail))?);
            }
        }
        let unmoved = Batch::of_scenery();
        let batches: Vec<&Batch> = [&unmoved].into_iter().chain(scene.cast.batches.values()).collect();
        bind(gl, FIGURES_UNIT, Some(self.figures));
        unsafe { gl.active_texture(glow::TEXTURE0 + FIGURES_UNIT) };
        self.first_rows = upload_batches(gl, &batches).split_off(1);
        unsafe { gl.active_texture(glow::TEXTURE0) };
        Ok(())
    }

    fn upload_storey(&mut self, gl: &Context, storey: &StoreyScenery) -> Result<StoreyBuffers, String> {
        Ok(StoreyBuffers {
            slab: MeshBuffers::new(gl, &storey.slab)?,
            solid: MeshBuffers::new(gl, &storey.solid)?,
            translucent: MeshBuffers::new(gl, &storey.translucent)?,
            decals: self.upload_decals(gl, &storey.decals)?,
        })
    }

    fn upload_decals(&mut self, gl: &Context, decals: &[Decal]) -> Result<Vec<DecalBuffers>, String> {
        let mut uploaded = Vec::new();
        for Decal { image, mesh } in decals {
            let id = image.as_ref().map(|image| image.id());
            if let (Some(image), Entry::Vacant(entry)) = (image, self.images.entry(id)) {
                entry.insert(image_texture(gl, &decode(image))?);
            }
            uploaded.push(DecalBuffers { mesh: MeshBuffers::new(gl, mesh)?, image: id });
        }
        Ok(uploaded)
    }

    fn shown<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a StoreyBuffers> {
        self.storeys.iter().zip(&scene.shown).filter(|(_, is_shown)| **is_shown).map(|(storey, _)| storey)
    }

    fn cast_shadows(&self, gl: &Context, Shot { scene, projection, world, .. }: &Shot) {
        let sunlight = projection.sunlight(*world, scene.elevation, SHADOW_PIXELS as f32);
        self.program.set_matrix(gl, "to_clip", sunlight.to_clip);
        self.program.set_matrix(gl, "to_sun", sunlight.to_clip);
        self.program.set_vectors(gl, "toward_sun", [sunlight.toward_sun]);
        self.program.set_number(gl, "shadow_pixel", sunlight.metres_a_pixel);
        // A texture may not be read while it is drawn into.
        bind(gl, SHADOWS_UNIT, None);
        self.shadows.begin(gl);
        self.draw_scenery(gl, Finish::DepthOnly, self.shown(scene).flat_map(|storey| [&storey.slab, &storey.solid]));
        self.draw_figures(gl, Finish::DepthOnly, scene, |_| true);
        bind(gl, SHADOWS_UNIT, Some(self.shadows.texture));
    }

    fn draw_picture(&self, gl: &Context, shot: &Shot, overlays: &[DecalBuffers]) {
        let scene = &*shot.scene;
        self.program.set_matrix(gl, "to_clip", shot.projection.to_clip);
        self.draw_scenery(gl, Finish::Solid, self.shown(scene).flat_map(|storey| [&storey.solid, &storey.slab]));
        unsafe {
            gl.depth_mask(false);
            gl.enable(glow::POLYGON_OFFSET_FILL);
            gl.polygon_offset(-1.0, -8.0);
        }
        self.draw_decals(gl, Finish::Ground, self.shown(scene).flat_map(|storey| &storey.decals));
        self.draw_decals(gl, Finish::Overlay, overlays.iter());
        unsafe { gl.disable(glow::POLYGON_OFFSET_FILL) };
        if shot.is_from_outside && scene.cast.standing.len() <= MOST_SILHOUETTES {
            self.draw_silhouettes(gl, scene);
        }
        unsafe { gl.depth_mask(true) };
        self.draw_figures(gl, Finish::Solid, scene, |_| true);
        unsafe { gl.depth_mask(false) };
        self.draw_scenery(gl, Finish::Solid, self.shown(scene).map(|storey| &storey.translucent));
        unsafe { gl.depth_mask(true) };
    }

    /// Only the level has been drawn so far, so whatever fails the test of depth is behind some of it.
    fn draw_silhouettes(&self, gl: &Context, scene: &Scene) {
        unsafe {
            gl.depth_func(glow::GREATER);
            gl.enable(glow::CULL_FACE);
            gl.blend_color(0.0, 0.0, 0.0, SILHOUETTE_OPACITY);
            gl.blend_func(glow::CONSTANT_ALPHA, glow::ONE_MINUS_CONSTANT_ALPHA);
        }
        self.draw_figures(gl, Finish::Silhouette, scene, |shape| !matches!(shape, Shape::Door | Shape::Stool));
        unsafe {
            gl.depth_func(glow::LEQUAL);
            gl.disable(glow::CULL_FACE);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
    }

    fn draw_scenery<'a>(&self, gl: &Context, finish: Finish, meshes: impl Iterator<Item = &'a MeshBuffers>) {
        self.program.set_whole(gl, "finish", finish as i32);
        self.program.set_whole(gl, "first_row", 0);
        self.program.set_vectors(gl, "rest", [Vec3::ZERO]);
        for mesh in meshes {
            mesh.draw(gl, 1);
        }
    }

    fn draw_decals<'a>(&self, gl: &Context, finish: Finish, decals: impl Iterator<Item = &'a DecalBuffers>) {
        let with_image_bound = |decal: &'a DecalBuffers| {
            bind(gl, IMAGE_UNIT, Some(self.images[&decal.image]));
            &decal.mesh
        };
        self.draw_scenery(gl, finish, decals.map(with_image_bound));
        bind(gl, IMAGE_UNIT, Some(self.images[&None]));
    }

    fn draw_figures(&self, gl: &Context, finish: Finish, scene: &Scene, is_wanted: impl Fn(Shape) -> bool) {
        self.program.set_whole(gl, "finish", finish as i32);
        for ((&(shape, detail), batch), &row) in scene.cast.batches.iter().zip(&self.first_rows) {
            if is_wanted(shape) {
                self.program.set_whole(gl, "first_row", row);
                self.program.set_whole(gl, "groups_a_figure", (batch.numbers.len() / batch.count) as i32);
                self.program.set_vectors(gl, "rest", shape.joints().iter().map(|joint| joint.rest));
                self.shapes[&(shape, detail)].draw(gl, batch.count);
            }
        }
    }
}

/// It leaves the first unit active, as egui expects.
fn bind(gl: &Context, unit: u32, texture: Option<glow::Texture>) {
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D, texture);
        gl.active_texture(glow::TEXTURE0);
    }
}
