//! Records a run tick by tick, and writes it out.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{Affine3A, Quat, Vec3};
use serde_json::{Value as Json, json};
use zaroff_engine::inspect::LevelIdentity;
use zaroff_engine::{Rgba, Sim};

use super::document::{Document, Geometry};
use super::track::{Keys, Track};
use crate::animator::{Animator, Identity};
use crate::figure::{Detail, Shape};
use crate::scenery::{Piece, film, pieces, slab};

/// Recording stops at this size. Few programs can open more.
const MOST_BYTES: usize = 256 << 20;
/// What a figure adds to the file before it has moved at all.
const BYTES_A_JOINT: usize = 600;
/// Metres from a floor up to the first place on it, and from each to the next, so that they do not flicker.
const FILM_SPACING: f32 = 0.002;

struct FigureTrack {
    /// Those that it first had. Core glTF cannot animate a colour.
    colors: [Rgba; 3],
    track: Track,
}

struct PieceTrack {
    name: String,
    piece: Piece,
    track: Track,
}

/// The level and the figures of a run, as far as they have been recorded.
#[derive(Default)]
pub struct Animation {
    animator: Animator,
    first_tick: Option<u64>,
    /// The time of the last tick that was recorded.
    seconds: f32,
    figures: BTreeMap<(Identity, Shape), FigureTrack>,
    level: Option<LevelIdentity>,
    /// By a hash of its mesh: everything that has been built at any time.
    pieces: BTreeMap<u64, PieceTrack>,
    bytes: usize,
    is_cut_short: bool,
}

impl Animation {
    /// Adds the run's present tick, which must be the first or a later one than the last.
    pub fn record(&mut self, sim: &Sim) {
        if self.bytes > MOST_BYTES {
            self.is_cut_short = true;
            return;
        }
        let is_first = self.first_tick.is_none();
        let time = ((sim.tick() - *self.first_tick.get_or_insert(sim.tick())) as f64 / sim.tick_rate()) as f32;
        if time <= self.seconds && !is_first {
            return;
        }
        self.seconds = time;
        self.record_level(sim, time);
        self.animator.follow(sim);
        self.animator.pose(
            1.0,
            |_, _| false,
            |instance| {
                let joints = instance.shape.joints();
                let figure = self.figures.entry((instance.identity, instance.shape)).or_insert_with(|| {
                    self.bytes += BYTES_A_JOINT * joints.len();
                    FigureTrack { colors: instance.colors, track: Track::new(time) }
                });
                self.bytes += figure.track.add(time, instance.root, joints, instance.bones);
            },
        );
        for figure in self.figures.values_mut() {
            figure.track.hide_unless_seen_at(time);
        }
    }

    /// If it grew too large to hold the whole run, a sentence that says so.
    pub fn shortfall(&self) -> Option<String> {
        let megabytes = MOST_BYTES >> 20;
        let seconds = self.seconds;
        self.is_cut_short.then(|| format!("an animation holds {megabytes} MB, so this one ends after {seconds:.1} s"))
    }

    fn record_level(&mut self, sim: &Sim, time: f32) {
        let level = Some(sim.inspector().level_identity());
        if self.level == level {
            return;
        }
        self.level = level;
        let storeys = sim.inspector().storeys();
        for storey in &storeys {
            let floor = Piece { mesh: slab(storey), is_translucent: false };
            let heights = (1..).map(|layer| storey.elevation + FILM_SPACING * (1 + layer % 8) as f32);
            let places = storey.places.iter().zip(heights).map(|(place, height)| ("place", film(place, height)));
            let built = pieces(storey, &storeys).map(|piece| ("wall", piece));
            for (kind, piece) in [("floor", floor)].into_iter().chain(places).chain(built) {
                if piece.mesh.indices.is_empty() {
                    continue;
                }
                let mut hasher = DefaultHasher::new();
                bytemuck::cast_slice::<_, u8>(&piece.mesh.vertices).hash(&mut hasher);
                let name = format!("{}_{kind}_{}", storey.name, self.pieces.len());
                let known = self.pieces.entry(hasher.finish()).or_insert_with(|| {
                    self.bytes += size_of_val(&piece.mesh.vertices[..]);
                    PieceTrack { name, piece, track: Track::new(time) }
                });
                if known.track.translation.times.last() != Some(&time) {
                    known.track.add(time, Affine3A::IDENTITY, &[], &[]);
                }
            }
        }
        for piece in self.pieces.values_mut() {
            piece.track.hide_unless_seen_at(time);
        }
    }

