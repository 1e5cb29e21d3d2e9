//! Tables of values, with those that have changed lately lit.

use std::collections::BTreeMap;

use eframe::egui::{RichText, Ui};
use zaroff_engine::AgentId;
use zaroff_engine::inspect::SourceQuery;
use zaroff_session::Tone;

use super::context::PanelContext;
use super::widgets;
use crate::theme::Colored;
use crate::words::Row;

/// Simulated seconds that a changed value stays lit.
const LIT_SECONDS: f64 = 1.5;

struct ShownValue {
    text: String,
    /// `None` if it has not changed since its table was first shown.
    changed_at: Option<f64>,
}

/// Which values of one agent, or of the rules, have changed lately.
#[derive(Default)]
pub struct Changes {
    agent: Option<AgentId>,
    /// Simulated seconds.
    now: f64,
    /// By table and key, as they were last shown.
    tables: BTreeMap<String, BTreeMap<String, ShownValue>>,
}

impl Changes {
    /// Says whose values are about to be shown, and at what time.
    pub fn begin_frame(&mut self, agent: Option<AgentId>, now: f64) {
        if self.agent != agent {
            *self = Self { agent, ..Self::default() };
        }
        self.now = now;
    }

    /// Shows a table, with what has changed lit. `query` leads from a key to its line.
    pub fn rows(
        &mut self,
        ui: &mut Ui,
        context: &PanelContext,
        table: &str,
        rows: Vec<Row>,
        query: impl Fn(String) -> SourceQuery,
    ) {
        // Only the keys of this frame are kept, or a table that is keyed by agents would grow for ever.
        let mut before = self.tables.remove(table);
        let mut shown = BTreeMap::new();
        for Row { name, value } in rows {
            let changed_at = before.as_mut().and_then(|before| match before.remove(&name) {
                Some(old) if old.text == value => old.changed_at,
                _ => Some(self.now),
            });
            let is_lit = changed_at.is_some_and(|changed_at| (0.0..=LIT_SECONDS).contains(&(self.now - changed_at)));
            let bullet = if is_lit { "• " } else { "" };
            let line = RichText::new(format!("{bullet}{name} = {}", widgets::clipped(&value))).monospace();
            let line = if is_lit { line.color(Tone::Warning.color(ui)) } else { line };
            widgets::source_row(ui, context, line, || query(name.clone()));
            shown.insert(name, ShownValue { text: value, changed_at });
        }
        self.tables.insert(table.into(), shown);
    }
}
