//! Minds and their activities.
//!
//! A restored activity knows its definition and its state only by name, until `Thinker::take_over` links it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::saved::{Damage, Saved};
use super::trees::{restore_tree, save_tree};
use crate::learning::Experience;
use crate::mind::{
    Activity, ActivityState, ActivityTree, AgentData, Call, Cooldowns, DefKey, MachineState, Mind, Outcome, Sleep,
    Slot, StateVisit, Status,
};
use crate::sim::save::schema::activities as schema;

impl Saved for Mind {
    type Schema = schema::Mind;

    fn save(&self) -> Self::Schema {
        schema::Mind { own: self.data.save(), plan: self.tree.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { data: Saved::restore(saved.own)?, tree: Saved::restore(saved.plan)? })
    }
}

impl Saved for AgentData {
    type Schema = schema::AgentData;

    fn save(&self) -> Self::Schema {
        let experience = self.experience.iter().map(|(repertoire, experience)| (repertoire.clone(), experience.save()));
        schema::AgentData {
            memory: self.memory.save(),
            random: self.random.save(),
            motor: self.motor.save(),
            atlas: self.explored_map.save(),
            visits: self.visits.save(),
            experience: experience.collect(),
            failures: self.failures.save(),
            cooldowns: self.cooldowns.as_ref().map(|cooldowns| cooldowns.ended.clone()).unwrap_or_default(),
            serial: self.last_serial,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut experience = BTreeMap::new();
        for (repertoire, learned) in saved.experience {
            experience.insert(repertoire, Arc::new(Experience::restore(learned)?));
        }
        Ok(Self {
            memory: Saved::restore(saved.memory)?,
            random: Saved::restore(saved.random)?,
            motor: Saved::restore(saved.motor)?,
            explored_map: Saved::restore(saved.atlas)?,
            visits: Saved::restore(saved.visits)?,
            experience: experience.into(),
            failures: Saved::restore(saved.failures)?,
            cooldowns: (!saved.cooldowns.is_empty()).then(|| Box::new(Cooldowns { ended: saved.cooldowns })),
            last_serial: saved.serial,
            profile: None,
        })
    }
}

impl Saved for ActivityTree {
    type Schema = schema::ActivityTree;

    fn save(&self) -> Self::Schema {
        schema::ActivityTree {
            root: self.root.save(),
            cast_as: self.root_group.save(),
            inbox: self.inbox.save(),
            last_think: self.last_think,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            root: Saved::restore(saved.root)?,
            root_group: Saved::restore(saved.cast_as)?,
            inbox: Saved::restore(saved.inbox)?,
            last_think: saved.last_think,
            sleep: Sleep::default(),
        })
    }
}

impl Saved for Slot {
    type Schema = schema::Slot;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Running(activity) => schema::Slot::Running(Box::new(activity.save())),
            Self::Ended(outcome) => schema::Slot::Ended(outcome.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Slot::Running(activity) => Self::Running(Saved::restore(*activity)?),
            schema::Slot::Ended(outcome) => Self::Ended(Saved::restore(outcome)?),
        })
    }
}

impl Saved for Activity {
    type Schema = schema::Activity;

