-- Sets down an item that it carries, just in front of it. With no `item`, that is the one that it took last.

return machine {
  args = { "item?" },
  params = { seconds = param(0.3, { min = 0, max = 60 }) }, -- that it takes to set the item down
  enter = function(self, agent)
    self.item = agent:carries(self.item)
  end,
  start = function(self)
    return self.item and "reach" or "empty_handed"
  end,
  states = {
    empty_handed = { transitions = { { to = "failed", result = "none" } } },
    reach = {
      enter = function(_, agent)
        agent:pose("reach")
      end,
      transitions = {
        {
          after = function(self)
            return self.seconds
          end,
          action = function(self, agent)
            agent:drop(self.item)
          end,
          to = "let_go",
        },
      },
    },
    -- The world shows the item on the floor only from the next think.
    let_go = {
      transitions = {
        {
          to = "done",
          result = function(self)
            return self.item
          end,
        },
      },
    },
  },
}
