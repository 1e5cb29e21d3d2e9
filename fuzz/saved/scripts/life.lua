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

local climb = tree.fallback {
  reactive = true,
  tree.cooldown(5, tree.invert(tree.action(function() end))),
  tree.parallel {
    tree.timeout(9, { "go_to", target = { position = vec(7, 7), floor = "roof" } }),
    tree.loop(3, tree.random { "walk" }),
  },
}

return {
  mind = choice { options = { { run = climb, cooldown = 1, score = { one = 1 } } } },
  game = rules {
    start = function()
      world:add_wall { circle = { 7, 2, 1 }, blocks = "sight", seconds = 5 }
      world:move("home", vec(8, 7))
    end,
  },
  walk = walk,
  all = repertoire { behaviors = { "walk" }, longest = 0.3 },
  errand = task { methods = { { steps = { "walk", "walk" } } } },
}
