-- Walks round the route that starts nearest to its post, and pauses at each bend.

---@param agent Agent
---@return Place
local function nearest_route(agent)
  local best, nearest = nil, math.huge
  for _, route in ipairs(world:places("route")) do
    local distance = agent:sense(route.public.points[1])
    if distance < nearest then
      best, nearest = route, distance
    end
  end
  return assert(best, "the level has no place with the tag `route`")
end

return machine {
  params = { pause = param(3, { min = 0, max = 60 }) }, -- seconds at each bend, at most
  -- The route and the leg are in its memory, so that it takes them up again after an interruption.
  enter = function(_, agent)
    agent.memory.route = agent.memory.route or nearest_route(agent)
    agent.memory.leg = agent.memory.leg or 0
  end,
  start = "walk",
  states = {
    walk = {
      run = function(_, agent)
        local points = agent.memory.route.public.points
        return { "go_to", target = points[agent.memory.leg % #points + 1], within = 2 * agent.radius }
      end,
      transitions = { { on = "done", to = "pause" }, { on = "failed", to = "pause" } },
    },
    pause = {
      enter = function(_, agent)
        agent.memory.leg = agent.memory.leg + 1
      end,
      transitions = {
        {
          after = function(self)
            return self.pause * math.random()
          end,
          to = "walk",
        },
      },
    },
  },
}
