//! A place's `slots`, `capacity` and `queue`.

use crate::base::{Code, Diagnostic};
use crate::config::{Fields, NamedTable, Node};
use crate::world::{MOST_AGENTS, MOST_SLOTS, PlaceSlot, Seating};

pub fn read_seating(NamedTable { name, fields }: &NamedTable) -> Seating {
    let mut seating = Seating { queue: fields.points("queue", 1).unwrap_or_default(), ..Seating::default() };
    match fields.one_of(&["slots", "capacity"]) {
        Some("slots") => {
            let expected = || "a list of one or more slots, as in [{ at = [3, 4], heading_deg = 90 }]".into();
            let is_slots = |items: &&[Node]| !items.is_empty() && items.iter().all(Node::is_table);
            let slots = fields.read("slots", expected, |node| node.as_list().filter(is_slots)).unwrap_or_default();
            let read = |node| read_slot(&Fields::new(node, format!("a slot of `{name}`"), fields.findings));
            seating.slots = slots.iter().filter_map(read).collect();
        }
        Some(_) => seating.capacity = fields.whole("capacity", 0, MOST_AGENTS as u32),
        None if fields.has("queue") => {
            let message = format!(
                "nobody will wait in the `queue` of `{name}`, since any number can use it; add `slots` or a `capacity`"
            );
            fields.findings.add(Diagnostic::at(Code::MissingKey, fields.span("queue"), message).warning());
        }
        None => {}
    }
    for (key, length) in [("slots", seating.slots.len()), ("queue", seating.queue.len())] {
        if length > MOST_SLOTS {
            fields.complain_as(Code::Limit, key, format!("`{key}` can have {MOST_SLOTS} entries; use several places"));
        }
    }
    seating
}

fn read_slot(slot: &Fields) -> Option<PlaceSlot> {
    slot.allow(&["at", "heading_deg"]);
    if !slot.has("at") {
        slot.complain_of_table(Code::MissingKey, "a slot needs `at = [x, y]`");
    }
    let heading = slot.float("heading_deg", -360.0, 360.0).map(f32::to_radians);
    Some(PlaceSlot { position: slot.coordinates("at", "[x, y]")?.into(), heading })
}
