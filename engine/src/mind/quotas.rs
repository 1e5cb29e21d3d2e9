//! Counting what callbacks store, send and print in one block of agents, so that no one of them can swamp a tick.

use super::definition::Callback;
use super::suspensions::Suspensions;

/// The size that a message, a print or any other command is counted as.
pub const OUTPUT_BYTES: usize = 1024;
/// A call that hands over fewer bytes than this is not counted.
const LEAST_COUNTED_BYTES: usize = 2048;

/// The bytes that one callback may hand over in a tick.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Over all its calls in one block of agents.
    pub per_block: usize,
    /// Over all its calls by the rules.
    pub for_rules: usize,
}

/// How the callbacks of one block have behaved.
#[derive(Default)]
pub struct Usage {
    /// What has run away in this block.
    pub strikes: Suspensions,
    /// What has run away in a reload's dry runs. It is left out of the later dry runs, and counts for nothing else.
    pub dry_run_strikes: Suspensions,
    /// What each callback has handed over, leaving out its slight calls.
    pub loads: Vec<Load>,
    /// The bytes that the latest call stored or printed, as the VM counted them.
    pub last_call_bytes: usize,
    /// What all the calls have cost, for the scenario's `think_budget`.
    pub callback_fuel: usize,
    /// The agents that are due, and for whom that budget has had no room yet.
    pub waiting_rows: Vec<usize>,
    pub senders: Senders,
    /// The number of messages that are waiting for agents who did not think.
    pub backlog: usize,
}

/// What one callback has handed over in a block.
pub struct Load {
    pub callback: Callback,
    pub bytes: usize,
}

/// Which callback left each of the commands in an outbox.
#[derive(Default)]
pub struct Senders {
    /// Sorted by their first commands.
    calls: Vec<SendingCall>,
}

/// A call that left commands.
struct SendingCall {
    callback: Callback,
    /// The position in the outbox of the first of them.
    first_command: usize,
}

impl Senders {
    /// The callback of the last call to leave a command at this position or before it.
    #[inline]
    pub fn of(&self, command_index: usize) -> Option<Callback> {
        let begun = self.calls.partition_point(|call| call.first_command <= command_index);
        self.calls[..begun].last().map(|call| call.callback)
    }
}

impl Usage {
    /// Counts the call that has just left the commands from `first_command` up to `end_of_commands`. It returns all
    /// that the callback has handed over in this block, or `None` if this call was too slight to count.
    #[inline]
    pub(super) fn count_call(
        &mut self,
        callback: Callback,
        first_command: usize,
        end_of_commands: usize,
    ) -> Option<usize> {
        let commands = end_of_commands.saturating_sub(first_command);
        if commands > 0 {
            self.senders.calls.push(SendingCall { callback, first_command });
        }
        let bytes = self.last_call_bytes + commands * OUTPUT_BYTES;
        (bytes >= LEAST_COUNTED_BYTES).then(|| self.add_load(callback, bytes))
    }

    fn add_load(&mut self, callback: Callback, bytes: usize) -> usize {
        if let Some(load) = self.loads.iter_mut().find(|load| load.callback == callback) {
            load.bytes += bytes;
            return load.bytes;
        }
        self.loads.push(Load { callback, bytes });
        bytes
    }

    /// Forgets the sender of the commands from `first_command` on, which have been taken back.
    pub(super) fn forget_sender(&mut self, first_command: usize) {
        self.senders.calls.pop_if(|call| call.first_command >= first_command);
    }
}
