//! The 3D view, as far as it goes with no graphics driver, and what the window saves of a run.

use eframe::egui::{Key, Modifiers};
use zaroff_engine::Vec2;
use zaroff_session::{Command, FrameRequest, Pointer};
use zaroff_stage::{StageView, Vec3, Viewpoint};

use super::Window;
use crate::camera::ViewKind;

#[test]
fn with_no_driver_for_3d_the_window_says_so_and_shows_the_map() {
    let mut window = Window::open(&[]);
    window.press(Modifiers::NONE, Key::V);
    window.until(|window| window.shows("cannot draw in 3D, so here is the map"));
    assert_eq!(window.harness.state().panels.world.view, ViewKind::Map);
    assert!(!window.harness.state().link.frame().run.as_ref().unwrap().figures.is_empty());
}

#[test]
fn the_scene_follows_the_run_through_a_rewind_and_a_figure_can_be_selected() {
    let window = Window::open(&[]);
    let viewpoint = Viewpoint { eye: Vec3::splat(20.0), pixels_per_radian: 800.0 };
    let stage = Some(StageView { viewpoint, shows_floors_above: false, is_through_eyes: false });
    for tick in [50, 51, 7, 50] {
        let run = window.session(move |session| {
            session.carry_out(Command::Seek { tick, select: None });
            while session.is_seeking() {
                session.work();
            }
            session.frame(&FrameRequest { stage, ..FrameRequest::default() }).run.unwrap()
        });
        let standing = &run.scene.as_ref().unwrap().cast.standing;
        let figures: Vec<_> = standing.iter().map(|it| (it.agent, Vec2::new(it.feet.x, it.feet.z))).collect();
        assert!(
            figures
                .iter()
                .zip(window.agents())
                .all(|(figure, agent)| figure.0 == agent.0 && figure.1.distance(agent.1) < 1e-4)
        );
        assert_eq!(figures.len(), window.agents().len());
    }
    assert_eq!(window.sim(|sim| sim.hash()), window.headless_hash("yard.toml", 50));

    let (agent, _) = window.agents()[0];
    let selected = window.session(move |session| {
        session.carry_out(Command::SelectAt(Pointer { position: Vec2::ZERO, slack: 0.0, agent: Some(agent) }));
        session.frame(&FrameRequest::default()).run.unwrap().selected.map(|selected| selected.id)
    });
    assert_eq!(selected, Some(agent));
}

#[test]
fn it_saves_a_picture_a_gif_and_an_animation_and_comes_back_to_where_it_was() {
    let mut window = Window::open(&[]);
    window.go_to(40);
    window.go_to(25);
    let hash = window.sim(|sim| sim.hash());
    for (item, file, signature) in [
        ("Save a picture…", "a.png", "PNG"),
        ("Save a GIF…", "a.gif", "GIF89a"),
        ("Save an animation…", "a.glb", "glTF"),
    ] {
        window.click(&["File", item]);
        window.enter("File name", "a");
        if file != "a.png" {
            window.slide("From", 1.5);
        }
        window.click(&["Write it"]);
        window.until(|window| window.shows(&format!("Saved {file}")));
        window.settle();
        let contents = std::fs::read(window.path(file)).unwrap();
        assert!(String::from_utf8_lossy(&contents[..8]).contains(signature));
        assert_eq!(window.sim(|sim| sim.hash()), hash);
    }
    let decoder = gif::Decoder::new(std::fs::File::open(window.path("a.gif")).unwrap()).unwrap();
    assert_eq!(decoder.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [10; 6]);

    window.click(&["File", "Save a picture…"]);
    window.enter("File name", "a.png");
    window.expect(&["a.png is there already", "Replace it"]);
}
