-- Gets behind the flock and walks it toward the pen.

local flocks = require("flocks")

return behavior {
  params = {
    behind = param(3, { min = 0, max = 20 }), -- metres from the hindmost sheep
    berth = param(5, { min = 0, max = 20 }), -- metres that it keeps from the sheep on its way there
  },
  update = function(self, agent)
    local loose, middle = flocks.loose()
    local back, depth = (middle - flocks.goal(middle)):unit(), 0
    for _, sheep in ipairs(loose) do
      depth = math.max(depth, (sheep.position - middle):dot(back))
    end
    local flank = agent.id % 2 == 0 and 0.3 or -0.3
    flocks.skirt(agent, middle + back:rotate(flank) * (depth + self.behind), self.berth)
  end,
}
