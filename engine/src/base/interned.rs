//! A name that takes four bytes, for tables that each of very many agents holds.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::RwLock;

use serde::{Deserialize, Serialize, Serializer};

use super::Name;

static NAMES: boxcar::Vec<Name> = boxcar::Vec::new();
static NUMBERS: RwLock<BTreeMap<Name, Interned>> = RwLock::new(BTreeMap::new());

/// Ordered and saved as its text. The text is never freed, so it suits the names of definitions, and not what a script makes up.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(from = "Name")]
pub struct Interned(u32);

impl From<Name> for Interned {
    fn from(name: Name) -> Self {
        let known = NUMBERS.read().expect("nothing panics under this lock").get(&name).copied();
        known.unwrap_or_else(|| {
            let mut numbers = NUMBERS.write().expect("nothing panics under this lock");
            *numbers.entry(name.clone()).or_insert_with(|| Self(NAMES.push(name) as u32))
        })
    }
}

impl Serialize for Interned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl std::ops::Deref for Interned {
    type Target = Name;

    fn deref(&self) -> &Name {
        &NAMES[self.0 as usize]
    }
}

impl Borrow<Name> for Interned {
    fn borrow(&self) -> &Name {
        self
    }
}

impl Ord for Interned {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { Name::cmp(self, other) }
    }
}

impl PartialOrd for Interned {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::fmt::Debug for Interned {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Name::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn goes_by_its_text_whichever_came_first() {
        let [late, early, again] = ["zigzag", "amble", "zigzag"].map(|text| Interned::from(Name::from(text)));
        assert!(early < late && late == again);
        assert_eq!(serde_json::to_string(&late).unwrap(), "\"zigzag\"");
        assert_eq!(serde_json::from_str::<Interned>("\"amble\"").unwrap(), early);
    }
}
