//! The parts of a scenario that can be selected.

use serde::{Deserialize, Serialize};
use zaroff_engine::inspect::{Pick, PickKind, TomlValue};

/// A kind of thing that a scenario names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is a table of a scenario, by that name")]
pub enum Section {
    Groups,
    Walls,
    Doors,
    Places,
    Links,
    Items,
    Floors,
}

impl Section {
    /// In the order in which to list them.
    pub const ALL: [Self; 7] =
        [Self::Groups, Self::Walls, Self::Doors, Self::Places, Self::Links, Self::Items, Self::Floors];

    /// What one of its things is called.
    pub fn noun(self) -> &'static str {
        self.key().trim_end_matches('s')
    }

    /// Its key in a scenario.
    pub fn key(self) -> &'static str {
        match self {
            Self::Groups => "groups",
            Self::Walls => "walls",
            Self::Doors => "doors",
            Self::Places => "places",
            Self::Links => "links",
            Self::Items => "items",
            Self::Floors => "floors",
        }
    }

    /// The names and tables of all its things.
    pub fn tables(self, scenario: &TomlValue) -> &[(String, TomlValue)] {
        scenario.get(self.key()).map(TomlValue::entries).unwrap_or_default()
    }
}

/// One part of a scenario.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    /// The world, and the keys at the top of the file.
    World,
    /// One table, such as `[walls.shed]`.
    Table {
        /// Its kind.
        section: Section,
        /// Its name.
        name: String,
    },
    /// One of a place's slots.
    Slot {
        /// The place's name.
        place: String,
        /// Counted from 0.
        number: usize,
    },
}

impl Part {
    /// The table of this name.
    pub fn named(section: Section, name: &str) -> Self {
        Self::Table { section, name: name.into() }
    }

    pub(crate) fn of_pick(pick: &Pick) -> Self {
        let section = match pick.kind {
            PickKind::Agent(_) => Section::Groups,
            PickKind::Door => Section::Doors,
            PickKind::Wall => Section::Walls,
            PickKind::Place => Section::Places,
            PickKind::Link => Section::Links,
            PickKind::Item => Section::Items,
            PickKind::Slot(number) => return Self::Slot { place: pick.name.clone(), number },
        };
        Self::named(section, &pick.name)
    }

    /// What kind of thing it is.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::World => "world",
            Self::Table { section, .. } => section.noun(),
            Self::Slot { .. } => "slot",
        }
    }

    /// What to call it in a sentence.
    pub fn title(&self) -> String {
        match self {
            Self::World => "the world".into(),
            Self::Table { name, .. } => name.clone(),
            Self::Slot { place, number } => format!("slot {} of {place}", number + 1),
        }
    }

    /// What the scenario writes of it. What comes from a map may have nothing.
    pub fn table<'a>(&self, scenario: &'a TomlValue) -> Option<&'a TomlValue> {
        match self {
            Self::World => Some(scenario),
            Self::Table { section, name } => scenario.get_nested([section.key(), name]),
            Self::Slot { place, number } => scenario.get_nested(["places", place, "slots"])?.items().get(*number),
        }
    }

    /// Whether the scenario puts it, or an end of it, on a floor.
    pub(crate) fn is_on(&self, floor: &str, scenario: &TomlValue) -> bool {
        let table = self.table(scenario);
        let floor_under = |key: &str| table.and_then(|table| table.get(key)?.as_text()).unwrap_or("ground");
        match self {
            Self::World => true,
            Self::Table { section: Section::Floors, name } => name == floor,
            Self::Table { section: Section::Links, .. } => {
                [floor_under("from_floor"), floor_under("to_floor")].contains(&floor)
            }
            Self::Table { .. } => floor_under("floor") == floor,
            Self::Slot { place, .. } => Self::named(Section::Places, place).is_on(floor, scenario),
        }
    }
}
