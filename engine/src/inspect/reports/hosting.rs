//! What a game reads from a run in every frame, and what it asks of it.

use std::sync::Arc;

use glam::Vec2;
use serde_json::Value as Json;

use super::inspector::Inspector;
use crate::base::{AgentId, Code, Diagnostic, FloorId, ItemId, Location, Problems, Rgba, Table, Value, suggest};
use crate::inspect::snapshot::{FLASH_SECONDS, SPEECH_SECONDS, Scoreboard};
use crate::mind::for_each_act;
use crate::nav::{PathQuery, Trip};
use crate::pack::Sources;
use crate::sim::{BodyReport, check_report, living, located};
use crate::world::{Heights, Stance, USUAL_EYE_HEIGHT, World};

/// One living agent's body.
#[derive(Clone, Copy, Debug)]
pub struct HostedBody {
    /// Whose.
    pub agent: AgentId,
    /// For [`Inspector::group_name`].
    pub group: usize,
    /// For [`Inspector::floor_name`] and [`Inspector::floor_elevation`].
    pub floor: usize,
    /// In metres.
    pub position: Vec2,
    /// Metres a second.
    pub velocity: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    /// In metres.
    pub radius: f32,
    /// Whether it crouches.
    pub is_crouching: bool,
    /// Whether the clock is taking it across a link.
    pub is_on_link: bool,
    /// Whether its group has `body = "host"`.
    pub is_moved_by_host: bool,
    /// Whether the game holds it with `place`.
    pub is_held: bool,
}

/// An `act` that the game has yet to end.
#[derive(Clone, Copy)]
pub struct WaitingAct<'a> {
    /// Whose.
    pub agent: AgentId,
    /// No other act of that agent has it.
    pub number: u32,
    arguments: &'a Table,
    world: &'a World,
}

impl WaitingAct<'_> {
    /// All of them, with its `name`.
    pub fn arguments(&self) -> Json {
        self.world.to_json(&Value::Table(self.arguments.clone()))
    }
}

/// One thing that a pack shows of its game now.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named after the function of `hud` that shows it")]
pub enum Shown<'a> {
    Score { name: &'a str, text: &'a str },
    Banner(String),
    Bar { agent: AgentId, name: &'a str, share: f32 },
    Speech { agent: AgentId, text: &'a str },
    Flash { agent: Option<AgentId>, position: Vec2, color: Rgba, age: f32 },
}

/// One corner of a path.
#[derive(Clone, Copy, Debug)]
pub struct PathCorner<'a> {
    /// In metres.
    pub position: Vec2,
    /// The name of its floor.
    pub floor: &'a str,
    /// The name of the link that leads to it, unless it is walked to.
    pub link: Option<&'a str>,
}

fn refused(why: String) -> Problems {
    Diagnostic::error(why).with_code(Code::RefusedInput).into()
}

