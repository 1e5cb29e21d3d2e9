//! `agent:query`: the best points to stand on.

use super::hiding_spots::viewpoints;
use super::member::Member;
use super::options::{OptionTable, Options};
use crate::base::{AgentId, Table, Value};
use crate::mind::DebugItem;
use crate::script::native::Native;
use crate::script::stack::{BindingResult, Type};
use crate::sense::{JudgedPoint, MOST_POINTS, PointQuery, PointVerdict, walking_distance};

/// What judging one point costs of a call's budget, for each eye that is tested.
const POINT_FUEL: usize = 5;
const PATH_FUEL: usize = 1000;
/// In metres.
const DEFAULT_WITHIN: f32 = 10.0;
const DEFAULT_SPACING: f32 = 1.0;
const DEFAULT_LIMIT: usize = 8;
/// The paths that a query looks for beyond its `limit`, before it makes do with what it has.
const MOST_SPARE_PATHS: usize = 200;

/// Where the options are on the stack, and where the `score` function is put.
const GIVEN: i32 = 2;
const SCORE: i32 = 3;

pub const OPTIONS: OptionTable = OptionTable {
    class: "QueryOptions",
    keys: &["around", "within", "spacing", "hidden_from", "sees", "reachable", "unclaimed", "score", "limit"],
};

pub const AGENT_MEMBERS: &[Member] = &[Member::method("query", 1, query).with_options(0, &OPTIONS)];

fn query(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let options = read_options(native)?;
    let query = read_query(native, agent, &options)?;
    let eyes = query.hidden_from.len() + query.sees.as_ref().map_or(0, Vec::len);
    native.stack.burn(query.size() as usize * POINT_FUEL * (1 + eyes))?;
    let mut points = query.judge(native.world()?, agent);
    for point in points.iter_mut().filter(|point| point.verdict == PointVerdict::Outscored) {
        point.score = score(native, agent, point)?;
        if point.score.is_none() {
            point.verdict = PointVerdict::Unscored;
        }
    }
    let chosen = choose(native, agent, &mut points, &options)?;

    let context = native.context()?;
    let record = |point: &JudgedPoint| {
        Value::Table(Table::record([
            ("position", Value::Vector(point.at.position)),
            context.world().floor_field(point.at.floor),
            ("score", point.score.map_or(Value::Nil, Value::Number)),
            ("crouch", if point.must_crouch { Value::Bool(true) } else { Value::Nil }),
        ]))
    };
    let results = Table::list(chosen.iter().map(record));
    if context.tick_context.observer_settings.recording {
        context.outbox.draw(Some(agent), DebugItem::Query(points.into()));
    }
    native.give(Value::Table(results))
}

/// All but `score`, which is left on the stack since it is no plain data.
fn read_options(native: &mut Native) -> Result<Options, String> {
    let stack = native.stack;
    stack.set_top(GIVEN);
    if stack.type_of(GIVEN) != Type::Table {
        stack.push_nil();
        return native.options(GIVEN, OPTIONS.keys);
    }
    let table = native.read_back(GIVEN, Some("score"), &Table::EMPTY).map_err(|bad| bad.explain("options"))?;
    stack.push_field(GIVEN, "score");
    if !matches!(stack.type_of(SCORE), Type::Nil | Type::Function) {
        return Err(format!("`score` must be a function of the point, not {}", native.kind(SCORE)));
    }
    Options::checked(table, OPTIONS.keys)
}

fn read_query(native: &mut Native, agent: AgentId, options: &Options) -> Result<PointQuery, String> {
    let own = native.world()?.body(agent).location();
    let around = match options.get("around") {
        Value::Nil => own,
        around => {
            let target = native.target_of(around)?;
            native.world()?.location_of(target, own.position)
        }
    };
    let sees = options.get("sees");
    let query = PointQuery {
        around,
        within: options.amount("within")?.unwrap_or(DEFAULT_WITHIN),
        spacing: options.amount("spacing")?.unwrap_or(DEFAULT_SPACING),
        hidden_from: viewpoints(native, agent, options.get("hidden_from"))?,
        sees: if sees.is_nil() { None } else { Some(viewpoints(native, agent, sees)?) },
        unclaimed: options.flag("unclaimed")?.unwrap_or(false),
    };
    if query.spacing == 0.0 || query.size() > MOST_POINTS {
        return Err("a query can judge 10,000 points; raise its `spacing`, or lower its `within`".into());
    }
    Ok(query)
}

/// With no function, the nearer to the agent the better.
fn score(native: &mut Native, agent: AgentId, point: &JudgedPoint) -> Result<Option<f64>, String> {
    let stack = native.stack;
    let position = point.at.position;
    if stack.is_nil(SCORE) {
        let world = native.world()?;
        return Ok(Some(-f64::from(world.space().distance(world.body(agent).position, position))));
    }
    stack.push_copy(SCORE);
    stack.push_vector(position);
    native.call(1, 1);
    let result = stack.top();
    let at = || format!("at vec({:.2}, {:.2})", position.x, position.y);
    let score = match stack.number(result) {
        Some(score) if score.is_nan() => return Err(format!("`score` is NaN {}; look for 0 / 0", at())),
        None if stack.truth(result) => {
            return Err(format!(
                "`score` returned {} {}; return a number, or nil to reject it",
                native.kind(result),
                at()
            ));
        }
        score => score,
    };
    stack.pop(1);
    Ok(score)
}

/// The best points, best first. Paths are dear, so they are looked for last and only until no better point is left.
///
/// With `reachable` and no function, a score becomes the length of the walk, which a straight line never overrates.
fn choose(
    native: &mut Native,
    agent: AgentId,
    points: &mut [JudgedPoint],
    options: &Options,
) -> Result<Vec<JudgedPoint>, String> {
    let limit = options.amount("limit")?.map_or(DEFAULT_LIMIT, |limit| limit as usize);
    let needs_path = options.flag("reachable")?.unwrap_or(false);
    let scores_the_walk = native.stack.is_nil(SCORE);
    let mut ranked: Vec<&mut JudgedPoint> = points.iter_mut().filter(|point| point.score.is_some()).collect();
    ranked.sort_by(|a, b| b.score.partial_cmp(&a.score).expect("no score is NaN"));
    let mut chosen: Vec<&mut JudgedPoint> = Vec::new();
    for point in ranked.into_iter().take(limit.saturating_add(MOST_SPARE_PATHS)) {
        if chosen.len() == limit && chosen.last().is_none_or(|worst| worst.score >= point.score) {
            break;
        }
        if needs_path {
            let Some(walk) = walk_to(native, agent, point)? else {
                point.verdict = PointVerdict::Unreachable;
                continue;
            };
            if scores_the_walk {
                point.score = Some(-f64::from(walk));
            }
        }
        chosen.insert(chosen.partition_point(|better| better.score >= point.score), point);
        chosen.truncate(limit);
    }
    for point in &mut chosen {
        point.verdict = PointVerdict::Chosen;
    }
    Ok(chosen.into_iter().map(|point| *point).collect())
}

fn walk_to(native: &mut Native, agent: AgentId, point: &JudgedPoint) -> Result<Option<f32>, String> {
    native.stack.burn(PATH_FUEL)?;
    let context = native.context()?;
    Ok(walking_distance(context.world(), context.tick_context.navigator, agent, point.at, 0.0))
}
