-- When the flock has split, brings the second largest part back to the largest.

local flocks = require("flocks")

return behavior {
  params = {
    behind = param(3, { min = 0, max = 20 }), -- metres from the hindmost stray
  },
  applicable = function(self)
    self.flocks = flocks.loose()
    return #self.flocks > 1
  end,
  update = function(self, agent)
    flocks.press(agent, self.flocks[2], flocks.middle(self.flocks[1]), self.behind)
  end,
}
