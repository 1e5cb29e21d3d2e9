-- Keeps `public.suspicion`, from 0 to 1, and `memory.clue`, the last spot that raised it.

---@param agent Agent
---@param amount number
local function add(agent, amount)
  agent.public.suspicion = math.max(0, math.min(1, agent.public.suspicion + amount))
end

return behavior {
  params = {
    glimpse = param(1.2, { min = 0, max = 20 }), -- gained in a second from a thief at arm's length; less further off
    noise = param(0.5, { min = 0, max = 2 }), -- gained from a noise at its ear; less further off
    decay = param(0.05, { min = 0, max = 1 }), -- lost in a second with nobody in sight
  },
  on = {
    noise = function(self, agent, noise, sender)
      -- It knows the other guards' tread.
      if sender and sender.group ~= agent.group then
        add(agent, self.noise * noise.loudness)
        agent.memory.clue = noise.position
      end
    end,
  },
  update = function(self, agent, dt)
    local thief = agent:nearest("prey")
    if thief then
      add(agent, self.glimpse * (1 - agent:sense(thief) / agent.sight_range) * dt)
      agent.memory.clue = thief.position
    else
      add(agent, -self.decay * dt)
    end
    hud.bar("suspicion", agent.public.suspicion > 0 and agent.public.suspicion or nil)
    debug.watch("suspicion", agent.public.suspicion)
  end,
}
