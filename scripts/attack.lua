-- Shoots at the nearest prey in sight, or moves for a better shot. Each shot is emitted as `shot`, for the rules.

local primitives = require("primitives")

---`accuracy` point-blank and dead ahead, falling to 0 at the edge of its sight.
---@param self Self
---@param agent Agent
---@param distance number
---@param angle number
---@return number
local function hit_chance(self, agent, distance, angle)
  local far, wide = distance / agent.sight_range, math.abs(angle) / math.max(agent.fov / 2, 0.01)
  return self.accuracy * math.max(1 - far * far, 0) * math.max(1 - wide * wide, 0)
end

return behavior {
  args = {},
  params = {
    accuracy = param(0.9, { min = 0, max = 1 }),
    good_enough = param(0.5, { min = 0, max = 1 }), -- the share of its accuracy below which it moves rather than shoots
    reload = param(1, { min = 0.05, max = 60 }), -- seconds between shots
  },
  applicable = primitives.prey_in_sight,
  update = function(self, agent)
    local target = agent:nearest("prey")
    if not target then
      return "failed", "lost"
    end
    local distance, angle = agent:sense(target)
    local chance, wanted = hit_chance(self, agent, distance, angle), self.good_enough * self.accuracy
    local from_here = hit_chance(self, agent, distance, 0)
    agent:face(target)
    if world:cast(agent, target, { agents = false }) then
      -- It can see the target, but through something that stops a shot.
      local path = agent.speed > 0 and agent:path_to(target, { open_doors = false })
      if not path then
        return "failed", "no shot"
      end
      agent:follow(path, { target = target })
    elseif from_here < wanted and agent.speed > 0 then
      primitives.move(agent, primitives.toward(agent, target))
    elseif chance >= math.min(wanted, 0.9 * from_here) and world.time >= (agent.memory.reloaded_at or 0) then
      local hit = math.random() < chance
      agent.memory.reloaded_at = world.time + self.reload
      agent:emit("shot", { target = target, hit = hit, chance = chance })
      debug.line(agent, target, hit and "red" or "gray")
    end
  end,
}
