//! What a game reads in order to draw a frame.

use zaroff_engine::inspect::{HostedBody, Shown};
use zaroff_engine::{AgentId, Vec2};

use crate::game::Game;
use crate::tracking::with_earlier;

/// A body that has gone this many metres further than its velocity accounts for has jumped, and is not drawn on its way.
const LONGEST_SLIDE: f32 = 1.0;

/// Where a living agent is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// Whose it is.
    pub agent: AgentId,
    /// The name of its group.
    pub group: &'a str,
    /// The name of its floor.
    pub floor: &'a str,
    /// That of its floor, in metres.
    pub elevation: f32,
    /// Metres; x runs right and y down.
    pub position: Vec2,
    /// Metres a second. If the game moves the body, then from a step until its report this is what the engine asks for.
    pub velocity: Vec2,
    /// Radians from +x toward +y.
    pub heading: f32,
    /// Metres.
    pub radius: f32,
    /// Whether it is for the game to move and report: its group has `body = "host"`, and it is not held by `place`.
    pub is_moved_by_game: bool,
    /// Whether it crouches.
    pub is_crouching: bool,
    /// Whether it waits for the clock to take it across a link.
    pub is_on_link: bool,
}

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item<'a> {
    /// No later item has it.
    pub number: u32,
    /// As the scenario calls it.
    pub kind: &'a str,
    /// The name of its floor.
    pub floor: &'a str,
    /// Metres.
    pub position: Vec2,
    /// Metres above the ground floor, with the height of any flight.
    pub elevation: f32,
    /// Who carries it.
    pub holder: Option<AgentId>,
}

/// One thing that the pack shows of its game now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum HudItem<'a> {
    /// From `hud.score`.
    Score { name: &'a str, text: &'a str },
    /// From `hud.banner`.
    Banner { text: String },
    /// From `hud.bar`. Its share is from 0 to 1.
    Bar { agent: AgentId, name: &'a str, share: f32 },
    /// From `hud.say`.
    Speech { agent: AgentId, text: &'a str },
    /// From `hud.flash`. Its colour is red, green, blue and alpha, and its age goes from 0 to 1.
    Flash { agent: Option<AgentId>, position: Vec2, color: [u8; 4], age: f32 },
}

/// A NaN counts as 1.
pub(crate) fn within_a_tick(blend: f32) -> f32 {
    if blend.is_nan() { 1.0 } else { blend.clamp(0.0, 1.0) }
}

fn between(before: &HostedBody, now: HostedBody, blend: f32, seconds: f32) -> HostedBody {
    let has_jumped = before.position.distance(now.position) > now.velocity.length() * seconds + LONGEST_SLIDE;
    if blend == 1.0 || has_jumped || before.floor != now.floor {
        return now;
    }
    let facing = before.facing.lerp(now.facing, blend).normalize_or(now.facing);
    HostedBody { position: before.position.lerp(now.position, blend), facing, ..now }
}

impl Game {
    /// The living agents, in order. `blend` goes from 0, for where each was before the last step, to 1, for where it is.
    pub fn poses(&self, blend: f32) -> impl Iterator<Item = Pose<'_>> {
        let inspector = self.sim().inspector();
        let seconds = self.tick_seconds();
        with_earlier(self.sim(), &self.before_step).map(move |(now, before)| {
            let body = before.map_or(now, |before| between(before, now, within_a_tick(blend), seconds));
            Pose {
                agent: body.agent,
                group: inspector.group_name(body.group),
                floor: inspector.floor_name(body.floor),
                elevation: inspector.floor_elevation(body.floor),
                position: body.position,
                velocity: body.velocity,
                heading: body.facing.to_angle(),
                radius: body.radius,
                is_moved_by_game: body.is_moved_by_host && !body.is_held,
                is_crouching: body.is_crouching,
                is_on_link: body.is_on_link,
            }
        })
    }

    /// The items, in order.
    pub fn items(&self) -> Vec<Item<'_>> {
        let inspector = self.sim().inspector();
        let mut items = Vec::new();
        for prop in inspector.props() {
            items.push(Item {
                number: prop.number,
                kind: inspector.item_kind(prop.number),
                floor: inspector.floor_name(prop.floor),
                position: Vec2::new(prop.position.x, prop.position.z),
                elevation: prop.position.y,
                holder: prop.holder,
            });
        }
        items
    }

    /// The scores and the banner, then what each agent shows, then the flashes.
    pub fn hud(&self) -> Vec<HudItem<'_>> {
        let item = |shown| match shown {
            Shown::Score { name, text } => HudItem::Score { name, text },
            Shown::Banner(text) => HudItem::Banner { text },
            Shown::Bar { agent, name, share } => HudItem::Bar { agent, name, share },
            Shown::Speech { agent, text } => HudItem::Speech { agent, text },
            Shown::Flash { agent, position, color, age } => HudItem::Flash { agent, position, color, age },
        };
        self.sim().inspector().hud().into_iter().map(item).collect()
    }
}
