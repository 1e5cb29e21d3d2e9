-- Glides for a while, then dives at the nearest starling.

return machine {
  params = {
    rest = param(6, { min = 0, max = 30 }), -- seconds, on average
    dive = param(3, { min = 0, max = 10 }), -- seconds
  },
  enter = function(_, agent)
    agent:avoid("walls", { range = 5 })
    agent:avoid("own_group", { range = 8 })
  end,
  start = "glide",
  states = {
    glide = {
      update = function(_, agent)
        agent:steer(vec(0.45, 0):rotate(agent.heading + 0.08))
      end,
      transitions = {
        {
          after = function(self)
            return self.rest * (0.5 + math.random())
          end,
          when = function(_, agent)
            return agent:sees("prey")
          end,
          to = "dive",
        },
      },
    },
    dive = {
      enter = function(_, agent)
        agent:attract(agent:nearest("prey") or agent)
      end,
      transitions = {
        { on = "@arrived", to = "glide" },
        {
          after = function(self)
            return self.dive
          end,
          to = "glide",
        },
      },
    },
  },
}
