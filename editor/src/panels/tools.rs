//! The tools that select, move, draw and erase in the world.

use eframe::egui::{PointerButton, Pos2, Response, Ui};
use zaroff_engine::Vec2;
use zaroff_session::{Command, Drawing, Handle, Pointer, Run};

use super::context::PanelContext;
use super::widgets;
use crate::camera::FloorOnScreen;
use crate::layout::Pane;

/// Points by which the pointer may miss a handle, or the edge of what is selected.
const REACH: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Move,
    Draw(Drawing),
    Slot,
    Group,
    Item,
    Erase,
}

impl Tool {
    /// These are to hand in every workspace.
    const USUAL: [Self; 2] = [Self::Select, Self::Move];
    const FOR_DRAWING: [Self; 10] = [
        Self::Draw(Drawing::Wall),
        Self::Draw(Drawing::Room),
        Self::Draw(Drawing::Block),
        Self::Draw(Drawing::Door),
        Self::Draw(Drawing::Place),
        Self::Slot,
        Self::Draw(Drawing::Link),
        Self::Group,
        Self::Item,
        Self::Erase,
    ];

    fn label(self) -> String {
        match self {
            Self::Select => "Select".into(),
            Self::Move => "Move".into(),
            Self::Draw(drawing) => format!("{drawing:?}"),
            Self::Slot => "Slot".into(),
            Self::Group => "Group".into(),
            Self::Item => "Item".into(),
            Self::Erase => "Erase".into(),
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Self::Select => "Click to select. Drag to move the view, scroll to zoom",
            Self::Move => "Drag an agent, or anything else",
            Self::Draw(Drawing::Wall) => "Drag to draw a thin wall",
            Self::Draw(Drawing::Room) => "Drag to draw four walls",
            Self::Draw(Drawing::Block) => "Drag to draw a solid rectangle",
            Self::Draw(Drawing::Door) => "Drag along a wall, or across a gap, from the hinge",
            Self::Draw(Drawing::Place) => "Drag to mark out a named area",
            Self::Draw(Drawing::Link) => "Drag from one end of a ladder, stair or jump to the other",
            Self::Slot => "Click in a place, where one of its users is to stand",
            Self::Group => "Click to add a new group of agents",
            Self::Item => "Click to add a new kind of item",
            Self::Erase => "Click something to delete it",
        }
    }

    /// Whether it acts on whatever is under the pointer, rather than only on agents.
    pub fn takes_anything(self) -> bool {
        matches!(self, Self::Move | Self::Erase)
    }
}

/// What a drag is doing.
#[derive(Clone)]
pub enum Dragged {
    Drawing(Drawing),
    /// What the Move tool has grabbed.
    Grabbed,
    Selection,
    Handle(Handle),
    /// A box, to select what is in it.
    Box,
}

#[derive(Clone)]
pub struct Drag {
    pub what: Dragged,
    pub from: Vec2,
    pub to: Vec2,
}

pub struct Tools {
    pub in_hand: Tool,
    pub drag: Option<Drag>,
    /// Metres that drawing and moving snap to. With 0, there is no grid.
    pub grid: f32,
}

impl Default for Tools {
    fn default() -> Self {
        Self { in_hand: Tool::Select, drag: None, grid: 0.25 }
    }
}

