//! The parts of a glTF file, as they are collected.

use std::collections::BTreeMap;

use glam::Mat4;
use serde_json::{Value as Json, json};
use zaroff_engine::Rgba;

use crate::figure::Joint;
use crate::mesh::{Mesh, Vertex};

/// The numbers that glTF has for types of component, and for what a buffer view holds.
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// A mesh's accessors, which figures of any colour can share.
pub struct Geometry {
    attributes: Json,
    /// By the number of a tint: the indices of the triangles that have it.
    indices: BTreeMap<u8, usize>,
}

#[derive(Default)]
pub struct Document {
    /// The file's top-level arrays, by name.
    lists: BTreeMap<&'static str, Vec<Json>>,
    binary: Vec<u8>,
    materials: BTreeMap<(Rgba, bool), usize>,
}

fn linear([red, green, blue, alpha]: Rgba) -> [f32; 4] {
    let channel = |value: u8| (f32::from(value) / 255.0).powf(2.2);
    [channel(red), channel(green), channel(blue), f32::from(alpha) / 255.0]
}

impl Document {
    /// Returns its index in the list.
    pub fn add(&mut self, list: &'static str, item: Json) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(item);
        items.len() - 1
    }

    /// The index that the next item of a list will have.
    pub fn next(&self, list: &str) -> usize {
        self.lists.get(list).map_or(0, Vec::len)
    }

    fn accessor(&mut self, bytes: &[u8], target: Option<u32>, mut accessor: Json) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend(bytes);
        accessor["bufferView"] = self.add("bufferViews", view).into();
        self.add("accessors", accessor)
    }

    fn floats<const WIDTH: usize>(&mut self, items: &[[f32; WIDTH]], target: Option<u32>, has_bounds: bool) -> usize {
        let kind = match WIDTH {
            1 => "SCALAR",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        let mut accessor = json!({ "componentType": FLOAT, "count": items.len(), "type": kind });
        if has_bounds {
            let extreme = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
                (0..WIDTH).filter_map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect()
            };
            accessor["min"] = extreme(f32::min).into();
            accessor["max"] = extreme(f32::max).into();
        }
        self.accessor(bytemuck::cast_slice(items.as_flattened()), target, accessor)
    }

    /// A sampler of an animation.
    pub fn sampler<const WIDTH: usize>(&mut self, times: &[f32], values: &[[f32; WIDTH]], interpolation: &str) -> Json {
        let input = self.floats(bytemuck::cast_slice::<f32, [f32; 1]>(times), None, true);
        json!({ "input": input, "output": self.floats(values, None, false), "interpolation": interpolation })
    }

    pub fn inverse_bind_matrices(&mut self, joints: &[Joint]) -> usize {
        let matrices: Vec<_> = joints.iter().map(|joint| Mat4::from_translation(-joint.rest).to_cols_array()).collect();
        self.floats(&matrices, None, false)
    }

    /// The mesh must have a triangle.
    pub fn geometry(&mut self, mesh: &Mesh, is_skinned: bool) -> Geometry {
        fn each<T>(mesh: &Mesh, take: impl Fn(&Vertex) -> T) -> Vec<T> {
            mesh.vertices.iter().map(take).collect()
        }
        let mut attributes = json!({
            "POSITION": self.floats(&each(mesh, |vertex| vertex.position), Some(VERTICES), true),
            "NORMAL": self.floats(&each(mesh, |vertex| vertex.normal), Some(VERTICES), false),
            "COLOR_0": self.floats(&each(mesh, |vertex| linear(vertex.color)), Some(VERTICES), false),
        });
        if is_skinned {
            // A joint with no weight must be written as 0.
            let joints = each(mesh, |it| [it.joints[0], if it.second_share == 0 { 0 } else { it.joints[1] }, 0, 0]);
            let weights = each(mesh, |vertex| [u8::MAX - vertex.second_share, vertex.second_share, 0, 0]);
            let of_bytes = |normalized: bool| json!({ "componentType": UNSIGNED_BYTE, "count": joints.len(), "type": "VEC4", "normalized": normalized });
            attributes["JOINTS_0"] = self.accessor(joints.as_flattened(), Some(VERTICES), of_bytes(false)).into();
            attributes["WEIGHTS_0"] = self.accessor(weights.as_flattened(), Some(VERTICES), of_bytes(true)).into();
        }
        let mut by_tint = BTreeMap::<u8, Vec<u32>>::new();
        for triangle in mesh.indices.chunks(3) {
            by_tint.entry(mesh.vertices[triangle[0] as usize].tint).or_default().extend(triangle);
        }
        let mut indices = BTreeMap::new();
        for (tint, triangles) in by_tint {
            let accessor = json!({ "componentType": UNSIGNED_INT, "count": triangles.len(), "type": "SCALAR" });
            indices.insert(tint, self.accessor(bytemuck::cast_slice(&triangles), Some(INDICES), accessor));
        }
        Geometry { attributes, indices }
    }

    /// `colors` are for each tint but the plain one.
    pub fn mesh(&mut self, name: &str, geometry: &Geometry, colors: [Rgba; 3], is_translucent: bool) -> usize {
        let mut primitives = Vec::new();
        for (&tint, &indices) in &geometry.indices {
            let color = usize::from(tint).checked_sub(1).map_or([u8::MAX; 4], |index| colors[index]);
            let material = self.material(color, is_translucent || color[3] < u8::MAX);
            primitives.push(json!({ "attributes": geometry.attributes, "indices": indices, "material": material }));
        }
        self.add("meshes", json!({ "name": name, "primitives": primitives }))
    }

    fn material(&mut self, color: Rgba, is_translucent: bool) -> usize {
        if let Some(&known) = self.materials.get(&(color, is_translucent)) {
            return known;
        }
        let material = json!({
            "pbrMetallicRoughness": { "baseColorFactor": linear(color), "metallicFactor": 0.0, "roughnessFactor": 0.85 },
            "alphaMode": if is_translucent { "BLEND" } else { "OPAQUE" },
            "doubleSided": true,
        });
        let index = self.add("materials", material);
        self.materials.insert((color, is_translucent), index);
        index
    }

    /// The whole file. `roots` are the nodes of its one scene.
    pub fn into_glb(self, roots: &[usize]) -> Vec<u8> {
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "Zaroff" },
            "scene": 0,
            "scenes": [{ "nodes": roots }],
            "buffers": [{ "byteLength": self.binary.len() }],
        });
        for (name, items) in self.lists {
            document[name] = items.into();
        }
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let header = [*b"glTF", length(2), length(28 + text.len() + self.binary.len())];
        let text_header = [length(text.len()), *b"JSON"];
        let binary_header = [length(self.binary.len()), *b"BIN\0"];
        [header.as_flattened(), text_header.as_flattened(), &text, binary_header.as_flattened(), &self.binary].concat()
    }
}
