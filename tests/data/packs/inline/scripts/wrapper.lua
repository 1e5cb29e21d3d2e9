-- Inline definitions as the `run` of a behavior and of an operator, one inside another.

local counter = require("counter")

return behavior {
  run = operator {
    enter = counter.enter("behavior's run"),
    effect = function(self)
      print("effect of", self.owner, "since", self.since)
    end,
    run = machine {
      start = "only",
      enter = counter.enter("operator's run"),
      update = counter.update("operator's run"),
      states = {
        only = {
          run = behavior { enter = counter.enter("innermost"), update = counter.update("innermost", 150) },
          transitions = { { on = "done", to = "done" } },
        },
      },
    },
  },
}
