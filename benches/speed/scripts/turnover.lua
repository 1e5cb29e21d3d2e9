-- Replaces the oldest walkers with new ones: quickly at first, and then at a steady rate.
return rules {
  params = {
    at_first = 0, -- walkers that are replaced quickly
    each_tick = 1, -- walkers that are replaced in each tick after those
  },
  start = function(self)
    self.removed = 0
  end,
  update = function(self)
    local count = self.removed < self.at_first and 20 or self.each_tick
    local walkers = world:agents("walkers")
    for index = 1, count do
      world:remove(walkers[index])
      world:spawn("walkers")
    end
    self.removed = self.removed + count
  end,
  metrics = function(self)
    return { removed = self.removed }
  end,
}
