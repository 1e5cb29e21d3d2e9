-- Chases prey for as long as it sees any, and otherwise strolls.

local function sees_prey(_, agent)
  return agent:sees("prey")
end

local function chase_nearest(_, agent)
  return { "chase", target = agent:nearest("prey") }
end

return tree.loop(
  math.huge,
  tree.fallback {
    reactive = true,
    tree.sequence { reactive = true, tree.condition(sees_prey), chase_nearest },
    "wander",
  }
)
