//! A game that owns the world: its level, its bodies and its acts.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zaroff::builtins;
use zaroff_host::{
    ActId, AgentId, Code, Event, Game, HudItem, Json, Problems, Project, Report, Sim, Spawn, Spot, Start, Vec2, json,
};

use crate::pack::{Drive, Pack};

pub const FIRST: u32 = 1;
const WALKER: &str = "return behavior { run = { 'go_to', target = vec(18, 5) } }";
const FENCER: &str = "return machine { start = 'swing', states = {
  swing = { run = { 'act', name = 'swing', seconds = 1, at = vec(1, 2) }, transitions = {
    { on = 'done', action = function(_, agent, result) agent:emit('hit', result) end, to = 'rest' },
    { on = 'failed', action = function(_, agent, why) agent:emit('missed', why) end, to = 'rest' },
    { on = 'flinch', to = 'rest' } } },
  rest = {} } }";

pub fn agent(number: u32) -> AgentId {
    AgentId::from_number(number)
}

pub fn start(pack: &Pack) -> Game {
    Game::new(pack.project(), Start::Seed(1)).unwrap()
}

/// Steps, and moves each of the game's bodies as it asks, as far as `physics` lets it.
pub fn play(game: &mut Game, ticks: u32, physics: impl Fn(Vec2) -> Vec2) {
    for _ in 0..ticks {
        game.step();
        let seconds = game.tick_seconds();
        let mut reports = Vec::new();
        for pose in game.poses(1.0).filter(|pose| pose.is_moved_by_game) {
            let position = physics(pose.position + pose.velocity * seconds);
            reports.push(Report::new(pose.agent, position, (position - pose.position) / seconds));
        }
        game.report(reports).unwrap();
    }
}

pub fn freely(position: Vec2) -> Vec2 {
    position
}

