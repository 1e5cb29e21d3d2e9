-- The thief's plan. Each task first asks `memory` whether its goal is met, so the plan resumes after any interruption.

---A method with nothing to do, for a goal that is met.
---@param fact string The field of `memory` that says so.
---@return MethodSpec
local function already(fact)
  return {
    name = "already done",
    applicable = function(_, agent)
      return agent.memory[fact]
    end,
    steps = {},
  }
end

---@param self Self
---@return Call
local function take_time(self)
  return { "wait", seconds = self.seconds }
end

---@param words string
---@return fun(self: Self, agent: Agent)
local function reach_and_say(words)
  return function(_, agent)
    agent:pose("reach")
    hud.say(words)
  end
end

return {
  steal = task {
    lookahead = true,
    methods = { { name = "in and out", steps = { "get_loot", { "go_to", target = "home" } } } },
  },

  get_loot = task {
    methods = {
      already("has_loot"),
      { name = "from the vault", steps = { "open_vault", { "go_to", target = "loot" }, "take_loot" } },
    },
  },

  open_vault = task {
    methods = {
      already("vault_unlocked"),
      { name = "with the key", steps = { "get_key", { "go_to", target = "vault_door" }, "unlock" } },
    },
  },

  get_key = task {
    methods = {
      already("has_key"),
      { name = "from the office", steps = { { "go_to", target = "key" }, "take_key" } },
    },
  },

  take_key = operator {
    params = { seconds = param(1, { min = 0, max = 60 }) },
    enter = reach_and_say("The key."),
    run = take_time,
    effect = function(_, agent)
      agent.memory.has_key = true
    end,
  },

  unlock = operator {
    params = { seconds = param(2, { min = 0, max = 60 }) },
    applicable = function(_, agent)
      return agent.memory.has_key
    end,
    enter = reach_and_say("Open up."),
    run = take_time,
    effect = function(_, agent)
      agent.memory.vault_unlocked = true
    end,
    exit = function(_, _, reason)
      world:door("vault_door").locked = reason ~= "done"
    end,
  },

  take_loot = operator {
    params = {
      seconds = param(2, { min = 0, max = 60 }),
      crash = param(14, { min = 0, max = 100 }), -- metres that the breaking glass is heard
    },
    applicable = function(_, agent)
      return agent.memory.vault_unlocked
    end,
    enter = function(self, agent)
      agent:pose("reach")
      agent:sound("noise", { range = self.crash })
    end,
    run = take_time,
    effect = function(_, agent)
      agent.memory.has_loot = true
    end,
    exit = function(_, agent, reason)
      if reason == "done" then
        agent:emit("looted")
      end
    end,
  },
}
