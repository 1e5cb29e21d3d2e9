-- Waits at the nearest node of the roadmap, looking round.

local primitives = require("primitives")

return behavior {
  args = {},
  params = {
    seconds = param(6, { min = 0, max = 3600 }),
    scan = param(0.8, { min = -10, max = 10 }), -- radians a second that it turns
  },
  applicable = primitives.all_quiet,
  enter = function(self, agent)
    self.node = agent:node()
  end,
  update = function(self, agent, dt)
    self.there = self.there or agent.speed == 0 or agent:reached(self.node, 3 * agent.radius)
    if self.elapsed >= self.seconds then
      return "done"
    elseif self.there then
      primitives.stop(agent, self.scan, dt)
    else
      primitives.move(agent, primitives.toward(agent, self.node))
    end
  end,
}
