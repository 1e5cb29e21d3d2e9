-- Walks to a point and swings there. It gives up a swing that the game takes too long over.

return machine {
  args = { "tool?" },
  params = { patience = param(1, { min = 0, max = 10 }) },
  start = "walk",
  states = {
    walk = {
      run = function()
        return { "go_to", target = world:random_point() }
      end,
      transitions = { { on = "done", to = "swing" }, { on = "failed", to = "swing" }, { after = 4, to = "swing" } },
    },
    swing = {
      run = function(self, agent)
        return { "act", name = "swing", tool = self.tool, force = host.strength(agent) }
      end,
      transitions = {
        {
          on = "done",
          action = function(_, agent, damage)
            agent:emit("swung", damage)
          end,
          to = "walk",
        },
        { on = "failed", to = "walk" },
        {
          after = function(self)
            return self.patience
          end,
          to = "walk",
        },
      },
    },
  },
}
