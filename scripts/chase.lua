-- Runs at another agent while it is in sight, then to where it was last seen, then on the way it was going.

---@param self Self
---@param agent Agent
---@return boolean
local function off_course(self, agent)
  local _, angle = agent:sense(self.target)
  return math.abs(angle) > self.turn_first
end

---@param self Self
---@return boolean
local function is_gone(self)
  return not self.target.alive
end

local CAUGHT = { on = "@arrived", to = "done", result = "caught" }
local GONE = { on = "@gone", to = "failed", result = "the target is gone" }
local GONE_UNSEEN = { on = "@lost", when = is_gone, to = "failed", result = "the target is gone" }
local LOST = { on = "@lost", to = "recall" }
local FOUND_ASIDE = { on = "@seen", when = off_course, to = "turn" }
local FOUND = { on = "@seen", to = "run" }

return machine {
  args = { "target", "within?" },
  params = {
    turn_first = param(1.2, { min = 0, max = 3.2 }), -- radians off course at which it turns before it runs
    extrapolate = param(3, { min = 0, max = 30 }), -- seconds that it runs on past the last sighting; 0 for none
  },
  enter = function(self, agent)
    self.target = agent:resolve(self.target)
    agent:watch(self.target)
  end,
  start = function(self, agent)
    if not agent:sees(self.target) then
      return "unseen"
    end
    self.last = agent:last_seen(self.target)
    return off_course(self, agent) and "turn" or "run"
  end,
  states = {
    unseen = {
      enter = function(self, agent)
        agent:attract(self.target, { weight = 0 }) -- only to learn whether the target is gone
      end,
      transitions = { GONE, { to = "failed", result = "not in sight" } },
    },
    turn = {
      run = function(self)
        return { "turn", target = self.target, finish = false }
      end,
      transitions = { { on = "done", to = "run" } },
    },
    run = {
      enter = function(self, agent)
        agent:attract(self.target, { within = self.within })
      end,
      transitions = {
        CAUGHT,
        GONE,
        LOST,
        { on = "@stuck", to = "detour" },
      },
    },
    -- It can see the target, but through a gap too narrow to take.
    detour = {
      run = function(self)
        return { "go_to", target = self.target, within = self.within }
      end,
      transitions = { { on = "done", to = "done", result = "caught" }, GONE_UNSEEN, LOST, { after = 3, to = "run" } },
    },
    recall = {
      run = function(self, agent)
        self.last = agent:last_seen(self.target) or self.last
        return { "go_to", target = self.last.position, within = 2 * agent.radius, patience = 4 }
      end,
      transitions = {
        FOUND_ASIDE,
        FOUND,
        GONE_UNSEEN,
        { on = "done", to = "guess" },
        { on = "failed", to = "failed", result = "lost" },
      },
    },
    guess = {
      enter = function(self, agent)
        agent:steer(self.last.velocity:unit())
      end,
      transitions = {
        FOUND_ASIDE,
        FOUND,
        GONE_UNSEEN,
        {
          after = function(self, agent)
            return self.last.velocity:length() > 0.2 * agent.radius and self.extrapolate or 0
          end,
          to = "failed",
          result = "lost",
        },
      },
    },
  },
}
