//! Drawing, moving and deleting what is in the world.

use zaroff_engine::Vec2;
use zaroff_engine::inspect::{Edit, Input, Inspector, Pick};

use crate::command::{Drawing, Pointer};
use crate::draft::{Change, set_key};
use crate::record::Tone;
use crate::session::Session;

/// A point as `x, y`, to the centimetre.
fn coordinates(point: Vec2) -> String {
    let rounded = |metres: f32| (f64::from(metres) * 100.0).round() / 100.0;
    format!("{}, {}", rounded(point.x), rounded(point.y))
}

impl Session {
    pub(crate) fn draw(&mut self, drawing: Drawing, from: Vec2, to: Vec2) {
        let noun = match drawing {
            Drawing::Wall | Drawing::Block => "wall",
            Drawing::Door => "door",
            Drawing::Place => "place",
        };
        let Some(name) = self.inspector().map(|inspector| inspector.unused_name(noun)) else { return };
        let section = format!("{noun}s");
        let edit = match drawing {
            Drawing::Wall | Drawing::Door => {
                set_key(&[&section, &name, "line"], format!("[[{}], [{}]]", coordinates(from), coordinates(to)))
            }
            Drawing::Block | Drawing::Place => {
                let corner = coordinates(from.min(to));
                let size = coordinates((to - from).abs());
                set_key(&[&section, &name, "rect"], format!("[{corner}, {size}]"))
            }
        };
        self.make_change(Change::new(format!("adding {name}"), self.on_shown_floor(edit, &section, &name)));
    }

    /// An edit that adds a table, and one that puts that on the floor which is shown.
    fn on_shown_floor(&self, edit: Edit, section: &str, name: &str) -> Vec<Edit> {
        let floor = self.live.sim().and_then(|sim| self.floor.name_to_write(sim));
        let floor_edit = floor.map(|floor| set_key(&[section, name, "floor"], serde_json::json!(floor).to_string()));
        std::iter::once(edit).chain(floor_edit).collect()
    }

    pub(crate) fn add_group(&mut self, position: Vec2) {
        let Some(name) = self.inspector().map(|inspector| inspector.unused_name("group")) else { return };
        let edit = set_key(&["groups", &name, "at"], format!("[[{}]]", coordinates(position)));
        let change = Change::new(format!("adding {name}"), self.on_shown_floor(edit, "groups", &name))
            .applying_group_key(&name, "count");
        if let Err(problems) = self.try_change(change) {
            self.say_not_changed(&problems);
            return;
        }
        let newcomer = self.live.sim().and_then(|sim| sim.poses().find(|pose| pose.group == name));
        self.select(newcomer.map(|pose| pose.id));
        self.say(Tone::Good, format!("Added {name}. In Tweak, choose what it runs and how many there are"));
    }

    pub(crate) fn drop_grabbed(&mut self, moved_by: Vec2) {
        let Some((pick, inspector)) = self.grabbed.take().zip(self.inspector()) else { return };
        self.make_change(change_to_move(inspector, &pick, moved_by));
    }

    pub(crate) fn erase(&mut self, pointer: Pointer) {
        let Some((pick, inspector)) = self.pick(pointer).zip(self.inspector()) else { return };
        if let Err(problems) = self.try_change(change_to_erase(inspector, &pick)) {
            // The problem's own message would advise on a misspelling, which would mislead here.
            let user = problems.0[0].location();
            self.say(Tone::Bad, format!("Not deleted, since a group or a script still uses {}, at {user}", pick.name));
        }
    }
}

fn change_to_move(inspector: Inspector, pick: &Pick, dragged_by: Vec2) -> Change {
    let mut change = Change::new(format!("moving {}", pick.name), Vec::new());
    let mut moved_by = dragged_by;
    if let Some(agent) = pick.agent()
        && let Some(motion) = inspector.motion_of(agent)
    {
        // The agent may have walked on since it was grabbed, so the drag is measured from its outline then.
        let outline = &pick.outlines[0];
        let grabbed_at = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let to = grabbed_at + dragged_by;
        change.inputs.push(Input::Move { agent, to });
        change.undo_inputs.push(Input::Move { agent, to: motion.position });
        moved_by = to - motion.position;
    }
    change.edits.extend(inspector.edit_to_move(pick, moved_by));
    change
}

fn change_to_erase(inspector: Inspector, pick: &Pick) -> Change {
    let name = &pick.name;
    let whole_table = Change::new(format!("deleting {name}"), vec![Edit::Remove(pick.path())]);
    let Some(agent) = pick.agent() else { return whole_table };
    match inspector.edits_to_remove_agent(pick) {
        Some(edits) => Change {
            inputs: vec![Input::Remove { agent }],
            undo_inputs: vec![Input::ApplyGroupKey { group: name.clone(), key: "count".into() }],
            ..Change::new(format!("deleting one of {name}"), edits)
        },
        None => whole_table.applying_group_key(name, "count"),
    }
}
