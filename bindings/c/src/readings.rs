//! What a game reads in order to draw a frame.

use std::ffi::c_char;

use zaroff_host::{AgentId, HudItem};

use crate::arrays::{Texts, Wanted};
use crate::game::{Held, ZaroffGame, with_held};
use crate::status::ZaroffStatus;

/// Where a living agent is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffPose {
    /// Its number, counted from 1.
    pub agent: u32,
    /// In metres.
    pub x: f32,
    /// In metres.
    pub y: f32,
    /// That of its floor, in metres.
    pub elevation: f32,
    /// Metres a second. For a body that your game moves, from a step until its report this is what the engine asks for.
    pub velocity_x: f32,
    /// Metres a second.
    pub velocity_y: f32,
    /// Radians from +x toward +y.
    pub heading: f32,
    /// In metres.
    pub radius: f32,
    /// The name of its group. It lasts as long as the game.
    pub group: *const c_char,
    /// The name of its floor. It lasts as long as the game.
    pub floor: *const c_char,
    /// Whether it is for your game to move and report.
    pub is_moved_by_game: bool,
    /// Whether it crouches.
    pub is_crouching: bool,
    /// Whether it waits for the clock to take it across a link.
    pub is_on_link: bool,
}

/// Where an item is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffItem {
    /// Its number.
    pub item: u32,
    /// The agent that carries it, or 0.
    pub holder: u32,
    /// In metres.
    pub x: f32,
    /// In metres.
    pub y: f32,
    /// Metres above the ground floor.
    pub elevation: f32,
    /// As the scenario calls it.
    pub kind: *const c_char,
    /// The name of its floor.
    pub floor: *const c_char,
}

/// Where a door is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffDoor {
    /// As the level calls it.
    pub name: *const c_char,
    /// What it turns about.
    pub hinge_x: f32,
    /// What it turns about.
    pub hinge_y: f32,
    /// Its other end, as it stands now.
    pub tip_x: f32,
    /// Its other end, as it stands now.
    pub tip_y: f32,
    /// Whether it is open far enough to pass.
    pub is_open: bool,
    /// Whether agents are kept from opening it.
    pub is_locked: bool,
}

/// One joint of an agent's figure, in the world. World (x, y) is (x, z) here, and y is up.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffBone {
    /// Whose it is.
    pub agent: u32,
    /// The place of its parent among its own agent's bones, or -1.
    pub parent: i32,
    /// For a person, as Godot's humanoid has it, such as "Hips".
    pub name: *const c_char,
    /// In metres.
    pub position: [f32; 3],
    /// A quaternion, as x, y, z and w.
    pub rotation: [f32; 4],
}

/// Which function of `hud` has shown something. Later versions may add more.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum ZaroffHudKind {
    /// It has a `name` and a `text`.
    Score = 1,
    /// It has a `text`.
    Banner = 2,
    /// It has an `agent`, a `name`, and a `value` from 0 to 1.
    Bar = 3,
    /// It has an `agent` and a `text`.
    Speech = 4,
    /// It has `x`, `y`, a `color`, perhaps an `agent`, and its age as a `value` from 0 to 1.
    Flash = 5,
}

/// One thing that the pack shows of its game now. What its kind does not have is 0, or an empty text.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ZaroffHudItem {
    /// What it is.
    pub kind: ZaroffHudKind,
    /// Whom it is shown on.
    pub agent: u32,
    /// Of the score or the bar.
    pub name: *const c_char,
    /// What it says.
    pub text: *const c_char,
    /// From 0 to 1.
    pub value: f32,
    /// In metres.
    pub x: f32,
    /// In metres.
    pub y: f32,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

