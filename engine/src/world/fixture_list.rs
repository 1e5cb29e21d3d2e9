//! The walls, or the places, of a level: those that the scenario writes, and those that the rules have added.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::LazyLock;

use glam::Vec2;

use super::fixture::Fixture;

/// The rules' additions are numbered from here, so that they never take a slot which a reload may need.
pub const FIRST_ADDED: usize = 1 << 31;

#[derive(Clone, Debug, Default)]
pub struct FixtureList {
    /// By slot.
    pub(super) written: Vec<Fixture>,
    pub(super) added: BTreeMap<usize, Fixture>,
}

impl FixtureList {
    pub fn new(written: Vec<Fixture>) -> Self {
        Self { written, added: BTreeMap::new() }
    }

    /// Those that are present, in order, each with the index of its id.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Fixture)> {
        let added = self.added.iter().map(|(&index, fixture)| (index, fixture));
        self.written.iter().enumerate().chain(added).filter(|(_, fixture)| fixture.present)
    }

    /// Those that are present.
    pub fn iter(&self) -> impl Iterator<Item = &Fixture> {
        self.numbered().map(|(_, fixture)| fixture)
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.numbered().find(|(_, fixture)| fixture.name == name).map(|(index, _)| index)
    }

    pub(super) fn get_mut(&mut self, index: usize) -> Option<&mut Fixture> {
        self.written.get_mut(index).or_else(|| self.added.get_mut(&index))
    }
}

/// An addition that was removed long ago has been forgotten, and one absent fixture stands for all of those.
impl Index<usize> for FixtureList {
    type Output = Fixture;

    #[inline]
    fn index(&self, index: usize) -> &Fixture {
        static FORGOTTEN: LazyLock<Fixture> = LazyLock::new(|| Fixture::absent("gone".into(), Vec2::ZERO));
        self.written.get(index).or_else(|| self.added.get(&index)).unwrap_or_else(|| &FORGOTTEN)
    }
}
