-- Gets to the target: it plans a path, opens the doors and takes the links on it, and plans again when held up.

local PROGRESS_RADII = 2 -- a path this much shorter than any before renews its patience
local JAMMED_AFTER = 4 -- seconds held up where nobody gets through, after which it looks for another way
local PUSH_ON_AFTER = 3 -- seconds stuck at a wall, after which it walks straight on for a moment
local PUSH_ON_SECONDS = 1.2 -- enough for two whole steps
local RETRY_SECONDS = 1 -- between looks for a way past a body that stands in it
local FIXTURE_IMPATIENCE = 5 -- a body that can never move tries its patience this much more
local LINK_FAILURE_SECONDS = 8 -- of its patience, for each try at a link that fails
local USUAL_RADII_A_SECOND = 5.6

---The seconds of its patience that a hold-up uses. A queue uses less, and so does a body that is slow for its size.
---@param agent Agent
---@param stuck Stuck|{ seconds: number }
---@return number
local function patience_used(agent, stuck)
  local briskness = agent.speed > 0 and math.min(1, agent.speed / agent.radius / USUAL_RADII_A_SECOND) or 1
  return stuck.seconds * briskness * (stuck.queueing and (stuck.jammed and 0.1 or 0.02) or 1)
end

---@param self Self
---@return PathOptions
local function path_options(self)
  return { clearance = self.clearance, within = self.within, known = self.known, avoid = self.jam, queue = true }
end

---The cheapest path, or one that keeps out of a jam, if the agent has already lost more time than that would cost.
---@param self Self
---@param agent Agent
---@return Path|false|nil path False if it must wait for `@planned`.
---@return number? length
---@return Agent? blocker
local function plan(self, agent)
  local options = path_options(self)
  local path, length, blocker = agent:path_to(self.target, options)
  local held_up = self.held_up or 0
  if length and not blocker and held_up > JAMMED_AFTER then
    options.avoid = agent.position
    local other, other_length, other_blocker = agent:path_to(self.target, options)
    local extra = other_length and not other_blocker and other_length - length or 0
    if extra > agent.radius and extra < held_up * agent.speed then
      self.jam, self.held_up, self.shortest = options.avoid, 0, other_length
      return other, other_length, nil
    end
  end
  return path, length, blocker
end

---Notes a path's length, and forgives the time that was lost if the agent has got nearer.
---@param self Self
---@param agent Agent
---@param length number
local function note_progress(self, agent, length)
  if length < (self.shortest or math.huge) - PROGRESS_RADII * agent.radius then
    self.shortest, self.stalled, self.held_up = length, 0, 0
  end
end

---Whether a new path can be had at once. Until it can, the agent keeps to the old one, unless that has been cut.
---@param self Self
---@param agent Agent
---@param why string?
---@return boolean
local function can_plan(self, agent, why)
  return why == "cut" or agent:path_length(self.target, path_options(self)) ~= false
end

---Says why it gives up, unless it must wait to find that out.
---@param self Self
---@param agent Agent
---@return boolean
local function explains(self, agent)
  local options = { clearance = self.clearance, within = self.within, known = self.known, queue = true }
  local why = nil
  if self.trouble == "no path" then
    why = agent:why_no_path(self.target, options)
  end
  if why ~= false then
    debug.explain(why or self.why or self.trouble)
  end
  return why ~= false
end

---@param self Self
---@return string
local function trouble(self)
  return self.trouble
end

---An `after` that holds at once if a field of `self` is set, and otherwise never. Unlike a `when`, it is asked only as
---the state is entered, so a walk costs no script time.
---@type fun(field: string): fun(self: Self): number
local function only_if(field)
  return function(self)
    return self[field] and 0 or math.huge
  end
end

---@param self Self
---@param agent Agent
---@param stuck Stuck
local function note_stuck(self, agent, stuck)
  self.stalled, self.why = self.stalled + patience_used(agent, stuck), stuck.why
  self.held_up = stuck.jammed and (self.held_up or 0) + stuck.seconds or 0
end

---A walker that swerves for someone beside a corner can be turned back by the wall, again and again.
---@param self Self
---@param _ Agent
---@param stuck Stuck
---@return boolean
local function keeps_catching_on_wall(self, _, stuck)
  return self.stalled > PUSH_ON_AFTER and not stuck.queueing and tostring(stuck.obstacle):find("^wall ") ~= nil
end

---@param self Self
---@param _ Agent
---@param door Door
local function note_door(self, _, door)
  self.door = door
end

---@param self Self
---@param _ Agent
---@param link Link
local function note_link(self, _, link)
  self.link = link
end

local GONE = { on = "@gone", to = "failed", result = "the target is gone" }
local STUCK = { on = "@stuck", action = note_stuck, to = "walk" }
local DOOR = { on = "@door", action = note_door, to = "door" }
local LINK = { on = "@link", action = note_link, to = "link" }

