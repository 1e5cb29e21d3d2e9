//! Keeping the run and the entities in line with each other.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use zaroff_host::{AgentId, Event, Report, Spawn, Spot, Vec2};

use crate::components::{Agent, MovedByGame, Piloted, SpawnAgent};
use crate::messages::{ActCancelled, ActStarted, Emitted, EndAct, Problem, Reloaded};
use crate::resource::{Parts, Zaroff};
use crate::space::{heading_of, in_space, on_plane, rotation_of, transform_of};

/// A new run sets the timestep, and clears away the old one's entities. Polling keeps a paused game open to a window.
pub fn begin_frame(
    mut zaroff: ResMut<Zaroff>,
    mut time: ResMut<Time<Fixed>>,
    old: Query<Entity, With<Agent>>,
    mut commands: Commands,
) {
    if !std::mem::replace(&mut zaroff.has_begun, true) {
        time.set_timestep_hz(zaroff.game().sim().tick_rate());
        for entity in &old {
            commands.entity(entity).despawn();
        }
    }
    zaroff.game().poll();
}

pub fn spawn_agents(
    mut zaroff: ResMut<Zaroff>,
    wanted: Query<(Entity, &SpawnAgent, &Transform)>,
    mut commands: Commands,
) {
    for (entity, SpawnAgent { group, floor, args }, transform) in &wanted {
        let at = Spot { position: on_plane(transform.translation), floor: floor.as_deref() };
        let spawn = Spawn::new(group, at).heading(heading_of(transform)).args(args.clone());
        let mut entity = commands.entity(entity);
        entity.remove::<SpawnAgent>();
        if let Some(id) = zaroff.attempt(|game| game.spawn(spawn)) {
            zaroff.entities.insert(id, entity.id());
            entity.insert(Agent { id, group: group.clone() });
        }
    }
}

pub fn remove_despawned(mut zaroff: ResMut<Zaroff>, agents: Query<(), With<Agent>>) {
    let is_gone = |(&id, &entity): (&AgentId, &Entity)| (!agents.contains(entity)).then_some(id);
    for id in Vec::from_iter(zaroff.entities.iter().filter_map(is_gone)) {
        // The rules may have removed it first.
        let _ = zaroff.game().remove(id);
    }
}

type Body<'a> = (&'a Agent, &'a mut Transform, Option<&'a mut MovedByGame>, Has<Piloted>);

/// The velocity that is reported is that of the move since the last tick.
pub fn report_bodies(mut zaroff: ResMut<Zaroff>, mut bodies: Query<Body>, mut were_piloted: Local<BTreeSet<AgentId>>) {
    let seconds = zaroff.game().tick_seconds();
    let last_known: BTreeMap<AgentId, Vec2> =
        zaroff.game().poses(1.0).map(|pose| (pose.agent, pose.position)).collect();
    let mut piloted = BTreeSet::new();
    let mut reports = Vec::new();
    for (&Agent { id, .. }, transform, moved, is_piloted) in &mut bodies {
        let Some(&before) = last_known.get(&id) else { continue };
        let position = on_plane(transform.translation);
        if is_piloted {
            piloted.insert(id);
            zaroff.attempt(|game| game.place(id, position, heading_of(&transform)));
        } else if were_piloted.contains(&id) {
            zaroff.attempt(|game| game.release(id));
        } else if let Some(mut moved) = moved {
            let report = Report::new(id, position, (position - before) / seconds);
            reports.push(if let Some(floor) = moved.floor.take() { report.floor(&floor) } else { report });
        }
    }
    *were_piloted = piloted;
    if !reports.is_empty() {
        zaroff.attempt(|game| game.report(reports));
    }
}

/// An answer may cross a cancellation on its way, so one that comes too late is no problem.
pub fn end_acts(mut zaroff: ResMut<Zaroff>, mut endings: MessageReader<EndAct>) {
    for EndAct { act, outcome } in endings.read() {
        if let Err(problems) = zaroff.game().end_act(*act, outcome.clone()) {
            log::debug!("{problems}");
        }
    }
}

pub fn step(mut zaroff: ResMut<Zaroff>) {
    zaroff.game().step();
}

#[derive(SystemParam)]
pub struct Writers<'w> {
    started: MessageWriter<'w, ActStarted>,
    cancelled: MessageWriter<'w, ActCancelled>,
    emitted: MessageWriter<'w, Emitted>,
    problems: MessageWriter<'w, Problem>,
    reloaded: MessageWriter<'w, Reloaded>,
}

