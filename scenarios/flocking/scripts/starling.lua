-- Flies with its neighbours, round walls and away from hawks. The drives are bound once and run without Lua.

return behavior {
  params = {
    separation = param(1.2, { min = 0, max = 10 }),
    alignment = param(2.5, { min = 0, max = 10 }),
    cohesion = param(1.2, { min = 0, max = 10 }),
    spacing = param(1.8, { min = 0.1, max = 5 }), -- metres
    fear = param(1.2, { min = 0, max = 5 }),
  },
  enter = function(self, agent)
    agent:flock {
      separation = self.separation,
      alignment = self.alignment,
      cohesion = self.cohesion,
      spacing = self.spacing,
    }
    agent:avoid("walls", { range = 5, weight = 0.6 })
    agent:avoid("predator", { range = 7, weight = self.fear })
  end,
}
