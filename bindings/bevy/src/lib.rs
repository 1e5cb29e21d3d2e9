//! Zaroff's agents as Bevy entities. `docs/bevy.md` is the guide.
//!
//! Add [`ZaroffPlugin`], and insert a [`Zaroff`]. Each agent then gets an entity with an [`Agent`] and a `Transform`.
//! Zaroff's (x, y) is Bevy's (x, z), with y up, and an agent faces its transform's `forward`.

mod components;
mod messages;
mod resource;
mod space;
mod systems;

use bevy_app::{App, FixedUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;

pub use components::{Agent, MovedByGame, Piloted, SpawnAgent};
pub use messages::{ActCancelled, ActStarted, Emitted, EndAct, Problem, Reloaded};
pub use resource::Zaroff;
pub use zaroff_host as host;

/// Steps the [`Zaroff`] resource in `FixedUpdate`, and keeps entities in line with it. Until there is one, it does nothing.
#[derive(Default)]
pub struct ZaroffPlugin;

/// The parts of a tick, in `FixedUpdate` and in this order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ZaroffSystems {
    /// Zaroff takes in what the game has done, and steps.
    Step,
    /// Yours: move each [`MovedByGame`] by its `velocity`. Physics that runs later in the fixed loop works too.
    Move,
}

impl Plugin for ZaroffPlugin {
    fn build(&self, app: &mut App) {
        let has_run = resource_exists::<Zaroff>;
        let tick = (
            systems::spawn_agents,
            systems::remove_despawned,
            systems::report_bodies,
            systems::end_acts,
            systems::step,
            systems::publish_events,
            systems::ask_for_velocities,
        );
        app.add_message::<ActStarted>()
            .add_message::<ActCancelled>()
            .add_message::<EndAct>()
            .add_message::<Emitted>()
            .add_message::<Problem>()
            .add_message::<Reloaded>()
            .configure_sets(FixedUpdate, (ZaroffSystems::Step, ZaroffSystems::Move).chain())
            .add_systems(FixedUpdate, tick.chain().in_set(ZaroffSystems::Step).run_if(has_run))
            .add_systems(
                RunFixedMainLoop,
                (
                    systems::begin_frame.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(has_run),
                    systems::show_poses.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop).run_if(has_run),
                ),
            );
    }
}