return machine {
  args = { "target", "within?" },
  params = {
    clearance = param(0, { min = 0, max = 20 }), -- metres from walls; never less than the agent's radius
    weight = param(1, { min = 0, max = 10 }),
    known = false, -- true keeps to the regions that the agent has seen for itself
    nearest = false, -- true goes as near as it can to a target that there is no way to
    patience = param(20, { min = 0, max = 600 }), -- seconds stuck, without getting nearer, before it gives up
  },
  enter = function(self, agent)
    self.target, self.stalled = agent:resolve(self.target), 0
  end,
  start = "walk",
  states = {
    walk = {
      enter = function(self, agent)
        local path, length, blocker = plan(self, agent)
        self.blocker, self.trouble, self.is_queued = blocker, nil, path == false or nil
        if self.is_queued then
          return
        elseif path and length and not blocker then
          agent:follow(path, { target = self.target, within = self.within, weight = self.weight })
          note_progress(self, agent, length)
          self.trouble = self.stalled > self.patience and "stuck" or nil
        elseif agent:reached(self.target, self.within) then
          agent:attract(self.target, { within = self.within })
          self.blocker = nil
        else
          agent:attract(self.target, { weight = 0 }) -- only to learn whether the target is gone
          self.trouble = "no path"
        end
      end,
      transitions = {
        { on = "@arrived", to = "done", result = "arrived" },
        GONE,
        { after = only_if("trouble"), to = "no_way" },
        { on = "@planned", after = only_if("is_queued"), to = "walk" },
        LINK,
        DOOR,
        { on = "@stuck", when = keeps_catching_on_wall, action = note_stuck, to = "push_on" },
        STUCK,
        { on = "@strayed", after = 0.3, when = can_plan, to = "walk" },
      },
    },
    -- Unlike `follow`, `steer` swerves for nobody.
    push_on = {
      enter = function(self, agent)
        local path = agent:path_to(self.target, path_options(self))
        if path then
          agent:steer(agent:offset(path[1]):unit(), { weight = self.weight })
        end
      end,
      transitions = {
        {
          after = PUSH_ON_SECONDS,
          action = function(self)
            self.stalled = self.stalled + PUSH_ON_SECONDS
          end,
          to = "walk",
        },
      },
    },
    no_way = {
      transitions = {
        {
          when = function(self)
            return self.trouble == "no path" and self.nearest == true
          end,
          to = "approach",
        },
        {
          when = function(self)
            return self.blocker and self.stalled < self.patience
          end,
          to = "blocked",
        },
        { when = explains, to = "failed", result = trouble },
      },
    },
    -- A body that stands still plugs every way. It may yet move or be removed, so the agent waits. If that body
    -- is able to move, the agent walks up to it first.
    blocked = {
      enter = function(self, agent)
        local path, length = agent:path_to(self.target, { within = self.within, known = self.known, queue = true })
        local arms_length = 3 * (agent.radius + self.blocker.radius) + RETRY_SECONDS * agent.speed
        if path and length and self.blocker.speed > 0 and agent:sense(self.blocker) > arms_length then
          agent:follow(path, { target = self.target, within = self.within, weight = self.weight })
          note_progress(self, agent, length)
        end
      end,
      transitions = {
        LINK,
        DOOR,
        {
          after = RETRY_SECONDS,
          action = function(self)
            self.stalled = self.stalled + RETRY_SECONDS * (self.blocker.speed > 0 and 1 or FIXTURE_IMPATIENCE)
          end,
          to = "walk",
        },
      },
    },
    approach = {
      enter = function(self, agent)
        local options = { clearance = self.clearance, known = self.known, nearest = true, queue = true }
        local path, length = agent:path_to(self.target, options)
        self.trouble, self.is_queued = path == nil and "no path" or nil, path == false or nil
        if path and length then
          agent:follow(path, { weight = self.weight })
          note_progress(self, agent, length)
          self.trouble = self.stalled > self.patience and "stuck" or nil
        end
      end,
      transitions = {
        {
          on = "@arrived",
          when = function(self, agent)
            return agent:reached(self.target, self.within)
          end,
          to = "done",
          result = "arrived",
        },
        { on = "@arrived", to = "done", result = "nearest" },
        { after = only_if("trouble"), when = explains, to = "failed", result = trouble },
        { on = "@planned", after = only_if("is_queued"), to = "approach" },
        LINK,
        DOOR,
        STUCK,
        { on = "@strayed", after = 0.3, to = "walk" },
      },
    },
    link = {
      run = function(self)
        return { "use_link", link = self.link }
      end,
      transitions = {
        { on = "done", to = "walk" },
        {
          on = "failed",
          action = function(self, _, why)
            self.stalled = self.stalled + (why == "shut" and 1 or LINK_FAILURE_SECONDS)
            self.why = string.format("it could not take %s: %s", tostring(self.link), tostring(why))
          end,
          to = "walk",
        },
      },
    },
    door = {
      run = function(self)
        return { "open_door", target = self.door }
      end,
      transitions = {
        { on = "done", to = "walk" },
        {
          on = "failed",
          action = function(self, agent, why)
            self.stalled = self.stalled + (why == "locked" and 1 or patience_used(agent, { seconds = 8 }))
            self.why = string.format("%s is %s", tostring(self.door), why)
          end,
          to = "walk",
        },
      },
    },
  },
}
