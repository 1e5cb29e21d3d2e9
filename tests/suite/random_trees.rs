//! Random trees against a small interpreter of the same rules, and under random reloads and removals.

use std::collections::BTreeMap;

use crate::building::lua;
use crate::dice::Dice;
use crate::pack::{Drive, Pack};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Enters, and ends so at that think.
    Leaf {
        thinks: u32,
        is_done: bool,
    },
    /// Holds in the first half of every so many ticks.
    Condition {
        period: u64,
    },
    InOrder {
        goes_on_if_done: bool,
        is_reactive: bool,
    },
    Parallel {
        need: usize,
    },
    Invert,
    Succeed,
    Repeat {
        goes_on_if_done: bool,
        times: u32,
    },
    Timeout {
        ticks: u64,
    },
    Cooldown {
        ticks: u64,
    },
}

#[derive(Clone)]
struct Node {
    id: usize,
    kind: Kind,
    children: Vec<Node>,
}

impl Node {
    fn draw(dice: &mut Dice, depth: usize, ids: &mut usize) -> Self {
        *ids += 1;
        let id = *ids;
        let count = 1 + dice.below(3);
        let [flag, other_flag] = [(); 2].map(|()| dice.below(2) == 0);
        let few = 1 + dice.below(4) as u32;
        let (kind, count) = match if depth == 0 { dice.below(3) } else { dice.below(14) } {
            0 | 1 => (Kind::Leaf { thinks: few, is_done: flag || other_flag }, 0),
            2 => (Kind::Condition { period: 2 + 2 * u64::from(few) }, 0),
            3..=7 => (Kind::InOrder { goes_on_if_done: flag, is_reactive: other_flag }, count),
            8 => (Kind::Parallel { need: 1 + dice.below(count) }, count),
            9 => (Kind::Invert, 1),
            10 => (Kind::Succeed, 1),
            11 => (Kind::Repeat { goes_on_if_done: flag, times: few }, 1),
            12 => (Kind::Timeout { ticks: few.into() }, 1),
            _ => (Kind::Cooldown { ticks: 2 * u64::from(few) }, 1),
        };
        Self { id, kind, children: (0..count).map(|_| Self::draw(dice, depth - 1, ids)).collect() }
    }

    fn lua(&self) -> String {
        let children = self.children.iter().map(Self::lua).collect::<Vec<_>>().join(",\n");
        let either = |flag: bool, words: [&'static str; 2]| words[usize::from(!flag)];
        match self.kind {
            Kind::Leaf { thinks, is_done } => {
                format!("leaf({}, {thinks}, '{}')", self.id, either(is_done, ["done", "failed"]))
            }
            Kind::Condition { period } => format!("check({}, {period})", self.id),
            Kind::InOrder { goes_on_if_done, is_reactive } => {
                format!(
                    "tree.{} {{ reactive = {is_reactive}, {children} }}",
                    either(goes_on_if_done, ["sequence", "fallback"])
                )
            }
            Kind::Parallel { need } => format!("tree.parallel {{ need = {need}, {children} }}"),
            Kind::Invert => format!("tree.invert({children})"),
            Kind::Succeed => format!("tree.succeed({children})"),
            Kind::Repeat { goes_on_if_done, times } => {
                format!("tree.{}({times}, {children})", either(goes_on_if_done, ["loop", "retry"]))
            }
            Kind::Timeout { ticks } => format!("tree.timeout({}, {children})", ticks as f64 / 20.0),
            Kind::Cooldown { ticks } => format!("tree.cooldown({}, {children})", ticks as f64 / 20.0),
        }
    }

    fn script(&self) -> String {
        format!(
            "local function leaf(id, thinks, verdict) return behavior {{
               enter = function(self, agent) self.left = thinks print('enter', agent.id, id) end,
               update = function(self) self.left -= 1 if self.left <= 0 then return verdict end end,
               exit = function(_, agent, why) print(why, agent.id, id) end }} end
             local function check(id, period)
               return tree.condition(function() print('ask', id) return world.tick % period < period / 2 end) end
             local function tell(word) return tree.action(function() print('tree', word) end) end
             return tree.loop(math.huge, tree.fallback {{ tree.sequence {{ {}, tell('done') }}, tell('failed') }})",
            self.lua()
        )
    }

    /// Replaces, removes, adds or swaps something.
    fn mutate(&mut self, dice: &mut Dice, ids: &mut usize) {
        let count = self.children.len();
        let is_list = matches!(self.kind, Kind::InOrder { .. });
        match dice.below(8) {
            0 if is_list => self.children.insert(dice.below(count + 1), Self::draw(dice, 1, ids)),
            1 if is_list && count > 1 => drop(self.children.remove(dice.below(count))),
            2 if count > 1 => self.children.swap(0, count - 1),
            3..=7 if count > 0 => self.children[dice.below(count)].mutate(dice, ids),
            _ => *self = Self::draw(dice, 2, ids),
        }
    }
}

