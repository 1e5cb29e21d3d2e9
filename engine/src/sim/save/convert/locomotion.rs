//! Drives and feet.

use glam::Vec2;

use super::saved::{Damage, Saved};
use crate::locomotion::{
    Aim, Avoided, Cross, CrossStage, Drive, DriveKind, Feet, Flock, Foot, FootSide, Footstep, GivingWay, HeldPose,
    Life, Motor, Onward, Patience, Posture, Seek, SeekProgress, Subject, Turn,
};
use crate::sim::save::schema::locomotion as schema;
use crate::sim::save::schema::values::Vector;

impl Saved for Motor {
    type Schema = schema::Motor;

    fn save(&self) -> Self::Schema {
        schema::Motor {
            drives: self.drives.iter().map(Drive::save).collect(),
            feet: self.feet.save(),
            patience: self.patience.save(),
            pilot: self.pilot.save(),
            held: self.held.save(),
            turn: self.turn.save(),
            remainder: self.remainder.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            drives: saved.drives.into_iter().map(Drive::restore).collect::<Result<_, _>>()?,
            feet: Saved::restore(saved.feet)?,
            patience: Saved::restore(saved.patience)?,
            pilot: Saved::restore(saved.pilot)?,
            held: Saved::restore(saved.held)?,
            turn: Saved::restore(saved.turn)?,
            remainder: Saved::restore(saved.remainder)?,
        })
    }
}

impl Saved for Turn {
    type Schema = schema::Turn;

    fn save(&self) -> Self::Schema {
        schema::Turn {
            granted_since: self.granted_since,
            way_through: self.way_through.save(),
            is_jammed: self.is_jammed,
            is_near_gridlock: self.is_near_gridlock,
            seconds_waited: self.seconds_waited,
            seconds_cornered: self.seconds_cornered,
            times_cornered: self.times_cornered,
            giving_way: self.giving_way.save(),
            way_out: self.way_out.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            granted_since: saved.granted_since,
            way_through: Saved::restore(saved.way_through)?,
            is_jammed: saved.is_jammed,
            is_near_gridlock: saved.is_near_gridlock,
            seconds_waited: saved.seconds_waited,
            seconds_cornered: saved.seconds_cornered,
            times_cornered: saved.times_cornered,
            giving_way: Saved::restore(saved.giving_way)?,
            way_out: Saved::restore(saved.way_out)?,
        })
    }
}

impl Saved for GivingWay {
    type Schema = schema::GivingWay;

    fn save(&self) -> Self::Schema {
        let Self { to, spot, is_backing_out, is_worth_it } = *self;
        schema::GivingWay { to: to.save(), spot: spot.save(), is_backing_out, is_worth_it }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let schema::GivingWay { to, spot, is_backing_out, is_worth_it } = saved;
        Ok(Self { to: Saved::restore(to)?, spot: Saved::restore(spot)?, is_backing_out, is_worth_it })
    }
}

impl Saved for HeldPose {
    type Schema = [Vector; 2];

    fn save(&self) -> Self::Schema {
        [self.position.save(), self.facing.save()]
    }

    fn restore([position, facing]: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { position: Saved::restore(position)?, facing: Saved::restore(facing)? })
    }
}

impl Saved for Patience {
    type Schema = schema::Patience;

    fn save(&self) -> Self::Schema {
        schema::Patience {
            waited: self.seconds_waited,
            free: self.seconds_free,
            stalled: self.seconds_stalled,
            leaving: self.leaving.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            seconds_waited: saved.waited,
            seconds_free: saved.free,
            seconds_stalled: saved.stalled,
            leaving: Saved::restore(saved.leaving)?,
        })
    }
}

impl Saved for Drive {
    type Schema = schema::Drive;

    fn save(&self) -> Self::Schema {
        schema::Drive {
            serial: self.serial,
            scope: self.scope,
            life: self.life.save(),
            entered: self.entered,
            weight: self.weight,
            priority: self.priority,
            kind: self.kind.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            serial: saved.serial,
            scope: saved.scope,
            life: Saved::restore(saved.life)?,
            entered: saved.entered,
            weight: saved.weight,
            priority: saved.priority,
            kind: Saved::restore(saved.kind)?,
        })
    }
}

impl Saved for Life {
    type Schema = schema::Life;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Think => schema::Life::Think,
            Self::Expiring => schema::Life::Expiring,
            Self::Scope => schema::Life::Scope,
            Self::Lasting => schema::Life::Lasting,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Life::Think => Self::Think,
            schema::Life::Expiring => Self::Expiring,
            schema::Life::Scope => Self::Scope,
            schema::Life::Lasting => Self::Lasting,
        })
    }
}

