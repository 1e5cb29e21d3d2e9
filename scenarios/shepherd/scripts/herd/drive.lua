-- Gets behind the largest flock and walks it toward the pen.

local flocks = require("flocks")

return behavior {
  params = {
    behind = param(3, { min = 0, max = 20 }), -- metres from the hindmost sheep
  },
  applicable = function(self)
    self.flock = flocks.loose()[1]
    return self.flock
  end,
  update = function(self, agent)
    flocks.press(agent, self.flock, world:place("pen").position, self.behind)
  end,
}