fn position(game: &Game) -> Vec2 {
    game.poses(1.0).next().unwrap().position
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, Problems>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn hosted_level(more: &str) -> Pack {
    Pack::solo(WALKER, &format!("[world]\nmap = 'host'\n{more}"))
}

fn open_level() -> Json {
    json!({ "world": { "size": [20, 10] } })
}

#[test]
fn a_body_of_the_games_goes_only_where_the_game_reports() {
    for gait in ["forces", "steps"] {
        let pack = Pack::solo(WALKER, &format!("body = 'host'\ngait = '{gait}'"));
        let mut game = start(&pack);
        for _ in 0..40 {
            game.step();
        }
        let pose = game.poses(1.0).next().unwrap();
        assert_eq!(pose.position, Vec2::new(5.0, 5.0));
        assert!(pose.velocity.distance(Vec2::new(1.4, 0.0)) < 0.05, "it asks for {}", pose.velocity);

        play(&mut game, 300, freely);
        assert!(position(&game).distance(Vec2::new(18.0, 5.0)) < 0.6, "{}", position(&game));
        assert_eq!(game.sim().activity(agent(FIRST)), "idle");

        let mut alone = pack.sim();
        alone.run(300);
        assert!(alone.at(0).x > 17.0, "with no game, the engine moves it");
    }
}

#[test]
fn a_body_that_the_games_physics_holds_back_is_found_to_be_stuck() {
    let mut game = start(&Pack::solo(WALKER, "body = 'host'"));
    play(&mut game, 600, |wanted| wanted.min(Vec2::new(9.0, 20.0)));
    let is_trouble =
        |event: &Event| matches!(event, Event::Problem(it) if matches!(it.code, Code::Stuck | Code::RootFailed));
    assert!(game.events().iter().any(is_trouble));
    assert!(position(&game).x <= 9.0);
}

#[test]
fn the_games_bodies_keep_clear_of_each_other_in_a_crowd() {
    let crossing =
        "return behavior { run = function(_, agent) return { 'go_to', target = vec(20, 20) - agent.position } end }";
    let ring = (0..12).map(|it| Vec2::from_angle(it as f32 * std::f32::consts::TAU / 12.0) * 7.0 + 10.0);
    let starts: Vec<Vec2> = ring.collect();
    let at = json!(starts.iter().map(Vec2::to_array).collect::<Vec<_>>());
    let pack = Pack::new(&format!("[groups.crowd]\nbody = 'host'\nrun = 'main'\nat = {at}")).script("main", crossing);
    let mut game = start(&pack);
    for _ in 0..500 {
        play(&mut game, 1, freely);
        let all: Vec<Vec2> = game.poses(1.0).map(|pose| pose.position).collect();
        for (index, one) in all.iter().enumerate() {
            assert!(all[..index].iter().all(|other| one.distance(*other) > 0.45));
        }
    }
    for (pose, start) in game.poses(1.0).zip(starts) {
        assert!(pose.position.distance(20.0 - start) < 0.6);
    }
}

#[test]
fn a_link_teleports_a_body_of_the_games_and_says_so() {
    let level = json!({
        "world": { "size": [20, 10] },
        "floors": { "roof": { "elevation": 3, "rect": [10, 0, 10, 10] } },
        "places": { "flag": { "circle": [18, 5, 1], "floor": "roof" } },
        "links": { "ladder": { "from": [9, 5], "to": [11, 5], "to_floor": "roof", "seconds": 1 } },
    });
    let pack =
        Pack::solo("return behavior { run = { 'go_to', target = 'flag' } }", "body = 'host'\n[world]\nmap = 'host'");
    let mut game = Game::new(pack.project().level(level), Start::Seed(1)).unwrap();
    let path = game.path("hero", Vec2::new(5.0, 5.0), Spot { position: Vec2::new(18.0, 5.0), floor: Some("roof") });
    let corners: Vec<_> =
        path.unwrap().unwrap().iter().map(|it| format!("{} {} {:?}", it.position, it.floor, it.link)).collect();
    assert_eq!(corners, ["[9, 5] ground None", "[11, 5] roof Some(\"ladder\")", "[18, 5] roof None"]);

    play(&mut game, 300, freely);
    let pose = game.poses(1.0).next().unwrap();
    assert_eq!((pose.floor, pose.elevation, pose.position.x > 16.5), ("roof", 3.0, true));
    assert!(game.events().contains(&Event::Teleported { agent: agent(FIRST) }));
}

#[test]
fn a_level_comes_from_the_game_or_else_from_the_preview() {
    let pack = hosted_level("preview = 'maps/yard.map'\n[walls.hedge]\nheight = 1\nrect = [1, 1, 1, 1]");
    pack.write(
        "maps/yard.map",
        &format!("type octile\nheight 8\nwidth 30\nmap\n{}", format!("{}\n", ".".repeat(30)).repeat(8)),
    );
    assert_eq!(pack.sim().size(), Vec2::new(30.0, 8.0));
    assert_eq!(start(&pack).sim().size(), Vec2::new(30.0, 8.0));
    let mut game = Game::new(pack.project().level(open_level()), Start::Seed(1)).unwrap();
    assert_eq!(game.sim().size(), Vec2::new(20.0, 10.0));
    game.remove_wall("hedge").unwrap();

    refused(Sim::new(&hosted_level("").project(), 1).map(drop), "needs a `preview` level, or a `size`");
    let bare = hosted_level("size = [21, 11]");
    assert!(bare.sim().size() == Vec2::new(21.0, 11.0) && bare.project().archive().is_ok());
    assert_eq!(Sim::new(&bare.project().level(open_level()), 1).unwrap().size(), Vec2::new(20.0, 10.0));
    refused(Sim::new(&Pack::solo(WALKER, "").project().level(open_level()), 1).map(drop), "write `map = \"host\"`");
    let extending = hosted_level("preview = 'nowhere.tmx'");
    extending.write("own.toml", "extends = 'test'\nworld.size = [25, 25]");
    assert_eq!(Sim::new(&extending.project().sibling("own"), 1).unwrap().size(), Vec2::splat(25.0));
}

#[test]
fn those_whom_the_preview_would_place_are_for_the_game_to_spawn() {
    let pack = Pack::new(
        "[world]\nmap = 'host'\npreview = 'a.tmx'\nsolid = 'layer:Walls'\n[groups.guards]\nat = 'class:Guard'",
    );
    let mut game = Game::new(pack.project().level(open_level()), Start::Seed(1)).unwrap();
    assert_eq!(game.poses(1.0).count(), 0);
    assert_eq!(game.spawn(Spawn::new("guards", Vec2::ONE)).unwrap(), agent(FIRST));
}

#[test]
fn walkers_go_round_what_the_game_builds_during_the_run() {
    let pack = hosted_level("");
    let mut game = Game::new(pack.project().level(open_level()), Start::Seed(1)).unwrap();
    let sees_goal = |game: &Game| game.line_of_sight(Vec2::new(5.0, 5.0), Vec2::new(18.0, 5.0)).unwrap();
    play(&mut game, 10, freely);
    game.add_wall("crates", json!({ "rect": [9, 0, 1, 8] })).unwrap();
    assert!(!sees_goal(&game));
    let mut lowest: f32 = 0.0;
    for _ in 0..130 {
        game.step();
        lowest = lowest.max(position(&game).y);
    }
    assert!(lowest > 8.0 && position(&game).x > 10.0, "{lowest} {}", position(&game));
    game.move_wall("crates", Vec2::new(1.0, 4.0)).unwrap();
    assert!(sees_goal(&game));

    let mut level = open_level();
    level["walls"] = json!({ "bar": { "rect": [16, 0, 0.5, 10] } });
    level["doors"] = json!({ "gate": { "line": [[3, 1], [3, 2]] } });
    game.set_level(level).unwrap();
    assert_eq!(game.path("hero", Vec2::new(5.0, 5.0), Vec2::new(18.0, 5.0)).unwrap(), None);
    game.open_door("gate", true).unwrap();
    game.remove_wall("bar").unwrap();
    game.remove_wall("crates").unwrap();
    play(&mut game, 200, freely);
    assert!(position(&game).x > 17.0 && game.sim().doors().all(|door| door.open));
}

fn act_started(game: &mut Game) -> ActId {
    game.step();
    let events = game.events();
    let [Event::Spawned { .. }, Event::ActStarted { act, name, arguments }] = &events[..] else { panic!("{events:?}") };
    assert_eq!((name.as_str(), arguments), ("swing", &json!({ "seconds": 1, "at": [1.0, 2.0] })));
    *act
}

fn emitted(name: &str, data: Json) -> Event {
    Event::Emitted { agent: Some(agent(FIRST)), name: name.into(), data }
}

#[test]
fn an_act_ends_when_and_how_the_game_says() {
    for (outcome, event) in
        [(Ok(json!(7)), emitted("hit", json!(7))), (Err(json!("parried")), emitted("missed", json!("parried")))]
    {
        let mut game = start(&Pack::solo(FENCER, ""));
        let act = act_started(&mut game);
        play(&mut game, 100, freely);
        assert_eq!((game.events(), game.sim().activity(act.agent).as_str()), (Vec::new(), "main:swing/act"));
        game.end_act(act, outcome).unwrap();
        refused(game.end_act(act, Ok(Json::Null)), "ended or cancelled");
        play(&mut game, 3, freely);
        assert_eq!(game.events(), [event]);
    }
}

#[test]
fn the_game_hears_of_an_act_that_is_cancelled() {
    let pack = Pack::solo(FENCER, "");
    let mut game = start(&pack);
    let act = act_started(&mut game);
    let cancelled = Event::ActCancelled { act, name: "swing".into() };
    game.send(act.agent, "flinch", Json::Null).unwrap();
    play(&mut game, 3, freely);
    assert_eq!(game.events(), std::slice::from_ref(&cancelled));
    refused(game.end_act(act, Ok(Json::Null)), "ended or cancelled");

    let mut game = start(&pack);
    act_started(&mut game);
    game.remove(act.agent).unwrap();
    assert_eq!(game.events(), [cancelled, Event::Removed { agent: act.agent }]);
}

#[test]
fn an_act_outlasts_a_reload_and_is_asked_for_again_after_a_save() {
    let pack = Pack::solo(FENCER, "");
    let mut game = start(&pack);
    let act = act_started(&mut game);
    pack.write("scripts/main.lua", &FENCER.replace("'hit'", "'struck'"));
    game.reload().unwrap();
    play(&mut game, 3, freely);
    assert_eq!(game.events(), []);

    let mut resumed = Game::new(pack.project(), Start::Save(game.sim().save())).unwrap();
    assert_eq!(act_started(&mut resumed), act);
    resumed.end_act(act, Ok(json!(1))).unwrap();
    play(&mut resumed, 3, freely);
    assert_eq!(resumed.events(), [emitted("struck", json!(1))]);
}

#[test]
fn with_no_game_an_act_takes_its_seconds_and_one_with_no_name_is_an_error() {
    let mut sim = Pack::solo(FENCER, "").sim();
    sim.run(19);
    assert_eq!(sim.activity(agent(FIRST)), "main:swing/act");
    sim.run(6);
    assert_eq!(sim.activity(agent(FIRST)), "main:rest");

    let mut sim = Pack::solo("return behavior { run = { 'act', seconds = 1 } }", "").sim();
    sim.step();
    assert!(sim.errors()[0].message.contains("needs a `name`"));
}

#[test]
fn a_game_spawns_sets_params_and_reads_items_bones_and_the_hud() {
    let main = "return behavior { args = { 'word?' }, params = { pace = 1 }, update = function(self, agent)
      hud.say(`{self.word} {self.pace} {agent.public.life}`) hud.bar('life', 0.5) agent:steer(vec(1, 0)) end }";
    let pack = Pack::new("[groups.hero]\ncount = 0\nrun = 'main'\n[items.coin]\ncount = 0").script("main", main);
    let mut game = start(&pack);
    let spawn = Spawn::new("hero", Vec2::new(3.0, 4.0)).args(json!({ "word": "hail" })).public(json!({ "life": 9 }));
    let hero = game.spawn(spawn).unwrap();
    let coin = game.spawn_item("coin", Vec2::new(8.0, 9.0)).unwrap();
    for pace in [2, 3] {
        assert_eq!(game.set(&format!("params.main.pace={pace}")).unwrap(), Vec::<String>::new());
    }
    refused(game.set("params.main.paec=4"), "did you mean `pace`?");
    game.bones(1.0);
    play(&mut game, 20, freely);
    assert_eq!(
        game.hud(),
        [HudItem::Bar { agent: hero, name: "life", share: 0.5 }, HudItem::Speech { agent: hero, text: "hail 3 9" }]
    );
    let items: Vec<_> = game.items().iter().map(|item| (item.number, item.kind.to_owned(), item.position)).collect();
    assert_eq!(items, [(coin, "coin".to_owned(), Vec2::new(8.0, 9.0))]);
    game.remove_item(coin).unwrap();
    assert_eq!(game.items(), []);

    let [before, halfway, now] = [0.0, 0.5, 1.0].map(|blend| game.poses(blend).next().unwrap().position);
    assert!(now.x - before.x > 0.05 && halfway.distance(before.midpoint(now)) < 1e-5);
    let bones = game.bones(1.0);
    let head = bones.iter().find(|bone| bone.name == "Head").unwrap();
    assert_eq!(bones[head.parent.unwrap()].name, "Neck");
    assert!(Vec2::new(head.position[0], head.position[2]).distance(now) < 0.3 && head.position[1] > 1.3);
}

