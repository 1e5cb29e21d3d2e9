-- Takes a link from the end that the agent is at. It waits its turn, and then runs the link's `run` if it has one.

local ACROSS = { on = "@arrived", to = "done", result = "across" }
local SHUT = { on = "@gone", to = "failed", result = "shut" }

return machine {
  args = { "link" },
  params = { patience = param(60, { min = 0, max = 3600 }) }, -- seconds that it waits for its turn
  enter = function(self, agent)
    self.link = type(self.link) == "string" and world:link(self.link) or self.link
    agent:cross(self.link)
  end,
  start = "queue",
  states = {
    queue = {
      transitions = {
        ACROSS,
        SHUT,
        {
          when = function(self, agent)
            return agent.link == self.link and self.link.run
          end,
          to = "run",
        },
        {
          when = function(self, agent)
            return agent.link == self.link
          end,
          to = "cross",
        },
        {
          after = function(self)
            return self.patience
          end,
          to = "failed",
          result = "busy",
        },
      },
    },
    run = {
      run = function(self)
        return { self.link.run, link = self.link }
      end,
      transitions = { SHUT, { on = "done", to = "cross" } },
    },
    cross = {
      enter = function(_, agent)
        agent:land()
      end,
      transitions = { ACROSS, SHUT },
    },
  },
}
