//! Which agents a run holds, and in which row of its arrays each one is.
//!
//! An `AgentId` is a serial number, and is never used again. Bodies, minds and the like are packed in rows, in the
//! order of those numbers. An agent's row falls when removed agents before it are forgotten, so no row is ever stored.

use serde::{Deserialize, Serialize};

use crate::base::AgentId;

/// Serial numbers that share one page of the index.
const PAGE: usize = 256;
/// The row of an agent that has been forgotten, or has never been. It is beyond the end of every array.
const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    /// By row, and so ascending.
    ids: Vec<AgentId>,
    /// Agents that have ever been added, which is also the next serial number.
    spawned: u32,
    /// `None` as long as nobody has been forgotten, and so every agent's row is its serial number.
    #[serde(skip)]
    index: Option<Box<RowIndex>>,
}

/// From serial number to row in two reads. A page in which nobody is left costs four bytes.
#[derive(Clone, Debug)]
struct RowIndex {
    /// Where each page begins in `rows`. Pages with nobody in them share the first.
    page_starts: Vec<u32>,
    rows: Vec<u32>,
}

impl RowIndex {
    fn new(ids: &[AgentId]) -> Self {
        let mut index = Self { page_starts: Vec::new(), rows: vec![NO_ROW; PAGE] };
        for (row, &id) in ids.iter().enumerate() {
            index.push(id, row);
        }
        index
    }

    /// `id` must be above all those before it.
    fn push(&mut self, id: AgentId, row: usize) {
        let page = id.0 as usize / PAGE;
        if page >= self.page_starts.len() {
            self.page_starts.resize(page, 0);
            self.page_starts.push(self.rows.len() as u32);
            self.rows.extend([NO_ROW; PAGE]);
        }
        self.rows[self.page_starts[page] as usize + id.0 as usize % PAGE] = row as u32;
    }

    #[inline]
    fn row(&self, id: AgentId) -> u32 {
        let start = self.page_starts.get(id.0 as usize / PAGE).copied().unwrap_or(0);
        self.rows.get(start as usize + id.0 as usize % PAGE).copied().unwrap_or(NO_ROW)
    }
}

impl Roster {
    /// `ids` must ascend, and all be below `spawned`.
    pub fn new(ids: Vec<AgentId>, spawned: u32) -> Self {
        let mut roster = Self { ids, spawned, index: None };
        roster.reindex();
        roster
    }

    /// Builds what is left out of a keyframe.
    pub(super) fn reindex(&mut self) {
        let has_gaps = self.ids.len() < self.spawned as usize;
        self.index = has_gaps.then(|| Box::new(RowIndex::new(&self.ids)));
    }

    /// The agent in each row.
    #[inline]
    pub fn ids(&self) -> &[AgentId] {
        &self.ids
    }

    /// Agents that have ever been added.
    pub fn spawned(&self) -> u32 {
        self.spawned
    }

    /// An agent's row. For one that is not on the roster, that is beyond the last.
    #[inline(always)]
    pub fn row(&self, id: AgentId) -> usize {
        match &self.index {
            None => id.0 as usize,
            Some(index) => index.row(id) as usize,
        }
    }

    /// Gives the next serial number the next row.
    pub(super) fn add(&mut self) -> AgentId {
        let id = AgentId(self.spawned);
        if let Some(index) = &mut self.index {
            index.push(id, self.ids.len());
        }
        self.ids.push(id);
        self.spawned += 1;
        id
    }

    /// Keeps the rows for which `kept` is true.
    pub(super) fn retain(&mut self, kept: &[bool]) {
        retain_rows(&mut self.ids, kept);
        self.reindex();
    }
}

/// Keeps the items for which `kept` is true, and gives back memory after a great fall in their number.
pub fn retain_rows<T>(rows: &mut Vec<T>, kept: &[bool]) {
    let mut verdicts = kept.iter();
    rows.retain(|_| verdicts.next().is_none_or(|&is_kept| is_kept));
    if rows.capacity() > 4 * rows.len() {
        rows.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn finds_each_agent_in_its_row_and_the_forgotten_in_none(
            rounds in prop::collection::vec((0usize..700, 1usize..400), 1..6),
        ) {
            let mut roster = Roster::default();
            for (added, every) in rounds {
                let kept: Vec<bool> = (0..roster.ids().len()).map(|row| row % every == 0).collect();
                roster.retain(&kept);
                for _ in 0..added {
                    roster.add();
                }
                for id in (0..roster.spawned() + 300).map(AgentId) {
                    match roster.ids().binary_search(&id) {
                        Ok(row) => prop_assert_eq!(roster.row(id), row),
                        Err(_) => prop_assert!(roster.row(id) >= roster.ids().len()),
                    }
                }
            }
        }
    }
}