fn handle_at<'a>(run: &'a Run, floor: &dyn FloorOnScreen, point: Pos2) -> Option<&'a Handle> {
    let gap = |handle: &&Handle| floor.to_screen(handle.position).distance(point);
    run.selection.handles.iter().filter(|handle| gap(handle) <= REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

impl Tools {
    /// Goes back to selecting. Returns whether another tool was in hand, or something was being dragged.
    pub fn put_down(&mut self) -> bool {
        let was_dragging = self.drag.take().is_some();
        std::mem::take(&mut self.in_hand) != Tool::Select || was_dragging
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, is_drawing: bool) {
        if !is_drawing && !Tool::USUAL.contains(&self.in_hand) {
            self.put_down();
        }
        for tool in Tool::USUAL.into_iter().chain(Tool::FOR_DRAWING.into_iter().filter(|_| is_drawing)) {
            widgets::choice(ui, &mut self.in_hand, tool, tool.label()).on_hover_text(tool.tip());
        }
    }

    fn snapped(&self, ui: &Ui, point: Vec2) -> Vec2 {
        let snaps = self.grid > 0.0 && !ui.input(|input| input.modifiers.shift);
        if snaps { (point / self.grid).round() * self.grid } else { point }
    }

    /// Turns clicks and drags on the world into commands.
    pub fn handle_pointer(
        &mut self,
        ui: &Ui,
        context: &mut PanelContext,
        run: &Run,
        world: &Response,
        floor: &dyn FloorOnScreen,
    ) {
        let Some(point) = world.interact_pointer_pos() else { return };
        let pointer = floor.pointer(point);
        if world.clicked() {
            self.click(ui, context, run, pointer);
        }
        if world.secondary_clicked()
            && let Some(handle) = handle_at(run, floor, point).filter(|_| context.is_drawing)
        {
            context.link.send(Command::DragHandle { handle: handle.clone(), to: None });
        }
        if world.drag_started_by(PointerButton::Primary) {
            let pressed_at = ui.input(|input| input.pointer.press_origin()).unwrap_or(point);
            self.drag = self.begin_drag(ui, context, run, floor, pressed_at);
        }
        let to = self.drag.as_ref().map(|drag| match drag.what {
            Dragged::Drawing(_) | Dragged::Handle(_) => self.snapped(ui, pointer.position),
            // A move snaps by its length, so that what is off the grid keeps its offset.
            Dragged::Grabbed | Dragged::Selection => drag.from + self.snapped(ui, pointer.position - drag.from),
            Dragged::Box => pointer.position,
        });
        if let Some((drag, to)) = self.drag.as_mut().zip(to) {
            drag.to = to;
        }
        if let Some(Drag { what, from, to }) = self.drag.take_if(|_| world.drag_stopped()) {
            context.link.send(match what {
                Dragged::Drawing(drawing) => Command::Draw { drawing, from, to },
                Dragged::Grabbed => Command::Drop { moved_by: to - from },
                Dragged::Selection => Command::MoveSelection(to - from),
                Dragged::Handle(handle) => Command::DragHandle { handle, to: Some(to) },
                Dragged::Box => Command::SelectPartsWithin([from, to]),
            });
        }
    }

    fn click(&mut self, ui: &Ui, context: &mut PanelContext, run: &Run, pointer: Pointer) {
        let snapped = self.snapped(ui, pointer.position);
        let adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        context.link.send(match self.in_hand {
            Tool::Group => Command::AddGroup(snapped),
            Tool::Item => Command::AddItem(snapped),
            Tool::Slot => Command::AddSlot(snapped),
            Tool::Erase => Command::Erase(pointer),
            _ if context.is_drawing => Command::SelectPartAt { pointer, adding },
            _ => Command::SelectAt(pointer),
        });
        // A second click would add a second group, where most often it is meant to select.
        if matches!(self.in_hand, Tool::Group | Tool::Item) {
            self.put_down();
        }
        let is_on_agent =
            pointer.agent.is_some() || run.pointed_at.as_ref().is_some_and(|it| it.pick.agent().is_some());
        if is_on_agent && context.is_at_start {
            context.bring_forward = Some(Pane::Why);
        }
    }

    /// `None` if the drag is to move the view.
    fn begin_drag(
        &self,
        ui: &Ui,
        context: &PanelContext,
        run: &Run,
        floor: &dyn FloorOnScreen,
        point: Pos2,
    ) -> Option<Drag> {
        let pressed = floor.pointer(point);
        let mut from = pressed.position;
        let slack = from.distance(floor.to_world(point + eframe::egui::vec2(REACH, 0.0)));
        let what = match self.in_hand {
            Tool::Draw(drawing) => {
                from = self.snapped(ui, from);
                Dragged::Drawing(drawing)
            }
            Tool::Move => {
                context.link.send(Command::Grab(Some(pressed)));
                Dragged::Grabbed
            }
            Tool::Select if context.is_drawing => match handle_at(run, floor, point) {
                _ if ui.input(|input| input.modifiers.command) => Dragged::Box,
                Some(handle) => Dragged::Handle(handle.clone()),
                None if run.selection.outlines.iter().any(|outline| outline.is_at(from, slack)) => Dragged::Selection,
                None => return None,
            },
            _ => return None,
        };
        Some(Drag { what, from, to: from })
    }
}
