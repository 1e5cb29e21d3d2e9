-- Roams until it sees a cat, chases it, barks, and trots home for a nap.

return machine {
  params = { nap = param(2, { min = 0, max = 20 }) }, -- seconds
  start = "roam",
  states = {
    roam = {
      run = "wander",
      transitions = {
        {
          when = function(_, agent)
            return agent:sees("prey")
          end,
          to = "pursue",
        },
      },
    },
    pursue = {
      run = function(_, agent)
        return { "chase", target = agent:nearest("prey") }
      end,
      transitions = {
        { on = "done", to = "home" },
        { on = "failed", to = "roam" },
      },
    },
    home = {
      enter = function(_, agent)
        hud.say("Woof!")
        agent:emit("barked")
      end,
      run = { "go_to", target = "kennel" },
      transitions = { { on = "done", to = "nap" } },
    },
    nap = {
      run = function(self)
        return { "wait", seconds = self.nap }
      end,
      transitions = { { on = "done", to = "roam" } },
    },
  },
}