fn hud_item(item: HudItem, texts: &mut Texts) -> ZaroffHudItem {
    let empty = c"".as_ptr();
    let blank =
        |kind| ZaroffHudItem { kind, agent: 0, name: empty, text: empty, value: 0.0, x: 0.0, y: 0.0, color: [0; 4] };
    match item {
        HudItem::Score { name, text } => {
            ZaroffHudItem { name: texts.add(name), text: texts.add(text), ..blank(ZaroffHudKind::Score) }
        }
        HudItem::Banner { text } => ZaroffHudItem { text: texts.add(&text), ..blank(ZaroffHudKind::Banner) },
        HudItem::Bar { agent, name, share } => {
            ZaroffHudItem { agent: agent.number(), name: texts.add(name), value: share, ..blank(ZaroffHudKind::Bar) }
        }
        HudItem::Speech { agent, text } => {
            ZaroffHudItem { agent: agent.number(), text: texts.add(text), ..blank(ZaroffHudKind::Speech) }
        }
        HudItem::Flash { agent, position, color, age } => {
            let agent = agent.map_or(0, AgentId::number);
            ZaroffHudItem { agent, x: position.x, y: position.y, color, value: age, ..blank(ZaroffHudKind::Flash) }
        }
        other => unreachable!("the two crates are released together, and this lacks {other:?}"),
    }
}

/// The living agents, in order. `blend` goes from 0, for where each was before the last step, to 1, for where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_poses(
    game: *mut ZaroffGame,
    blend: f32,
    item_size: usize,
    poses: *mut *const ZaroffPose,
    count: *mut usize,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.poses.fill(Wanted::new(item_size, poses, count)?, game.poses(blend), |pose, _| ZaroffPose {
                agent: pose.agent.number(),
                x: pose.position.x,
                y: pose.position.y,
                elevation: pose.elevation,
                velocity_x: pose.velocity.x,
                velocity_y: pose.velocity.y,
                heading: pose.heading,
                radius: pose.radius,
                group: lent.names.get(pose.group),
                floor: lent.names.get(pose.floor),
                is_moved_by_game: pose.is_moved_by_game,
                is_crouching: pose.is_crouching,
                is_on_link: pose.is_on_link,
            })
        })
    }
}

/// The items, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_items(
    game: *mut ZaroffGame,
    item_size: usize,
    items: *mut *const ZaroffItem,
    count: *mut usize,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.items.fill(Wanted::new(item_size, items, count)?, game.items(), |item, _| ZaroffItem {
                item: item.number,
                holder: item.holder.map_or(0, AgentId::number),
                x: item.position.x,
                y: item.position.y,
                elevation: item.elevation,
                kind: lent.names.get(item.kind),
                floor: lent.names.get(item.floor),
            })
        })
    }
}

/// The doors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_doors(
    game: *mut ZaroffGame,
    item_size: usize,
    doors: *mut *const ZaroffDoor,
    count: *mut usize,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.doors.fill(Wanted::new(item_size, doors, count)?, game.sim().doors(), |door, _| ZaroffDoor {
                name: lent.names.get(door.name),
                hinge_x: door.hinge.x,
                hinge_y: door.hinge.y,
                tip_x: door.tip.x,
                tip_y: door.tip.y,
                is_open: door.open,
                is_locked: door.locked,
            })
        })
    }
}

/// The bones of every agent, in order. `blend` is as for `zaroff_poses`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_bones(
    game: *mut ZaroffGame,
    blend: f32,
    item_size: usize,
    bones: *mut *const ZaroffBone,
    count: *mut usize,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.bones.fill(Wanted::new(item_size, bones, count)?, game.bones(blend), |bone, _| ZaroffBone {
                agent: bone.agent.number(),
                parent: bone.parent.map_or(-1, |parent| parent as i32),
                name: lent.names.get(bone.name),
                position: bone.position,
                rotation: bone.rotation,
            })
        })
    }
}

/// The scores and the banner, then what each agent shows, then the flashes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_hud(
    game: *mut ZaroffGame,
    item_size: usize,
    items: *mut *const ZaroffHudItem,
    count: *mut usize,
) -> ZaroffStatus {
    unsafe {
        with_held(game, |Held { game, lent }| {
            lent.hud.fill(Wanted::new(item_size, items, count)?, game.hud(), hud_item)
        })
    }
}
