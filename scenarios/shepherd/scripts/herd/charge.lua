-- Runs straight at the middle of the largest flock, as an untrained dog would.

local flocks = require("flocks")
local primitives = require("primitives")

return behavior {
  applicable = function(self)
    self.flock = flocks.loose()[1]
    return self.flock
  end,
  update = function(self, agent)
    primitives.move(agent, primitives.toward(agent, flocks.middle(self.flock)))
  end,
}
