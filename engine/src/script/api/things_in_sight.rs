//! Looking for items by their kind or tag, and for places by their tag.

use super::claims::names_places;
use super::items::ITEMS_SCANNED_PER_FUEL;
use super::permissions::SENSING_FUEL;
use super::selectors::known_selector;
use crate::base::{AgentId, Name, PlaceId, Value};
use crate::script::native::Native;
use crate::world::{Selector, Target};

impl Native<'_, '_> {
    /// The items or places in sight that an argument names, nearest first. It is `None` if the argument is anything
    /// else, and a word that selects agents always means those. Items that are carried are left out.
    #[inline]
    pub fn things_in_sight(&mut self, agent: AgentId, at: i32, within: f32) -> Result<Option<Vec<Target>>, String> {
        if self.stack.is_nil(at) || self.relation(at).is_some() {
            return Ok(None);
        }
        match self.stack.scalar(at) {
            Ok(Value::Text(word)) if known_selector(self.context()?, &word).is_none() => {
                self.look_for(agent, &word, within)
            }
            _ => Ok(None),
        }
    }

    #[inline(never)]
    fn look_for(&mut self, agent: AgentId, word: &Name, within: f32) -> Result<Option<Vec<Target>>, String> {
        let context = self.context()?;
        let world = context.world();
        let is_computed_tag = context.tick_context.library.vocabulary.computes_tags
            && world.select(&Selector::Tag(word.clone()), None).next().is_some();
        let mut things: Vec<Target> = if is_computed_tag {
            return Ok(None);
        } else if world.names_items(word) {
            let loose = world.items_called(word).filter(|(_, item)| item.holder().is_none());
            loose.map(|(item, _)| Target::Item(item)).collect()
        } else if names_places(context, word) {
            let called = world.level.places.numbered().filter(|(_, place)| place.is_called(word));
            called.map(|(index, _)| Target::Place(PlaceId::at(index))).collect()
        } else {
            return Ok(None);
        };
        let scanned = things.len();
        let mut eye = context.eye(agent);
        eye.range = eye.range.min(within);
        things.retain(|&thing| eye.sees(thing));
        let position = eye.position;
        let world = context.world();
        let distance = |thing: &Target| world.space().distance(position, world.locate(*thing, position));
        things.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.stack.burn(scanned / ITEMS_SCANNED_PER_FUEL + things.len() * SENSING_FUEL)?;
        Ok(Some(things))
    }
}
