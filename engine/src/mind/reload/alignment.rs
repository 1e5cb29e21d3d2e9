//! Telling where the entries of a list have gone in an edit, so that what is running can follow its own entry.

use crate::mind::definition::Call;

/// Which entry of the edited list each entry of the old list has become.
pub struct Alignment {
    new_of_old: Vec<Option<usize>>,
    old_of_new: Vec<Option<usize>>,
}

impl Alignment {
    /// Pairs the entries that are the `same`, then those that are only `similar`, and then each that is left with
    /// whatever now stands in its place.
    pub fn new<T>(old: &[T], new: &[T], same: impl Fn(&T, &T) -> bool, similar: impl Fn(&T, &T) -> bool) -> Self {
        let mut alignment = Self { new_of_old: vec![None; old.len()], old_of_new: vec![None; new.len()] };
        let is_same = |before: usize, now: usize| same(&old[before], &new[now]);
        let is_similar = |before: usize, now: usize| similar(&old[before], &new[now]);
        alignment.pair_ends(is_same);
        if old.len() == new.len() {
            // An entry that was changed where it stands must not lose its place to a neighbour that it now equals.
            for index in 0..old.len() {
                if alignment.is_free(index, index)
                    && is_similar(index, index)
                    && !(0..new.len()).any(|now| is_same(index, now))
                {
                    alignment.pair(index, index);
                }
            }
        }
        alignment.pair_in_order(is_same);
        alignment.pair_in_order(is_similar);
        for before in 0..old.len() {
            let now = alignment.place_of(before);
            if now < new.len() && alignment.is_free(before, now) {
                alignment.pair(before, now);
            }
        }
        alignment
    }

    /// A call that is `None` is left to a function, or could not be worked out.
    pub fn of_calls(old: &[Option<Call>], new: &[Option<Call>]) -> Self {
        let call_one_activity = |before: &Option<Call>, now: &Option<Call>| {
            before.as_ref().zip(now.as_ref()).is_some_and(|(before, now)| before.name == now.name)
        };
        Self::new(old, new, PartialEq::eq, call_one_activity)
    }

    /// Where an old entry is now, unless it has been deleted.
    pub fn new_position(&self, old: usize) -> Option<usize> {
        *self.new_of_old.get(old)?
    }

    /// Where a new entry was, unless it has been inserted.
    pub fn old_position(&self, new: usize) -> Option<usize> {
        *self.old_of_new.get(new)?
    }

    /// The position that comes after what is left of the entries above an old one.
    pub fn place_of(&self, old: usize) -> usize {
        let last_above = self.new_of_old.iter().take(old).rev().find_map(|&new| new);
        last_above.map_or(0, |new| new + 1)
    }

    /// Most edits leave both ends of a list alone. Pairing those first keeps equal entries in their own places.
    fn pair_ends(&mut self, fits: impl Fn(usize, usize) -> bool) {
        let old_positions = 0..self.new_of_old.len();
        let new_positions = 0..self.old_of_new.len();
        for (old, new) in old_positions.clone().zip(new_positions.clone()).take_while(|&(old, new)| fits(old, new)) {
            self.pair(old, new);
        }
        for (old, new) in old_positions.rev().zip(new_positions.rev()) {
            if !self.is_free(old, new) || !fits(old, new) {
                break;
            }
            self.pair(old, new);
        }
    }

    fn pair_in_order(&mut self, fits: impl Fn(usize, usize) -> bool) {
        for old in 0..self.new_of_old.len() {
            if self.new_of_old[old].is_some() {
                continue;
            }
            // An entry is likelier to have stayed below those above it than to have moved up past them.
            let place = self.place_of(old);
            let mut candidates = (place..self.old_of_new.len()).chain(0..place);
            if let Some(new) = candidates.find(|&new| self.is_free(old, new) && fits(old, new)) {
                self.pair(old, new);
            }
        }
    }

    fn is_free(&self, old: usize, new: usize) -> bool {
        self.new_of_old[old].is_none() && self.old_of_new[new].is_none()
    }

    fn pair(&mut self, old: usize, new: usize) {
        self.new_of_old[old] = Some(new);
        self.old_of_new[new] = Some(old);
    }
}
