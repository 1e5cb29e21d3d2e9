//! A whole snapshot, and the parts of it that come from what scripts have done: sounds and `debug` drawings.

use glam::Vec2;

use super::bodies::BodiesSnapshot;
use super::framing::Framing;
use super::hud::HudSnapshot;
use super::items::ItemSnapshot;
use super::knowledge::KnowledgeSnapshot;
use super::level::{DoorSnapshot, LinkSnapshot};
use super::motion::MotionSnapshot;
use super::overlay::Overlay;
use super::view::View;
use crate::base::{FloorId, Rgba};
use crate::mind::DebugItem;
use crate::sim::Sim;

/// Seconds for which a `debug` drawing, or a sound, is shown.
const LINGER: f64 = 1.0;

/// Everything in a view that can change from tick to tick. The part for an overlay that is off is empty.
pub struct SceneSnapshot {
    pub doors: Vec<DoorSnapshot>,
    pub links: Vec<LinkSnapshot>,
    pub bodies: BodiesSnapshot,
    pub items: Vec<ItemSnapshot>,
    pub motion: MotionSnapshot,
    pub knowledge: KnowledgeSnapshot,
    pub sounds: Vec<SoundSnapshot>,
    pub debug_shapes: Vec<DebugShape>,
    pub hud: HudSnapshot,
}

pub struct SoundSnapshot {
    pub name: String,
    pub position: Vec2,
    pub range: f32,
    /// From 0 as it is made to 1 as it is last shown.
    pub age: f32,
}

pub enum DebugShape {
    Point { position: Vec2, color: Rgba },
    Line { from: Vec2, to: Vec2, color: Rgba },
    Text { position: Vec2, text: String, color: Rgba },
}

impl SceneSnapshot {
    pub fn of(sim: &Sim, view: &View) -> Self {
        let framing = Framing::new(sim, view);
        Self {
            doors: DoorSnapshot::all_of(framing.world, framing.floor.id()),
            links: LinkSnapshot::all_of(framing.world, framing.floor.id()),
            items: ItemSnapshot::all_of(&framing),
            motion: MotionSnapshot::of(&framing),
            knowledge: KnowledgeSnapshot::of(&framing),
            sounds: framing.overlay(Overlay::Sounds, sounds),
            debug_shapes: framing.overlay(Overlay::Debug, debug_shapes),
            hud: HudSnapshot::of(&framing),
            bodies: BodiesSnapshot::of(framing),
        }
    }
}

fn sounds(framing: &Framing) -> Vec<SoundSnapshot> {
    let mut sounds = Vec::new();
    for sound in &framing.sim.observer.sounds {
        let age = (framing.world.seconds_since(sound.tick) / LINGER) as f32;
        if age <= 1.0 && sound.source.floor == framing.floor.id() {
            sounds.push(SoundSnapshot {
                name: sound.name.to_string(),
                position: sound.source.position,
                range: sound.range,
                age,
            });
        }
    }
    sounds
}

fn debug_shapes(framing: &Framing) -> Vec<DebugShape> {
    let drawings = framing.sim.observer.drawings.values();
    let recent = drawings.filter(|drawn| framing.world.seconds_since(drawn.tick) <= LINGER);
    recent.flat_map(|drawn| &drawn.items).filter_map(|item| debug_shape(item, framing.floor.id())).collect()
}

fn debug_shape(item: &DebugItem, floor: FloorId) -> Option<DebugShape> {
    let (at, shape) = match item {
        DebugItem::Point(at, color) => (at, DebugShape::Point { position: at.position, color: color.rgba }),
        DebugItem::Line(at, to, color) => (at, DebugShape::Line { from: at.position, to: *to, color: color.rgba }),
        DebugItem::Text(at, text, color) => {
            (at, DebugShape::Text { position: at.position, text: text.clone(), color: color.rgba })
        }
        DebugItem::Watch(..)
        | DebugItem::Explanation(_)
        | DebugItem::Candidate { .. }
        | DebugItem::Query(_)
        | DebugItem::Hud(_) => {
            return None;
        }
    };
    (at.floor == floor).then_some(shape)
}
