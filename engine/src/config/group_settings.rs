//! The table of a group's settings. The reader, the JSON schema, the editor's sliders, the notices that an edit needs
//! a restart and the manual's reference all come from it.
//!
//! To add a setting, add its row here, and give it a field that `GroupSpec::read` fills in by the row's key.

use super::setting::{GroupSetting, SettingDefault, SettingKind, SliderEnd, Topic};
use crate::world::MOST_AGENTS;
use crate::world::limits::FURTHEST;

const fn number(min: f64, max: f64) -> SettingKind {
    SettingKind::Number { min, max }
}

const fn number_or_range(min: f64, max: f64) -> SettingKind {
    SettingKind::NumberOrRange { min, max }
}

/// In the order of the editor's panel. The manual has them by topic.
#[rustfmt::skip]
pub const GROUP_SETTINGS: &[GroupSetting] = &[
    GroupSetting::new("extends", Topic::Start, SettingKind::Text)
        .help("A group of another scenario to take the settings from, as \"dependency/scenario/group\".")
        .details("See [Borrowing a group](packs.md#borrowing-a-group).")
        .hidden(),

    GroupSetting::new("run", Topic::Activity, SettingKind::Activity)
        .help("The activity that each agent runs.")
        .details("See [Activities](activities.md)."),

    GroupSetting::new("args", Topic::Activity, SettingKind::Table)
        .help("The arguments of that activity, such as { target = \"home\" }.")
        .details("Write a point as `[x, y]`."),

    GroupSetting::new("count", Topic::Start, SettingKind::Whole { min: 0, max: MOST_AGENTS as u32 })
        .help("The number of agents.")
        .details("Use 0 for a group that is filled later by `world:spawn` or `agent:join`.")
        .by_default(SettingDefault::Described("one for each point of `at`, or else 1"))
        .slider(0.0, SliderEnd::At(100.0))
        .only_at_start(),

    GroupSetting::new("speed", Topic::Body, number_or_range(0.0, 1000.0))
        .help("The top speed.")
        .details("Nothing can push an agent whose `speed` is 0.")
        .unit("metres a second")
        .by_default(SettingDefault::Number(1.4))
        .slider(0.0, SliderEnd::At(10.0)),

    GroupSetting::new("sight.range", Topic::Senses, number(0.0, 1e6))
        .help("How far they see.")
        .details("It can be written with the next key, as `sight = { range = 10, fov_deg = 360 }`.")
        .unit("metres")
        .by_default(SettingDefault::Number(10.0))
        .slider(0.0, SliderEnd::WorldDiagonal),

    GroupSetting::new("sight.fov_deg", Topic::Senses, number(0.0, 360.0))
        .help("The whole width of their field of view.")
        .unit("degrees")
        .by_default(SettingDefault::Number(360.0))
        .slider(0.0, SliderEnd::At(360.0)),

    GroupSetting::new("sight.partial", Topic::Senses, SettingKind::Flag)
        .help("Whether they see a body when only one of its edges shows.")
        .details("Otherwise they see it only when its middle shows. See [Partial sight](#partial-sight).")
        .by_default(SettingDefault::Flag(false)),

    GroupSetting::new("hearing.range", Topic::Senses, number(0.0, 1e6))
        .help("How far they hear.")
        .details("Each sound also has a range of its own.")
        .unit("metres")
        .by_default(SettingDefault::Unlimited { number: 2.0 * FURTHEST as f64, words: "no limit" })
        .slider(0.0, SliderEnd::WorldDiagonal),

    GroupSetting::new("gait", Topic::Body, SettingKind::Word { options: &["forces", "steps"], noun: Some("gait") })
        .help("How they move.")
        .details("See [Movement](movement.md).")
        .by_default(SettingDefault::Word("forces")),

    GroupSetting::new("body", Topic::Body, SettingKind::Word { options: &["engine", "host"], noun: None })
        .help("Who moves them: the engine, or a game, from the velocity that the engine asks for.")
        .details("With no game, the engine does. See [In a game](games.md#bodies-that-the-game-moves).")
        .by_default(SettingDefault::Word("engine")),

    GroupSetting::new("look", Topic::Body, SettingKind::Text)
        .help("What they are drawn as: person, dog, sheep, bird, fish, vehicle, disc, or the path of a PNG image.")
        .details("See [Showing the game](showing.md#looks)."),

    GroupSetting::new("radius", Topic::Body, number_or_range(0.01, 100.0))
        .help("The radius of the body.")
        .unit("metres")
        .by_default(SettingDefault::Number(0.25))
        .slider(0.05, SliderEnd::At(2.0)),

    GroupSetting::new("height", Topic::Body, number_or_range(0.01, 100.0))
        .help("The height of the body.")
        .details("It sees over [walls](ground.md#what-a-wall-blocks) that are lower, and is seen over them.")
        .unit("metres")
        .by_default(SettingDefault::Number(1.7))
        .slider(0.1, SliderEnd::At(4.0)),

    GroupSetting::new("solid", Topic::Body, SettingKind::Flag)
        .help("Whether an agent is kept from overlapping other bodies.")
        .details("One that is not solid still cannot overlap a wall.")
        .by_default(SettingDefault::Flag(true)),

    GroupSetting::new("min_speed", Topic::Body, number(0.0, 1000.0))
        .help("The lowest speed.")
        .details("It may not be above `speed`, or above its `min` if that is a range.")
        .unit("metres a second")
        .by_default(SettingDefault::Number(0.0))
        .slider(0.0, SliderEnd::Setting("speed")),

    GroupSetting::new("acceleration", Topic::Body, number(0.01, 1e6))
        .help("The most that an agent's velocity can change in a second.")
        .unit("metres a second squared")
        .by_default(SettingDefault::Unlimited { number: f64::INFINITY, words: "no limit" })
        .slider(0.1, SliderEnd::At(20.0)),

    GroupSetting::new("turn_rate_deg", Topic::Body, number(1.0, 1e6))
        .help("How fast an agent can turn, in the forces gait.")
        .unit("degrees a second")
        .by_default(SettingDefault::Number(360.0))
        .slider(1.0, SliderEnd::At(1080.0)),

    GroupSetting::new("think_rate", Topic::Activity, number(0.001, 1000.0))
        .help("How often each agent thinks.")
        .details("The thinks are staggered across the agents. Drives still act on every tick.")
        .unit("thinks a second")
        .by_default(SettingDefault::Unlimited { number: f64::INFINITY, words: "every tick" })
        .slider(0.1, SliderEnd::TickRate),

    GroupSetting::new("prey", Topic::Activity, SettingKind::Names)
        .help("The groups or tags that these agents hunt, such as [\"thieves\"].")
        .details("This sets what the [relations](lua.md#targets-and-selectors) mean."),

    GroupSetting::new("color", Topic::Attributes, SettingKind::Color)
        .help("A CSS name, or \"#rrggbb\".")
        .by_default(SettingDefault::Described("the next of eight colours")),

    GroupSetting::new("tags", Topic::Attributes, SettingKind::Names)
        .help("Names that selectors match, such as [\"armed\"]."),

    GroupSetting::new("at", Topic::Start, SettingKind::Positions)
        .help("Their starting points, such as [[2, 3], [4, 3]].")
        .details("Use it in place of `spawn`. It may be [map selectors](levels.md#selectors) for things in the map. \
                  An agent that does not fit at its starting point is moved, with a warning.")
        .only_at_start(),

    GroupSetting::new("spawn", Topic::Start, SettingKind::Place)
        .help("A place to scatter the agents in.")
        .details("If you replace an inherited `at` with `spawn`, set `count` too, or the group has one agent.")
        .by_default(SettingDefault::Described("anywhere free"))
        .only_at_start(),

    GroupSetting::new("floor", Topic::Start, SettingKind::Text)
        .help("The floor that they start on.")
        .details("See [Floors](ground.md#floors).")
        .by_default(SettingDefault::Described("that of `spawn`, or else `\"ground\"`"))
        .only_at_start(),

    GroupSetting::new("costs", Topic::Body, SettingKind::Table)
        .help("What a metre of a place costs them, by its name or tag, such as { mud = 0.5, road = inf }.")
        .details("See [Cost and speed](ground.md#cost-and-speed)."),

    GroupSetting::new("heading_deg", Topic::Start, number(-360.0, 360.0))
        .help("The way that they face at the start: 0 is +x, and 90 is +y.")
        .unit("degrees")
        .by_default(SettingDefault::Described("0 with `at`, or else random"))
        .slider(-180.0, SliderEnd::At(180.0))
        .only_at_start(),

    GroupSetting::new("public", Topic::Attributes, SettingKind::Table)
        .help("Data for scripts to read, such as { life = 100 }.")
        .details("Each agent starts with its own copy.")
        .only_at_start(),

    GroupSetting::new("roadmap", Topic::Senses, SettingKind::Word { options: &["whole", "explored"], noun: None })
        .help("How much of the roadmap they know.")
        .details("`\"explored\"` limits [what an agent knows](roadmap.md#visits) to where it has been.")
        .by_default(SettingDefault::Word("whole")),

    GroupSetting::new("remember", Topic::Senses, SettingKind::Words { options: &["sightings", "visits"] })
        .help("What they record from the start of the run, such as [\"sightings\", \"visits\"].")
        .details("An edit to it takes effect on a reload. See [What agents remember](#what-agents-remember).")
        .by_default(SettingDefault::Described("inferred from their scripts")),

    GroupSetting::new("params", Topic::Activity, SettingKind::Params)
        .help("Params for this group only.")
        .details("See [Params](#params).")
        .hidden(),
];

