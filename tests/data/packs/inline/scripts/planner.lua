-- Inline definitions in a plan that is made ahead, so that a save holds steps which have yet to start.

local counter = require("counter")

local function earn(label)
  return operator {
    enter = counter.enter(label),
    update = counter.update(label, 35),
    effect = function(_, agent)
      agent.memory.coins = (agent.memory.coins or 0) + 1
    end,
  }
end

return task {
  lookahead = true,
  methods = {
    {
      steps = {
        task {
          methods = {
            { name = "too little", steps = { earn("never run") } },
            { name = "enough", steps = { earn("first coin"), earn("second coin"), earn("third coin") } },
          },
        },
        operator {
          applicable = function(_, agent)
            return agent.memory.coins == 3
          end,
          enter = counter.enter("spend"),
          update = counter.update("spend", 35),
        },
      },
    },
  },
}
