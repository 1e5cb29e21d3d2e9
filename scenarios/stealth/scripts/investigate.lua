-- Stares toward the latest clue, walks over to it, and looks round. Finding nothing puts its mind at rest.

local primitives = require("primitives")

---@param self Self
---@param agent Agent
---@return boolean
local function clue_has_moved(self, agent)
  return self.clue:distance(agent.memory.clue) > self.drift
end

return machine {
  params = {
    stare = param(1, { min = 0, max = 10 }), -- seconds before it walks over
    drift = param(2, { min = 0.5, max = 50 }), -- metres that a new clue must lie from the old one to divert it
    scan = param(1.8, { min = 0.1, max = 10 }), -- radians a second that it turns as it looks round
  },
  enter = function(self, agent)
    self.clue = agent.memory.clue
    agent:emit("investigating", { position = self.clue })
  end,
  exit = function(_, agent, reason)
    if reason == "done" then
      agent.public.suspicion = 0
    end
  end,
  start = "stare",
  states = {
    stare = {
      enter = function(self, agent)
        agent:face(self.clue)
      end,
      transitions = {
        {
          after = function(self)
            return self.stare
          end,
          to = "approach",
        },
      },
    },
    approach = {
      run = function(self, agent)
        self.clue = agent.memory.clue
        return { "go_to", target = self.clue, within = 3 * agent.radius }
      end,
      transitions = {
        { when = clue_has_moved, to = "approach" },
        { on = "done", to = "look_round" },
        { on = "failed", to = "look_round" },
      },
    },
    look_round = {
      update = function(self, agent, dt)
        primitives.stop(agent, self.scan, dt)
      end,
      transitions = {
        { when = clue_has_moved, to = "approach" },
        {
          after = function(self)
            return 2 * math.pi / self.scan
          end,
          to = "done",
        },
      },
    },
  },
}
