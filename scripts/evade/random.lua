-- Runs from the predators in sight on a random walk, which may even take it past them.

local primitives = require("primitives")

return behavior {
  args = {},
  params = {
    linger = param(1, { min = 0, max = 60 }), -- seconds that it runs on after losing sight of them
    swing = param(2, { min = 0, max = 3.2 }), -- radians off straight away, at most
    period = param(0.6, { min = 0.1, max = 60 }), -- seconds between turns
  },
  applicable = primitives.predator_in_sight,
  keep = primitives.alarmed,
  update = function(self, agent)
    primitives.move(agent, primitives.random(self, primitives.away(self, agent)))
  end,
}
