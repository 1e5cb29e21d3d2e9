-- Strolls from one nearby spot to the next for ever, mostly onward, with a pause at each. `place` keeps it in one.

local TRIES = 8

---@param self Self
---@param agent Agent
---@return Vector
local function next_spot(self, agent)
  if self.place then
    return world:random_point(self.place)
  end
  for try = 1, TRIES do
    -- Each try looks further round and less far off, which gets it out of a dead end or a small room.
    local turn = (2 * math.random() - 1) * math.pi * math.min(1, try / 3)
    local distance = self.range * (0.4 + 0.6 * math.random()) * math.min(1, 3 / try) ^ 2
    local spot = agent.position + vec(distance, 0):rotate(agent.heading + turn)
    if agent:path_length(spot, { limit = 2 * self.range }) < 2 * self.range then
      return spot
    end
  end
  return agent.position
end

return machine {
  args = { "place?" },
  params = {
    range = param(8, { min = 0.5, max = 200 }), -- metres to the next spot, at most
    pause = param(1, { min = 0, max = 600 }), -- seconds at each spot, at most
  },
  start = "stroll",
  states = {
    stroll = {
      run = function(self, agent)
        return { "go_to", target = next_spot(self, agent), within = 2.5 * agent.radius, patience = 0 }
      end,
      transitions = { { on = "done", to = "pause" }, { on = "failed", to = "pause" } },
    },
    pause = {
      transitions = {
        {
          after = function(self)
            return self.pause * math.random()
          end,
          to = "stroll",
        },
      },
    },
  },
}
