---@meta
-- Behavior trees, and choice by score.

---A number, or a function that gives one.
---@alias Amount number|fun(self: Self, agent: Agent): number

---A node of a tree. The outermost node's `self` is shared by all that is written inside it.
---@class TreeSpec: ActivitySpec
---@field [integer] CallOrFunction Its children.
---@field reactive? boolean For a sequence or a fallback: at every think, the earlier children are tried again first.
---@field need? integer For a parallel: how many children must be done; by default all.
---@field weights? Amount[] For a random node: one for each child.

---@class ChoiceSpec: ActivitySpec
---@field options OptionSpec[]
---@field inertia? number Added to the score of the option that is running; by default 0.
---@field every? number Seconds from one scoring to the next; by default 0.5.
---@field selection? "greedy"|"softmax"|"proportional"
---@field temperature? number How evenly softmax spreads its choices; by default 0.2.

---@class OptionSpec
---@field name? string By default, the name of what it runs.
---@field run CallOrFunction
---@field score Amount|table<string, Amount> The factors of a table are multiplied.
---@field cooldown? Amount Seconds for which it is left out after it has ended.

---An activity that runs the option with the best score, until another beats it.
---@param spec ChoiceSpec
---@return ChoiceSpec
function choice(spec) end

---@class treelib
tree = {}

---Runs its children in order, until one fails.
---@param spec TreeSpec
---@return TreeSpec
function tree.sequence(spec) end

---Runs its children in order, until one is done.
---@param spec TreeSpec
---@return TreeSpec
function tree.fallback(spec) end

---Runs all its children at once.
---@param spec TreeSpec
---@return TreeSpec
function tree.parallel(spec) end

---Runs one of its children.
---@param spec TreeSpec
---@return TreeSpec
function tree.random(spec) end

---Is done at once if the function holds, and otherwise fails.
---@param callback fun(self: Self, agent: Agent): any
---@param fields? TreeSpec
---@return TreeSpec
function tree.condition(callback, fields) end

---Calls the function, and is done.
---@param callback fun(self: Self, agent: Agent): any
---@param fields? TreeSpec
---@return TreeSpec
function tree.action(callback, fields) end

---Is done if its child fails, and fails if that is done.
---@param child CallOrFunction
---@param fields? TreeSpec
---@return TreeSpec
function tree.invert(child, fields) end

---Is done however its child ends.
---@param child CallOrFunction
---@param fields? TreeSpec
---@return TreeSpec
function tree.succeed(child, fields) end

---Runs its child until that is done, for at most so many attempts.
---@param times Amount
---@param child CallOrFunction
---@param fields? TreeSpec
---@return TreeSpec
function tree.retry(times, child, fields) end

---Runs its child so many times, until that fails.
---@param times Amount
---@param child CallOrFunction
---@param fields? TreeSpec
---@return TreeSpec
function tree.loop(times, child, fields) end

---Cancels its child after so many seconds, and fails.
---@param seconds Amount
---@param child CallOrFunction
---@param fields? TreeSpec
---@return TreeSpec
function tree.timeout(seconds, child, fields) end

---Fails for so many seconds after its child last ended.
---@param seconds Amount
---@param child CallOrFunction
---@param fields? TreeSpec
---@return TreeSpec
function tree.cooldown(seconds, child, fields) end

---@class curvelib
curve = {}

---Maps `from` to 0 and `to` to 1, along a straight line.
---@param x number
---@param from number
---@param to number
---@return number
function curve.linear(x, from, to) end

---Maps `from` to 0 and `to` to 1, easing in and out.
---@param x number
---@param from number
---@param to number
---@return number
function curve.smooth(x, from, to) end

---Maps `from` to 0 and `to` to 1, with a steep rise in the middle.
---@param x number
---@param from number
---@param to number
---@return number
function curve.logistic(x, from, to) end
