-- Counts the swings that the game has carried out.

return rules {
  start = function(self)
    self.swings, self.damage = 0, 0
  end,
  on = {
    swung = function(self, damage)
      self.swings, self.damage = self.swings + 1, self.damage + damage
      hud.score("Swings", self.swings)
    end,
  },
  metrics = function(self)
    return { swings = self.swings, damage = self.damage }
  end,
}
