//! The engine's reports, put into English.

use zaroff_engine::Diagnostic;
use zaroff_engine::inspect::{
    ActivityKindReport, AgentName, AgentReport, CauseReport, ClaimReport, DecisionDetail, DelayReport, DriveKindReport,
    DriveReport, EndStatus, FieldReport, MannerOfGivingWay, MessageReport, NotSeen, PointVerdict, RememberReason,
    RunningActivity, Setting, SettingHelp, SightReport, SituationReport, StepArgument, StepReport, SubjectReport,
    UtilityBasis, ValueReport, WaitReport,
};
use zaroff_session::{Breakpoint, Ending, Frame, MarkerKind, Metric, PointedAt, json_text};

pub const MARKER_KINDS: [(MarkerKind, &str); 5] = [
    (MarkerKind::Event, "event"),
    (MarkerKind::Change, "change"),
    (MarkerKind::Pause, "pause"),
    (MarkerKind::Trouble, "trouble"),
    (MarkerKind::Error, "error"),
];

/// A name and its value.
pub struct Row {
    pub name: String,
    pub value: String,
}

pub fn field_rows<'a>(fields: impl IntoIterator<Item = &'a FieldReport>) -> Vec<Row> {
    fields.into_iter().map(|field| Row { name: field.name(), value: field.value.to_string() }).collect()
}

pub fn metric_rows(metrics: &[Metric]) -> Vec<Row> {
    metrics.iter().map(|metric| Row { name: metric.name.clone(), value: json_text(&metric.value) }).collect()
}

/// A number, rounded as a script's values are.
pub fn number(value: f64) -> String {
    ValueReport::Number(value).to_string()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A problem and where it is, by its path from the open pack's folder.
pub fn problem(problem: &Diagnostic, frame: &Frame) -> String {
    let location = problem.location();
    let folder = frame.project.as_ref().and_then(|project| project.editing().folder());
    let in_pack = folder.and_then(|folder| std::path::Path::new(&location).strip_prefix(folder).ok());
    match in_pack.map_or(location.clone(), |path| path.display().to_string()) {
        location if location.is_empty() => problem.message.clone(),
        location => format!("{location}: {}", problem.message),
    }
}

pub fn breakpoint(point: &Breakpoint) -> String {
    match point {
        Breakpoint::State { machine, state } => format!("{machine}: entering {state}"),
        Breakpoint::Transition { machine, from, to } => {
            format!("{machine}: from {} to {to}", from.as_deref().unwrap_or("any state"))
        }
        Breakpoint::Node { tree, label, .. } => format!("{tree}: {label}"),
    }
}

pub fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "Finished",
        Ending::TimeIsUp => "Time is up",
    }
}

pub fn pointed_at(PointedAt { pick, activity }: &PointedAt) -> String {
    match pick.agent() {
        Some(agent) => format!("{} #{}  {}", pick.name, agent.number(), activity.as_deref().unwrap_or_default()),
        None => pick.path().join("."),
    }
}

