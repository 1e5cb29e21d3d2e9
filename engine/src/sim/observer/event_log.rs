//! The events that nobody has taken yet.

use std::collections::VecDeque;

use crate::sim::event::Event;
use crate::world::{Message, World};

/// Events kept for a caller that never takes them. The oldest go first.
const MOST_EVENTS: usize = 1 << 20;

#[derive(Default)]
pub struct EventLog(VecDeque<PendingEvent>);

enum PendingEvent {
    Ready(Event),
    /// Its data is put into JSON only if someone asks for it.
    Emitted {
        tick: u64,
        message: Message,
    },
}

impl EventLog {
    pub fn add(&mut self, event: Event) {
        self.push(PendingEvent::Ready(event));
    }

    pub fn emitted(&mut self, tick: u64, message: Message) {
        self.push(PendingEvent::Emitted { tick, message });
    }

    fn push(&mut self, event: PendingEvent) {
        if self.0.len() == MOST_EVENTS {
            self.0.pop_front();
        }
        self.0.push_back(event);
    }

    pub fn take(&mut self, world: &World) -> impl Iterator<Item = Event> {
        self.0.drain(..).map(|pending| match pending {
            PendingEvent::Ready(event) => event,
            PendingEvent::Emitted { tick, message } => Event::Emitted {
                tick,
                agent: message.sender,
                name: message.name.into(),
                data: world.to_json(&message.data),
            },
        })
    }
}
