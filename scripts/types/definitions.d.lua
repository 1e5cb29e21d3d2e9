---@meta
-- What a script can define. Units are metres, seconds and radians.

---One run of an activity: its params, its arguments, and whatever it stores.
---@class Self
---@field elapsed number Seconds since this activity started.
---@field [string] any

---An activity to run: its name, or `{ "name", argument = value }`.
---@alias Call string|table
---@alias CallOrFunction Call|fun(self: Self, agent: Agent): Call
---@alias Verdict "done"|"failed"
---@alias Reason "done"|"failed"|"cancelled"|"error"
---@alias Signal "@arrived"|"@gone"|"@stuck"|"@strayed"|"@door"|"@link"|"@faced"|"@settled"|"@planned"|"@seen"|"@lost"|ClaimSignal
---@alias ClaimSignal "@granted"|"@refused"|"@queued"|"@moved"

---@class ActivitySpec
---@field name? string What an inline definition is known by, as `script#name`, wherever it is moved.
---@field params? table<string, any> Defaults that a scenario or a call may override.
---@field args? string[] The arguments it takes; a name ending in `?` is optional.
---@field calls? string[] The arguments that are themselves calls, which it runs for its caller.
---@field applicable? fun(self: Self, agent: Agent): any Whether it may start.
---@field keep? fun(self: Self, agent: Agent): any Whether it may go on; asked at every think.
---@field enter? fun(self: Self, agent: Agent)
---@field update? fun(self: Self, agent: Agent, dt: number): Verdict?, any Called at every think.
---@field exit? fun(self: Self, agent: Agent, reason: Reason) Called once for each `enter`.
---@field on? table<string, fun(self: Self, agent: Agent, data: any, sender: Agent?)> Message handlers.

---@class BehaviorSpec: ActivitySpec
---@field run? CallOrFunction An activity to run, with which this one ends.

---@class OperatorSpec: BehaviorSpec
---@field effect? fun(self: Self, agent: Agent) Changes `agent.memory` once it is done, and on a copy while planning.

---@class TaskSpec: ActivitySpec
---@field methods MethodSpec[] Tried in order.
---@field lookahead? boolean Plan to the end, with backtracking, before acting.
---@field retries? integer Times that it plans again after a failure; by default 3 with `lookahead`, else 0.

---@class MethodSpec
---@field name? string
---@field applicable? fun(self: Self, agent: Agent): any
---@field steps CallOrFunction[]|fun(self: Self, agent: Agent): Call[]

---@class RepertoireSpec: ActivitySpec
---@field behaviors? string[] Names of activities; one that ends in `*` is all that begin that way.
---@field also? string[] More of them, for a scenario to add.
---@field urgent? string[] More of them, which cut an episode short when they come to apply.
---@field utility? fun(self: Self, agent: Agent, episode: Episode): number? What an episode was worth.
---@field situation? fun(self: Self, agent: Agent): any What to learn under, in place of the node and the neighbours.
---@field selection? "softmax"|"proportional"|"greedy"
---@field explore? number The share of choices made at random; by default 0.05.
---@field temperature? number How evenly softmax spreads its choices; by default 0.2.
---@field carry? number The share of a utility that goes to the episode before; by default 0.5.
---@field window? number Episodes after which old ones fade; by default 50.
---@field dwell? number Seconds from one choice to the next, at least; by default 0.25.
---@field longest? number Seconds that an episode lasts, at most; by default 10.
---@field learn? boolean False freezes what it knows.
---@field share? boolean False stops it from telling friends in sight, and from being told.
---@field preset? table<string, number> Utilities to start from.
---@field pinned? table<string, number> Utilities that learning does not change.
---@field flock? boolean|table True, or the params of the standard `flock`, to run that underneath.

---One run of one of a repertoire's behaviors.
---@class Episode
---@field behavior string
---@field outcome "done"|"failed"|"cancelled"
---@field result any Its result, why it failed, or "stopped applying", "timed out", "gave way", "interrupted" or "removed".
---@field seconds number
---@field messages table<string, integer> How many of each the agent got.

