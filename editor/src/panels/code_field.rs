//! What Source and the console share: the selection in a field, the keys that it takes for itself, and completion.

use std::ops::Range;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Area, Button, Event, EventFilter, Frame, Id, Key, KeyboardShortcut, Label, Modifiers, Order, Pos2, Rect, RichText,
    TextEdit, Ui, vec2,
};
use zaroff_session::Loaded;

use super::widgets;
use crate::code::Language;
use crate::code::completion::{Completion, complete};
use crate::code::lines::Editable;

const MOST_OFFERS_SHOWN: usize = 7;
const POPUP_WIDTH: f32 = 340.0;
const ASK_FOR_OFFERS: KeyboardShortcut = KeyboardShortcut::new(Modifiers::CTRL, Key::Space);

pub fn cursor_at(text: &str, position: usize) -> CCursor {
    CCursor::new(text[..position].chars().count())
}

pub fn position_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.0).map_or(text.len(), |(position, _)| position)
}

pub fn selection(ui: &Ui, id: Id, text: &str) -> Range<usize> {
    let range = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let [start, end] = range.map_or([0, 0], |range| range.sorted_cursors().map(|cursor| position_of(text, cursor)));
    start..end
}

pub fn select(ui: &Ui, id: Id, text: &str, selection: Range<usize>) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let range = CCursorRange::two(cursor_at(text, selection.start), cursor_at(text, selection.end));
    state.cursor.set_char_range(Some(range));
    state.store(ui.ctx(), id);
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Copy)
}

#[derive(Default)]
pub struct CodeField {
    /// Typing that must wait for the next frame, to keep its order with a key that the field takes for itself.
    deferred: Vec<Event>,
    completion: Option<Completion>,
    chosen: usize,
    /// Whether the arrow keys have chosen an offer. Until then, Enter ends the line rather than taking one.
    has_chosen: bool,
    is_asked_for: bool,
    /// Where the cursor was when the offers were made.
    cursor: usize,
    popup: Option<Rect>,
    /// An offer has been clicked, and is yet to be put in.
    is_clicked: bool,
}

