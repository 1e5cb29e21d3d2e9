//! Asking for paths and sight. Asking never changes a run.

use zaroff_engine::{AgentId, Problems, Vec2};

use crate::game::Game;

/// A point of a floor. A plain [`Vec2`] turns into one on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot<'a> {
    /// In metres.
    pub position: Vec2,
    /// Its name; `None` for the ground.
    pub floor: Option<&'a str>,
}

impl From<Vec2> for Spot<'_> {
    fn from(position: Vec2) -> Self {
        Self { position, floor: None }
    }
}

/// One corner of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint<'a> {
    /// In metres.
    pub position: Vec2,
    /// The name of its floor.
    pub floor: &'a str,
    /// The name of the link that leads to it, unless it is walked to.
    pub link: Option<&'a str>,
}

impl Game {
    /// The corners of the path that an agent of a group would take, after its start; `None` if there is no way.
    pub fn path<'a>(
        &self,
        group: &str,
        from: impl Into<Spot<'a>>,
        to: impl Into<Spot<'a>>,
    ) -> Result<Option<Vec<Waypoint<'_>>>, Problems> {
        let ends = [from.into(), to.into()].map(|spot| (spot.position, spot.floor));
        let Some(corners) = self.sim().inspector().path(group, ends)? else { return Ok(None) };
        Ok(Some(corners.iter().map(|it| Waypoint { position: it.position, floor: it.floor, link: it.link }).collect()))
    }

    /// Whether one agent sees another now.
    pub fn can_see(&self, watcher: AgentId, other: AgentId) -> Result<bool, Problems> {
        let inspector = self.sim().inspector();
        inspector.check_agent(watcher)?;
        inspector.check_agent(other)?;
        Ok(inspector.can_see(watcher, other))
    }

    /// Whether nothing that blocks sight lies between a spot and another point of its floor, at a person's eye height.
    pub fn line_of_sight<'a>(&self, from: impl Into<Spot<'a>>, to: Vec2) -> Result<bool, Problems> {
        let from = from.into();
        self.sim().inspector().line_of_sight(from.position, to, from.floor)
    }
}