/// The row for a key that the engine itself spells out.
pub fn group_setting(key: &str) -> &'static GroupSetting {
    let row = GROUP_SETTINGS.iter().find(|setting| setting.key == key);
    row.unwrap_or_else(|| panic!("`{key}` has no row in GROUP_SETTINGS"))
}

/// The keys that may stand in `[groups.NAME]` itself.
pub fn group_keys() -> Vec<&'static str> {
    without_repeats(GROUP_SETTINGS.iter().map(|setting| setting.table().unwrap_or(setting.key)))
}

/// The keys of a group that hold a small table of settings, as `sight` does.
pub fn group_tables() -> Vec<&'static str> {
    without_repeats(GROUP_SETTINGS.iter().filter_map(GroupSetting::table))
}

/// Whether a key of a group may hold a table that is written on one line: a small table of settings, or a range.
pub fn is_written_inline(key: &str) -> bool {
    let takes_range = |setting: &GroupSetting| matches!(setting.kind, SettingKind::NumberOrRange { .. });
    group_tables().contains(&key) || GROUP_SETTINGS.iter().any(|setting| setting.key == key && takes_range(setting))
}

/// The settings in one of a group's small tables.
pub fn settings_in_table(table: &str) -> impl Iterator<Item = &'static GroupSetting> {
    GROUP_SETTINGS.iter().filter(move |setting| setting.table() == Some(table))
}

fn without_repeats(keys: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut distinct = Vec::new();
    for key in keys {
        if !distinct.contains(&key) {
            distinct.push(key);
        }
    }
    distinct
}
