//! Meshes and textures on the graphics card.

use std::mem::offset_of;

use eframe::glow::{self, Context, HasContext, PixelUnpackData};
use zaroff_stage::{Batch, Mesh, Pixels, Vertex};

use super::program::TEXELS_A_ROW;

pub struct MeshBuffers {
    layout: glow::VertexArray,
    buffers: [glow::Buffer; 2],
    index_count: i32,
}

impl MeshBuffers {
    pub fn new(gl: &Context, mesh: &Mesh) -> Result<Self, String> {
        const STRIDE: i32 = size_of::<Vertex>() as i32;
        unsafe {
            let layout = gl.create_vertex_array()?;
            let buffers = [gl.create_buffer()?, gl.create_buffer()?];
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffers[0]));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&mesh.vertices), glow::STATIC_DRAW);
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers[1]));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&mesh.indices), glow::STATIC_DRAW);
            gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, STRIDE, offset_of!(Vertex, position) as i32);
            gl.vertex_attrib_pointer_f32(1, 3, glow::FLOAT, false, STRIDE, offset_of!(Vertex, normal) as i32);
            gl.vertex_attrib_pointer_f32(2, 2, glow::FLOAT, false, STRIDE, offset_of!(Vertex, texel) as i32);
            gl.vertex_attrib_pointer_f32(3, 4, glow::UNSIGNED_BYTE, true, STRIDE, offset_of!(Vertex, color) as i32);
            gl.vertex_attrib_pointer_f32(4, 4, glow::UNSIGNED_BYTE, false, STRIDE, offset_of!(Vertex, joints) as i32);
            for location in 0..5 {
                gl.enable_vertex_attrib_array(location);
            }
            Ok(Self { layout, buffers, index_count: mesh.indices.len() as i32 })
        }
    }

    pub fn draw(&self, gl: &Context, instances: usize) {
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.draw_elements_instanced(glow::TRIANGLES, self.index_count, glow::UNSIGNED_INT, 0, instances as i32);
        }
    }

    pub fn delete(self, gl: &Context) {
        unsafe {
            gl.delete_vertex_array(self.layout);
            for buffer in self.buffers {
                gl.delete_buffer(buffer);
            }
        }
    }
}

/// A texture, which is left bound.
pub fn new_texture(gl: &Context, filter: u32) -> Result<glow::Texture, String> {
    unsafe {
        let texture = gl.create_texture()?;
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        for key in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, key, filter as i32);
        }
        for key in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, key, glow::CLAMP_TO_EDGE as i32);
        }
        Ok(texture)
    }
}

pub fn image_texture(gl: &Context, Pixels { size: [width, height], rgba }: &Pixels) -> Result<glow::Texture, String> {
    assert_eq!(rgba.len(), 4 * width * height);
    let texture = new_texture(gl, glow::NEAREST)?;
    let pixels = PixelUnpackData::Slice(Some(rgba));
    let (width, height) = (*width as i32, *height as i32);
    unsafe {
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA8 as i32,
            width,
            height,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            pixels,
        )
    };
    Ok(texture)
}

/// Puts the numbers of each batch into the bound texture, from the start of a row. Returns the number of each row.
pub fn upload_batches(gl: &Context, batches: &[&Batch]) -> Vec<i32> {
    const GROUPS_A_ROW: usize = TEXELS_A_ROW / 3;
    let rows: usize = batches.iter().map(|batch| batch.numbers.len().div_ceil(GROUPS_A_ROW)).sum();
    let blank = PixelUnpackData::Slice(None);
    unsafe {
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA32F as i32,
            TEXELS_A_ROW as i32,
            rows as i32,
            0,
            glow::RGBA,
            glow::FLOAT,
            blank,
        );
    }
    let mut first_rows = Vec::new();
    let mut row = 0;
    for batch in batches {
        first_rows.push(row);
        for groups in batch.numbers.chunks(GROUPS_A_ROW) {
            let numbers = PixelUnpackData::Slice(Some(bytemuck::cast_slice(groups)));
            let width = 3 * groups.len() as i32;
            unsafe { gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, row, width, 1, glow::RGBA, glow::FLOAT, numbers) };
            row += 1;
        }
    }
    first_rows
}
