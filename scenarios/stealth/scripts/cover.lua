-- Picks a spot out of a guard's sight and off the patrol routes. Hide-and-seek's `hider.lie_low` takes the thief there.

local CANDIDATES = 40

---The thief has studied the patrols: this counts the points along them from which a guard could see a spot.
---@param self Self
---@param spot Spot
---@return integer
local function viewpoints(self, spot)
  local count = 0
  for _, route in ipairs(world:places("route")) do
    local points = route.public.points
    for i, from in ipairs(points) do
      local leg = points[i % #points + 1] - from
      for metres = 0, leg:length(), self.spacing do
        local eye = from + leg:unit() * metres
        if eye:distance(spot.position) < self.from.sight_range and world:line_of_sight(eye, spot) then
          count = count + 1
        end
      end
    end
  end
  return count
end

---@param self Self
---@param agent Agent
---@return Vector
local function choose_spot(self, agent)
  local threat = agent:offset(self.from):unit()
  local best, best_score = agent.position, -math.huge
  for _, spot in ipairs(agent:spots { hidden_from = self.from, within = self.within, limit = CANDIDATES }) do
    local way = agent:path_to(spot)
    if way then
      local toward = math.max(0, threat:dot(agent:offset(way[1]):unit()))
      local score = -spot.distance - self.exposure * viewpoints(self, spot) - self.dread * toward
      debug.score(spot, score)
      if score > best_score then
        best, best_score = spot.position, score
      end
    end
  end
  return best
end

return behavior {
  args = { "from" },
  params = {
    within = param(8, { min = 1, max = 30 }), -- metres that it looks for cover
    spacing = param(2, { min = 0.5, max = 20 }), -- metres between the points of a route that it considers
    exposure = param(1.5, { min = 0, max = 20 }), -- metres that it would walk to be hidden from one more of those
    dread = param(8, { min = 0, max = 50 }), -- metres that it would walk rather than set off straight at the guard
  },
  run = function(self, agent)
    return { "hider.lie_low", seconds = 0, spot = choose_spot(self, agent) }
  end,
}
