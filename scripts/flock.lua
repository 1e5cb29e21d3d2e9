-- Flocks with its own group for ever. A repertoire's `flock` runs this underneath its behaviors.

return behavior {
  args = { "range?" },
  params = {
    with = "own_group",
    weight = param(1, { min = 0, max = 10 }),
    spacing = param(1, { min = 0, max = 100 }), -- metres within which it pushes away
    separation = param(1, { min = 0, max = 100 }),
    alignment = param(1, { min = 0, max = 100 }),
    cohesion = param(0.5, { min = 0, max = 100 }),
  },
  enter = function(self, agent)
    agent:flock {
      with = self.with,
      weight = self.weight,
      range = self.range,
      spacing = self.spacing,
      separation = self.separation,
      alignment = self.alignment,
      cohesion = self.cohesion,
    }
  end,
}