/// An agent's position, speed, heading, own measures and tags, on one line.
pub fn body(agent: &AgentReport) -> String {
    let speed = if agent.alive { format!("{:.2} m/s", agent.velocity.length()) } else { "removed".into() };
    let position = format!("{:.2}, {:.2}", agent.position.x, agent.position.y);
    let mut text = format!("position {position}   speed {speed}   heading {:.0}°", agent.heading.to_degrees());
    for measure in &agent.measures {
        text += &format!("   own {} {:.2}", measure.name, measure.value);
    }
    if !agent.carrying.is_empty() {
        text +=
            &format!("   carries {}", agent.carrying.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "));
    }
    if !agent.tags.is_empty() {
        text += &format!("   tags {}", agent.tags.join(", "));
    }
    text
}

/// Why an agent is not getting on.
pub fn delay(delay: &DelayReport) -> String {
    match delay {
        DelayReport::GivingWay { to, manner } => {
            let doing = match manner {
                MannerOfGivingWay::Waiting => "waits",
                MannerOfGivingWay::SteppingAside => "stands aside",
                MannerOfGivingWay::BackingOut => "backs out",
            };
            format!("{doing} for {to}: the way is too narrow for both")
        }
        DelayReport::Settled => "rests: others leave no nearer spot".into(),
        DelayReport::WaitingForFollowers { pace } => format!("keeps under {pace:.1} m/s for its followers"),
        DelayReport::WaitingToThink { seconds } => {
            format!("has not thought for {seconds:.2} s: a higher think_budget would make room for it")
        }
        DelayReport::WaitingForPath { seconds, ahead } => {
            let behind = if *ahead > 0 { format!(", behind {ahead} more") } else { String::new() };
            format!("has waited {seconds:.1} s for a path{behind}: a higher path_budget would find it sooner")
        }
        DelayReport::HeldUp { by } => format!("held up by {by}"),
    }
}

/// That another agent is in sight, or why it is not.
pub fn sight(report: &SightReport) -> String {
    match &report.not_seen[..] {
        [] if report.only_edge_shows => "in sight, by its edge".into(),
        [] => "in sight".into(),
        reasons => reasons.iter().map(not_seen).collect::<Vec<_>>().join("; "),
    }
}

fn not_seen(reason: &NotSeen) -> String {
    match reason {
        NotSeen::OnAnotherFloor { floor } => format!("on the floor {floor}"),
        NotSeen::BehindLowWall { wall, crouching: true, .. } => format!("behind the {wall}, crouching"),
        NotSeen::BehindLowWall { wall, looker_crouching: true, .. } => {
            format!("beyond the {wall} that it crouches behind")
        }
        NotSeen::BehindLowWall { wall, .. } => format!("behind the {wall}, too low to see"),
        NotSeen::BehindWall => "behind a wall".into(),
        NotSeen::BehindDoor => "behind a door".into(),
        NotSeen::OutOfRange { range } => format!("beyond its {range:.1} m"),
        NotSeen::OutsideCone { angle, half_fov } => {
            let cone = 2.0 * half_fov.to_degrees();
            format!("{:.0}° from straight ahead, outside its {cone:.0}° cone", angle.to_degrees())
        }
    }
}

/// `: value`, or nothing for nil.
fn suffix(value: &ValueReport) -> String {
    if *value == ValueReport::Nil { String::new() } else { format!(": {value}") }
}

pub fn ended(status: EndStatus, value: &ValueReport) -> String {
    let status = match status {
        EndStatus::Done => "done",
        EndStatus::Failed => "failed",
        EndStatus::Cancelled => "cancelled",
        EndStatus::Error => "error",
    };
    format!("{status}{}", suffix(value))
}

/// An activity's name, with its state or its method.
pub fn activity_title(activity: &RunningActivity) -> String {
    let mut title = activity.definition.clone();
    if let Some(call) = &activity.stands_in_for {
        title += &format!(", for {call}");
    } else if let Some(method) = activity.task().and_then(|task| task.method.as_ref()) {
        title += &format!(": {method}");
    }
    if activity.definition == "act"
        && let Some(ValueReport::Text(name)) = activity.data.iter().find(|it| it.name() == "name").map(|it| &it.value)
    {
        title += &format!(": {name}");
    }
    if let Some(state) = activity.state() {
        title += &format!(": {state}");
    }
    title
}

pub fn activity_kind(kind: &ActivityKindReport) -> &'static str {
    match kind {
        ActivityKindReport::Behavior => "behavior",
        ActivityKindReport::Operator => "operator",
        ActivityKindReport::Machine(_) => "machine",
        ActivityKindReport::Task(_) => "task",
        ActivityKindReport::Repertoire(_) => "repertoire",
        ActivityKindReport::Tree(_) => "tree",
        ActivityKindReport::Choice(_) => "choice",
    }
}

pub fn step_name(step: &StepReport) -> &str {
    step.activity.as_deref().unwrap_or("(decided when its turn comes)")
}

pub fn step_arguments(step: &StepReport) -> String {
    let argument = |StepArgument { name, value, to_be_found }: &StepArgument| {
        if *to_be_found { format!("{name} = find({value})") } else { format!("{name} = {value}") }
    };
    step.arguments.iter().map(argument).collect::<Vec<_>>().join(", ")
}

pub fn situation(situation: &SituationReport) -> String {
    match situation {
        SituationReport::AtNode { node, fewest_in_sight: 2 } => format!("{node}, 2 or 3 in sight"),
        SituationReport::AtNode { node, fewest_in_sight: 4 } => format!("{node}, 4 or more in sight"),
        SituationReport::AtNode { node, fewest_in_sight } => format!("{node}, {fewest_in_sight} in sight"),
        SituationReport::Named(name) => name.clone(),
    }
}

pub fn basis(basis: UtilityBasis) -> &'static str {
    match basis {
        UtilityBasis::Pinned => "pinned",
        UtilityBasis::Preset => "preset",
        UtilityBasis::LearnedHere => "learned in this situation",
        UtilityBasis::LearnedElsewhere => "learned in other situations",
        UtilityBasis::OnTrial => "still on trial",
        UtilityBasis::Broken => "left out after a script error",
    }
}

