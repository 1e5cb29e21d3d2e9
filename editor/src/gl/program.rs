//! The one pair of shaders that draws everything.

use eframe::egui_glow::ShaderVersion;
use eframe::glow::{self, Context, HasContext};
use zaroff_stage::{Mat4, Vec3};

/// In the order of their locations.
const ATTRIBUTES: [&str; 5] = ["position", "normal", "texel", "color", "skin"];
/// The width of the texture of figures, and of the map of shadows.
pub const TEXELS_A_ROW: usize = 1536;
pub const SHADOW_PIXELS: i32 = 2048;

pub struct Program(glow::Program);

impl Program {
    pub fn new(gl: &Context) -> Result<Self, String> {
        let version = ShaderVersion::get(gl);
        if !version.is_new_shader_interface() {
            return Err("it needs OpenGL 3.1".into());
        }
        let heading = format!(
            "{}precision highp float;\nprecision highp int;\n#define TEXELS_A_ROW {TEXELS_A_ROW}\n#define SHADOW_PIXELS {SHADOW_PIXELS}\n",
            version.version_declaration()
        );
        let sources =
            [(glow::VERTEX_SHADER, include_str!("stage.vert")), (glow::FRAGMENT_SHADER, include_str!("stage.frag"))];
        unsafe {
            let program = gl.create_program()?;
            for (kind, source) in sources {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &format!("{heading}{source}"));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(gl.get_shader_info_log(shader));
                }
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            for (location, name) in (0..).zip(ATTRIBUTES) {
                gl.bind_attrib_location(program, location, name);
            }
            gl.link_program(program);
            if gl.get_program_link_status(program) { Ok(Self(program)) } else { Err(gl.get_program_info_log(program)) }
        }
    }

    pub fn take_up(&self, gl: &Context) {
        unsafe { gl.use_program(Some(self.0)) }
    }

    pub fn set_whole(&self, gl: &Context, name: &str, value: i32) {
        unsafe { gl.uniform_1_i32(gl.get_uniform_location(self.0, name).as_ref(), value) }
    }

    pub fn set_number(&self, gl: &Context, name: &str, value: f32) {
        unsafe { gl.uniform_1_f32(gl.get_uniform_location(self.0, name).as_ref(), value) }
    }

    pub fn set_vectors(&self, gl: &Context, name: &str, values: impl IntoIterator<Item = Vec3>) {
        let numbers: Vec<f32> = values.into_iter().flat_map(|value| value.to_array()).collect();
        unsafe { gl.uniform_3_f32_slice(gl.get_uniform_location(self.0, name).as_ref(), &numbers) }
    }

    pub fn set_matrix(&self, gl: &Context, name: &str, value: Mat4) {
        unsafe {
            gl.uniform_matrix_4_f32_slice(gl.get_uniform_location(self.0, name).as_ref(), false, &value.to_cols_array())
        }
    }
}
