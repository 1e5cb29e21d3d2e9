-- The referee: it counts the barks.

return rules {
  start = function(self)
    self.barks = 0
  end,
  on = {
    barked = function(self)
      self.barks = self.barks + 1
    end,
  },
  update = function(self)
    hud.score("Barks", self.barks)
  end,
  metrics = function(self)
    return { barks = self.barks }
  end,
}
