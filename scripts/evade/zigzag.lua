-- Runs from the predators in sight, swerving left and right.

local primitives = require("primitives")

return behavior {
  args = {},
  params = {
    linger = param(1, { min = 0, max = 60 }), -- seconds that it runs on after losing sight of them
    swing = param(0.8, { min = 0, max = 1.6 }), -- radians to each side
    period = param(1.5, { min = 0.1, max = 60 }), -- seconds for a zig and a zag
  },
  applicable = primitives.predator_in_sight,
  keep = primitives.alarmed,
  update = function(self, agent)
    primitives.move(agent, primitives.zigzag(self, primitives.away(self, agent)))
  end,
}
