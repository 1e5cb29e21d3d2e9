return rules {
  start = function(self)
    self.through = 0
  end,
  on = {
    through = function(self, _, agent)
      self.through = self.through + 1
      world:remove(agent)
    end,
  },
  finished = function()
    return #world:agents() == 0
  end,
  metrics = function(self)
    return { through = self.through }
  end,
}
