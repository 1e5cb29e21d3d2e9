-- Strolls until it sees or hears It, then runs for open ground. Once clear, it slips behind cover and waits.

local DIRECTIONS = 12

---The spot, of a ring of them, that the agent would reach furthest ahead of the chaser. Edges and corners are traps.
---@param agent Agent
---@param chaser Agent
---@return Vector
local function escape(agent, chaser)
  local best, best_score = agent.position, -math.huge
  for i = 1, DIRECTIONS do
    local way = vec(1, 0):rotate(agent.heading + 2 * math.pi * i / DIRECTIONS)
    local spot = agent.position + way * 5
    local edge = math.min(spot.x, spot.y, world.size.x - spot.x, world.size.y - spot.y)
    local score = chaser:sense(spot) - agent:path_length(spot) + math.min(edge, 3) + way:dot(agent.velocity:unit())
    if score > best_score then
      best, best_score = spot, score
    end
  end
  return best
end

---@type TransitionSpec[]
local ALARMS = {
  {
    when = function(self, agent)
      self.chaser = agent:nearest("predator") or self.chaser
      return agent:sees("predator") and agent:sense(self.chaser) < self.nerve
    end,
    to = "flee",
  },
  {
    on = "shout",
    action = function(self, _, _, sender)
      self.chaser = sender
    end,
    to = "flee",
  },
}

return machine {
  params = {
    nerve = param(5, { min = 1, max = 12 }), -- metres at which it bolts
    safe = param(8, { min = 2, max = 20 }), -- metres at which it stops running
    stroll = param(1.1, { min = 0.2, max = 3 }), -- metres a second
    rest = param(5, { min = 0, max = 30 }), -- seconds in cover
  },
  start = "stroll",
  states = {
    stroll = {
      enter = function(self, agent)
        agent:limit { speed = self.stroll }
      end,
      run = { "wander", pause = 2 },
      transitions = ALARMS,
    },
    flee = {
      run = function(self, agent)
        agent:avoid(self.chaser, { range = 2.5 })
        return { "go_to", target = escape(agent, self.chaser) }
      end,
      transitions = {
        {
          when = function(self, agent)
            return agent:sense(self.chaser) > self.safe or self.chaser.group == agent.group
          end,
          to = "hide",
        },
        { on = "failed", to = "flee" },
        { after = 0.6, to = "flee" },
      },
    },
    hide = {
      run = function(self, agent)
        local cover = agent:spots({ hidden_from = self.chaser, within = 6, limit = 1 })[1]
        return cover and { "go_to", target = cover.position } or "wander"
      end,
      transitions = {
        ALARMS[1],
        ALARMS[2],
        { on = "failed", to = "stroll" },
        {
          after = function(self)
            return self.rest
          end,
          to = "stroll",
        },
      },
    },
  },
}