#[test]
fn a_pack_loads_from_the_games_own_bytes() {
    let pack = Pack::solo(WALKER, "");
    let files = ["test.toml", "scripts/main.lua"].map(|path| (path.to_owned(), pack.read(path).into_bytes()));
    let zipped = Project::from_archive("castle.zip", &pack.project().archive().unwrap(), &builtins()).unwrap();
    let hashes = [pack.project(), zipped, Project::from_files("castle", files, &builtins())].map(|project| {
        let mut game = Game::new(project, Start::Seed(1)).unwrap();
        play(&mut game, 50, freely);
        (game.sim().hash(), position(&game).x > 7.0)
    });
    assert_eq!(hashes, [(hashes[0].0, true); 3]);
    refused(Project::from_archive("castle.zip", b"junk", &builtins()), "castle.zip");
}

#[test]
fn what_is_refused_says_why_and_changes_nothing() {
    let pack = Pack::solo(WALKER, "body = 'host'\n[groups.dogs]\n[world]\nmap = 'host'");
    let mut game = Game::new(pack.project().level(open_level()), Start::Seed(1)).unwrap();
    let hash = game.sim().hash();
    let hero = agent(FIRST);
    let here = Vec2::new(5.0, 5.0);
    for stale in [0, 99, u32::MAX].map(agent) {
        refused(game.remove(stale), "is not in the world now");
        refused(game.release(stale), "is not in the world now");
        refused(game.can_see(hero, stale), "is not in the world now");
        refused(game.report(vec![Report::new(stale, here, Vec2::ZERO)]), "is not in the world now");
        refused(game.end_act(ActId { agent: stale, number: 1 }, Ok(Json::Null)), "is not in the world now");
    }
    for nowhere in [Vec2::NAN, Vec2::INFINITY, Vec2::new(-1.0, 5.0), Vec2::splat(1e30)] {
        refused(game.report(vec![Report::new(hero, nowhere, Vec2::ZERO)]), "is not in the world, which runs");
        refused(game.spawn(Spawn::new("dogs", nowhere)), "is not in the world");
        refused(game.place(hero, nowhere, 0.0), "is not in the world");
        refused(game.path("hero", here, nowhere), "is not in the world");
        refused(game.line_of_sight(nowhere, here), "is not in the world");
    }
    refused(game.report(vec![Report::new(hero, here, Vec2::NAN)]), "is no velocity");
    refused(game.report(vec![Report::new(hero, here, Vec2::ZERO).heading(f32::NAN)]), "a heading cannot be NaN");
    refused(game.report(vec![Report::new(hero, here, Vec2::ZERO).floor("attic")]), "there is no floor `attic`");
    refused(game.report(vec![Report::new(agent(2), here, Vec2::ZERO)]), "`body = \"host\"`");
    refused(game.spawn(Spawn::new("dgos", here)), "did you mean `dogs`?");
    refused(game.spawn(Spawn::new("dogs", here).args(json!([1]))), "must be an object");
    refused(game.spawn_item("coin", here), "there is no kind of item");
    refused(game.remove_item(0), "is not in the world now");
    refused(game.remove_wall("shed"), "there is no wall `shed`");
    refused(game.add_wall("shed", json!({ "rect": [1, 1, f32::NAN, 1] })), "`rect` holds a null");
    refused(game.add_wall("shed", json!({ "rcet": [1, 1, 1, 1] })), "did you mean `rect`?");
    refused(game.add_wall("shed", json!(3)), "needs a shape");
    refused(game.set_level(json!({ "world": { "size": [20, 10] }, "wals": {} })), "did you mean `walls`?");
    refused(game.set_level(json!([])), "needs a size");
    assert_eq!(game.sim().hash(), hash);

    let both = vec![Report::new(agent(99), here, Vec2::ZERO), Report::new(hero, Vec2::ONE, Vec2::ZERO)];
    refused(game.report(both), "#99");
    assert_eq!(position(&game), Vec2::ONE, "one bad report does not hold up the rest");
}

