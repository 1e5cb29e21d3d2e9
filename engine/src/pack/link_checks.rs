//! What can be wrong with the ladders and stairs of a level, once its walls and groups are known.

use glam::Vec2;

use super::scenario::Scenario;
use crate::base::{Code, Diagnostic, Location, Name, Span, suggest};
use crate::config::Findings;
use crate::geometry::Shape;
use crate::world::{LevelDef, Medium, Role};

const MOST_LINKS: usize = 1000;

/// Where a key of a link is written or, for a link that a map draws, where the map is named.
pub fn span_of_link<'a>(scenario: &'a Scenario, name: &str, key: &str) -> &'a Span {
    let root = &scenario.root;
    let table = root.get_nested(["links", name]);
    &table.and_then(|table| table.get(key)).or(table).or(root.get_nested(["world", "map"])).unwrap_or(root).span
}

/// Checks that a body can be at each end of each link, and that its groups exist.
pub fn check_links(scenario: &Scenario, findings: &Findings) {
    let level = &scenario.level;
    let groups: Vec<&Name> = scenario.groups.iter().map(|spec| &spec.group.name).collect();
    for (index, link) in level.links.iter().filter(|link| link.present).enumerate() {
        let name = &link.name;
        let complain = |code: Code, key: &str, message: String| {
            findings.add(Diagnostic::at(code, span_of_link(scenario, name, key), message))
        };
        if index == MOST_LINKS {
            return complain(Code::Limit, "from", format!("a level can have {MOST_LINKS} links; use fewer"));
        }
        for (key, end) in [("from", link.from), ("to", link.to)] {
            if let Some(trouble) = trouble_at(level, end) {
                let Vec2 { x, y } = end.position;
                complain(Code::BadLevel, key, format!("the `{key}` of link `{name}`, at [{x}, {y}], is {trouble}"));
            }
        }
        if link.from == link.to {
            complain(
                Code::BadLevel,
                "to",
                format!("link `{name}` ends where it starts; change its `to` or `to_floor`"),
            );
        }
        for group in link.groups.iter().filter(|group| !groups.contains(group)) {
            complain(
                Code::UnknownName,
                "groups",
                format!("there is no group `{group}`; {}", suggest(group, &groups, "add it")),
            );
        }
    }
}

fn trouble_at(level: &LevelDef, at: Location) -> Option<String> {
    let floor = &level.floors[at.floor.index()];
    if !Shape::Area(floor.outlines.clone()).contains(at.position) {
        return Some(format!("outside the floor `{}`; move it in, or name another floor", floor.name));
    }
    let mut walls = level.walls.iter().filter(|wall| wall.is_on(at.floor) && wall.role != Role::FloorEdge);
    let wall = walls.find(|wall| wall.barrier.blocks.has(Medium::Bodies) && wall.shape.contains(at.position))?;
    Some(format!("inside the wall `{}`; move it out", wall.name))
}
