-- Goes round the sheep that has strayed furthest, and brings it back to the others.

local flocks = require("flocks")

return behavior {
  params = {
    stray = param(4, { min = 0, max = 50 }), -- metres from the middle of the flock that count as straying
    behind = param(2.5, { min = 0, max = 20 }), -- metres from the stray
    berth = param(4, { min = 0, max = 20 }), -- metres that it keeps from the sheep on its way there
  },
  applicable = function(self)
    local loose, middle = flocks.loose()
    local furthest = self.stray
    self.spot = nil
    for _, sheep in ipairs(loose) do
      local outward = sheep.position - middle
      if outward:length() > furthest then
        furthest, self.spot = outward:length(), sheep.position + outward:unit() * self.behind
      end
    end
    return self.spot
  end,
  update = function(self, agent)
    flocks.skirt(agent, self.spot, self.berth)
  end,
}
