//! The answers of host functions: noting them in a game, and giving them again where there is none.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use zaroff_engine::inspect::HostCall;
use zaroff_engine::{AgentId, Project};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Question {
    function: String,
    caller: Option<AgentId>,
    /// As the text of a JSON list.
    arguments: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    tick: u64,
    question: Question,
    result: Result<Json, String>,
}

impl Question {
    fn of(function: &str, call: HostCall) -> Self {
        let mut arguments = Json::from(call.arguments);
        arguments.sort_all_objects();
        Self { function: function.to_owned(), caller: call.caller, arguments: arguments.to_string() }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing panics with it held")
}

/// In a game. A caller that asks the same again within a tick gets the same answer, so that a replay need not know in
/// what order the calls were made.
#[derive(Clone, Default)]
pub struct AnswerLog(Arc<Mutex<LoggedAnswers>>);

#[derive(Default)]
struct LoggedAnswers {
    tick: u64,
    of_this_tick: BTreeMap<Question, Result<Json, String>>,
    untaken: Vec<Answer>,
}

impl AnswerLog {
    /// The project, with every answer of its host functions noted here.
    pub fn listen_to(&self, mut project: Project) -> Project {
        for (name, function) in project.host_functions() {
            let log = self.clone();
            let own_name = name.clone();
            let noting = move |call: HostCall| log.answer(Question::of(&own_name, call), call.tick, || function(call));
            project = project.with_host_function(&name, Arc::new(noting));
        }
        project
    }

    fn answer(
        &self,
        question: Question,
        tick: u64,
        ask: impl FnOnce() -> Result<Json, String>,
    ) -> Result<Json, String> {
        {
            let mut log = lock(&self.0);
            if std::mem::replace(&mut log.tick, tick) != tick {
                log.of_this_tick.clear();
            }
            if let Some(known) = log.of_this_tick.get(&question) {
                return known.clone();
            }
        }
        let result = ask();
        let mut log = lock(&self.0);
        log.of_this_tick.insert(question.clone(), result.clone());
        log.untaken.push(Answer { tick, question, result: result.clone() });
        result
    }

    /// Those since the last call, in an order that does not depend on threads.
    pub fn take(&self) -> Vec<Answer> {
        let mut answers = std::mem::take(&mut lock(&self.0).untaken);
        answers.sort_by(|first, second| first.question.cmp(&second.question));
        answers
    }

    /// Those that the game will not be asked for again in this tick.
    pub fn of_this_tick(&self) -> Vec<Answer> {
        let log = lock(&self.0);
        let answer = |(question, result): (&Question, &Result<Json, String>)| Answer {
            tick: log.tick,
            question: question.clone(),
            result: result.clone(),
        };
        log.of_this_tick.iter().map(answer).collect()
    }
}

type AnswersByTick = BTreeMap<u64, Result<Json, String>>;

/// In a replica. A question that the game was not asked in that very tick, as one from the console, gets its last answer.
#[derive(Clone, Default)]
pub struct AnswerBook(Arc<Mutex<BTreeMap<Question, AnswersByTick>>>);

impl AnswerBook {
    pub fn add(&self, answers: Vec<Answer>) {
        let mut book = lock(&self.0);
        for Answer { tick, question, result } in answers {
            book.entry(question).or_default().insert(tick, result);
        }
    }

    /// The project, with host functions of these names that look their answers up here.
    pub fn stand_in(&self, mut project: Project, functions: &[String]) -> Project {
        for name in functions {
            let book = self.clone();
            let own_name = name.clone();
            let looking_up = move |call: HostCall| {
                let book = lock(&book.0);
                let latest = book.get(&Question::of(&own_name, call)).and_then(|it| it.range(..=call.tick).next_back());
                latest.map_or(Err("the game was never asked that".into()), |(_, result)| result.clone())
            };
            project = project.with_host_function(name, Arc::new(looking_up));
        }
        project
    }
}
