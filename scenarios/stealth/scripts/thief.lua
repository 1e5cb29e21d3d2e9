-- The thief creeps through its plan, hides from a guard that is coming its way, and runs from one that has spotted it.

---@param self Self
---@param agent Agent
---@return boolean
local function in_danger(self, agent)
  local danger = agent.memory.danger
  return danger ~= nil and world.time - danger.time < self.calm
end

---@param self Self
---@param agent Agent
---@return boolean
local function all_quiet(self, agent)
  return not in_danger(self, agent)
end

---It knows that it has been seen only if it sees a guard looking at it.
---@param _ Self
---@param agent Agent
---@return boolean
local function meets_guards_eye(_, agent)
  local guard = agent:nearest("predator")
  return guard ~= nil and agent:seen_by(guard) ~= nil
end

---@param _ Self
---@param agent Agent
---@param __ any
---@param sender Agent? The guard that shouted, which may be behind it.
local function note_guard(_, agent, __, sender)
  agent.memory.danger = { guard = sender or agent:nearest("predator"), time = world.time }
end

---@param self Self
---@return number
local function reaction(self)
  return self.reaction
end

local SPOTTED = { on = "spotted", action = note_guard, to = "flee" }

return machine {
  params = {
    loiter = param(30, { min = 0, max = 600 }), -- seconds that it waits in the street, at most
    creep = param(1.3, { min = 0.2, max = 5 }), -- metres a second, when it thinks itself unnoticed
    scurry = param(2, { min = 0.2, max = 5 }), -- metres a second, on its way to cover
    calm = param(2, { min = 0.1, max = 60 }), -- seconds with no sign of a guard before it goes on
    reaction = param(2, { min = 0.6, max = 60 }), -- seconds that it gives a hiding place before it picks another
  },
  alongside = { "footsteps", "lookout" },
  start = "loiter",
  states = {
    loiter = {
      run = function(self)
        return { "wait", seconds = self.loiter * math.random() }
      end,
      transitions = { SPOTTED, { on = "done", to = "steal" } },
    },
    steal = {
      enter = function(self, agent)
        agent:limit { speed = self.creep }
      end,
      run = "heist.steal",
      transitions = { SPOTTED, { when = in_danger, to = "hide" } },
    },
    hide = {
      enter = function(self, agent)
        agent:limit { speed = self.scurry }
      end,
      run = function(_, agent)
        return { "cover", from = agent.memory.danger.guard }
      end,
      transitions = {
        SPOTTED,
        { after = reaction, when = meets_guards_eye, action = note_guard, to = "hide" },
        { on = "done", when = all_quiet, to = "steal" },
      },
    },
    flee = {
      run = function(_, agent)
        return { "bolt", from = agent.memory.danger.guard }
      end,
      transitions = {
        SPOTTED,
        { after = reaction, when = meets_guards_eye, action = note_guard, to = "flee" },
        { on = "done", when = all_quiet, to = "steal" },
        { on = "failed", to = "steal" },
      },
    },
  },
}
