//! Arguments that select agents.

use crate::base::{Code, Handle, Name, Value, nearest};
use crate::mind::Context;
use crate::script::native::Native;
use crate::world::Selector;

/// What a warning costs of a call's budget.
const WARNING_FUEL: usize = 100;

/// A relation, a group, or a tag that something gives to agents.
#[inline]
pub fn known_selector(context: &Context, name: &str) -> Option<Selector> {
    let script_tag = || context.tick_context.library.vocabulary.tags.get(name).cloned().map(Selector::Tag);
    context.world().selector(name).or_else(script_tag)
}

impl Native<'_, '_> {
    #[inline]
    pub fn selector(&mut self, at: i32) -> Result<Selector, String> {
        if let Some(relation) = self.relation(at) {
            return Ok(relation);
        }
        let value = self.value(at, "the selector")?;
        self.selector_of(&value)
    }

    /// An argument such as `"prey"`. Those are the commonest selectors, so they are known without copying the string.
    #[inline]
    pub fn relation(&self, at: i32) -> Option<Selector> {
        self.stack.with_bytes(at, Selector::relation).flatten()
    }

    pub fn selector_of(&mut self, value: &Value) -> Result<Selector, String> {
        match value {
            Value::Nil => Ok(Selector::Anyone),
            Value::Handle(Handle::Agent(agent)) => Ok(Selector::One(*agent)),
            Value::Text(name) => match known_selector(self.context()?, name) {
                Some(selector) => Ok(selector),
                None => self.unknown_selector(name, &[]),
            },
            other => Err(format!(
                "a selector is a group, a tag, \"prey\", \"predator\", \"friend\" or \"own_group\", not {}",
                other.kind()
            )),
        }
    }

    /// A selector that is applied on behalf of whoever is calling. The rules are nobody's prey, predator or friend, so to
    /// them those words can only be the names of groups.
    pub fn callers_selector(&mut self, at: i32) -> Result<Selector, String> {
        let selector = self.selector(at)?;
        if !selector.is_relation() || self.context()?.me().is_some() {
            return Ok(selector);
        }
        let name = self.display(at);
        match self.world()?.group_named(&name) {
            Some(group) => Ok(Selector::Group(group)),
            None => Err(format!("`{name}` depends on which agent is asking, so the rules must name a group or a tag")),
        }
    }

    /// A name one slip from a real one, or from one of the `other_words`, is an error. Any other may be a group that
    /// only some scenarios have, so it selects nobody, with a warning.
    pub(super) fn unknown_selector(&mut self, name: &Name, other_words: &[&str]) -> Result<Selector, String> {
        let context = self.context()?;
        if context.world().names_items(name) {
            return Err(format!(
                "`{name}` means items, and this needs agents or one target; pick an item with `agent:nearest(\"{name}\")`"
            ));
        }
        let vocabulary = &context.tick_context.library.vocabulary;
        if vocabulary.computes_tags {
            return Ok(Selector::Tag(name.clone()));
        }
        let groups = context.world().groups.iter().map(|group| group.name.as_str());
        let tags = vocabulary.tags.iter().map(Name::as_str);
        let relations = Selector::RELATIONS.map(|(word, _)| word);
        let items = context.world().item_kinds.iter().map(|kind| kind.name.as_str());
        if let Some(meant) =
            nearest(name, groups.chain(tags).chain(relations).chain(items).chain(other_words.iter().copied()))
        {
            return Err(format!("there is no group or tag `{name}`; did you mean `{meant}`?"));
        }
        self.warn_of_unknown_name(format!("no group, and no agent's tag, is called `{name}`, so this selects nobody"))?;
        Ok(Selector::Tag(name.clone()))
    }

    /// Warns if no agent can ever have this tag.
    pub fn check_tag_is_given(&mut self, tag: &Name) -> Result<(), String> {
        let vocabulary = &self.context()?.tick_context.library.vocabulary;
        if vocabulary.computes_tags || vocabulary.tags.contains(tag) {
            return Ok(());
        }
        let advice = match nearest(tag, &vocabulary.tags) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "add it to a group's `tags`".into(),
        };
        self.warn_of_unknown_name(format!("nothing gives an agent the tag `{tag}`, so this is always false; {advice}"))
    }

    fn warn_of_unknown_name(&mut self, message: String) -> Result<(), String> {
        self.warn(Code::UnknownName, message);
        self.stack.burn(WARNING_FUEL)
    }
}