    /// The file. At least one tick must have been recorded.
    pub fn into_glb(self) -> Vec<u8> {
        let mut writer = Writer::default();
        let mut level = Vec::new();
        for PieceTrack { name, piece, track } in self.pieces.values() {
            let geometry = writer.document.geometry(&piece.mesh, false);
            let mesh = writer.document.mesh(name, &geometry, [[u8::MAX; 4]; 3], piece.is_translucent);
            level.push(writer.add_node(json!({ "name": name, "mesh": mesh }), track));
        }
        let mut roots = Vec::new();
        if !level.is_empty() {
            roots.push(writer.document.add("nodes", json!({ "name": "level", "children": level })));
        }
        for (&(identity, shape), figure) in &self.figures {
            roots.extend(writer.add_figure(&name_of(identity), shape, figure));
        }
        let Writer { mut document, channels, samplers, .. } = writer;
        if !channels.is_empty() {
            document.add("animations", json!({ "name": "run", "channels": channels, "samplers": samplers }));
        }
        document.into_glb(&roots)
    }
}

fn name_of(identity: Identity) -> String {
    match identity {
        Identity::Agent(agent) => format!("agent_{}", agent.number()),
        Identity::Seat(agent) => format!("seat_{}", agent.number()),
        Identity::Item(number) => format!("item_{number}"),
        Identity::Door(index) => format!("door_{}", index + 1),
    }
}

#[derive(Default)]
struct Writer {
    document: Document,
    geometries: BTreeMap<Shape, Geometry>,
    meshes: BTreeMap<(Shape, [Rgba; 3]), usize>,
    bind_matrices: BTreeMap<Shape, usize>,
    channels: Vec<Json>,
    samplers: Vec<Json>,
}

impl Writer {
    /// Returns the nodes that it adds to the scene. glTF wants a skinned mesh there, beside its skeleton.
    fn add_figure(&mut self, name: &str, shape: Shape, figure: &FigureTrack) -> Vec<usize> {
        let FigureTrack { colors, track } = figure;
        let mesh = self.mesh(shape, *colors);
        let skeleton = shape.joints();
        if skeleton.len() == 1 {
            return vec![self.add_node(json!({ "name": name, "mesh": mesh }), track)];
        }
        let first = self.document.next("nodes");
        for (index, joint) in skeleton.iter().enumerate() {
            let from_parent = joint.rest - joint.parent.map_or(Vec3::ZERO, |parent| skeleton[parent].rest);
            let mut node = json!({ "name": joint.name, "translation": from_parent.to_array() });
            let children = (0..skeleton.len()).filter(|&child| skeleton[child].parent == Some(index));
            let children: Vec<usize> = children.map(|child| first + child).collect();
            if !children.is_empty() {
                node["children"] = children.into();
            }
            let node = self.document.add("nodes", node);
            self.animate(node, "rotation", &track.joints[index], Quat::to_array);
        }
        self.animate(first, "translation", &track.first_joint, Vec3::to_array);
        let root = self.add_node(json!({ "name": name, "children": [first] }), track);
        let matrices =
            *self.bind_matrices.entry(shape).or_insert_with(|| self.document.inverse_bind_matrices(skeleton));
        let joints: Vec<usize> = (first..first + skeleton.len()).collect();
        let skin = self.document.add("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }));
        vec![root, self.document.add("nodes", json!({ "name": format!("body_of_{name}"), "mesh": mesh, "skin": skin }))]
    }

    fn mesh(&mut self, shape: Shape, colors: [Rgba; 3]) -> usize {
        let document = &mut self.document;
        let is_skinned = shape.joints().len() > 1;
        let geometry =
            self.geometries.entry(shape).or_insert_with(|| document.geometry(&shape.mesh(Detail::Fine), is_skinned));
        *self
            .meshes
            .entry((shape, colors))
            .or_insert_with(|| document.mesh(&format!("{shape:?}"), geometry, colors, false))
    }

    /// The node stands as it does when it first appears. An agent's path is written even if it never moves.
    fn add_node(&mut self, mut node: Json, track: &Track) -> usize {
        let size = track.scale.values.iter().find(|scale| **scale != Vec3::ZERO).unwrap_or(&Vec3::ONE);
        node["translation"] = json!(track.translation.values[0].to_array());
        node["rotation"] = json!(track.rotation.values[0].to_array());
        node["scale"] = json!(size.to_array());
        let is_agent = !track.joints.is_empty();
        let node = self.document.add("nodes", node);
        if is_agent || track.translation.changes() {
            self.animate(node, "translation", &track.translation, Vec3::to_array);
        }
        if is_agent || track.rotation.changes() {
            self.animate(node, "rotation", &track.rotation, Quat::to_array);
        }
        if track.scale.changes() {
            self.animate(node, "scale", &track.scale, Vec3::to_array);
        }
        node
    }

    fn animate<T, const WIDTH: usize>(
        &mut self,
        node: usize,
        path: &str,
        keys: &Keys<T>,
        numbers: fn(&T) -> [f32; WIDTH],
    ) {
        let values: Vec<[f32; WIDTH]> = keys.values.iter().map(numbers).collect();
        // A thing appears and goes at once.
        let interpolation = if path == "scale" { "STEP" } else { "LINEAR" };
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }));
        self.samplers.push(self.document.sampler(&keys.times, &values, interpolation));
    }
}
