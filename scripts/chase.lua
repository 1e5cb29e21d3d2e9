-- Runs at another agent while it is in sight, then to where it was last seen, then by a link there or straight on.

local AT_LINK_RADII = 4 -- a quarry that vanishes this near to a link is taken to have used it
local AT_LINK_SECONDS = 0.3 -- and this much further, at its speed
local LOOK_SECONDS = 0.25 -- between looks at what lies on the straight way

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

---@param self Self
---@param agent Agent
---@return boolean
local function is_direct(self, agent)
  return agent:direct_to(self.target)
end

---@param self Self
---@param agent Agent
---@return boolean
local function must_go_round(self, agent)
  return not is_direct(self, agent)
end

---The far end of a link that the quarry was last seen at, if it could have taken one.
---@param self Self
---@return Location?
local function link_taken(self)
  local reach = AT_LINK_RADII * self.target.radius + AT_LINK_SECONDS * self.last.velocity:length()
  local function is_near(entry)
    return entry.floor == (self.last.floor or entry.floor) and entry.position:distance(self.last.position) < reach
  end
  for _, link in ipairs(world:links()) do
    if link.enabled and is_near(link.from) then
      return link.to
    elseif link.enabled and not link.one_way and is_near(link.to) then
      return link.from
    end
  end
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
        { every = LOOK_SECONDS, when = must_go_round, to = "detour" },
      },
    },
    -- It can see the target, but through a window, over a low wall or mud, or through a gap too narrow to take.
    detour = {
      run = function(self)
        return { "go_to", target = self.target, within = self.within }
      end,
      transitions = {
        { on = "done", to = "done", result = "caught" },
        GONE_UNSEEN,
        LOST,
        { after = 3, when = is_direct, to = "run" },
      },
    },
    recall = {
      run = function(self, agent)
        self.last = agent:last_seen(self.target) or self.last
        local last_seen_at = self.last.floor and { position = self.last.position, floor = self.last.floor }
        self.beyond = link_taken(self)
        return {
          "go_to",
          target = self.beyond or last_seen_at or self.last.position,
          within = 2 * agent.radius,
          patience = 4,
        }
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
            return not self.beyond and self.last.velocity:length() > 0.2 * agent.radius and self.extrapolate or 0
          end,
          to = "failed",
          result = "lost",
        },
      },
    },
  },
}
