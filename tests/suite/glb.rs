//! Reads back what `--animation` writes.

use glam::{Affine3A, Quat, Vec3};
use serde_json::Value as Json;

pub struct Glb {
    pub json: Json,
    binary: Vec<u8>,
}

fn index(value: &Json) -> usize {
    value.as_u64().unwrap() as usize
}

impl Glb {
    pub fn read(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..4], word(8)), (&b"glTF"[..], bytes.len()));
        let end = 20 + word(12);
        Self { json: serde_json::from_slice(&bytes[20..end]).unwrap(), binary: bytes[end + 8..].to_vec() }
    }

    pub fn nodes(&self) -> &[Json] {
        self.json["nodes"].as_array().unwrap()
    }

    pub fn node(&self, name: &str) -> usize {
        self.nodes().iter().position(|node| node["name"] == name).unwrap_or_else(|| panic!("no node {name}"))
    }

    fn floats(&self, accessor: &Json) -> Vec<f32> {
        let view = &self.json["bufferViews"][index(&self.json["accessors"][index(accessor)]["bufferView"])];
        let bytes = &self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        bytes.chunks(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap())).collect()
    }

    pub fn seconds(&self) -> f32 {
        let samplers = self.json["animations"][0]["samplers"].as_array().unwrap();
        samplers.iter().flat_map(|sampler| self.floats(&sampler["input"])).fold(0.0, f32::max)
    }

    /// The value at the last key that is not after `time`.
    pub fn value(&self, node: usize, path: &str, time: f32, default: &[f32]) -> Vec<f32> {
        let animation = &self.json["animations"][0];
        let mut channels = animation["channels"].as_array().unwrap().iter();
        let Some(channel) = channels.find(|it| it["target"]["node"] == node && it["target"]["path"] == path) else {
            return serde_json::from_value(self.nodes()[node][path].clone()).unwrap_or(default.to_vec());
        };
        let sampler = &animation["samplers"][index(&channel["sampler"])];
        let key = self.floats(&sampler["input"]).partition_point(|&at| at <= time + 1e-4).max(1) - 1;
        self.floats(&sampler["output"])[key * default.len()..][..default.len()].to_vec()
    }

    /// A node and all that is below it, by name, in the world's space.
    pub fn posed(&self, node: usize, time: f32, parent: Affine3A) -> Vec<(String, Affine3A)> {
        let own = parent
            * Affine3A::from_scale_rotation_translation(
                Vec3::from_slice(&self.value(node, "scale", time, &[1.0; 3])),
                Quat::from_slice(&self.value(node, "rotation", time, &[0.0, 0.0, 0.0, 1.0])),
                Vec3::from_slice(&self.value(node, "translation", time, &[0.0; 3])),
            );
        let mut posed = vec![(self.nodes()[node]["name"].as_str().unwrap().to_owned(), own)];
        for child in self.nodes()[node]["children"].as_array().into_iter().flatten() {
            posed.extend(self.posed(index(child), time, own));
        }
        posed
    }
}
