-- Watches and listens for a guard that is coming this way, and keeps `memory.danger`: which guard, and when.

---@param self Self
---@param agent Agent
---@param guard Agent One that it sees or hears.
local function consider(self, agent, guard)
  local _, angle = guard:sense(agent)
  if math.abs(angle) < self.facing and agent:path_length(guard.position) < self.wary then
    agent.memory.danger = { guard = guard, time = world.time }
  end
end

return behavior {
  params = {
    wary = param(11, { min = 0, max = 50 }), -- metres of walking within which a guard is a danger
    facing = param(1.6, { min = 0, max = 3.2 }), -- radians that a guard must face away to be none
  },
  on = {
    noise = function(self, agent, _, sender)
      if sender and sender.group ~= agent.group then
        consider(self, agent, sender)
      end
    end,
  },
  update = function(self, agent)
    for _, guard in ipairs(agent:visible("predator")) do
      consider(self, agent, guard)
    end
  end,
}
