-- Walks to and fro between the nearest node of the roadmap and one next to it, or round a given route.

local primitives = require("primitives")

return machine {
  args = {},
  params = {
    route = {}, -- names of places, or points
    pause = param(0.5, { min = 0, max = 600 }), -- seconds at each end
  },
  applicable = primitives.all_quiet,
  enter = function(self, agent)
    if #self.route == 0 then
      local here = agent:node()
      local neighbors = here.neighbors
      self.ends = { here, neighbors[math.random(math.max(#neighbors, 1))] }
    end
  end,
  start = "walk",
  states = {
    walk = {
      -- The leg is in its memory, so that it takes the route up again after an interruption.
      run = function(self, agent)
        local stops = self.ends or self.route
        return { "go_to", target = stops[(agent.memory.patrol_leg or 0) % #stops + 1], within = 3 * agent.radius }
      end,
      transitions = { { on = "done", to = "stop" }, { on = "failed", to = "stop" } },
    },
    stop = {
      enter = function(_, agent)
        agent.memory.patrol_leg = (agent.memory.patrol_leg or 0) + 1
      end,
      transitions = {
        {
          after = function(self)
            return self.pause
          end,
          to = "walk",
        },
      },
    },
  },
}
