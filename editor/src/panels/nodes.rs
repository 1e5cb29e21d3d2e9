//! A behavior tree, with how each of its nodes last ended.

use eframe::egui::{RichText, Sense, Stroke, Ui, pos2, vec2};
use zaroff_engine::inspect::{NodeReport, NodeStatus, SourceQuery};
use zaroff_session::Tone;

use super::context::PanelContext;
use super::widgets::{self, source_row};
use crate::theme::Colored;

/// Points from one level of the tree to the next.
const INDENT: f32 = 11.0;
/// In a larger tree, only the children of nodes that are running are shown.
const MOST_SHOWN_WHOLE: usize = 60;

pub fn show(ui: &mut Ui, context: &PanelContext, tree: &str, nodes: &[NodeReport]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut folded_at = None;
    for (position, node) in nodes.iter().enumerate() {
        if folded_at.is_some_and(|depth| node.depth > depth) {
            continue;
        }
        folded_at = (nodes.len() > MOST_SHOWN_WHOLE && node.status != NodeStatus::Running).then_some(node.depth);
        ui.horizontal_top(|ui| {
            branches(ui, node.depth, &nodes[position + 1..]);
            source_row(ui, context, text(ui, node), || SourceQuery::Node { tree: tree.into(), node: position });
        });
    }
}

/// The lines that join a node to its parent, and its ancestors to their later children.
fn branches(ui: &mut Ui, depth: usize, later: &[NodeReport]) {
    let (rect, _) = ui.allocate_exact_size(vec2(INDENT * depth as f32, ui.spacing().interact_size.y), Sense::hover());
    let stroke = Stroke::new(1.0, ui.visuals().weak_text_color());
    for level in 1..=depth {
        let x = rect.left() + INDENT * (level as f32 - 0.6);
        let goes_on = later.iter().find(|node| node.depth <= level).is_some_and(|node| node.depth == level);
        if goes_on || level == depth {
            let bottom = if goes_on { rect.bottom() } else { rect.center().y };
            ui.painter().line_segment([pos2(x, rect.top()), pos2(x, bottom)], stroke);
        }
        if level == depth {
            ui.painter().line_segment([pos2(x, rect.center().y), pos2(rect.right() + 4.0, rect.center().y)], stroke);
        }
    }
}

pub fn text(ui: &Ui, node: &NodeReport) -> RichText {
    let title = title(node);
    let ended = |how: &str, tone: Tone| RichText::new(format!("{title}: {how}")).color(tone.color(ui));
    let is_condition = node.kind == "condition";
    match (node.status, &node.interrupted_by) {
        (NodeStatus::Untried, _) => RichText::new(&title).weak(),
        (NodeStatus::Running, _) => widgets::highlighted(ui, RichText::new(&title)),
        (NodeStatus::Done, _) => ended(if is_condition { "yes" } else { "done" }, Tone::Good),
        (NodeStatus::Failed, _) => ended(if is_condition { "no" } else { "failed" }, Tone::Bad),
        (NodeStatus::Cancelled, Some(cause)) => ended(&format!("interrupted by {cause}"), Tone::Warning),
        (NodeStatus::Cancelled, None) => ended("cancelled", Tone::Faint),
    }
}

pub fn title(node: &NodeReport) -> String {
    let NodeReport { kind, label, rounds, .. } = node;
    let what = match (kind.as_str(), node.limit) {
        ("call" | "condition", _) => return label.clone(),
        ("timeout" | "cooldown", Some(seconds)) => format!("{kind} {seconds} s"),
        ("loop" | "retry", Some(times)) => format!("{kind}, {rounds} of {times}"),
        ("parallel", Some(need)) => format!("{kind}, needs {need}"),
        _ if node.reactive => format!("reactive {kind}"),
        _ => kind.clone(),
    };
    if label == kind { what } else { format!("{label} ({what})") }
}