pub fn publish_events(mut zaroff: ResMut<Zaroff>, mut writers: Writers, mut commands: Commands) {
    let events = zaroff.game().events();
    put_entities_in_place(&mut zaroff, &events, &mut commands);
    let refusals = std::mem::take(&mut zaroff.refusals);
    for event in refusals.into_iter().map(Event::Problem).chain(events) {
        match event {
            Event::ActStarted { act, name, arguments } => {
                writers.started.write_batch(zaroff.entity(act.agent).map(|entity| ActStarted {
                    entity,
                    act,
                    name,
                    arguments,
                }));
            }
            Event::ActCancelled { act, name } => {
                writers.cancelled.write_batch(zaroff.entity(act.agent).map(|entity| ActCancelled {
                    entity,
                    act,
                    name,
                }));
            }
            Event::Emitted { agent, name, data } => {
                writers.emitted.write(Emitted { entity: agent.and_then(|agent| zaroff.entity(agent)), name, data });
            }
            Event::Problem(problem) => {
                log::warn!("{problem}");
                writers.problems.write(Problem(problem));
            }
            Event::Reloaded { notices } => {
                writers.reloaded.write(Reloaded { notices });
            }
            Event::Printed { text, .. } => log::info!("{text}"),
            _ => {}
        }
    }
    despawn_removed(&mut zaroff, &mut commands);
}

/// It does not go by events, since an agent that is removed within its first tick is in none.
fn despawn_removed(zaroff: &mut Zaroff, commands: &mut Commands) {
    if zaroff.game().poses(1.0).count() < zaroff.entities.len() {
        let living: BTreeSet<AgentId> = zaroff.game().poses(1.0).map(|pose| pose.agent).collect();
        for (_, entity) in zaroff.entities.extract_if(.., |agent, _| !living.contains(agent)) {
            commands.entity(entity).try_despawn();
        }
    }
}

/// Makes an entity for each new agent that has none, and moves those that have been teleported.
fn put_entities_in_place(zaroff: &mut Zaroff, events: &[Event], commands: &mut Commands) {
    let needs_placing = |event: &Event| match *event {
        Event::Spawned { agent } | Event::Teleported { agent } => Some(agent),
        _ => None,
    };
    let unplaced: BTreeSet<AgentId> = events.iter().filter_map(needs_placing).collect();
    let Parts { game, entities } = zaroff.parts();
    for pose in game.poses(1.0).filter(|pose| unplaced.contains(&pose.agent)) {
        let transform = transform_of(&pose);
        let make = || commands.spawn((Agent { id: pose.agent, group: pose.group.into() }, transform)).id();
        let entity = *entities.entry(pose.agent).or_insert_with(make);
        let put = move |mut own: Mut<Transform>| own.translation = transform.translation;
        commands.entity(entity).entry::<Transform>().and_modify(put);
    }
}

pub fn ask_for_velocities(
    mut zaroff: ResMut<Zaroff>,
    mut bodies: Query<Option<&mut MovedByGame>, With<Agent>>,
    mut commands: Commands,
) {
    let Parts { game, entities } = zaroff.parts();
    for pose in game.poses(1.0) {
        let Some(&entity) = entities.get(&pose.agent) else { continue };
        let velocity = in_space(pose.velocity, 0.0);
        match (bodies.get_mut(entity), pose.is_moved_by_game) {
            (Ok(Some(mut moved)), true) => moved.velocity = velocity,
            (Ok(Some(_)), false) => {
                commands.entity(entity).remove::<MovedByGame>();
            }
            (Ok(None), true) => {
                commands.entity(entity).insert(MovedByGame { velocity, floor: None });
            }
            _ => {}
        }
    }
}

/// In every frame, between the last two ticks.
pub fn show_poses(
    mut zaroff: ResMut<Zaroff>,
    time: Res<Time<Fixed>>,
    mut transforms: Query<&mut Transform, Without<Piloted>>,
) {
    let Parts { game, entities } = zaroff.parts();
    for pose in game.poses(time.overstep_fraction()) {
        let Some(mut transform) = entities.get(&pose.agent).and_then(|&entity| transforms.get_mut(entity).ok()) else {
            continue;
        };
        transform.rotation = rotation_of(&pose);
        if !pose.is_moved_by_game {
            transform.translation = in_space(pose.position, pose.elevation);
        }
    }
}
