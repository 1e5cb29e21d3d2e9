-- The referee. The night ends when a guard lays hands on the thief, or the thief gets home with the loot.

return rules {
  start = function(self)
    self.stolen, self.caught, self.alarms, self.investigations = false, false, 0, 0
  end,
  on = {
    investigating = function(self)
      self.investigations = self.investigations + 1
    end,
    looted = function(self, _, thief)
      self.carrier = thief
      hud.banner("The thief has the loot")
    end,
    -- These two come from hide-and-seek's `seeker.point_out` and `seeker.catch`.
    spotted = function(self)
      self.alarms = self.alarms + 1
    end,
    tagged = function(self, data)
      hud.flash(data.hider, "red")
      self.caught = true
    end,
  },
  update = function(self)
    self.stolen = not self.caught and self.carrier ~= nil and world:place("home"):contains(self.carrier)
    hud.score("Loot", self.carrier and "in the thief's bag" or "in the vault")
    hud.score("Alarms", self.alarms)
    if self.stolen or self.caught then
      hud.banner(self.stolen and "The thief gets away with the loot" or "The thief is caught")
    end
  end,
  finished = function(self)
    return self.stolen or self.caught
  end,
  metrics = function(self)
    return {
      stolen = self.stolen,
      caught = self.caught,
      alarms = self.alarms,
      investigations = self.investigations,
      seconds = world.time,
    }
  end,
}
