-- The referee: it counts how often an agent emits `caught`.

return rules {
  start = function(self)
    self.caught = 0
  end,
  on = {
    caught = function(self)
      self.caught = self.caught + 1
    end,
  },
  update = function(self)
    hud.score("Caught", self.caught)
  end,
  metrics = function(self)
    return { caught = self.caught }
  end,
}
