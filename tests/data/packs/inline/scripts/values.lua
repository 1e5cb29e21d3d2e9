-- Inline definitions as plain data: a param, an argument, in `self`, in `memory` and in a message. Also a drive.

local counter = require("counter")

local in_self = behavior { enter = counter.enter("from self"), update = counter.update("from self", 25) }
local in_memory = behavior { enter = counter.enter("from memory"), update = counter.update("from memory", 25) }
local in_message = behavior { enter = counter.enter("from a message"), update = counter.update("from a message", 25) }

local keep_range = drive {
  params = { metres = 2 },
  stress = function(self, distance)
    return math.abs(distance - self.metres)
  end,
}

return machine {
  params = {
    usual = behavior { enter = counter.enter("from a param"), update = counter.update("from a param", 25) },
  },
  start = "param",
  enter = function(self, agent)
    self.stored = in_self
    agent.memory.stored = in_memory
    agent:bind(keep_range, vec(25, 20), { metres = 3 })
  end,
  states = {
    param = {
      run = function(self)
        return self.usual
      end,
      transitions = { { on = "done", to = "argument" } },
    },
    argument = {
      run = {
        behavior {
          args = { "child" },
          run = function(self)
            return self.child
          end,
        },
        child = behavior { enter = counter.enter("from an argument"), update = counter.update("from an argument", 40) },
      },
      transitions = { { on = "done", to = "stored_in_self" } },
    },
    stored_in_self = {
      run = function(self)
        return self.stored
      end,
      transitions = { { on = "done", to = "stored_in_memory" } },
    },
    stored_in_memory = {
      run = function(_, agent)
        return agent.memory.stored
      end,
      transitions = { { on = "done", to = "post" } },
    },
    post = {
      enter = function(_, agent)
        agent:send(agent, "order", in_message)
      end,
      transitions = {
        {
          on = "order",
          action = function(self, _, order)
            self.order = order
          end,
          to = "message",
        },
      },
    },
    message = {
      run = function(self)
        return self.order
      end,
      transitions = { { on = "done", to = "param" } },
    },
  },
}
