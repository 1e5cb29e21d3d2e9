-- Inline definitions in a machine: as a state's child, with arguments, from a function, and alongside.

local counter = require("counter")

local computed = behavior { enter = counter.enter("computed child"), update = counter.update("computed child", 30) }
local computed_aside = behavior { enter = counter.enter("computed aside"), update = counter.update("computed aside") }
local shared = behavior { enter = counter.enter("shared"), update = counter.update("shared", 20) }

return machine {
  start = "plain",
  alongside = {
    behavior { enter = counter.enter("first aside"), update = counter.update("first aside") },
    behavior { enter = counter.enter("second aside"), update = counter.update("second aside") },
    function()
      return computed_aside
    end,
  },
  states = {
    plain = {
      run = behavior { enter = counter.enter("child"), update = counter.update("child", 30) },
      alongside = { shared },
      transitions = { { on = "done", to = "with_arguments" } },
    },
    with_arguments = {
      run = {
        behavior { enter = counter.enter("child with a note"), update = counter.update("child with a note", 40) },
        note = "noted",
      },
      alongside = {
        behavior { enter = counter.enter("state's aside"), update = counter.update("state's aside", 35) },
        { shared, note = "second use" },
      },
      transitions = { { on = "done", to = "from_function" } },
    },
    from_function = {
      run = function()
        return { computed, note = "noted" }
      end,
      transitions = { { on = "done", to = "task" } },
    },
    task = {
      run = task { methods = { { steps = { counter.make("task in a state", 20) } } } },
      transitions = { { on = "done", to = "plain" } },
    },
  },
}
