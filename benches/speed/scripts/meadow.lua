-- Where things are in the copy of the meadow that an agent is in.

local meadow = {}

---Its south and its north.
---@param agent Agent
---@return Vector[]
function meadow.route(agent)
  local corner = agent.position - vec(agent.position.x % 44, agent.position.y % 28)
  return { corner + vec(38, 24), corner + vec(34, 4) }
end

return meadow