    fn save(&self) -> Self::Schema {
        let mut saved = schema::Activity {
            name: self.name.clone(),
            scope: self.scope,
            started: self.started,
            args: self.args.save(),
            data: self.data.save(),
            visit: None,
            child: self.child.save(),
            throughout: Vec::new(),
            agenda: None,
            choosing: None,
            tree: None,
            leaves: Vec::new(),
            choice: None,
            then: self.waiting_call.save(),
        };
        match &self.state {
            ActivityState::Stateless => {}
            ActivityState::Machine(machine) => {
                saved.visit = machine.visit.save();
                saved.throughout = machine.throughout.save();
            }
            ActivityState::Task(task) => saved.agenda = Some(Box::new(task.save())),
            ActivityState::Repertoire(repertoire) => saved.choosing = Some(Box::new(repertoire.save())),
            ActivityState::Tree(tree) => {
                saved.tree = Some(Box::new(save_tree(tree)));
                saved.leaves = tree.leaves.iter().map(Saved::save).collect();
            }
            ActivityState::Choice(choice) => saved.choice = Some(Box::new(choice.save())),
        }
        saved
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        if saved.visit.is_none() && !saved.throughout.is_empty() {
            return Err(Damage("a machine is in no state"));
        }
        let mut states = Vec::new();
        if let Some(visit) = saved.visit {
            let throughout = Saved::restore(saved.throughout)?;
            states.push(ActivityState::Machine(Box::new(MachineState {
                visit: Some(Saved::restore(visit)?),
                throughout,
            })));
        }
        if let Some(task) = saved.agenda {
            states.push(ActivityState::Task(Saved::restore(*task)?));
        }
        if let Some(repertoire) = saved.choosing {
            states.push(ActivityState::Repertoire(Saved::restore(*repertoire)?));
        }
        if let Some(tree) = saved.tree {
            states.push(ActivityState::Tree(Box::new(restore_tree(*tree, Saved::restore(saved.leaves)?)?)));
        }
        if let Some(choice) = saved.choice {
            states.push(ActivityState::Choice(Saved::restore(*choice)?));
        }
        if states.len() > 1 {
            return Err(Damage("an activity is of more than one kind"));
        }
        let state = states.pop().unwrap_or(ActivityState::Stateless);
        Ok(Self {
            name: saved.name,
            def: DefKey::default(),
            scope: saved.scope,
            started: saved.started,
            args: Saved::restore(saved.args)?,
            data: Saved::restore(saved.data)?,
            child: Saved::restore(saved.child)?,
            state,
            waiting_call: Saved::restore(saved.then)?,
        })
    }
}

impl Saved for Call {
    type Schema = schema::Call;

    fn save(&self) -> Self::Schema {
        schema::Call { name: self.name.clone(), args: self.args.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { name: saved.name, args: Saved::restore(saved.args)? })
    }
}

impl Saved for Outcome {
    type Schema = schema::Outcome;

    fn save(&self) -> Self::Schema {
        let status = match self.status {
            Status::Done => schema::Status::Done,
            Status::Failed => schema::Status::Failed,
            Status::Cancelled => schema::Status::Cancelled,
            Status::Error => schema::Status::Error,
        };
        schema::Outcome { status, value: self.value.save(), broken: self.broken }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let status = match saved.status {
            schema::Status::Done => Status::Done,
            schema::Status::Failed => Status::Failed,
            schema::Status::Cancelled => Status::Cancelled,
            schema::Status::Error => Status::Error,
        };
        Ok(Self { status, value: Saved::restore(saved.value)?, broken: saved.broken })
    }
}

impl Saved for StateVisit {
    type Schema = schema::StateVisit;

    fn save(&self) -> Self::Schema {
        schema::StateVisit {
            state: self.state.clone(),
            scope: self.scope,
            entered: self.entered,
            waits: self.waits.clone(),
            alongside: self.alongside.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            state: saved.state,
            index: 0,
            scope: saved.scope,
            entered: saved.entered,
            waits: saved.waits,
            alongside: Saved::restore(saved.alongside)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Table;
    use crate::mind::{RepertoireState, TaskState};

    fn saved_behavior() -> schema::Activity {
        Activity::new("main".into(), DefKey::default(), 1, 0, Table::default()).save()
    }

    #[test]
    fn an_activity_that_has_not_thought_stays_stateless() {
        let restored = Activity::restore(saved_behavior()).unwrap();
        assert!(matches!(restored.state, ActivityState::Stateless));
    }

    #[test]
    fn an_activity_of_two_kinds_is_damage() {
        let mut saved = saved_behavior();
        saved.agenda = Some(Box::new(TaskState::default().save()));
        saved.choosing = Some(Box::new(RepertoireState::default().save()));
        assert!(Activity::restore(saved).is_err());
    }

    #[test]
    fn a_machine_in_no_state_is_damage() {
        let mut saved = saved_behavior();
        saved.throughout.push(schema::Slot::Running(Box::new(saved_behavior())));
        assert!(Activity::restore(saved).is_err());
    }
}
