//! What has happened in a run, for the panels to read. Every list is capped, and loses its oldest first.

use std::collections::VecDeque;
use std::path::PathBuf;

use zaroff_engine::inspect::{Decision, SourceLine};
use zaroff_engine::{AgentId, Entry, Severity};

use crate::json_text::json_text;
use crate::lanes::Lanes;
use crate::series::AllSeries;

const MOST_LOG_LINES: usize = 20_000;
const MOST_CONSOLE_LINES: usize = 300;
const MOST_MARKERS: usize = 5000;
const MOST_DECISIONS: usize = 100_000;
/// How many of the latest markers a new one is compared with, so as not to repeat one.
const MARKERS_COMPARED: usize = 8;

/// How some text should strike the reader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// Neither good nor bad.
    Plain,
    /// Of little importance.
    Faint,
    /// Something worked.
    Good,
    /// Something may be wrong.
    Warning,
    /// Something failed.
    Bad,
}

/// One line of the log.
pub struct LogLine {
    /// When it was written.
    pub tick: u64,
    /// How to show it.
    pub tone: Tone,
    /// What it says.
    pub text: String,
}

/// A line that was typed into the console, or some of the answer.
pub struct ConsoleLine {
    /// How to show it.
    pub tone: Tone,
    /// What it says.
    pub text: String,
}

/// What the status line says.
#[derive(Clone)]
pub struct Status {
    /// How to show it.
    pub tone: Tone,
    /// What it says.
    pub text: String,
    /// Whether playing on takes it away.
    pub(crate) ends_on_play: bool,
    /// Whether the next command of any kind does.
    pub(crate) ends_on_command: bool,
}

impl Status {
    pub(crate) fn new(tone: Tone, text: String) -> Self {
        Self { tone, text, ends_on_play: tone == Tone::Bad, ends_on_command: false }
    }

    pub(crate) fn passing_error(text: String) -> Self {
        Self { ends_on_command: true, ..Self::new(Tone::Bad, text) }
    }

    pub(crate) fn paused(reason: &str) -> Self {
        Self { ends_on_play: true, ..Self::new(Tone::Warning, format!("Paused: {reason}")) }
    }
}

/// What a marker on the timeline stands for, from the least to the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkerKind {
    /// An agent emitted an event.
    Event,
    /// The designer changed the run, the scenario or a script.
    Change,
    /// A break paused the run.
    Pause,
    /// An agent began to get nowhere.
    Trouble,
    /// A script failed.
    Error,
}

/// A moment that is marked on the timeline.
#[derive(Clone)]
pub struct Marker {
    /// When it was.
    pub tick: u64,
    /// What it stands for.
    pub kind: MarkerKind,
    /// Whom it is about.
    pub agent: Option<AgentId>,
    /// What happened.
    pub text: String,
}

/// Something that the designer must decide. Each holds a file's path from the pack's folder.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// The scenario's file has changed since the first unsaved edit.
    ChangedOnDisk(String),
    /// What was learned would replace this file.
    Replace(String),
}

/// A file that is ready for the designer's own editor.
pub struct FileToOpen {
    /// Where it is on disk.
    pub path: PathBuf,
    /// The line to open it at.
    pub line: u32,
}

/// What the run came to before the last branch left it behind.
pub struct OldRun {
    /// The last tick that the two runs share.
    pub branched_at: u64,
    /// The furthest tick that it had been run to.
    pub last_tick: u64,
    /// Those after the branch.
    pub markers: Vec<Marker>,
    /// From its start.
    pub series: AllSeries,
}

/// What has happened in a run.
#[derive(Default)]
pub struct Record {
    /// Prints, events and problems, in order.
    pub log: VecDeque<LogLine>,
    /// The moments that are marked on the timeline.
    pub markers: VecDeque<Marker>,
    /// The numbers to plot.
    pub series: AllSeries,
    /// What each agent was doing.
    pub lanes: Lanes,
    /// `None` until there has been a branch.
    pub old_run: Option<OldRun>,
    /// What was typed into the console, and the answers.
    pub console: VecDeque<ConsoleLine>,
    /// The last thing that the session had to say.
    pub status: Option<Status>,
    /// For the window to take, and ask.
    pub question: Option<Question>,
    /// For the window to take, and show.
    pub line_to_show: Option<SourceLine>,
    /// For the window to take, and show in Source, by its path from the pack's folder.
    pub file_to_show: Option<String>,
    /// For the window to take, and open in another program.
    pub file_to_open: Option<FileToOpen>,
    /// Those of every agent, in order.
    pub(crate) decisions: VecDeque<Decision>,
}

