-- Runs round the predators in sight, in a widening circle.

local primitives = require("primitives")

return behavior {
  args = {},
  params = {
    linger = param(1, { min = 0, max = 60 }), -- seconds that it runs on after losing sight of them
    swing = param(1.4, { min = 0, max = 1.6 }), -- radians off straight away; at a right angle it never gains distance
  },
  applicable = primitives.predator_in_sight,
  keep = primitives.alarmed,
  update = function(self, agent)
    primitives.move(agent, primitives.circle(self, primitives.away(self, agent)))
  end,
}
