-- Runs straight at the nearest prey in sight. On reaching it, it emits `caught`.

local primitives = require("primitives")

return behavior {
  args = {},
  params = {
    reach = param(0, { min = 0, max = 50 }), -- metres, centre to centre, that count as a catch; 0 for touching
  },
  applicable = primitives.prey_in_sight,
  update = function(self, agent)
    local prey = agent:nearest("prey")
    if not prey then
      return "failed", "lost"
    end
    return primitives.strike(self, agent, prey, prey)
  end,
}