---@class FindOptions
---@field as? string The field of `self` that gets the match.
---@field score? string A script that returns `function(agent, lead)`, to rank where to look next; lower is sooner.

---@class MachineSpec: ActivitySpec
---@field start string|fun(self: Self, agent: Agent): string The first state.
---@field states table<string, StateSpec>
---@field transitions? TransitionSpec[] Checked first, in every state but their own target.
---@field alongside? CallOrFunction[] Activities that run in parallel with every state, from start to end.

---@class StateSpec
---@field enter? fun(self: Self, agent: Agent)
---@field update? fun(self: Self, agent: Agent, dt: number): Verdict?, any
---@field exit? fun(self: Self, agent: Agent, reason: Reason)
---@field run? CallOrFunction The child that `on = "done"` and `on = "failed"` wait for.
---@field alongside? CallOrFunction[] Activities that run in parallel until the state is left.
---@field transitions? TransitionSpec[] The first that holds is taken.

---The data of `@stuck`.
---@class Stuck
---@field seconds number Without progress.
---@field queueing boolean Whether it is among others who are trying to move.
---@field jammed boolean Whether nobody on the way ahead is getting along it.
---@field obstacle? Agent|Door|Wall What is in its way; the agent itself, if it is not free to move.
---@field why string The same, in words.

---@class TransitionSpec
---@field to string|Verdict A state, or the end of the machine.
---@field on? Verdict|Signal|string How the child ended, a signal, or the name of a message.
---@field after? number|fun(self: Self, agent: Agent): number Seconds in the state.
---@field every? number|fun(self: Self, agent: Agent): number Holds on each multiple, from the machine's start.
---@field when? fun(self: Self, agent: Agent, data: any, sender: Agent?): any
---@field action? fun(self: Self, agent: Agent, data: any, sender: Agent?)
---@field result? string|number|boolean|table|fun(self: Self, agent: Agent, data: any, sender: Agent?): any

---@class DriveSpec
---@field name? string What an inline definition is known by, as `script#name`, wherever it is moved.
---@field params? table<string, any>
---@field stress fun(self: Self, distance: number, angle: number): number Lower is better.

---@class RulesSpec
---@field params? table<string, any>
---@field start? fun(self: Self) Called once, at tick 0.
---@field update? fun(self: Self, dt: number) Called at the end of every tick.
---@field on? table<string, fun(self: Self, data: any, sender: Agent)> Handlers for what agents emit.
---@field finished? fun(self: Self): any Whether the run is over.
---@field metrics? fun(self: Self): table<string, any> What the run reports.

---@class ParamOptions
---@field min? number
---@field max? number

---An activity made of callbacks.
---@param spec BehaviorSpec
---@return BehaviorSpec
function behavior(spec) end

---A behavior that a planner can reason about. With neither `run` nor `update` it is done at once.
---@param spec OperatorSpec
---@return OperatorSpec
function operator(spec) end

---An activity that chooses one of its methods and carries out its steps.
---@param spec TaskSpec
---@return TaskSpec
function task(spec) end

---An activity that chooses among behaviors, and learns which of them pay.
---@param spec RepertoireSpec
---@return RepertoireSpec
function repertoire(spec) end

---An argument that the agent must search for before the call can start.
---@param what Selector|Target A selector; or a place, door or wall, its name or its tag.
---@param options? FindOptions
---@return any
function find(what, options) end

---An activity made of states and transitions.
---@param spec MachineSpec
---@return MachineSpec
function machine(spec) end

---A control function of your own, for `agent:bind`. It is sampled once, so it may use only its params.
---@param spec DriveSpec
---@return DriveSpec
function drive(spec) end

---The referee of a scenario.
---@param spec RulesSpec
---@return RulesSpec
function rules(spec) end

---A param's default, with the range that a scenario may set it to.
---@generic T
---@param default T
---@param options? ParamOptions
---@return T
function param(default, options) end
