-- Gets to the target: it plans a path, opens the doors and takes the links on it, and plans again when held up.

local PROGRESS_RADII = 2 -- a path this much shorter than any before renews its patience
local JAMMED_AFTER = 4 -- seconds held up where nobody gets through, after which it looks for another way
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

---The cheapest path, or one that keeps out of a jam, if the agent has already lost more time than that would cost.
---@param self Self
---@param agent Agent
---@return Path? path
---@return number? length
---@return Agent? blocker
local function plan(self, agent)
  local options = { clearance = self.clearance, within = self.within, known = self.known, avoid = self.jam }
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

---@param self Self
---@param agent Agent
---@return string
local function give_up(self, agent)
  local options = { clearance = self.clearance, within = self.within, known = self.known }
  debug.explain(self.trouble == "no path" and agent:why_no_path(self.target, options) or self.why or self.trouble)
  return self.trouble
end

---@param self Self
---@param agent Agent
---@param stuck Stuck
local function note_stuck(self, agent, stuck)
  self.stalled, self.why = self.stalled + patience_used(agent, stuck), stuck.why
  self.held_up = stuck.jammed and (self.held_up or 0) + stuck.seconds or 0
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
        self.blocker, self.trouble = blocker, nil
        if path and length and not blocker then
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
        {
          -- Unlike `when`, this is asked only once, so a walk costs no script time.
          after = function(self)
            return self.trouble and 0 or math.huge
          end,
          to = "no_way",
        },
        LINK,
        DOOR,
        STUCK,
        { on = "@strayed", after = 0.3, to = "walk" },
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
        { to = "failed", result = give_up },
      },
    },
    -- A body that stands still plugs every way. It may yet move or be removed, so the agent waits. If that body
    -- is able to move, the agent walks up to it first.
    blocked = {
      enter = function(self, agent)
        local path, length = agent:path_to(self.target, { within = self.within, known = self.known })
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
        local options = { clearance = self.clearance, known = self.known, nearest = true }
        local path, length = agent:path_to(self.target, options)
        self.trouble = "no path"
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
        {
          after = function(self)
            return self.trouble and 0 or math.huge
          end,
          to = "failed",
          result = give_up,
        },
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
