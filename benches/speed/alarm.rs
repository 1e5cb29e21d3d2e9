//! ALARM: a hundred agents, anywhere on a map, all start to go to one wandering player in the same tick.

use std::collections::BTreeMap;

use zaroff::{AgentId, Sim};

use crate::Outcome;
use crate::maps::{BERLIN, MILAN, Maps};
use crate::report::{Bar, require, row};
use crate::ticks::{Ticks, unit};

const GUARDS: usize = 100;
/// Half a minute, in which the guards plan again and again.
const TICKS: usize = 600;
const ALARM_SECONDS: f64 = 1.0;
/// Metres a second.
const WALKING: f32 = 0.1;

/// When each guard has begun to walk, in seconds from the alarm.
#[derive(Default)]
struct Departures {
    times: BTreeMap<AgentId, f64>,
    /// How many have a way to the player. Others have been put in a yard that is closed.
    expected: usize,
}

impl Departures {
    fn watch(&mut self, sim: &Sim) {
        if sim.tick() == 1 {
            let player = sim.poses().next().expect("the player is declared first").position;
            let guards = sim.poses().skip(1);
            self.expected = guards.filter(|it| sim.path_length(it.position, player, it.radius).is_some()).count();
        }
        let since_alarm = sim.time() - ALARM_SECONDS;
        for guard in sim.poses().skip(1).filter(|guard| since_alarm > 0.0 && guard.velocity.length() > WALKING) {
            self.times.entry(guard.id).or_insert(since_alarm);
        }
    }

    fn last(&self) -> f64 {
        if self.times.len() < self.expected { f64::INFINITY } else { self.times.values().copied().fold(0.0, f64::max) }
    }
}

pub fn compare() -> Outcome {
    let Some(maps) = Maps::find("ALARM") else { return Ok(()) };
    let unit = unit()?;
    let scenario = format!(
        "[world]\nmap = 'level.map'\n[groups.player]\nrun = 'wander'
        [groups.guards]\ncount = {GUARDS}\nrun = 'alarmed'\nparams.alarmed.seconds = {ALARM_SECONDS}"
    );
    for name in maps.names()? {
        let mut departures = Departures::default();
        let ticks = Ticks::measure(|| maps.start(&name, scenario.clone()), TICKS, |sim| departures.watch(sim))?;
        require(2 * departures.expected > GUARDS, format!("in {name}, few guards have a way to the player"))?;
        ticks.print_worst(&format!("ALARM on {name}"), unit, Bar::AtMost(0.5));
        let bar = if [BERLIN, MILAN].contains(&name.as_str()) { Bar::AtMost(1.0) } else { Bar::None };
        let detail = format!("{} walk, and {} have a way", departures.times.len(), departures.expected);
        row(&format!("ALARM on {name}, seconds until all walk"), departures.last(), bar, &detail);
    }
    Ok(())
}
