//! `[items.*]`.

use glam::Vec2;

use super::groups::{Placement, read_placement};
use crate::base::{Code, FloorId, Span};
use crate::config::NamedTable;
use crate::world::{ITEM_COLOR, ITEM_RADIUS, ItemKind, MOST_ITEMS, Selector};

const KEYS: &[&str] = &["count", "spawn", "at", "floor", "radius", "color", "tags", "public", "look"];
/// In metres.
const SMALLEST_RADIUS: f64 = 0.01;
const LARGEST_RADIUS: f32 = 10.0;

/// All that a scenario says of one kind of item.
#[derive(Clone, Debug)]
pub struct ItemSpec {
    pub kind: ItemKind,
    pub placement: Placement,
    /// It is filled in from the level.
    pub floor: FloorId,
    pub span: Span,
}

impl ItemSpec {
    /// `starts_in_map` is as for a group.
    pub fn read(table: &NamedTable, groups: &[NamedTable], starts_in_map: Option<Vec<Vec2>>) -> Self {
        let NamedTable { name, fields } = table;
        fields.allow(KEYS);
        if groups.iter().any(|group| group.name == *name) || Selector::relation(name.as_bytes()).is_some() {
            let message = format!("`{name}` already selects agents; give these items another name");
            fields.complain_of_table(Code::AmbiguousName, message);
        }
        let radius = fields.float("radius", SMALLEST_RADIUS, LARGEST_RADIUS).unwrap_or(ITEM_RADIUS);
        Self {
            kind: ItemKind { name: name.clone(), attributes: fields.attributes(ITEM_COLOR), radius, look: None },
            placement: read_placement(fields, fields.whole("count", 0, MOST_ITEMS as u32), starts_in_map),
            floor: FloorId::GROUND,
            span: fields.node.span.clone(),
        }
    }

    /// Whether the two agree in all that acts only at the start of a run.
    pub fn starts_like(&self, other: &Self) -> bool {
        self.placement == other.placement
            && self.floor == other.floor
            && self.kind.attributes.public == other.kind.attributes.public
    }
}
