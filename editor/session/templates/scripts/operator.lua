-- A step of a plan: it takes a rest, and remembers that it has.

return operator {
  applicable = function(_, agent)
    return not agent.memory.rested
  end,
  run = { "wait", seconds = 2 },
  effect = function(_, agent)
    agent.memory.rested = true
  end,
}
