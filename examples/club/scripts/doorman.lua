-- Asks whoever comes near for a name, and asks the game whether it is on the list.

return machine {
  start = "waiting",
  states = {
    waiting = {
      transitions = {
        {
          when = function(_, agent)
            return agent:sees("player")
          end,
          to = "asking",
        },
      },
    },
    asking = {
      enter = function(_, agent)
        agent:emit("who")
      end,
      transitions = {
        {
          on = "answer",
          -- Outside the game there is no list, and anyone may come in.
          when = function(_, _, data)
            return not host.is_invited or host.is_invited(data.name)
          end,
          action = function(_, agent, data)
            agent:emit("welcome", data.name)
          end,
          to = "done",
        },
      },
    },
  },
}
