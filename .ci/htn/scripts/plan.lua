-- Reports the actions that were carried out, in order.

return rules {
  start = function(self)
    self.steps = {}
  end,
  on = {
    step = function(self, text)
      table.insert(self.steps, text)
    end,
  },
  metrics = function(self)
    return { plan = table.concat(self.steps, "; ") }
  end,
}
