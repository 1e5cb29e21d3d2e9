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
  metrics = function(self)
    return { barks = self.barks }
  end,
}
