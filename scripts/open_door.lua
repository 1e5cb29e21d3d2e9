-- Goes to a door and pushes it open. Fails if it is locked, or if something keeps it from swinging.

local REACH = 1.1 -- metres beyond the agent's radius

---@param self Self
---@return boolean
local function is_open(self)
  return self.target.open
end

return machine {
  args = { "target" },
  params = { patience = param(8, { min = 0, max = 600 }) }, -- seconds that it waits for the door to swing
  enter = function(self)
    self.target = type(self.target) == "string" and world:door(self.target) or self.target
  end,
  start = function(self, agent)
    return agent:reached(self.target, agent.radius + REACH) and "push" or "approach"
  end,
  transitions = { { when = is_open, to = "done", result = "open" } },
  states = {
    approach = {
      run = function(self)
        return { "go_to", target = self.target }
      end,
      transitions = { { on = "done", to = "push" } },
    },
    push = {
      enter = function(self, agent)
        agent:face(self.target)
        agent:avoid(self.target, { range = 0.6 * agent.radius, weight = 2 })
      end,
      -- Again at every think, in case another agent closes it meanwhile.
      update = function(self, agent)
        local _, why = agent:open(self.target)
        if why == "locked" then
          return "failed", why
        end
      end,
      transitions = {
        {
          after = function(self)
            return self.patience
          end,
          to = "failed",
          result = "blocked",
        },
      },
    },
  },
}