impl Saved for DriveKind {
    type Schema = schema::DriveKind;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Seek(seek) => schema::DriveKind::Seek(seek.save()),
            Self::Avoid { what, range, fov } => {
                schema::DriveKind::Avoid { what: what.save(), range: *range, fov: *fov }
            }
            Self::AvoidSight(selector) => schema::DriveKind::AvoidSight(selector.save()),
            Self::Flock(flock) => schema::DriveKind::Flock(flock.save()),
            Self::Steer(vector) => schema::DriveKind::Steer(vector.save()),
            Self::Face { aim, within } => schema::DriveKind::Face { aim: aim.save(), within: *within },
            Self::Limit { speed, sight_range } => schema::DriveKind::Limit { speed: *speed, sight_range: *sight_range },
            Self::Hold => schema::DriveKind::Hold,
            Self::Crouch => schema::DriveKind::Crouch,
            Self::Pose(posture) => schema::DriveKind::Pose(posture.word().into()),
            Self::Claim(claim) => schema::DriveKind::Claim(claim.save()),
            Self::Cross(cross) => schema::DriveKind::Cross {
                passage: cross.passage.save(),
                since: cross.since,
                stage: cross.stage.save(),
            },
            Self::Watch(subject) => schema::DriveKind::Watch(subject.save()),
            Self::Custom { name, subject, params, table: _ } => {
                schema::DriveKind::Custom { name: name.clone(), subject: subject.save(), params: params.save() }
            }
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::DriveKind::Seek(seek) => Self::Seek(Saved::restore(seek)?),
            schema::DriveKind::Avoid { what, range, fov } => Self::Avoid { what: Saved::restore(what)?, range, fov },
            schema::DriveKind::AvoidSight(selector) => Self::AvoidSight(Saved::restore(selector)?),
            schema::DriveKind::Flock(flock) => Self::Flock(Saved::restore(flock)?),
            schema::DriveKind::Steer(vector) => Self::Steer(Saved::restore(vector)?),
            schema::DriveKind::Face { aim, within } => Self::Face { aim: Saved::restore(aim)?, within },
            schema::DriveKind::Limit { speed, sight_range } => Self::Limit { speed, sight_range },
            schema::DriveKind::Hold => Self::Hold,
            schema::DriveKind::Crouch => Self::Crouch,
            schema::DriveKind::Pose(word) => {
                Self::Pose(Posture::named(&word).map_err(|_| Damage("an agent has an unknown pose"))?)
            }
            schema::DriveKind::Claim(claim) => Self::Claim(Saved::restore(claim)?),
            schema::DriveKind::Cross { passage, since, stage } => {
                Self::Cross(Cross { passage: Saved::restore(passage)?, since, stage: Saved::restore(stage)? })
            }
            schema::DriveKind::Watch(subject) => Self::Watch(Saved::restore(subject)?),
            schema::DriveKind::Custom { name, subject, params } => {
                Self::Custom { name, subject: Saved::restore(subject)?, params: Saved::restore(params)?, table: None }
            }
        })
    }
}

impl Saved for Avoided {
    type Schema = schema::Avoided;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Walls => schema::Avoided::Walls,
            Self::Doors => schema::Avoided::Doors,
            Self::Subject(subject) => schema::Avoided::Subject(subject.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Avoided::Walls => Self::Walls,
            schema::Avoided::Doors => Self::Doors,
            schema::Avoided::Subject(subject) => Self::Subject(Saved::restore(subject)?),
        })
    }
}

impl Saved for Subject {
    type Schema = schema::Subject;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Target(target) => schema::Subject::Target(target.save()),
            Self::Agents(selector) => schema::Subject::Agents(selector.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Subject::Target(target) => Self::Target(Saved::restore(target)?),
            schema::Subject::Agents(selector) => Self::Agents(Saved::restore(selector)?),
        })
    }
}

impl Saved for Aim {
    type Schema = schema::Aim;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Target(target) => schema::Aim::Target(target.save()),
            Self::Heading(heading) => schema::Aim::Heading(*heading),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Aim::Target(target) => Self::Target(Saved::restore(target)?),
            schema::Aim::Heading(heading) => Self::Heading(heading),
        })
    }
}

impl Saved for Seek {
    type Schema = schema::Seek;