/// Does one thing at random, which is often absurd.
pub fn meddle(game: &mut Game, random: &mut Pcg32) {
    let mut number = |usual: f32| match random.random_range(0..30) {
        0 => [f32::NAN, f32::INFINITY, -1e30, 0.0, usual][random.random_range(0..5)],
        _ => random.random_range(0.0..usual),
    };
    let at = Vec2::new(number(20.0), number(10.0));
    let velocity = Vec2::new(number(50.0), number(50.0));
    let size = number(4.0);
    let last = game.poses(1.0).last().map_or(0, |pose| pose.agent.number());
    let someone = agent(random.random_range(last.saturating_sub(6)..last + 2));
    let name = ["a", "b", "c"][random.random_range(0..3)];
    let _ = match random.random_range(0..14) {
        0 => game.spawn(Spawn::new("hero", at).heading(size)).map(drop),
        1 => game.spawn(Spawn::new("dogs", at)).map(drop),
        2 => game.remove(someone),
        3 => game.add_wall(name, json!({ "rect": [at.x, at.y, size, 2] })),
        4 => game.move_wall(name, at),
        5 => game.remove_wall(name),
        6 => game.place(someone, at, size),
        7 => game.release(someone),
        8 => game.spawn_item("coin", at).map(drop),
        9 => game.end_act(ActId { agent: someone, number: random.random_range(0..12) }, Ok(json!(size))),
        10 => game.path("dogs", at, velocity).map(drop),
        11 if size < 0.5 => game.set_level(json!({ "world": { "size": [at.x + 10.0, 10] } })),
        _ => game.report(vec![Report::new(someone, at, velocity)]),
    };
}

