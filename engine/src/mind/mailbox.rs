//! The messages of one think, and what has become of each.

use smallvec::SmallVec;

use crate::base::{Handle, Value};
use crate::world::Message;

/// What a handler, or a transition's functions, are called with: the `data` and the `sender` of an event.
pub struct Payload([Value; 2]);

impl Payload {
    pub fn of_message(message: &Message) -> Self {
        let sender = message.sender.map_or(Value::Nil, |sender| Value::Handle(Handle::Agent(sender)));
        Self([message.data.clone(), sender])
    }

    /// The payload of an event that nobody sent.
    pub fn of_data(data: Value) -> Self {
        Self([data, Value::Nil])
    }

    pub fn data(&self) -> &Value {
        &self.0[0]
    }

    pub fn as_args(&self) -> &[Value] {
        &self.0
    }
}

/// Messages are known by their positions in `messages`.
#[derive(Default)]
pub struct Mailbox {
    pub messages: Vec<Message>,
    /// Messages that have fired a transition or ended a step, which what starts next must not react to again.
    pub spent: SmallVec<[usize; 2]>,
    /// Messages that a handler or a transition has taken.
    pub heard: SmallVec<[usize; 2]>,
    /// The scopes of the repertoires that have counted the messages toward an episode.
    pub counted_by: SmallVec<[u32; 2]>,
}

impl Mailbox {
    #[inline]
    pub fn is_spent(&self, index: usize) -> bool {
        self.spent.contains(&index)
    }

    pub fn spend_all(&mut self) {
        self.spent.extend(0..self.messages.len());
    }

    /// Whether anything has taken notice of a message.
    pub fn was_handled(&self, index: usize) -> bool {
        self.heard.contains(&index) || !self.counted_by.is_empty()
    }
}
