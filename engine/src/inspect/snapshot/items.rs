//! The items.

use glam::Vec2;

use super::framing::Framing;
use super::overlay::Overlay;
use crate::base::{AgentId, Rgba};
use crate::sense::Eye;
use crate::world::{ItemState, Look, Target};

pub struct ItemSnapshot {
    /// If it is carried, this is where its holder is.
    pub position: Vec2,
    /// Metres above the floor, if it is flying.
    pub height: f32,
    pub radius: f32,
    pub color: Rgba,
    pub look: Option<Look>,
    pub held: Option<Held>,
}

#[derive(Clone, Copy)]
pub struct Held {
    pub by: AgentId,
    /// How many its holder took before it.
    pub order: usize,
}

impl ItemSnapshot {
    pub fn all_of(framing: &Framing) -> Vec<Self> {
        let Framing { world, view, .. } = framing;
        let only_seen_by =
            framing.selected.filter(|_| view.shows(Overlay::Blinkers)).map(|body| Eye::of(world, body.agent));
        let mut items = Vec::new();
        for (id, item) in world.state.items.present() {
            let kind = world.kind_of(id);
            let at = world.location_of_item(id);
            let is_hidden = || only_seen_by.as_ref().is_some_and(|eye| !eye.sees(Target::Item(id)));
            if at.floor != framing.floor.id() || !view.covers(at.position, kind.radius) || is_hidden() {
                continue;
            }
            let color = kind.attributes.color.rgba;
            let mut snapshot = Self {
                position: at.position,
                height: 0.0,
                radius: kind.radius,
                color,
                look: kind.look.clone(),
                held: None,
            };
            match &item.state {
                &ItemState::Carried(by) => {
                    let order = world.state.items.carried_by(by).iter().take_while(|&&other| other != id).count();
                    snapshot.held = Some(Held { by, order });
                }
                ItemState::Flying(flight) => {
                    let flown = flight.flown + flight.speed * world.dt() * (view.blend - 1.0);
                    snapshot.position = world.space().wrapped(flight.point_at(flown));
                    snapshot.height = flight.height_at(flown);
                }
                ItemState::Lying | ItemState::Removed => {}
            }
            items.push(snapshot);
        }
        items
    }
}
