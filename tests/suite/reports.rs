//! The inspector's reports, as an editor gets them.

use zaroff::builtins;
use zaroff_engine::inspect::{AgentReport, Input, NotSeen, RunningActivity, SettingsSection, ValueReport};
use zaroff_engine::{Overlay, Project, Sim, View};

use crate::pack::{Drive, Pack};

/// The root activity of one of the living agents, which are counted from 0.
pub fn root_activity(sim: &Sim, agent: usize) -> RunningActivity {
    let report = sim.inspector().agent(sim.poses().nth(agent).unwrap().id).unwrap();
    report.activity.unwrap().running().unwrap().clone()
}

#[test]
fn the_reports_of_every_built_in_pack_come_through_serialisation_unchanged() {
    for pack in builtins().packs() {
        let mut sim = Sim::new(&Project::builtin(&pack, &builtins()).unwrap(), 1).unwrap();
        sim.run(10);
        for pose in sim.poses().take(3) {
            let report = sim.inspector().agent(pose.id).unwrap();
            let json = serde_json::to_string(&report).unwrap();
            // JSON has no infinity, which a param may be.
            if !json.contains(r#"{"Number":null}"#) {
                assert_eq!(serde_json::from_str::<AgentReport>(&json).unwrap(), report, "{pack}");
            }
        }
        let groups = &sim.inspector().settings(None)[..1];
        let json = serde_json::to_string(groups).unwrap();
        assert_eq!(serde_json::from_str::<Vec<SettingsSection>>(&json).unwrap(), groups, "{pack}");
    }
}

#[test]
fn a_value_is_displayed_as_the_console_shows_it() {
    let mut sim = Pack::solo("return behavior {}", "[places.gate]\ncircle = [3, 3, 1]").sim();
    sim.run(1);
    let agent = sim.poses().next().unwrap().id;
    let code = "agent.memory.all = { list = { 1 / 3, 0.00123, true, 'a\"b', {} }, [agent] = vec(1, 2), \
                gate = world:place('gate'), node = agent:node() }";
    sim.apply(&Input::RunLua { agent: Some(agent), code: code.into() }).unwrap();
    let shown = sim.apply(&Input::RunLua { agent: Some(agent), code: "agent.memory.all".into() }).unwrap().shown;
    assert_eq!(sim.inspector().agent(agent).unwrap().memory[0].value.to_string(), shown);
}

#[test]
fn what_keeps_an_agent_from_seeing_another_is_typed() {
    let more = "[groups.other]\nat = [[18, 5]]\n[walls.screen]\nrect = [10, 2, 1, 6]";
    let sim = Pack::solo("return behavior {}", more).sim();
    let sight = sim.inspector().agent(sim.poses().next().unwrap().id).unwrap().sight;
    assert!(matches!(sight[0].not_seen[..], [NotSeen::BehindWall, NotSeen::OutOfRange { range: 10.0 }]), "{sight:?}");
}

#[test]
fn an_agent_that_has_been_forgotten_can_still_be_asked_about() {
    let mut sim = Pack::solo("return behavior {}", "[groups.extras]\ncount = 0").sim();
    sim.inspector_mut().record_decisions();
    let lua = |sim: &mut Sim, agent, code: &str| sim.apply(&Input::RunLua { agent, code: code.into() }).unwrap();
    lua(&mut sim, None, "world:spawn('extras')");
    let extra = sim.poses().last().unwrap().id;
    lua(&mut sim, Some(extra), "agent:send('hero', 'hello', agent)");
    sim.run(2);
    let greeting = sim.inspector_mut().take_decisions().remove(0);

    for _ in 0..100 {
        lua(&mut sim, None, "for _, it in world:agents('extras') do world:remove(it) end");
        lua(&mut sim, None, "for _ = 1, 50 do world:spawn('extras') end");
        sim.run(1);
        if sim.inspector().has_forgotten(extra) {
            break;
        }
    }
    let inspector = sim.inspector();
    assert!(inspector.has_forgotten(extra) && inspector.agent(extra).is_none() && inspector.motion_of(extra).is_none());
    assert!(!inspector.is_piloted(extra) && inspector.readings(Some(extra)).watches.is_empty());
    let message = inspector.message(&greeting).unwrap();
    assert_eq!(message.data, ValueReport::Agent(message.sender.unwrap()));
    assert_eq!(message.data.to_string(), "agent #2");

    let mut view = View::default();
    view.overlays = Overlay::ALL.iter().copied().collect();
    for selected in [extra, sim.poses().next().unwrap().id] {
        view.selected = Some(selected);
        assert!(!sim.figures(&view).is_empty());
    }
}
