//! A game that embeds Zaroff. It walks a player up to a doorman, who asks the game whether to let her in.
//!
//! `cargo run --example embed`

use zaroff::{Entry, Live, Sim, Start, Vec2, json};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let guests = ["Ada"];
    let project = zaroff::project(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/club"))?
        // Scripts call this as `host.is_invited(name)`.
        .function("is_invited", move |arguments| {
            let name = arguments.first().and_then(|name| name.as_str()).ok_or("it needs a name")?;
            Ok(json!(guests.contains(&name)))
        });
    let mut live = Live::new(project.clone(), Start::Seed(1))?;
    let mut player_at = Vec2::new(2.0, 5.0);

    for _frame in 0..200 {
        // Picks up any script that has been edited. If one is broken, the old code runs on.
        if let Some(Err(problems)) = live.poll().map(|update| update.result) {
            eprintln!("{problems}");
        }
        if let Some(problems) = live.broken().filter(|_| live.sim().is_none()) {
            return Err(problems.clone().into());
        }
        let sim = live.sim_mut().ok_or("the pack did not load")?;
        let first_of =
            |group| sim.poses().find(|pose| pose.group == group).map(|pose| pose.id).ok_or("a group is empty");
        let player = first_of("player")?;
        let doorman = first_of("doorman")?;

        // The game moves its own player, and so does its own collision.
        if player_at.x < 8.0 || sim.doors().all(|door| door.open) {
            player_at.x += 1.5 / sim.tick_rate() as f32;
        }
        sim.place(player, player_at, 0.0)?;
        sim.step();

        for entry in sim.take_log() {
            match entry {
                Entry::Event { name, .. } if name == "who" => sim.send(doorman, "answer", &json!({ "name": "Ada" }))?,
                Entry::Event { name, data, .. } if name == "welcome" => {
                    println!("{:.1} s: the doorman welcomes {data}", sim.time());
                    sim.open_door("entrance", true)?;
                }
                Entry::Problem(problem) => eprintln!("{problem}"),
                _ => {}
            }
        }
    }

    // A save is bytes, to keep with the game's own.
    let save = live.sim().ok_or("the pack did not load")?.save();
    let loaded = Sim::load(&project, &save)?;
    for pose in loaded.poses() {
        println!("{:.1} s: the {} is at {:.1}", loaded.time(), pose.group, pose.position);
    }
    Ok(())
}
