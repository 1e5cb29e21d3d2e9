-- Walks to the exit that is nearest by path, and says when it is out.

---@param agent Agent
---@param tag string
---@return Place?
local function nearest_exit(agent, tag)
  local best, shortest = nil, math.huge
  for _, place in ipairs(world:places(tag)) do
    local length = agent:path_length(place)
    if length < shortest then
      best, shortest = place, length
    end
  end
  return best
end

return behavior {
  params = {
    exits = "exit", -- the tag of the places that it may leave by
    patience = param(600, { min = 0, max = 600 }), -- seconds stuck before it gives up; nobody leaves this queue
    shyness = param(0, { min = 0, max = 2 }), -- of walls. It keeps shoulders off them, and slows a narrow door
  },
  applicable = function(self, agent)
    return nearest_exit(agent, self.exits) ~= nil
  end,
  enter = function(self, agent)
    agent:avoid("walls", { range = 0.2, weight = self.shyness })
  end,
  run = function(self, agent)
    return { "go_to", target = nearest_exit(agent, self.exits), patience = self.patience }
  end,
  exit = function(_, agent, reason)
    if reason == "done" then
      agent:emit("out")
    end
  end,
}