#[derive(Clone, Default)]
struct Memory {
    /// The child in hand, the rounds so far, or the thinks of a leaf.
    count: usize,
    began: u64,
    ended: BTreeMap<usize, bool>,
}

/// `None` stands for running, and otherwise a result is whether the node is done.
#[derive(Default)]
struct Reference<'a> {
    tick: u64,
    log: Vec<String>,
    running: BTreeMap<usize, Memory>,
    cooling_since: BTreeMap<usize, u64>,
    /// Branches that the next `enter` cancels.
    threatened: Vec<&'a Node>,
}

impl<'a> Reference<'a> {
    fn cancel(&mut self, node: &Node) {
        node.children.iter().for_each(|child| self.cancel(child));
        if self.running.remove(&node.id).is_some() && matches!(node.kind, Kind::Leaf { .. }) {
            self.log.push(format!("cancelled 1 {}", node.id));
        }
    }

    fn has_running_leaf(&self, node: &Node) -> bool {
        let is_running_leaf = matches!(node.kind, Kind::Leaf { .. }) && self.running.contains_key(&node.id);
        is_running_leaf || node.children.iter().any(|child| self.has_running_leaf(child))
    }

    fn run(&mut self, node: &'a Node) -> Option<bool> {
        let is_new = !self.running.contains_key(&node.id);
        let mut memory =
            self.running.get(&node.id).cloned().unwrap_or(Memory { began: self.tick, ..Memory::default() });
        let result = self.result(node, &mut memory, is_new);
        if result.is_some() {
            self.running.remove(&node.id);
            self.cancel(node);
        } else {
            self.running.insert(node.id, memory);
        }
        result
    }

    fn result(&mut self, node: &'a Node, memory: &mut Memory, is_new: bool) -> Option<bool> {
        let children = &node.children;
        match node.kind {
            Kind::Leaf { thinks, is_done } => {
                if is_new {
                    for branch in self.threatened.clone() {
                        if self.has_running_leaf(branch) {
                            self.cancel(branch);
                        }
                    }
                    self.log.push(format!("enter 1 {}", node.id));
                }
                memory.count += 1;
                (memory.count == thinks as usize).then_some(())?;
                self.log.push(format!("{} 1 {}", if is_done { "done" } else { "failed" }, node.id));
                Some(is_done)
            }
            Kind::Condition { period } => {
                self.log.push(format!("ask {}", node.id));
                Some(self.tick % period < period / 2)
            }
            Kind::InOrder { goes_on_if_done, is_reactive } => {
                let in_hand = memory.count;
                for (index, child) in children.iter().enumerate().skip(if is_reactive { 0 } else { in_hand }) {
                    let before = self.threatened.len();
                    self.threatened.extend((index < in_hand).then_some(&children[in_hand]));
                    let result = self.run(child);
                    self.threatened.truncate(before);
                    if result != Some(goes_on_if_done) {
                        children[index + 1..].iter().for_each(|later| self.cancel(later));
                        memory.count = index;
                        return result;
                    }
                }
                Some(goes_on_if_done)
            }
            Kind::Parallel { need } => children.iter().find_map(|child| {
                if !memory.ended.contains_key(&child.id) {
                    memory.ended.extend(self.run(child).map(|is_done| (child.id, is_done)));
                }
                let done = memory.ended.values().filter(|is_done| **is_done).count();
                let failed = memory.ended.len() - done;
                (done >= need || children.len() - failed < need).then_some(done >= need)
            }),
            Kind::Invert => self.run(&children[0]).map(|is_done| !is_done),
            Kind::Succeed => self.run(&children[0]).map(|_| true),
            Kind::Repeat { goes_on_if_done, times } => loop {
                let was_running = self.running.contains_key(&children[0].id);
                let is_done = self.run(&children[0])?;
                memory.count += 1;
                if is_done != goes_on_if_done || memory.count == times as usize {
                    return Some(is_done);
                }
                was_running.then_some(())?;
            },
            Kind::Timeout { ticks } if self.tick - memory.began >= ticks => Some(false),
            Kind::Timeout { .. } => self.run(&children[0]),
            Kind::Cooldown { ticks } => {
                if is_new && self.cooling_since.get(&node.id).is_some_and(|since| self.tick - since < ticks) {
                    return Some(false);
                }
                let result = self.run(&children[0])?;
                self.cooling_since.insert(node.id, self.tick);
                Some(result)
            }
        }
    }

