-- Binds drives to walkers without storing their handles, and keeps the drives long after the walkers have gone.

local report = require("report")

return machine {
  start = "stalk",
  enter = function(_, agent)
    local walkers = world:agents("walkers")
    agent:avoid(walkers[1], { range = 30, weight = 0.2, lasting = true })
    agent:face(walkers[2], { weight = 0.5 })
  end,
  states = {
    stalk = {
      enter = function(_, agent)
        local walker = agent:nearest("walkers")
        agent:attract(walker)
        agent:watch(walker)
      end,
      transitions = { { on = "@gone", after = 8, to = "visit" } },
    },
    visit = {
      run = function(_, agent)
        return { "visit", walker = agent:nearest("walkers") }
      end,
      transitions = {
        {
          on = "done",
          action = function(_, agent, walker)
            report.brief("result", walker)
            print("last seen", report.sighting(agent:last_seen(walker)))
          end,
          to = "stalk",
        },
      },
    },
  },
}