    fn save(&self) -> Self::Schema {
        schema::Seek {
            target: self.target.save(),
            within: self.within,
            brake: self.brake,
            path: self.path.iter().map(Vec2::save).collect(),
            next: self.next_point as usize,
            planned_for: self.planned_for.save(),
            strayed: self.strayed,
            passed_target: self.passed_target,
            is_cut: self.is_cut,
            onward: self.onward.save(),
            progress: self.progress.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let last_point = saved.path.len().saturating_sub(1);
        if saved.next > last_point {
            return Err(Damage("an agent is past the end of its path"));
        }
        let target = Saved::restore(saved.target)?;
        let path = Vec::<Vec2>::restore(saved.path)?;
        Ok(Self {
            target,
            within: saved.within,
            brake: saved.brake,
            ends_at_target: Self::is_end_of(&path, target),
            path: path.into(),
            next_point: saved.next as u32,
            planned_for: Saved::restore(saved.planned_for)?,
            strayed: saved.strayed,
            passed_target: saved.passed_target,
            is_cut: saved.is_cut,
            onward: Saved::restore(saved.onward)?,
            progress: Saved::restore(saved.progress)?,
        })
    }
}

impl Saved for Onward {
    type Schema = schema::Onward;

    fn save(&self) -> Self::Schema {
        schema::Onward {
            passage: self.passage.save(),
            target: self.target.save(),
            planned_for: self.planned_for.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            passage: Saved::restore(saved.passage)?,
            target: Saved::restore(saved.target)?,
            planned_for: Saved::restore(saved.planned_for)?,
        })
    }
}

impl Saved for CrossStage {
    type Schema = schema::CrossStage;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Waiting => schema::CrossStage::Waiting,
            Self::OnLink => schema::CrossStage::OnLink,
            Self::Landing => schema::CrossStage::Landing,
            Self::Across => schema::CrossStage::Across,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::CrossStage::Waiting => Self::Waiting,
            schema::CrossStage::OnLink => Self::OnLink,
            schema::CrossStage::Landing => Self::Landing,
            schema::CrossStage::Across => Self::Across,
        })
    }
}

impl Saved for SeekProgress {
    type Schema = schema::Progress;

    fn save(&self) -> Self::Schema {
        schema::Progress {
            tick: self.tick,
            position: self.position.save(),
            next: self.next_point as usize,
            distance: self.distance,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            tick: saved.tick,
            position: Saved::restore(saved.position)?,
            next_point: saved.next as u32,
            distance: saved.distance,
        })
    }
}

impl Saved for Flock {
    type Schema = schema::Flock;

    fn save(&self) -> Self::Schema {
        let Self { ref with, range, spacing, linear, separation, alignment, cohesion } = *self;
        schema::Flock { with: with.save(), range, spacing, linear, separation, alignment, cohesion }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let schema::Flock { with, range, spacing, linear, separation, alignment, cohesion } = saved;
        Ok(Self { with: Saved::restore(with)?, range, spacing, linear, separation, alignment, cohesion })
    }
}

impl Saved for Feet {
    type Schema = schema::Feet;

    fn save(&self) -> Self::Schema {
        schema::Feet {
            feet: self.feet.each_ref().map(Foot::save),
            prints: self.prints.save(),
            swinging: self.swinging.save(),
            step: self.step.save(),
            together: self.together,
            standing: self.seconds_standing,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let [left, right] = saved.feet;
        Ok(Self {
            feet: [Saved::restore(left)?, Saved::restore(right)?],
            prints: Saved::restore(saved.prints)?,
            swinging: Saved::restore(saved.swinging)?,
            step: Saved::restore(saved.step)?,
            together: saved.together,
            seconds_standing: saved.standing,
        })
    }
}

impl Saved for FootSide {
    type Schema = usize;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Left => 0,
            Self::Right => 1,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        match saved {
            0 => Ok(Self::Left),
            1 => Ok(Self::Right),
            _ => Err(Damage("an agent swings a foot that it does not have")),
        }
    }
}

impl Saved for Foot {
    type Schema = schema::Foot;

    fn save(&self) -> Self::Schema {
        schema::Foot { position: self.position.save(), facing: self.facing.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { position: Saved::restore(saved.position)?, facing: Saved::restore(saved.facing)? })
    }
}

impl Saved for Footstep {
    type Schema = schema::Step;

    fn save(&self) -> Self::Schema {
        schema::Step {
            velocity: self.velocity.save(),
            turn: self.turn_per_move,
            ticks: self.moves,
            ticks_left: self.moves_left,
            lifted: self.lifted.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        if !(1..=saved.ticks).contains(&saved.ticks_left) {
            return Err(Damage("an agent's step has an impossible time left"));
        }
        Ok(Self {
            velocity: Saved::restore(saved.velocity)?,
            turn_per_move: saved.turn,
            moves: saved.ticks,
            moves_left: saved.ticks_left,
            lifted: Saved::restore(saved.lifted)?,
        })
    }
}
