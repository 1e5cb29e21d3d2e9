//! `[links.*]`, and the links that maps draw.

use glam::Vec2;

use super::fixtures::read_floor;
use crate::base::{Code, Location};
use crate::config::{Fields, NamedTable};
use crate::import::{DrawnLink, FarEnd};
use crate::world::limits::LONGEST_LINK_SECONDS;
use crate::world::{FloorDef, LevelDef, Link, floor_named};

const KEYS: &[&str] = &["from", "to", "from_floor", "to_floor", "seconds", "run", "one_way", "groups", "capacity"];

/// `drawn` is what a map has by the same name. It gives whatever the table leaves out.
pub fn read_link(table: &NamedTable, drawn: Option<Link>, floors: &[FloorDef]) -> Option<Link> {
    let NamedTable { name, fields } = table;
    fields.allow(KEYS);
    let end = |key: &str, drawn: Option<Location>| {
        if !fields.has(key) && drawn.is_none() {
            fields.complain_of_table(Code::MissingKey, format!("link `{name}` needs `{key} = [x, y]`"));
        }
        let floor = read_floor(fields, &format!("{key}_floor"), floors).or(drawn.map(|end| end.floor));
        let position = fields.coordinates(key, "[x, y]").map(Vec2::from).or(drawn.map(|end| end.position))?;
        Some(floor.unwrap_or_default().point(position))
    };
    let from = end("from", drawn.as_ref().map(|link| link.from));
    let to = end("to", drawn.as_ref().map(|link| link.to));
    let link = drawn.unwrap_or(Link::new(name.clone(), from?, to?));
    Some(Link {
        from: from?,
        to: to?,
        seconds: fields.float("seconds", 0.0, LONGEST_LINK_SECONDS as f32).or(link.seconds),
        run: fields.text("run").or(link.run),
        one_way: fields.flag("one_way").unwrap_or(link.one_way),
        groups: if fields.has("groups") { fields.names("groups") } else { link.groups },
        capacity: fields.whole("capacity", 1, u32::MAX).or(link.capacity),
        ..link
    })
}

/// Where two objects refer to each other, they are one link.
pub fn join_drawn_links(drawn: &[DrawnLink], floors: &[FloorDef], scenario: &Fields) -> Vec<Link> {
    let partners: Vec<Option<usize>> = (0..drawn.len()).map(|index| partner_of(drawn, index, floors)).collect();
    let mut links = Vec::new();
    for (index, one) in drawn.iter().enumerate() {
        let complain = |message: String| {
            scenario.complain_as(
                Code::BadLevel,
                "world",
                format!("the link `{}` in this level {message}", one.link.name),
            )
        };
        let mut link = one.link.clone();
        match (&one.far_end, partners[index], &one.to_floor) {
            (_, Some(partner), _) if partners[partner] == Some(index) && partner < index && !link.one_way => continue,
            (_, Some(partner), _) => link.to = drawn[partner].link.from,
            (FarEnd::Object(_), None, _) => {
                complain("leads to an object that no floor's `links` chooses; choose both ends".into())
            }
            (.., Some(floor)) => match floor_named(floors, floor) {
                Ok(floor) => link.to.floor = floor,
                Err(message) => complain(format!("has a wrong `to_floor`: {message}")),
            },
            (FarEnd::Drawn, ..) => {}
            (FarEnd::Unsaid, ..) if partners.contains(&Some(index)) => continue,
            (FarEnd::Unsaid, ..) => {
                complain("leads nowhere; draw it as a line, or give it a property `to` or `to_floor`".into())
            }
        }
        links.push(link);
    }
    links
}

/// The object that one refers to. Two maps may use one key, so it is looked for first on the floor that is named, and
/// then on the object's own.
fn partner_of(drawn: &[DrawnLink], index: usize, floors: &[FloorDef]) -> Option<usize> {
    let FarEnd::Object(wanted) = &drawn[index].far_end else { return None };
    let named_floor = drawn[index].to_floor.as_ref().and_then(|name| floor_named(floors, name).ok());
    let likeliest_floor = named_floor.unwrap_or(drawn[index].link.from.floor);
    let matches = (0..drawn.len())
        .filter(|&other| other != index && (drawn[other].key == *wanted || drawn[other].link.name == *wanted));
    matches.min_by_key(|&other| drawn[other].link.from.floor != likeliest_floor)
}

pub fn measure_links(level: &mut LevelDef) {
    for link in &mut level.links {
        let rise = level.floors[link.to.floor.index()].elevation - level.floors[link.from.floor.index()].elevation;
        link.length = level.space.offset(link.from.position, link.to.position).extend(rise).length();
    }
}
