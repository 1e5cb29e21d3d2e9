-- Runs at where the nearest prey in sight is going to be. On reaching it, it emits `caught`.

local primitives = require("primitives")

return behavior {
  args = {},
  params = {
    reach = param(0, { min = 0, max = 50 }), -- metres, centre to centre, that count as a catch; 0 for touching
    lead = param(2, { min = 0, max = 30 }), -- seconds that it looks ahead, at most
  },
  applicable = primitives.prey_in_sight,
  update = function(self, agent)
    local prey = agent:nearest("prey")
    if not prey then
      return "failed", "lost"
    end
    local offset = agent:offset(prey)
    local closing = agent.speed - prey.velocity:dot(offset:unit())
    local seconds = math.min(self.lead, offset:length() / math.max(closing, 0.01))
    return primitives.strike(self, agent, prey, agent.position + offset + prey.velocity * seconds)
  end,
}
