-- Counts with eyes shut, then looks for the nearest runner and chases it down.

---@param _ Self
---@param agent Agent
---@return Target?
local function sees_runner(_, agent)
  return agent:sees("prey")
end

---@param self Self
---@param agent Agent
---@return boolean
local function sees_easier_runner(self, agent)
  local nearest = agent:nearest("prey")
  return nearest ~= nil and agent:sense(nearest) < self.fickleness * agent:sense(self.quarry)
end

return machine {
  params = {
    count = param(3, { min = 0, max = 10 }), -- seconds
    fickleness = param(0.6, { min = 0, max = 1 }), -- it switches to a runner this much nearer than its quarry
  },
  start = "count",
  states = {
    count = {
      enter = function(_, agent)
        agent:limit { sight_range = 0 }
        agent:pose("cover_eyes")
      end,
      update = function(self)
        hud.say(math.ceil(self.elapsed + 0.01))
      end,
      exit = function()
        hud.say(nil)
      end,
      run = function(self)
        return { "wait", seconds = self.count }
      end,
      transitions = { { on = "done", to = "look" } },
    },
    look = {
      run = { "wander", range = 14, pause = 0 },
      transitions = { { when = sees_runner, to = "pursue" } },
    },
    pursue = {
      run = function(self, agent)
        self.quarry = agent:nearest("prey")
        agent:sound("shout", { range = 4 })
        return { "chase", target = self.quarry, extrapolate = 1 }
      end,
      transitions = {
        { on = "done", to = "tag" },
        { on = "failed", to = "look" },
        { after = 1, when = sees_easier_runner, to = "pursue" },
      },
    },
    tag = {
      enter = function(self, agent)
        agent:emit("tagged", { runner = self.quarry })
      end,
    },
  },
}
