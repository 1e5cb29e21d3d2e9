-- Runs straight away from the predators in sight.

local primitives = require("primitives")

return behavior {
  args = {},
  params = {
    linger = param(1, { min = 0, max = 60 }), -- seconds that it runs on after losing sight of them
  },
  applicable = primitives.predator_in_sight,
  keep = primitives.alarmed,
  update = function(self, agent)
    primitives.move(agent, primitives.away(self, agent))
  end,
}
