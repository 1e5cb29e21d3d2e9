//! A behavior tree as boxes, with its root on the left.

use eframe::egui::{
    Align, Layout, Rect, Sense, Stroke, StrokeKind, TextStyle, TextWrapMode, Ui, UiBuilder, WidgetText, pos2, vec2,
};
use zaroff_engine::inspect::{NodeReport, NodeStatus, SourceQuery};
use zaroff_session::Breakpoint;

use super::context::PanelContext;
use super::{nodes, widgets};

/// All in points.
const BOX_HEIGHT: f32 = 26.0;
const ROW_HEIGHT: f32 = 32.0;
const STEP: f32 = 34.0;
/// What a leaf is given, in telling whether the tree fits. Its own width changes with how it ended.
const LEAF_WIDTH: f32 = 200.0;
const BETWEEN_COLUMNS: f32 = 26.0;
/// For the ring of the breakpoint, and the margins.
const BESIDE_TEXT: f32 = 38.0;

fn children(nodes: &[NodeReport], parent: usize) -> impl Iterator<Item = usize> {
    let depth = nodes[parent].depth;
    (parent + 1..nodes.len())
        .take_while(move |&node| nodes[node].depth > depth)
        .filter(move |&node| nodes[node].depth == depth + 1)
}

/// A first child is level with its parent. But if `is_stepped`, it is below and a little to the right, as all the
/// children are, which takes less width.
fn boxes(ui: &Ui, nodes: &[NodeReport], is_stepped: bool) -> Vec<Rect> {
    let width_of =
        |text: WidgetText| text.into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body).size().x;
    let mut boxes = Vec::new();
    let mut lefts = vec![4.0; nodes.len()];
    let mut top = 6.0;
    for (position, node) in nodes.iter().enumerate() {
        if position > 0 && (is_stepped || node.depth <= nodes[position - 1].depth) {
            top += ROW_HEIGHT;
        }
        let width = width_of(label(ui, nodes, position).into()) + BESIDE_TEXT;
        boxes.push(Rect::from_min_size(ui.cursor().min + vec2(lefts[position], top), vec2(width, BOX_HEIGHT)));
        for child in children(nodes, position) {
            lefts[child] = lefts[position] + if is_stepped { STEP } else { width + BETWEEN_COLUMNS };
        }
    }
    boxes
}

/// A parent does not tell how it ended, since its children would move as that changed.
fn label(ui: &Ui, nodes: &[NodeReport], position: usize) -> eframe::egui::RichText {
    let node = &nodes[position];
    if children(nodes, position).next().is_some() { nodes::title(node).into() } else { nodes::text(ui, node) }
}

pub fn show(ui: &mut Ui, context: &PanelContext, tree: &str, nodes: &[NodeReport], dot: &dyn Fn(&mut Ui, Breakpoint)) {
    let is_stepped = boxes(ui, nodes, false)
        .iter()
        .any(|rect| rect.left() - ui.cursor().left() + LEAF_WIDTH > ui.clip_rect().width());
    let boxes = boxes(ui, nodes, is_stepped);
    ui.allocate_rect(boxes.iter().fold(Rect::NOTHING, |all, rect| all.union(*rect)).expand(4.0), Sense::hover());
    let stroke_of = |ui: &Ui, node: &NodeReport| match node.status {
        NodeStatus::Running => Stroke::new(2.0, ui.visuals().selection.stroke.color),
        _ => Stroke::new(1.0, ui.visuals().weak_text_color()),
    };
    for (position, (node, &rect)) in nodes.iter().zip(&boxes).enumerate() {
        for child in children(nodes, position) {
            let from = if is_stepped { rect.left_bottom() + vec2(STEP / 3.0, 0.0) } else { rect.right_center() };
            let to = boxes[child].left_center();
            let bend = if is_stepped { from.x } else { from.x.midpoint(to.x) };
            ui.painter().line(vec![from, pos2(bend, from.y), pos2(bend, to.y), to], stroke_of(ui, &nodes[child]));
        }
        ui.painter().rect(rect, 5.0, ui.visuals().faint_bg_color, stroke_of(ui, node), StrokeKind::Middle);
        let inside = UiBuilder::new().id_salt(position).max_rect(rect.shrink2(vec2(4.0, 0.0)));
        let ui = &mut ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
        dot(ui, Breakpoint::Node { tree: tree.into(), node: position, label: node.label.clone() });
        let text = label(ui, nodes, position);
        widgets::source_row(ui, context, text, || SourceQuery::Node { tree: tree.into(), node: position });
    }
}
