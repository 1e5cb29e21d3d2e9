-- Greets the nearest walker and heads for it, whether or not it is removed on the way.

return behavior {
  applicable = function(self, agent)
    self.other = agent:nearest("walkers")
    return self.other
  end,
  keep = function()
    return true
  end,
  enter = function(self, agent)
    agent:send(self.other, "greeting")
    agent:attract(self.other)
  end,
  update = function(self, agent)
    local sighting = agent:last_seen(self.other)
    if sighting and world.time - sighting.time > 0.5 then
      return "failed", "lost sight"
    end
  end,
}
