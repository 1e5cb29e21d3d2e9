-- Keeps close to a friend, until it loses sight of that friend or an opponent comes into view.

local primitives = require("primitives")

---The nearest friend that follows nobody; failing that, the nearest that is not following this agent.
---@param agent Agent
---@return Agent?
local function leader(agent)
  local fallback
  for _, friend in ipairs(agent:visible("friend")) do
    if not friend.public.following then
      return friend
    end
    fallback = fallback or (friend.public.following ~= agent and friend or nil)
  end
  return fallback
end

return behavior {
  args = {},
  params = {
    gap = param(1.2, { min = 0, max = 50 }), -- metres
  },
  applicable = function(_, agent)
    return agent:sees("friend")
  end,
  enter = function(self, agent)
    agent.public.following, self.quiet = leader(agent), primitives.all_quiet(self, agent)
  end,
  update = function(self, agent)
    local friend = agent.public.following
    -- Two that picked each other in the same tick would stand still for ever.
    if not friend or (friend.public.following == agent and friend.id > agent.id) then
      return "failed", "nobody to follow"
    elseif not agent:sees(friend) then
      return "failed", "lost"
    elseif self.quiet and not primitives.all_quiet(self, agent) then
      return "done", "an opponent is in sight"
    end
    local offset = agent:offset(friend)
    local pull = offset:unit() * math.max(offset:length() - self.gap, -0.3)
    primitives.move(agent, pull + friend.velocity / math.max(agent.speed, 0.01))
  end,
  exit = function(_, agent)
    agent.public.following = nil
  end,
}