pub fn busy_pack() -> Pack {
    let main = "return machine { start = 'walk', states = {
      walk = { run = function() return { 'go_to', target = world:random_point() } end,
        transitions = { { on = 'done', to = 'work' }, { on = 'failed', to = 'work' }, { after = 1, to = 'work' } } },
      work = { run = { 'act', name = 'dig' }, transitions = { { on = 'done', to = 'walk' }, { after = 1, to = 'walk' } } } } }";
    Pack::solo(main, "body = 'host'\n[groups.dogs]\nrun = 'main'\ngait = 'steps'\n[items.coin]\n[world]\nmap = 'host'")
}

pub fn busy_game(pack: &Pack, seed: u64) -> Game {
    Game::new(pack.project().level(open_level()), Start::Seed(seed)).unwrap()
}

#[test]
fn nothing_that_a_game_does_panics_the_engine_or_spoils_a_number() {
    let pack = busy_pack();
    for seed in 0..8 {
        let mut game = busy_game(&pack, seed);
        let mut random = Pcg32::seed_from_u64(seed);
        for _ in 0..400 {
            meddle(&mut game, &mut random);
            game.step();
            assert!(game.poses(0.5).all(|pose| pose.position.is_finite() && pose.velocity.is_finite()), "seed {seed}");
            assert!(game.bones(0.5).iter().all(|bone| bone.position.iter().all(|it| it.is_finite())), "seed {seed}");
        }
    }
}
