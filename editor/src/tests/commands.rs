//! A session with no window, driven by commands that have been through JSON.

use std::sync::Arc;

use tempfile::TempDir;
use zaroff_engine::{Project, Vec2};
use zaroff_session::{Command, Drawing, Frame, FrameRequest, ScenarioLocation, Session};

use super::builtins;

fn patrol(home: &TempDir) -> Session {
    Session::new(Project::builtin("patrol", &builtins()).unwrap(), 1, home.path().to_owned()).unwrap()
}

/// Carries out a command that comes as text, and returns the frame after it.
fn send(session: &mut Session, command: Command) -> Frame {
    session.carry_out(serde_json::from_str(&serde_json::to_string(&command).unwrap()).unwrap());
    while session.is_seeking() {
        session.work();
    }
    session.frame(&FrameRequest::default())
}

#[test]
fn the_levels_figures_are_kept_until_the_level_changes() {
    let home = TempDir::new().unwrap();
    let session = &mut patrol(&home);
    let first = send(session, Command::Seek { tick: 50, select: None }).run.unwrap().level;
    let path = ["groups", "guards", "speed"].map(String::from).into();
    for command in [Command::StepBy(-30), Command::Set { path, value: "2".into(), gesture: None }] {
        assert!(Arc::ptr_eq(&send(session, command).run.unwrap().level, &first));
    }
    let wall = Command::Draw { drawing: Drawing::Block, from: Vec2::ONE, to: Vec2::splat(2.0) };
    assert_eq!(send(session, wall).run.unwrap().level.len(), first.len() + 1);
    assert_eq!(send(session, Command::StepBy(-1)).run.unwrap().level.len(), first.len());

    let reopened = send(session, Command::Open(ScenarioLocation::BuiltIn("patrol/yard".into())));
    assert!(!reopened.unsaved && reopened.run.unwrap().tick == 0);
}

#[test]
fn a_selected_agent_that_is_forgotten_is_no_longer_what_the_console_means() {
    let home = TempDir::new().unwrap();
    let session = &mut patrol(&home);
    let thief = session.sim_mut().unwrap().poses().last().unwrap().id;
    let churn = "for _, it in world:agents('thieves') do world:remove(it) end \
                 for _ = 1, 50 do world:spawn('thieves') end";
    for _ in 0..100 {
        send(session, Command::Select(None));
        send(session, Command::Evaluate(churn.into()));
        send(session, Command::Select(Some(thief)));
        if send(session, Command::StepBy(1)).run.unwrap().selected.is_none() {
            break;
        }
    }
    assert!(session.sim_mut().unwrap().inspector().has_forgotten(thief));
    let rules = send(session, Command::Evaluate("self.asked = true".into())).run.unwrap().rules;
    assert!(rules.data.iter().any(|field| field.name() == "asked"));
}