    /// One think of the loop that `Node::script` puts round a tree.
    fn think(&mut self, root: &'a Node) -> Vec<String> {
        self.tick += 1;
        let rounds = 1 + usize::from(self.running.contains_key(&root.id));
        for _ in 0..rounds {
            let Some(is_done) = self.run(root) else { break };
            self.log.push(format!("tree {}", if is_done { "done" } else { "failed" }));
        }
        std::mem::take(&mut self.log)
    }
}

#[test]
fn random_trees_run_their_leaves_as_the_reference_does() {
    let mut cancellations = 0;
    for (seed, mut dice) in Dice::cases(150) {
        let tree = Node::draw(&mut dice, 4, &mut 0);
        let mut sim = Pack::solo(&tree.script(), "").sim();
        let mut reference = Reference::default();
        for tick in 1..=40 {
            let expected = reference.think(&tree);
            assert_eq!(sim.stumble(1), expected, "seed {seed}, tick {tick}:\n{}", tree.lua());
            cancellations += expected.iter().filter(|line| line.starts_with("cancelled")).count();
        }
    }
    assert!(cancellations > 300, "{cancellations}");
}

#[test]
fn every_enter_gets_one_exit_under_reloads_saves_and_removals() {
    let mut entries = 0;
    for (seed, mut dice) in Dice::cases(25) {
        let mut ids = 0;
        let mut tree = Node::draw(&mut dice, 4, &mut ids);
        let pack = Pack::new("[groups.a]\ncount = 4\nrun = 'main'").script("main", &tree.script());
        let mut sim = pack.sim();
        let mut log = Vec::new();
        for round in 0..12 {
            log.extend(sim.stumble(1 + dice.below(4) as u64));
            if round % 3 == 2 {
                lua(&mut sim, "world:remove(world:agents()[1])");
                log.extend(sim.stumble(0));
                sim = zaroff::Sim::load(&pack.project(), &sim.save()).unwrap();
            } else {
                tree.mutate(&mut dice, &mut ids);
                pack.write("scripts/main.lua", &tree.script());
                sim.reload().unwrap();
            }
            assert!(sim.errors().is_empty(), "seed {seed}: {}", sim.errors()[0]);
        }
        let mut open = BTreeMap::<&str, i32>::new();
        for words in log.iter().map(|line| line.split(' ').collect::<Vec<_>>()).filter(|words| words.len() == 3) {
            let count = open.entry(words[1]).or_default();
            *count += if words[0] == "enter" { 1 } else { -1 };
            entries += usize::from(words[0] == "enter");
            assert!(*count >= 0, "seed {seed}: an exit with no enter");
        }
        assert!(open.values().all(|&count| count == 0), "seed {seed}: {open:?}");
    }
    assert!(entries > 500, "{entries}");
}
