//! `[world] map = "host"`: the level that a game hands over, or the `preview` that stands in for it.

use serde_json::Value as Json;

use super::fixtures::{read_place, read_wall};
use super::floors::MAP_KEYS;
use super::level_cache::LEVEL_TABLES;
use crate::base::{Code, Diagnostic, Problems, SourceFile, Span};
use crate::config::{Data, Fields, Findings, NamedTable, Node};
use crate::world::{Addable, Fixture, FloorDef};

/// Where a message says that a mistake of the game's is.
fn in_the_game() -> Span {
    Span::new(&SourceFile::new("the game's level", ""), 0)
}

/// Leaves a scenario as if the game's level, or else the preview, had been written in it.
pub fn put_in_level(scenario: &mut Node, level: Option<&Json>) -> Result<(), Problems> {
    let span = scenario.get_nested(["world", "map"]).or(scenario.get("world")).unwrap_or(scenario).span.clone();
    let refuse = |code: Code, message: &str| Err(Diagnostic::at(code, &span, message).into());
    let world = scenario.get_mut("world");
    let Some(world) = world.filter(|world| asks_for_level(world)) else {
        if level.is_some() {
            let message = "the game has a level to hand over, and this scenario has its own; write `map = \"host\"`";
            return refuse(Code::BadValue, message);
        }
        // A scenario that extends a hosted one may have a `size` or a `map` of its own.
        scenario.get_mut("world").and_then(|world| world.take("preview"));
        return Ok(());
    };
    world.take("map");
    let size = world.take("size");
    match (level, world.take("preview")) {
        (Some(level), _) => {
            forget_maps(scenario);
            scenario.fill_in_from(read_level(level)?);
        }
        (None, Some(preview)) => world.merge(world.table_here([("map".into(), preview)])),
        (None, None) => {
            let message = "this scenario takes its level from a game, and has been given none; in a game, hand over a \
                           `level`. To run by itself, its [world] needs a `preview` level, or a `size` of empty ground";
            let Some(size) = size else { return refuse(Code::MissingKey, message) };
            world.merge(world.table_here([("size".into(), size)]));
            forget_maps(scenario);
        }
    }
    Ok(())
}

fn asks_for_level(world: &Node) -> bool {
    let map = world.get("map").filter(|map| map.as_text().is_some_and(|name| name == "host"));
    map.is_some_and(|map| world.get("size").is_none_or(|size| size.layer <= map.layer))
}

fn read_level(level: &Json) -> Result<Node, Problems> {
    let node = Node::from_json(level, &in_the_game())?;
    let findings = Findings::default();
    let fields = Fields::new(&node, "a level", &findings);
    fields.allow(&LEVEL_TABLES);
    if node.get_nested(["world", "size"]).is_none() {
        fields.complain_of_table(Code::MissingKey, r#"a level needs a size, as in {"world": {"size": [40, 30]}}"#);
    }
    findings.into_result()?;
    Ok(node)
}

/// Takes out all that chooses from the preview. Those whom it would place are for the game to spawn.
fn forget_maps(scenario: &mut Node) {
    let forget_map = |table: &mut Node| {
        for key in MAP_KEYS.into_iter().chain(["map", "cell"]) {
            table.take(key);
        }
    };
    if let Some(world) = scenario.get_mut("world") {
        forget_map(world);
    }
    for floor in scenario.tables_in_mut("floors") {
        forget_map(floor);
    }
    for section in ["groups", "items"] {
        for table in scenario.tables_in_mut(section) {
            let first = table.get("at").and_then(|at| at.items_or_self().first());
            if first.is_some_and(|item| item.as_text().is_some())
                && let Some(at) = table.take("at")
            {
                let nobody = Node { data: Data::Number(0.0), ..at };
                table.fill_in_from(table.table_here([("count".into(), nobody)]));
            }
        }
    }
}

/// One wall or place that a game adds during a run. `keys` are those of its table in a scenario.
pub fn read_addition(kind: Addable, name: &str, keys: &Json, floors: &[FloorDef]) -> Result<Fixture, Problems> {
    let node = Node::from_json(keys, &in_the_game())?;
    let findings = Findings::default();
    let table = NamedTable { name: name.into(), fields: Fields::new(&node, format!("`{name}`"), &findings) };
    let fixture = match kind {
        Addable::Wall => read_wall(&table, None, floors),
        Addable::Place => read_place(&table, None, floors),
    };
    findings.into_result()?;
    Ok(fixture.expect("a table that gives no fixture has been complained of"))
}
