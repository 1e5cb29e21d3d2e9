-- Takes an item that it carries to a target. It hands the item to an agent, and sets it down at anything else.

local HANDING_DISTANCE = 0.8 -- metres beyond its own body

---@param self Self
---@param agent Agent
---@return boolean
local function has_let_go(self, agent)
  return self.item.holder ~= agent
end

return machine {
  args = { "target", "item?" },
  params = { seconds = param(0.4, { min = 0, max = 60 }) }, -- that it takes to hand the item over
  enter = function(self, agent)
    self.target, self.item = agent:resolve(self.target), agent:carries(self.item)
  end,
  start = function(self)
    return self.item and "bring" or "empty_handed"
  end,
  states = {
    empty_handed = { transitions = { { to = "failed", result = "none" } } },
    bring = {
      run = function(self, agent)
        return { "go_to", target = self.target, within = agent.radius + HANDING_DISTANCE }
      end,
      transitions = { { on = "done", to = "hand" } },
    },
    hand = {
      enter = function(self, agent)
        agent:attract(self.target, { within = agent.radius + HANDING_DISTANCE, weight = self.missed and 1 or 0 })
        agent:face(self.target)
        agent:pose("reach")
      end,
      transitions = {
        { when = has_let_go, to = "failed", result = "none" },
        {
          after = function(self)
            return self.seconds
          end,
          action = function(self, agent)
            self.missed = not agent:give(self.target, self.item) -- then it keeps up with a target that walks on
          end,
          to = "check",
        },
      },
    },
    check = {
      transitions = {
        {
          when = has_let_go,
          to = "done",
          result = function(self)
            return self.item
          end,
        },
        { to = "bring" },
      },
    },
  },
}
