-- Roams until it sees prey, and then chases that.

local function sees_prey(_, agent)
  return agent:sees("prey")
end

return machine {
  start = "roam",
  states = {
    roam = {
      run = "wander",
      transitions = { { when = sees_prey, to = "pursue" } },
    },
    pursue = {
      run = function(_, agent)
        return { "chase", target = agent:nearest("prey") }
      end,
      transitions = {
        { on = "done", to = "report" },
        { on = "failed", to = "roam" },
      },
    },
    report = {
      enter = function(_, agent)
        agent:emit("caught")
      end,
      transitions = { { after = 3, to = "roam" } },
    },
  },
}
