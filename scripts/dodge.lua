-- Flees from where a pursuer will be. It is done once that is removed, or is more than `distance` metres off.

local primitives = require("primitives")

return behavior {
  args = { "target", "distance?" },
  params = { lead = param(2, { min = 0, max = 30 }) }, -- the most seconds that it looks ahead
  enter = function(self, agent)
    self.target = agent:resolve(self.target)
  end,
  update = function(self, agent)
    local pursuer = self.target
    local offset = agent:offset(pursuer)
    if not pursuer.alive or offset:length() > (self.distance or math.huge) then
      return "done", "safe"
    end
    local closing_speed = math.max(agent.speed + pursuer.velocity:length(), 0.01)
    local ahead = offset + pursuer.velocity * math.min(offset:length() / closing_speed, self.lead)
    local away = ahead:unit():rotate(math.pi)
    primitives.move(agent, ahead:length() > 0 and away or vec(1, 0):rotate(agent.heading))
  end,
}
