//! Where the states of a machine go in its graph.

use std::collections::BTreeSet;

use eframe::egui::{Rect, pos2, vec2};
use zaroff_engine::inspect::MachineReport;

/// All in points.
const BOX_HEIGHT: f32 = 19.0;
pub const ROW_HEIGHT: f32 = 40.0;
const ABOVE_BOX: f32 = 11.0;
const LEAST_GAP: f32 = 26.0;
const SIDE_MARGIN: f32 = 8.0;

/// The states, in layers by their distance from the start. Those that cannot be reached from there come after.
pub fn layers(machine: &MachineReport) -> Vec<Vec<usize>> {
    let mut placed = BTreeSet::new();
    let mut layers = Vec::new();
    for root in [machine.start].into_iter().chain(0..machine.states.len()) {
        let mut layer = if placed.insert(root) { vec![root] } else { Vec::new() };
        while !layer.is_empty() {
            let onward = machine.transitions.iter().filter(|edge| edge.from.is_some_and(|from| layer.contains(&from)));
            let next = onward.map(|edge| edge.to).filter(|&to| placed.insert(to)).collect();
            layers.push(std::mem::replace(&mut layer, next));
        }
    }
    layers
}

/// The states in the order that they can be reached. A chain runs along a row, and a fork starts a new one.
pub fn rows(machine: &MachineReport, widths: &[f32], width: f32) -> Vec<Vec<usize>> {
    let room = width - 2.0 * SIDE_MARGIN;
    let is_linked =
        |from: usize, to: usize| machine.transitions.iter().any(|edge| edge.from == Some(from) && edge.to == to);
    let mut rows = Vec::new();
    let mut row = Vec::new();
    // The last layer's state, if it had only one.
    let mut chain_end = None;
    for layer in layers(machine) {
        let only_state = if let [state] = layer[..] { Some(state) } else { None };
        let mut starts_row = !chain_end.zip(only_state).is_some_and(|(from, to)| is_linked(from, to));
        chain_end = only_state;
        for state in layer {
            let used: f32 = row.iter().map(|&placed: &usize| widths[placed] + LEAST_GAP).sum();
            if !row.is_empty() && (starts_row || used + widths[state] > room) {
                rows.push(std::mem::take(&mut row));
            }
            starts_row = false;
            row.push(state);
        }
    }
    rows.push(row);
    rows
}

/// The box of each state, with each row spread evenly across an area.
pub fn boxes(rows: &[Vec<usize>], widths: &[f32], area: Rect) -> Vec<Rect> {
    let room = area.width() - 2.0 * SIDE_MARGIN;
    let mut boxes = vec![Rect::NOTHING; widths.len()];
    for (number, row) in rows.iter().enumerate() {
        let gap = (room - row.iter().map(|&state| widths[state]).sum::<f32>()) / row.len() as f32;
        let top = area.top() + number as f32 * ROW_HEIGHT + ABOVE_BOX;
        let mut left = area.left() + SIDE_MARGIN + gap / 2.0;
        for &state in row {
            boxes[state] = Rect::from_min_size(pos2(left, top), vec2(widths[state], BOX_HEIGHT));
            left += widths[state] + gap;
        }
    }
    boxes
}