impl<'a> Inspector<'a> {
    /// What the pack was last loaded from, if it is hosted.
    pub fn sources(self) -> Option<&'a Arc<Sources>> {
        self.sim.program.pack.sources.as_ref()
    }

    /// The living, in order.
    pub fn bodies(self) -> impl Iterator<Item = HostedBody> + 'a {
        let world = self.world();
        world.living().map(move |agent| {
            let body = world.body(agent);
            HostedBody {
                agent,
                group: body.group.index(),
                floor: body.floor.index(),
                position: body.position,
                velocity: body.velocity,
                facing: body.facing,
                radius: world.radius_of(agent),
                is_crouching: body.crouching,
                is_on_link: body.language.stance == Stance::Crossing,
                is_moved_by_host: world.group(body.group).is_moved_by_host,
                is_held: self.sim.state.mind(agent).data.motor.held.is_some(),
            }
        })
    }

    /// That of a [`HostedBody::group`].
    pub fn group_name(self, group: usize) -> &'a str {
        &self.world().groups[group].name
    }

    /// That of a [`HostedBody::floor`].
    pub fn floor_name(self, floor: usize) -> &'a str {
        &self.world().level.floors[floor].name
    }

    /// That of a [`HostedBody::floor`], in metres.
    pub fn floor_elevation(self, floor: usize) -> f32 {
        self.world().level.floors[floor].elevation
    }

    /// The name of the kind of the item that has this number.
    pub fn item_kind(self, number: u32) -> &'a str {
        &self.world().item(ItemId(number.wrapping_sub(1))).kind
    }

    /// Whether a report would be taken.
    pub fn check_report(self, report: &BodyReport) -> Result<(), Problems> {
        check_report(self.world(), report).map_err(refused)
    }

    /// Whether a point is in the world.
    pub fn check_point(self, position: Vec2) -> Result<(), Problems> {
        self.location(position, None).map(drop)
    }

    /// Whether an agent is in the world.
    pub fn check_agent(self, agent: AgentId) -> Result<(), Problems> {
        living(self.world(), agent).map(drop).map_err(refused)
    }

    /// In the order of their agents.
    pub fn waiting_acts(self) -> Vec<WaitingAct<'a>> {
        let world = self.world();
        let mut acts = Vec::new();
        for (&agent, mind) in world.state.roster.ids().iter().zip(&self.sim.state.minds) {
            if let Some(root) = &mind.tree.root {
                for_each_act(root, &mut |act| {
                    acts.push(WaitingAct { agent, number: act.scope, arguments: &act.args, world });
                });
            }
        }
        acts
    }

    /// The scores and the banner, then what each agent shows, then the flashes.
    pub fn hud(self) -> Vec<Shown<'a>> {
        let world = self.world();
        let hud = &self.sim.observer.hud;
        let mut shown = Vec::from_iter(hud.scores.iter().map(|it| Shown::Score { name: &it.name, text: &it.value }));
        shown.extend(Scoreboard::of(self.sim).banner.map(Shown::Banner));
        for (&agent, own) in &hud.agents {
            if world.find_body(agent).is_some_and(|body| body.alive) {
                shown.extend(own.bars.iter().map(|bar| Shown::Bar { agent, name: &bar.name, share: bar.value }));
                let speech = own.speech.as_ref().filter(|said| world.seconds_since(said.tick) <= SPEECH_SECONDS);
                shown.extend(speech.map(|said| Shown::Speech { agent, text: &said.text }));
            }
        }
        for flash in &hud.flashes {
            let age = (world.seconds_since(flash.tick) / FLASH_SECONDS) as f32;
            if age <= 1.0 {
                shown.push(Shown::Flash { agent: flash.on, position: flash.at.position, color: flash.color, age });
            }
        }
        shown
    }

    fn location(self, position: Vec2, floor: Option<&str>) -> Result<Location, Problems> {
        located(self.world(), position, floor, FloorId::GROUND).map_err(refused)
    }

    /// Whether nothing that blocks sight lies between two points of a floor, at the height of a person's eyes.
    pub fn line_of_sight(self, from: Vec2, to: Vec2, floor: Option<&str>) -> Result<bool, Problems> {
        let from = self.location(from, floor)?;
        let to = self.location(to, floor)?;
        let world = self.world();
        let heights = || Heights::level(USUAL_EYE_HEIGHT);
        Ok(world.line_of_sight(world.floor(from.floor), from.position, to.position, heights))
    }

    /// The corners of the cheapest path for an agent of a group, after its start. Each end has its floor.
    pub fn path(self, group: &str, ends: [(Vec2, Option<&str>); 2]) -> Result<Option<Vec<PathCorner<'a>>>, Problems> {
        let world = self.world();
        let [from, to] = ends.map(|(position, floor)| self.location(position, floor));
        let [from, to] = [from?, to?];
        let group = world.group_named(group).map(|id| world.group(id)).ok_or_else(|| {
            let advice = suggest(group, world.groups.iter().map(|group| &group.name), "this scenario has none");
            refused(format!("there is no group `{group}`; {advice}"))
        })?;
        let is_barred = |door| world.is_barred(door);
        let plain = PathQuery::new(from.position, to.position, group.radius);
        let path = PathQuery { barred: &is_barred, costs: &group.costs, slack: group.radius, ..plain };
        let trip = Trip { path, from_floor: from.floor, to_floor: to.floor, group: Some(group), nearest: false };
        let Some(itinerary) = self.sim.runtime.navigator.find_itinerary(world, &trip) else { return Ok(None) };

        let corner =
            |at: Location, link| PathCorner { position: at.position, floor: world.level.floor_name(at.floor), link };
        let mut corners = Vec::new();
        let mut floor = from.floor;
        for stage in itinerary.stages {
            corners.extend(stage.walk.points.iter().map(|&point| corner(floor.point(point), None)));
            let link = world.link(stage.passage.link);
            let far_end = if stage.passage.is_backward { link.from } else { link.to };
            corners.push(corner(far_end, Some(link.name.as_str())));
            floor = far_end.floor;
        }
        let last_points = itinerary.last_walk.iter().flat_map(|walk| &walk.points);
        corners.extend(last_points.map(|&point| corner(floor.point(point), None)));
        Ok(Some(corners))
    }
}
