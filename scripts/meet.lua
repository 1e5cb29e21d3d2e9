-- Pairs with another agent that is in `meet`. The two walk together, face each other, and each runs its `run`.

local GRACE_SECONDS = 0.3 -- for its own `run` to end as well, once the partner's has
local SLOWING_SECONDS = 0.8 -- of its own walking from where it will stop, at which it slows down
local SLOW_PACE = 0.3 -- of its top speed, so that the two do not walk into each other

local LEFT = { on = "@refused", to = "failed", result = "left" }

---@param self Self
---@param agent Agent
---@return number
local function talking_distance(self, agent)
  return agent.radius + self.partner.radius + self.gap
end

return machine {
  args = { "with", "run?", "patience?" },
  calls = { "run" },
  params = { gap = param(0.7, { min = 0.05, max = 50 }) }, -- metres between the two bodies
  enter = function(self, agent)
    agent:claim(self.with, { as = "partner" })
  end,
  start = "look",
  states = {
    look = {
      transitions = {
        {
          on = "@granted",
          action = function(self, _, partner)
            self.partner = partner
          end,
          to = "approach",
        },
        LEFT,
        {
          on = "@queued",
          after = function(self)
            return self.patience or math.huge
          end,
          to = "failed",
          result = "nobody",
        },
      },
    },
    approach = {
      run = function(self, agent)
        return { "go_to", target = self.partner, within = talking_distance(self, agent) + agent.speed * SLOWING_SECONDS }
      end,
      transitions = { LEFT, { on = "done", to = "slow_down" } },
    },
    slow_down = {
      enter = function(_, agent)
        agent:limit { speed = agent.speed * SLOW_PACE }
      end,
      run = function(self, agent)
        return { "go_to", target = self.partner, within = talking_distance(self, agent) }
      end,
      transitions = { LEFT, { on = "done", to = "together" } },
    },
    together = {
      enter = function(self, agent)
        agent:face(self.partner)
      end,
      run = function(self)
        self.run = self.run or { "wait", seconds = math.huge }
        self.run["partner?"] = self.partner
        return self.run
      end,
      transitions = {
        { on = "done", to = "done" },
        {
          on = "@refused",
          when = function(self)
            self.left_at = self.left_at or world.time
            return world.time - self.left_at >= GRACE_SECONDS
          end,
          to = "failed",
          result = "left",
        },
      },
    },
  },
}
