//! What a run does, written down for a golden snapshot. Only the documented API is read, so a recording stays the same
//! however the engine stores its state.

use zaroff::{AgentId, Entry, Json, Sim};

use crate::checksum::Checksum;

/// Checkpoints in a recording, evenly spaced.
const CHECKPOINTS: u64 = 4;

/// Whether a recording includes what `Sim::activity` says of each agent.
#[derive(Clone, Copy, PartialEq)]
pub enum ActivityPaths {
    Hashed,
    /// For a pack with inline definitions. The engine makes up their names, and does not promise them.
    LeftOut,
}

#[derive(Default)]
struct Recording {
    poses: Checksum,
    activities: Checksum,
    events: Checksum,
    prints: Checksum,
    event_count: usize,
    text: String,
}

/// Steps a run, in which no script may fail. The result has every printed line, and the hashes so far at each checkpoint.
pub fn record(sim: &mut Sim, ticks: u64, paths: ActivityPaths) -> String {
    assert_eq!(ticks % CHECKPOINTS, 0, "the ticks must divide evenly among the checkpoints");
    let mut recording = Recording::default();
    recording.add_tick(sim, paths);
    for _ in 0..CHECKPOINTS {
        for _ in 0..ticks / CHECKPOINTS {
            sim.step();
            recording.add_tick(sim, paths);
        }
        recording.write_checkpoint(sim, paths);
    }
    assert_eq!(sim.errors(), []);
    recording.text
}

fn speaker(agent: Option<AgentId>) -> String {
    agent.map_or("rules".into(), |agent| format!("#{}", agent.number()))
}

impl Recording {
    fn add_tick(&mut self, sim: &mut Sim, paths: ActivityPaths) {
        self.add_poses(sim);
        if paths == ActivityPaths::Hashed {
            for pose in sim.poses() {
                self.activities.add_text(&sim.activity(pose.id));
            }
        }
        for entry in sim.take_log() {
            self.add_entry(entry);
        }
    }

    fn add_poses(&mut self, sim: &Sim) {
        self.poses.add_bytes(&sim.tick().to_le_bytes());
        for pose in sim.poses() {
            self.poses.add_bytes(&pose.id.number().to_le_bytes());
            self.poses.add_text(pose.group);
            self.poses.add_bytes(&pose.color);
            let numbers =
                [pose.position.x, pose.position.y, pose.velocity.x, pose.velocity.y, pose.heading, pose.radius];
            for number in numbers {
                self.poses.add_bytes(&number.to_le_bytes());
            }
        }
    }

    /// Warnings are left out, since their wording may improve.
    fn add_entry(&mut self, entry: Entry) {
        match entry {
            Entry::Event { tick, agent, name, data } => {
                self.events.add_text(&format!("{tick} {} {name} {data}", speaker(agent)));
                self.event_count += 1;
            }
            Entry::Printed { tick, agent, text } => {
                let line = format!("  {tick} {}: {}", speaker(agent), text.replace('\t', " "));
                self.prints.add_text(&line);
                self.write_line(&line);
            }
            _ => {}
        }
    }

    fn write_checkpoint(&mut self, sim: &mut Sim, paths: ActivityPaths) {
        let finished = if sim.is_finished() { ", finished" } else { "" };
        self.write_line(&format!("tick {}: {} alive{finished}", sim.tick(), sim.poses().count()));
        self.write_line(&format!("  poses      {}", self.poses));
        if paths == ActivityPaths::Hashed {
            self.write_line(&format!("  activities {}", self.activities));
        }
        self.write_line(&format!("  events     {} ({})", self.events, self.event_count));
        self.write_line(&format!("  prints     {}", self.prints));
        self.write_line(&format!("  metrics    {}", Json::Object(sim.metrics())));
    }

    fn write_line(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }
}
