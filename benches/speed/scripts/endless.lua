-- The pursuit's rules without death, so that the number of agents holds: a grazer that is caught goes home.

return rules {
  start = function(self)
    self.catches = 0
  end,
  on = {
    caught = function(self, data, predator)
      self.catches = self.catches + 1
      world:send(predator, "fed")
      world:send(data.prey, "bitten")
      world:move(data.prey, require("meadow").route(data.prey)[2])
    end,
  },
  metrics = function(self)
    return { catches = self.catches }
  end,
}
