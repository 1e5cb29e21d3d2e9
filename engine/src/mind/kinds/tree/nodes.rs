//! What each kind of node does in one think.

use smallvec::SmallVec;

use crate::base::Value;
use crate::learning::draw_by_weight;
use crate::mind::activity::{Activity, Slot, TreeState};
use crate::mind::call::{Call, Given, parse_amount};
use crate::mind::decision::DecisionKind;
use crate::mind::error_location::StepPosition;
use crate::mind::kinds::find;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::progress::{NodeState, NodeStatus};
use crate::mind::thinker::Thinker;
use crate::mind::tree_definition::{GoesOnAfter, Node, Rule, children_from};

/// Nodes within nodes, counting those of the trees that a tree runs inside.
const DEEPEST_NODES: u32 = 300;

pub enum Progress {
    Running,
    /// Its status is `Done` or `Failed`.
    Ended(Outcome),
}

/// An error is one of the tree's own functions, and ends the whole tree.
type Ticked = Result<Progress, Outcome>;

/// One think of a tree. Nodes are known by their positions.
pub struct TreeRun<'r> {
    pub activity: &'r mut Activity,
    pub state: &'r mut TreeState,
    pub nodes: &'r [Node],
    /// The last that was asked.
    pub last_condition: Option<usize>,
}

impl Progress {
    fn done_if(is_done: bool) -> Self {
        Self::Ended(Outcome::new(if is_done { Status::Done } else { Status::Failed }, Value::Nil))
    }

    fn failed(why: &str) -> Self {
        Self::Ended(Outcome::new(Status::Failed, Value::text(why)))
    }

    /// How a node ends that has gone on to its last child or round.
    fn run_out(goes_on_after: GoesOnAfter) -> Self {
        Self::done_if(goes_on_after == GoesOnAfter::Done)
    }

    fn leads_on(&self, goes_on_after: GoesOnAfter) -> bool {
        matches!(self, Self::Ended(outcome) if (outcome.status == Status::Done) == (goes_on_after == GoesOnAfter::Done))
    }
}

impl<'r> TreeRun<'r> {
    /// Lets a node go on, or starts it afresh if it is not running.
    pub fn tick(&mut self, thinker: &mut Thinker, node: usize) -> Ticked {
        let is_new = !self.is_running(node);
        if is_new {
            let current = node as u32 + 1;
            self.state.nodes[node] = NodeState { status: NodeStatus::Running, current, ..NodeState::default() };
        }
        if thinker.nodes_deep >= DEEPEST_NODES {
            return Err(thinker.report_runaway(&self.activity.name));
        }
        thinker.nodes_deep += 1;
        let ticked = self.follow_rule(thinker, node, is_new);
        thinker.nodes_deep -= 1;
        if let Ok(Progress::Ended(outcome)) = &ticked {
            let is_done = outcome.status == Status::Done;
            self.state.nodes[node].status = if is_done { NodeStatus::Done } else { NodeStatus::Failed };
        }
        ticked
    }

    #[inline]
    fn follow_rule(&mut self, thinker: &mut Thinker, node: usize, is_new: bool) -> Ticked {
        let nodes = self.nodes;
        match &nodes[node].rule {
            Rule::InOrder { goes_on_after, is_reactive: false } => self.in_order(thinker, node, *goes_on_after),
            Rule::InOrder { goes_on_after, is_reactive: true } => self.reactively(thinker, node, *goes_on_after),
            Rule::Parallel { need } => self.in_parallel(thinker, node, *need, is_new),
            Rule::Random { weights } => self.at_random(thinker, node, weights, is_new),
            Rule::Condition(test) => {
                self.last_condition = Some(node);
                Ok(Progress::done_if(thinker.holds(self.activity, Some(*test), &[])?))
            }
            Rule::Action(action) => {
                thinker.act(self.activity, *action)?;
                Ok(Progress::done_if(true))
            }
            Rule::Invert => Ok(match self.tick(thinker, node + 1)? {
                Progress::Ended(outcome) => Progress::done_if(outcome.status != Status::Done),
                Progress::Running => Progress::Running,
            }),
            Rule::Succeed => Ok(match self.tick(thinker, node + 1)? {
                Progress::Ended(outcome) if outcome.status != Status::Done => Progress::done_if(true),
                progress => progress,
            }),
            Rule::Repeat { goes_on_after, times } => {
                let times = self.limit(thinker, node, times, is_new, "the number of times")?;
                self.repeat(thinker, node, *goes_on_after, times)
            }
            Rule::Timeout { seconds } => {
                let seconds = self.limit(thinker, node, seconds, is_new, "the seconds")?;
                self.with_timeout(thinker, node, seconds, is_new)
            }
            Rule::Cooldown { seconds } => self.with_cooldown(thinker, node, seconds, is_new),
            Rule::Call(call) => self.call(thinker, node, call),
        }
    }