fn push_capped<T>(list: &mut VecDeque<T>, most: usize, item: T) {
    if list.len() == most {
        list.pop_front();
    }
    list.push_back(item);
}

/// An agent's number, or the rules.
pub fn speaker(agent: Option<AgentId>) -> String {
    agent.map_or("rules".into(), |agent| format!("#{}", agent.number()))
}

impl Record {
    /// Makes way for a new run. The console is the designer's own, and stays.
    pub(crate) fn clear(&mut self) {
        *self = Self { console: std::mem::take(&mut self.console), ..Self::default() };
    }

    /// What came after `tick`, until `last_tick`, becomes the old run.
    pub(crate) fn branch(&mut self, tick: u64, last_tick: u64) {
        let markers = self.markers.iter().filter(|marker| marker.tick > tick).cloned().collect();
        self.old_run = Some(OldRun { branched_at: tick, last_tick, markers, series: self.series.clone() });
        self.lanes.truncate(tick);
        self.log.retain(|line| line.tick <= tick);
        self.markers.retain(|marker| marker.tick <= tick);
        self.decisions.retain(|decision| decision.tick <= tick);
        self.series.truncate(tick);
    }

    pub(crate) fn add_log_line(&mut self, tick: u64, tone: Tone, text: &str) {
        push_capped(&mut self.log, MOST_LOG_LINES, LogLine { tick, tone, text: text.replace('\n', " ") });
    }

    pub(crate) fn add_console_line(&mut self, tone: Tone, text: String) {
        push_capped(&mut self.console, MOST_CONSOLE_LINES, ConsoleLine { tone, text });
    }

    pub(crate) fn add_marker(&mut self, tick: u64, kind: MarkerKind, agent: Option<AgentId>, text: String) {
        let mut latest = self.markers.iter().rev().take(MARKERS_COMPARED);
        if latest.any(|marker| marker.tick == tick && marker.text == text) {
            return;
        }
        if self.markers.len() == MOST_MARKERS {
            // Events can come by the thousand, and must not push out the one error.
            let oldest_event = self.markers.iter().position(|marker| marker.kind == MarkerKind::Event);
            self.markers.remove(oldest_event.unwrap_or(0));
        }
        self.markers.push_back(Marker { tick, kind, agent, text });
    }

    pub(crate) fn add_decisions(&mut self, decisions: Vec<Decision>) {
        for decision in decisions {
            push_capped(&mut self.decisions, MOST_DECISIONS, decision);
        }
    }

    pub(crate) fn add_entries(&mut self, now: u64, entries: Vec<Entry>) {
        for entry in entries {
            self.add_entry(now, entry);
        }
    }

    fn add_entry(&mut self, now: u64, entry: Entry) {
        match entry {
            Entry::Printed { agent, text, .. } => {
                self.add_log_line(now, Tone::Plain, &format!("{}: {text}", speaker(agent)));
            }
            Entry::Event { agent, name, data, .. } => {
                let data = if data.is_null() { String::new() } else { format!(" with {}", json_text(&data)) };
                let text = format!("{} emitted {name}{data}", speaker(agent));
                self.add_log_line(now, Tone::Faint, &text);
                self.add_marker(now, MarkerKind::Event, agent, text);
            }
            Entry::Problem(problem) => {
                let text = format!("{}: {}", problem.location(), problem.message);
                if problem.severity == Severity::Error {
                    self.add_log_line(now, Tone::Bad, &text);
                    self.add_marker(now, MarkerKind::Error, None, text);
                } else {
                    self.add_log_line(now, Tone::Warning, &text);
                }
            }
            Entry::Trouble { tick: began, agent, text, .. } => {
                self.add_log_line(now, Tone::Warning, &text);
                self.add_marker(began, MarkerKind::Trouble, Some(agent), text);
            }
            _ => {}
        }
    }
}
