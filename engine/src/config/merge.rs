//! Laying one TOML document over another, as `extends` and `--set` do.

use toml_edit::Key;

use super::document::{Data, Node};
use crate::base::{Code, Diagnostic, suggest};

impl Node {
    /// Lays `upper` over this. Tables merge key by key, and anything else is replaced.
    pub fn merge(&mut self, upper: Self) {
        match (&mut self.data, upper.data) {
            (Data::Table(entries), Data::Table(upper_entries)) => {
                for (key, upper_node) in upper_entries {
                    match entries.iter_mut().find(|(other, _)| *other == key) {
                        Some((_, node)) => node.merge(upper_node),
                        None => entries.push((key, upper_node)),
                    }
                }
            }
            (_, data) => *self = Self { data, ..upper },
        }
    }

    /// Fills in the keys that this table lacks from `lower`. Its own keys keep their order, and come first.
    pub fn fill_in_from(&mut self, lower: Self) {
        let Data::Table(entries) = &mut self.data else { return };
        let Data::Table(lower_entries) = lower.data else { return };
        for (key, lower_node) in lower_entries {
            match entries.iter_mut().find(|(other, _)| *other == key) {
                Some((_, node)) => node.fill_in_from(lower_node),
                None => entries.push((key, lower_node)),
            }
        }
    }

    /// Takes out what the `remove` of `upper` lists. It is called before `upper` is merged in.
    pub fn remove_listed(&mut self, upper: &Self) -> Result<(), Diagnostic> {
        let Some(list) = upper.get("remove") else { return Ok(()) };
        for item in list.items_or_self() {
            let Some(keys) = item.as_text().and_then(|text| Key::parse(text).ok()) else {
                let message = format!("`remove` lists dotted keys, such as \"walls.shed\", not {}", item.show());
                return Err(Diagnostic::at(Code::BadValue, &item.span, message));
            };
            self.remove_nested(&keys, item)?;
        }
        Ok(())
    }

    /// `listed` is the item of `remove` that the keys came from.
    fn remove_nested(&mut self, keys: &[Key], listed: &Self) -> Result<(), Diagnostic> {
        let Some((key, inner_keys)) = keys.split_first() else { return Ok(()) };
        let key = key.get();
        let Some(index) = self.keys().position(|other| other == key) else {
            let advice = suggest(key, self.keys(), "take it off the list");
            let message = format!("there is no `{key}` to remove in {}; {advice}", listed.show());
            return Err(Diagnostic::at(Code::UnknownKey, &listed.span, message));
        };
        let Data::Table(entries) = &mut self.data else { unreachable!("only a table has keys") };
        if inner_keys.is_empty() {
            entries.remove(index);
            return Ok(());
        }
        let (_, inner) = &mut entries[index];
        inner.remove_nested(inner_keys, listed)
    }
}