    fn is_running(&self, node: usize) -> bool {
        self.state.nodes[node].status == NodeStatus::Running
    }

    fn current_child(&self, node: usize) -> usize {
        self.state.nodes[node].current as usize
    }

    fn children_from(&self, node: usize, first: usize) -> impl Iterator<Item = usize> + use<'r> {
        let nodes = self.nodes;
        children_from(first, nodes[node].end, move |child| nodes[child].end)
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> + use<'r> {
        self.children_from(node, node + 1)
    }

    fn in_order(&mut self, thinker: &mut Thinker, node: usize, goes_on_after: GoesOnAfter) -> Ticked {
        let mut progress = Progress::run_out(goes_on_after);
        for child in self.children_from(node, self.current_child(node)) {
            self.state.nodes[node].current = child as u32;
            progress = self.tick(thinker, child)?;
            if !progress.leads_on(goes_on_after) {
                break;
            }
        }
        Ok(progress)
    }

    fn reactively(&mut self, thinker: &mut Thinker, node: usize, goes_on_after: GoesOnAfter) -> Ticked {
        let was_running = self.current_child(node);
        let mut progress = Progress::run_out(goes_on_after);
        for child in self.children(node) {
            let comes_first = child < was_running && was_running < self.nodes[node].end && self.is_running(was_running);
            progress = if comes_first && self.nodes[child].has_calls {
                self.tick_in_place_of(thinker, child, was_running)?
            } else {
                self.tick(thinker, child)?
            };
            if !progress.leads_on(goes_on_after) {
                if comes_first && self.is_running(was_running) {
                    self.interrupt(thinker, was_running, child);
                }
                self.state.nodes[node].current = child as u32;
                break;
            }
        }
        Ok(progress)
    }

    /// Ticks a node that comes before a `branch` which is running. Its first `enter` interrupts that.
    fn tick_in_place_of(&mut self, thinker: &mut Thinker, node: usize, branch: usize) -> Ticked {
        let mut leaves = self.take_leaves(branch);
        let mut slots: SmallVec<[&mut Slot; 1]> = leaves.iter_mut().map(|leaf| &mut leaf.slot).collect();
        let ticked = thinker.in_place_of(&mut slots, |thinker| self.tick(thinker, node));
        drop(slots);
        let were_cancelled = leaves.iter().any(|leaf| leaf.slot.running().is_none());
        for Leaf { node, slot } in leaves {
            self.state.put_leaf(node, slot);
        }
        if were_cancelled {
            self.interrupt(thinker, branch, node);
        }
        ticked
    }

    /// `rival` is the earlier child that has failed, succeeded or begun to take time.
    fn interrupt(&mut self, thinker: &mut Thinker, branch: usize, rival: usize) {
        let cause = self.last_condition.filter(|condition| (rival..self.nodes[rival].end).contains(condition));
        let cause = cause.unwrap_or(rival);
        self.cancel(thinker, branch);
        self.state.nodes[branch].interrupted_by = Some(cause as u32);
        thinker.record_for_watchdog(|| DecisionKind::Interrupted {
            tree: self.activity.name.clone(),
            branch: self.nodes[branch].label.clone(),
            by: self.nodes[cause].label.clone(),
            node: cause as u32,
        });
    }

    /// Cancels whatever is running in a branch.
    fn cancel(&mut self, thinker: &mut Thinker, branch: usize) {
        thinker.sleep.wake();
        for mut leaf in self.take_leaves(branch) {
            thinker.cancel(&mut leaf.slot);
        }
        for state in &mut self.state.nodes[branch..self.nodes[branch].end] {
            if state.status == NodeStatus::Running {
                state.status = NodeStatus::Cancelled;
            }
        }
    }

    fn take_leaves(&mut self, branch: usize) -> SmallVec<[Leaf; 1]> {
        let is_within =
            |node: &Option<u32>| node.is_some_and(|it| (branch..self.nodes[branch].end).contains(&(it as usize)));
        let mut taken = SmallVec::new();
        while let Some(position) = self.state.leaf_nodes.iter().position(is_within) {
            let node = self.state.leaf_nodes.remove(position).expect("it is within the branch") as usize;
            taken.push(Leaf { node, slot: self.state.leaves.remove(position) });
        }
        taken
    }

    fn in_parallel(&mut self, thinker: &mut Thinker, node: usize, need: usize, is_new: bool) -> Ticked {
        if is_new {
            self.children(node).for_each(|child| self.state.nodes[child].has_had_its_run = false);
        }
        let mut last_ending = None;
        for child in self.children(node) {
            if !self.state.nodes[child].has_had_its_run {
                // A message that one child spends is still new to the others.
                let spent_before = thinker.mailbox.spent.len();
                let progress = self.tick(thinker, child)?;
                thinker.mailbox.spent.truncate(spent_before);
                if let Progress::Ended(outcome) = progress {
                    self.state.nodes[child].has_had_its_run = true;
                    last_ending = Some(outcome);
                }
            }
            if let Some(status) = self.verdict_of_parallel(node, need) {
                self.children(node).for_each(|child| self.cancel(thinker, child));
                if !is_new {
                    thinker.mailbox.spend_all();
                }
                let deciding = last_ending.filter(|outcome| outcome.status == status);
                return Ok(Progress::Ended(deciding.unwrap_or(Outcome::new(status, Value::Nil))));
            }
        }
        Ok(Progress::Running)
    }

    fn verdict_of_parallel(&self, node: usize, need: usize) -> Option<Status> {
        let states = || self.children(node).map(|child| self.state.nodes[child]);
        let done = states().filter(|state| state.has_had_its_run && state.status == NodeStatus::Done).count();
        let undecided = states().filter(|state| !state.has_had_its_run).count();
        if done >= need { Some(Status::Done) } else { (done + undecided < need).then_some(Status::Failed) }
    }

    fn at_random(&mut self, thinker: &mut Thinker, node: usize, weights: &[Given<f64>], is_new: bool) -> Ticked {
        if is_new {
            thinker.sleep.wake();
            let weigh = |weight| thinker.measure(self.activity, weight, |value| parse_amount(value, "a weight"));
            let weights = weights.iter().map(weigh).collect::<Result<Vec<f64>, Outcome>>()?;
            let drawn = draw_by_weight(&weights, &mut thinker.agent().random);
            let Some(child) = drawn.and_then(|index| self.children(node).nth(index)) else {
                return Ok(Progress::failed("every weight is 0"));
            };
            self.state.nodes[node].current = child as u32;
        }
        self.tick(thinker, self.current_child(node))
    }

    /// A node's times or seconds. A function for them is asked once, as the node begins.
    fn limit(
        &mut self,
        thinker: &mut Thinker,
        node: usize,
        given: &Given<f64>,
        is_new: bool,
        what: &str,
    ) -> Result<f64, Outcome> {
        if is_new {
            self.state.nodes[node].limit = thinker.measure(self.activity, given, |it| parse_amount(it, what))? as f32;
        }
        Ok(if let Given::Fixed(limit) = given { *limit } else { self.state.nodes[node].limit.into() })
    }

    /// The child is started at most once in a think, so that a loop of what takes no time cannot hang.
    fn repeat(&mut self, thinker: &mut Thinker, node: usize, goes_on_after: GoesOnAfter, times: f64) -> Ticked {
        let child = node + 1;
        let has_round_left = |rounds: u32| f64::from(rounds) + 1.0 <= times;
        if !self.is_running(child) && !has_round_left(self.state.nodes[node].rounds) {
            return Ok(Progress::run_out(goes_on_after));
        }
        loop {
            let starts_child = !self.is_running(child);
            let progress = self.tick(thinker, child)?;
            if !progress.leads_on(goes_on_after) {
                return Ok(progress);
            }
            thinker.sleep.wake();
            let rounds = &mut self.state.nodes[node].rounds;
            *rounds = rounds.saturating_add(1);
            if !has_round_left(*rounds) {
                return Ok(progress);
            } else if starts_child {
                return Ok(Progress::Running);
            }
        }
    }

    fn with_timeout(&mut self, thinker: &mut Thinker, node: usize, seconds: f64, is_new: bool) -> Ticked {
        if is_new {
            thinker.sleep.wake();
            self.state.nodes[node].since = thinker.now();
        }
        let since = self.state.nodes[node].since;
        if !is_new && thinker.seconds_waited(since) >= seconds {
            self.cancel(thinker, node + 1);
            return Ok(Progress::failed("timed out"));
        }
        thinker.sleep.set_timer(since, seconds, thinker.context.world());
        self.tick(thinker, node + 1)
    }

    fn with_cooldown(&mut self, thinker: &mut Thinker, node: usize, seconds: &Given<f64>, is_new: bool) -> Ticked {
        let name = &thinker.library.get(self.nodes[node].owner).name;
        if is_new && let Some(began) = thinker.cooldown_began(name) {
            let seconds = thinker.measure(self.activity, seconds, |value| parse_amount(value, "the seconds"))?;
            if thinker.seconds_waited(began) < seconds {
                thinker.sleep.set_timer(began, seconds, thinker.context.world());
                return Ok(Progress::failed("cooling down"));
            }
        }
        let progress = self.tick(thinker, node + 1)?;
        if let Progress::Ended(_) = progress {
            thinker.sleep.wake();
            thinker.begin_cooldown(name);
        }
        Ok(progress)
    }

    fn call(&mut self, thinker: &mut Thinker, node: usize, call: &Given<Call>) -> Ticked {
        let step = StepPosition { method: 0, index: node as u32 };
        thinker.chain.last_mut().expect("a tree runs within its link").step = Some(step);
        let running = self.state.leaf_nodes.iter().position(|&leaf| leaf == Some(node as u32));
        let position = match running {
            Some(position) => position,
            None => {
                thinker.sleep.wake();
                let call = thinker.evaluate(self.activity, call, parse_child)?;
                let script = &thinker.library.get(self.nodes[node].owner).script;
                let slot = thinker.start_from_script(script, &call, None);
                self.state.put_leaf(node, slot)
            }
        };
        thinker.think_slot(&mut self.state.leaves[position]);
        find::take_matches(thinker, self.activity);
        let Some(outcome) = self.state.leaves[position].outcome().map(Outcome::inherited) else {
            return Ok(Progress::Running);
        };
        self.state.leaves.remove(position);
        self.state.leaf_nodes.remove(position);
        if running.is_some() {
            // What comes next must not react again to the message that ended this.
            thinker.mailbox.spend_all();
            thinker.record_ending(&self.activity.name, &self.nodes[node].label, &outcome);
        }
        Ok(Progress::Ended(outcome))
    }
}

fn parse_child(value: &Value) -> Result<Call, String> {
    let is_answer = !matches!(value, Value::Text(_) | Value::Table(_));
    let advice =
        "a function in a tree must return a call, so put a test in `tree.condition` and a deed in `tree.action`";
    if is_answer { Err(format!("this returned {}; {advice}", value.kind())) } else { Call::parse(value) }
}

struct Leaf {
    node: usize,
    slot: Slot,
}

impl TreeState {
    /// Keeps the leaves in the order of their nodes, and returns where this one went.
    fn put_leaf(&mut self, node: usize, slot: Slot) -> usize {
        let node = Some(node as u32);
        let position = self.leaf_nodes.iter().position(|&other| other > node).unwrap_or(self.leaf_nodes.len());
        self.leaf_nodes.insert(position, node);
        self.leaves.insert(position, slot);
        position
    }
}