impl CodeField {
    pub fn event_filter(&self) -> EventFilter {
        EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: self.completion.is_some() }
    }

    /// Call it before the field is shown. It deals with the keys for completion, and returns any of `own_keys` that
    /// has been pressed.
    pub fn take_key(&mut self, ui: &Ui, id: Id, code: &mut Editable, own_keys: &[Key]) -> Option<KeyboardShortcut> {
        if std::mem::take(&mut self.is_clicked) {
            self.accept(code);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if !ui.memory(|memory| memory.has_focus(id)) {
            self.deferred.clear();
            return None;
        }
        let pressed = self.next_key(ui, own_keys)?;
        let count = self.completion.as_ref().map(|completion| completion.offers.len());
        match (pressed.logical_key, count) {
            (Key::Space, _) => self.is_asked_for = true,
            (Key::Escape, _) => self.completion = None,
            (Key::Tab, Some(_)) if !pressed.modifiers.shift => self.accept(code),
            (Key::Enter, Some(_)) if self.has_chosen => self.accept(code),
            (key @ (Key::ArrowDown | Key::ArrowUp), Some(count)) => {
                self.chosen = (self.chosen + if key == Key::ArrowDown { 1 } else { count - 1 }) % count;
                self.has_chosen = true;
            }
            _ => {
                self.completion = None;
                return Some(pressed);
            }
        }
        None
    }

    /// Takes one key at most, and only if nothing was typed before it in this frame.
    fn next_key(&mut self, ui: &Ui, own_keys: &[Key]) -> Option<KeyboardShortcut> {
        let is_offering = self.completion.is_some();
        let wanted = |event: &Event| {
            let &Event::Key { key, modifiers, pressed: true, .. } = event else { return None };
            let is_for_offers = is_offering && matches!(key, Key::ArrowUp | Key::ArrowDown | Key::Escape);
            let asks = key == ASK_FOR_OFFERS.logical_key && modifiers.ctrl;
            (own_keys.contains(&key) || is_for_offers || asks).then_some(KeyboardShortcut::new(modifiers, key))
        };
        let pressed = ui.input_mut(|input| {
            input.events.splice(..0, self.deferred.drain(..));
            let position = input.events.iter().position(|event| wanted(event).is_some())?;
            let is_first = !input.events[..position].iter().any(is_typing);
            self.deferred.extend(input.events.extract_if(position.., |event| is_typing(event)));
            if is_first { wanted(&self.deferred.remove(0)) } else { None }
        });
        if pressed.is_some_and(|pressed| pressed.logical_key == Key::Space) {
            // Some systems send the space as text too.
            self.deferred.retain(|event| *event != Event::Text(" ".into()));
        }
        if !self.deferred.is_empty() {
            ui.ctx().request_repaint();
        }
        pressed
    }

    fn accept(&mut self, code: &mut Editable) {
        if let Some(Completion { start, offers }) = self.completion.take()
            && code.text.get(start..self.cursor).is_some()
        {
            code.replace(start..self.cursor, &offers[self.chosen].name);
        }
    }

    /// Call it after the field is shown.
    pub fn offer(&mut self, ui: &Ui, output: &TextEditOutput, text: &str, language: Language, loaded: Option<&Loaded>) {
        let cursor = selection(ui, output.response.id, text).end;
        let is_asked_for = std::mem::take(&mut self.is_asked_for);
        let has_typed = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Text(_))));
        let is_on_popup = self
            .popup
            .take()
            .zip(ui.input(|input| input.pointer.latest_pos()))
            .is_some_and(|(popup, at)| popup.contains(at));
        if is_asked_for || (output.response.changed() && (has_typed || self.completion.is_some())) {
            self.completion = complete(text, cursor, language, loaded, is_asked_for);
            self.cursor = cursor;
            self.chosen = 0;
            self.has_chosen = false;
        } else if cursor != self.cursor || !(output.response.has_focus() || is_on_popup) {
            self.completion = None;
        }
        if let Some(start) = self.completion.as_ref().and_then(|completion| text.get(..completion.start)) {
            let word = output.galley.pos_from_cursor(cursor_at(text, start.len()));
            self.show_popup(ui, word.translate(output.galley_pos.to_vec2()));
        }
    }

    /// It goes below the word, or above it in the lower part of the window.
    fn show_popup(&mut self, ui: &Ui, word: Rect) {
        let Some(Completion { offers, .. }) = &self.completion else { return };
        let is_low = word.bottom() > 0.62 * ui.ctx().content_rect().bottom();
        let (pivot, corner): (_, Pos2) = if is_low {
            (eframe::egui::Align2::LEFT_BOTTOM, word.left_top())
        } else {
            (eframe::egui::Align2::LEFT_TOP, word.left_bottom())
        };
        let area = Area::new(Id::unique("completion"))
            .order(Order::Foreground)
            .pivot(pivot)
            .fixed_pos(corner - vec2(8.0, 0.0));
        let shown = area.fade_in(false).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(POPUP_WIDTH);
                ui.spacing_mut().item_spacing.y = 1.0;
                let first = self.chosen.saturating_sub(MOST_OFFERS_SHOWN - 1);
                for (index, offer) in offers.iter().enumerate().skip(first).take(MOST_OFFERS_SHOWN) {
                    let row = Button::selectable(index == self.chosen, RichText::new(&offer.name).monospace());
                    if widgets::named(ui.add(row), &format!("Complete {}", offer.name)).clicked() {
                        self.chosen = index;
                        self.is_clicked = true;
                    }
                }
                ui.separator();
                let offer = &offers[self.chosen];
                show_help(ui, &offer.summary, &offer.help);
                ui.weak(format!("Tab takes it. {} of {}", self.chosen + 1, offers.len()));
            })
        });
        self.popup = Some(shown.response.rect);
    }
}

pub fn show_help(ui: &mut Ui, signature: &str, help: &str) {
    ui.add(Label::new(RichText::new(signature).monospace().strong()).wrap());
    if !help.is_empty() {
        ui.add(Label::new(help).wrap());
    }
}
