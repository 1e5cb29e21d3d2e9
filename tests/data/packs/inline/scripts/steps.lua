-- Inline definitions as the steps of a task: of each kind, from a factory, and from functions.

local counter = require("counter")

local computed = behavior { enter = counter.enter("computed step"), update = counter.update("computed step", 15) }
local listed = operator { enter = counter.enter("computed list"), update = counter.update("computed list", 15) }

return task {
  methods = {
    {
      name = "fails",
      steps = {
        behavior {
          update = function()
            return "failed", "on purpose"
          end,
        },
      },
    },
    {
      steps = {
        behavior { enter = counter.enter("behavior step"), update = counter.update("behavior step", 20) },
        counter.make("first made", 20),
        counter.make("second made", 20),
        counter.make("third made", 20),
        { operator { enter = counter.enter("operator step"), update = counter.update("operator step", 15) }, note = 1 },
        machine {
          start = "only",
          enter = counter.enter("machine step"),
          states = { only = { update = counter.update("machine step", 15) } },
        },
        function()
          return computed
        end,
        task {
          methods = {
            {
              steps = function()
                return { listed, { listed, note = "again" } }
              end,
            },
          },
        },
      },
    },
  },
}