fn subject(subject: &SubjectReport) -> String {
    match subject {
        SubjectReport::Anyone => "anyone".into(),
        SubjectReport::Selector(name) => name.clone(),
        SubjectReport::One(value) => value.to_string(),
    }
}

pub fn drive(drive: &DriveReport) -> String {
    let mut text = drive_kind(&drive.kind);
    if drive.weight != 1.0 {
        text += &format!(", weight {}", drive.weight);
    }
    if drive.priority != 0.0 {
        text += &format!(", priority {}", drive.priority);
    }
    if let Some(silencer) = &drive.silenced_by {
        text += &format!(" (silenced by {})", drive_kind(silencer));
    }
    text
}

/// The first few of some agents.
fn some_of(agents: &[AgentName]) -> String {
    const MOST_NAMED: usize = 6;
    let named: Vec<String> = agents.iter().take(MOST_NAMED).map(AgentName::to_string).collect();
    match agents.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

fn claim(claim: &ClaimReport) -> String {
    match claim {
        ClaimReport::Waiting => "waiting".into(),
        ClaimReport::Queued { place, ahead, users } => {
            let turn = if ahead.is_empty() { "is next".into() } else { format!("waits behind {}", some_of(ahead)) };
            let users =
                if users.is_empty() { "has no room".into() } else { format!("is in use by {}", some_of(users)) };
            format!("{turn}; {place} {users}")
        }
        ClaimReport::HasPlace { place, slot: Some(slot) } => format!("has slot {slot} of {place}"),
        ClaimReport::HasPlace { place, slot: None } => format!("has room in {place}"),
        ClaimReport::HasRank { rank, count, pace: None } => format!("is follower {rank} of {count}"),
        ClaimReport::HasRank { rank, count, pace: Some(pace) } => {
            format!("is follower {rank} of {count}, and asks for at most {pace:.1} m/s")
        }
        ClaimReport::Has(Some(granted)) => format!("has {granted}"),
        ClaimReport::Has(None) => "granted".into(),
        ClaimReport::Refused(why) => format!("refused with \"{why}\""),
    }
}

/// What a query made of a point.
pub fn verdict(verdict: PointVerdict) -> &'static str {
    match verdict {
        PointVerdict::Chosen => "chosen",
        PointVerdict::Outscored => "outscored",
        PointVerdict::NoRoom => "no room to stand",
        PointVerdict::Claimed => "claimed by another",
        PointVerdict::Exposed => "not hidden",
        PointVerdict::NoView => "does not see the target",
        PointVerdict::Unscored => "rejected by the score",
        PointVerdict::Unreachable => "no path",
    }
}

fn drive_kind(kind: &DriveKindReport) -> String {
    match kind {
        DriveKindReport::Attract { target } => format!("attract to {target}"),
        DriveKindReport::FollowPath { target, by_link: None } => format!("follow a path to {target}"),
        DriveKindReport::FollowPath { target, by_link: Some(link) } => {
            format!("follow a path to {target}, by link {link}")
        }
        DriveKindReport::AvoidWalls => "avoid walls".into(),
        DriveKindReport::AvoidDoors => "avoid doors".into(),
        DriveKindReport::Avoid { subject: avoided } => format!("avoid {}", subject(avoided)),
        DriveKindReport::AvoidSight { of } => format!("avoid the sight of {}", subject(of)),
        DriveKindReport::Flock { with } => format!("flock with {}", subject(with)),
        DriveKindReport::Steer { along } => format!("steer along {}", ValueReport::Vector(*along)),
        DriveKindReport::FaceTarget { target } => format!("face {target}"),
        DriveKindReport::FaceHeading { heading } => format!("face {:.0}°", heading.to_degrees()),
        DriveKindReport::Limit { speed, sight_range } => {
            let speed = speed.map(|limit| format!("speed to {limit:.2}"));
            let sight = sight_range.map(|limit| format!("sight to {limit:.2}"));
            format!("limit {}", speed.into_iter().chain(sight).collect::<Vec<_>>().join(" and "))
        }
        DriveKindReport::Crouch => "crouch".into(),
        DriveKindReport::Pose { name } => format!("pose: {name}"),
        DriveKindReport::Claim { subject: claimed, status } => format!("claim {}: {}", subject(claimed), claim(status)),
        DriveKindReport::Cross { link, is_waiting: false, .. } => format!("cross by link {link}"),
        DriveKindReport::Cross { link, others_on_it, .. } => match &others_on_it[..] {
            [] => format!("wait for link {link}"),
            [only] => format!("wait for link {link}, which {only} is on"),
            all => format!("wait for link {link}, which {} others are on", all.len()),
        },
        DriveKindReport::Hold => "hold its spot".into(),
        DriveKindReport::Watch { subject: watched } => format!("watch {}", subject(watched)),
        DriveKindReport::Custom { name, subject: of } => format!("{name} on {}", subject(of)),
    }
}

