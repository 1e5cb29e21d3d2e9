-- Runs from a guard: home if it has the loot, or else to cover in a distant room.

---How directly the way to a target leads away from the guard, from -1 to 1; minus infinity if there is none.
---@param self Self
---@param agent Agent
---@param target Target
---@return number
local function leads_away(self, agent, target)
  local way = agent:path_to(target)
  return way and -agent:offset(self.from):unit():dot(agent:offset(way[1]):unit()) or -math.huge
end

---@param self Self
---@param agent Agent
---@return Vector
local function bolt_hole(self, agent)
  local best, best_score = agent.position, -math.huge
  for _, room in ipairs(world:places("room")) do
    local near = world:random_point(room)
    local spot = agent:spots({ hidden_from = self.from, near = near, within = self.within, limit = 1 })[1]
    if spot then
      local score = leads_away(self, agent, spot) + math.min(spot.distance / self.far, 1)
      debug.score(spot, score)
      if score > best_score then
        best, best_score = spot.position, score
      end
    end
  end
  return best
end

return task {
  args = { "from" },
  params = {
    far = param(25, { min = 1, max = 100 }), -- metres beyond which further is no better
    within = param(3, { min = 1, max = 30 }), -- metres round a random point of each room that it looks for cover
    berth = param(2.5, { min = 0, max = 20 }), -- metres at which it swerves from a guard
    swerve = param(0.9, { min = 0, max = 5 }), -- how hard, against a pull of 1 toward its goal
  },
  enter = function(self, agent)
    agent:avoid("predator", { range = self.berth, weight = self.swerve })
  end,
  methods = {
    {
      name = "make a run for it",
      applicable = function(_, agent)
        return agent.memory.has_loot
      end,
      steps = { { "go_to", target = "home" } },
    },
    {
      name = "shake it off",
      steps = function(self, agent)
        return { { "hider.lie_low", seconds = 0, spot = bolt_hole(self, agent) } }
      end,
    },
  },
}
