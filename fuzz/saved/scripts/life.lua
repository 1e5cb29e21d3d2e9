local walk = machine {
  start = "going",
  states = {
    going = {
      enter = function(self, agent)
        self.other = agent:nearest()
        agent.memory.handles = { world:door("gate"), world:place("home"), agent:node() }
        agent:mark(agent:node(), "scent")
        agent:attract("home")
        agent:avoid("walls")
      end,
      transitions = { { on = "@arrived", to = "done" } },
    },
  },
}

return {
  walk = walk,
  all = repertoire { behaviors = { "walk" }, longest = 0.3 },
  errand = task { methods = { { steps = { "walk", "walk" } } } },
}