/// The conditions of a transition.
pub fn cause(cause: &CauseReport) -> String {
    let on = cause.on.as_ref().map(|event| format!("on {event}"));
    let after = cause.after.map(|wait| match wait {
        WaitReport::Seconds(seconds) => format!("after {seconds} s"),
        WaitReport::Computed => "after its wait".into(),
    });
    let every = cause.every.map(|wait| match wait {
        WaitReport::Seconds(seconds) => format!("every {seconds} s"),
        WaitReport::Computed => "on its beat".into(),
    });
    let when = cause.when.as_ref().map(|condition| match &condition.code {
        Some(code) => format!("when {code}"),
        None => "its condition held".into(),
    });
    let parts: Vec<String> = on.into_iter().chain(after).chain(every).chain(when).collect();
    if parts.is_empty() { "at once".into() } else { parts.join(", ") }
}

/// What an activity decided.
pub fn decision(definition: &str, detail: &DecisionDetail) -> String {
    match detail {
        DecisionDetail::Started { state } => format!("{definition} starts in {state}"),
        DecisionDetail::Transition { from, to, cause: why, data } => {
            format!("{definition}: {from} to {to}, {}{}", cause(why), suffix(data))
        }
        DecisionDetail::StepDone { step } => format!("{definition}: {step} is done"),
        DecisionDetail::StepFailed { step, why } => format!("{definition}: {step} failed: {why}"),
        DecisionDetail::Interrupted { branch, by } => format!("{definition}: {by} interrupted {branch}"),
        DecisionDetail::Switched { from: None, to, score } => format!("{definition} chose {to}, at {score:.2}"),
        DecisionDetail::Switched { from: Some(from), to, score } => {
            format!("{definition}: {to} beat {from}, at {score:.2}")
        }
        DecisionDetail::Chose { behavior, chance } => {
            format!("{definition} chose {behavior}, at {:.0}%", chance * 100.0)
        }
        DecisionDetail::Scored { behavior, utility } => format!("{behavior} earned {}", ValueReport::Number(*utility)),
    }
}

pub fn message(message: &MessageReport) -> String {
    let sender = message.sender.as_ref().map_or("the rules".into(), ToString::to_string);
    format!("{} from {sender}{}", message.name, suffix(&message.data))
}

fn remember_reason(what: &str, reason: Option<&RememberReason>) -> String {
    let Some(RememberReason { method, file, line, computed_name }) = reason else {
        return format!("No script needs its {what}.");
    };
    let mut text = format!("Its {what} are recorded, for `{method}` at {file}:{line}.");
    if let Some(computed) = computed_name {
        text += &format!(" Any script might run, since a name is computed at {}:{}.", computed.file, computed.line);
    }
    text
}

/// What a setting's field says while it is empty.
pub fn setting_hint(setting: &Setting) -> String {
    let SettingHelp::GroupKey { inferred: Some(inferred), .. } = &setting.help else { return String::new() };
    let recorded = match (&inferred.sightings, &inferred.visits) {
        (Some(_), Some(_)) => "sightings, visits",
        (Some(_), None) => "sightings",
        (None, Some(_)) => "visits",
        (None, None) => "neither",
    };
    format!("inferred: {recorded}")
}

pub fn setting_help(setting: &Setting) -> String {
    match &setting.help {
        SettingHelp::GroupKey { manual, inferred: None } => manual.clone(),
        SettingHelp::GroupKey { manual, inferred: Some(inferred) } => {
            let sightings = remember_reason("sightings", inferred.sightings.as_ref());
            let visits = remember_reason("visits", inferred.visits.as_ref());
            format!("{manual}\nIt is not set, so it is inferred from the scripts.\n{sightings}\n{visits}")
        }
        SettingHelp::Param { comment, default, set_separately_for } => {
            let mut lines: Vec<String> = comment.iter().cloned().collect();
            lines.push(format!("The script's default is {default}"));
            if !set_separately_for.is_empty() {
                lines.push(format!("Set separately for {}", set_separately_for.join(", ")));
            }
            lines.join("\n")
        }
    }
}
