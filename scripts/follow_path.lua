-- Plans the cheapest path around closed doors, and keeps to it unless it is cut. It opens no doors: `go_to` does.

local FIXTURE_IMPATIENCE = 5 -- a body that can never move tries its patience this much more
local USUAL_RADII_A_SECOND = 5.6

---@param self Self
---@return PathOptions
local function path_options(self)
  return { clearance = self.clearance, within = self.within, open_doors = false, queue = true }
end

---Says why there is no path, unless it must wait for the path or for the reason.
---@param self Self
---@param agent Agent
---@return boolean
local function explains(self, agent)
  local why = not self.is_queued and agent:why_no_path(self.target, path_options(self))
  if why ~= false then
    debug.explain(why or "no path")
  end
  return why ~= false
end

local GONE = { on = "@gone", to = "failed", result = "the target is gone" }

return machine {
  args = { "target", "within?" },
  params = {
    clearance = param(0, { min = 0, max = 20 }), -- metres from walls; never less than the agent's radius
    weight = param(1, { min = 0, max = 10 }),
    patience = param(10, { min = 0, max = 600 }), -- seconds stuck, in all, before it gives up
  },
  start = "plan",
  states = {
    plan = {
      enter = function(self, agent)
        self.target, self.stalled = agent:resolve(self.target), self.stalled or 0
        local path, _, blocker = agent:path_to(self.target, path_options(self))
        self.path, self.blocker, self.is_queued = not blocker and path or nil, blocker, path == false or nil
        agent:attract(self.target, { weight = 0 }) -- only to learn whether the target is gone
      end,
      transitions = {
        GONE,
        {
          when = function(self)
            return self.path
          end,
          to = "follow",
        },
        {
          on = "@planned",
          when = function(self)
            return self.is_queued
          end,
          to = "plan",
        },
        {
          when = function(self)
            return self.blocker and self.stalled < self.patience
          end,
          to = "blocked",
        },
        {
          when = explains,
          to = "failed",
          result = "no path",
        },
      },
    },
    -- A body that stands still plugs every way. It may yet move or be removed.
    blocked = {
      transitions = {
        {
          after = 1,
          action = function(self)
            self.stalled = self.stalled + (self.blocker.speed > 0 and 1 or FIXTURE_IMPATIENCE)
          end,
          to = "plan",
        },
      },
    },
    link = {
      run = function(self)
        return { "use_link", link = self.link }
      end,
      transitions = {
        { on = "done", to = "plan" },
        {
          on = "failed",
          when = function(_, _, why)
            return why == "shut"
          end,
          after = 0.5,
          to = "plan",
        },
        { on = "failed", after = 0.5, to = "failed", result = "stuck" },
      },
    },
    follow = {
      enter = function(self, agent)
        self.corner = nil
        agent:follow(self.path, { target = self.target, within = self.within, weight = self.weight })
      end,
      transitions = {
        {
          -- In a save of format 1, the agent may be bound for one corner of the path.
          on = "@arrived",
          when = function(self)
            return self.corner and self.corner < #self.path
          end,
          to = "plan",
        },
        { on = "@arrived", to = "done", result = "arrived" },
        GONE,
        {
          on = "@link",
          action = function(self, _, link)
            self.link = link
          end,
          to = "link",
        },
        {
          on = "@strayed",
          when = function(_, _, why)
            return why == "cut"
          end,
          to = "plan",
        },
        {
          on = "@stuck",
          when = function(self)
            return self.stalled >= self.patience
          end,
          action = function(_, _, stuck)
            debug.explain(stuck.why)
          end,
          to = "failed",
          result = "stuck",
        },
        {
          on = "@stuck",
          action = function(self, agent, stuck)
            local briskness = agent.speed > 0 and math.min(1, agent.speed / agent.radius / USUAL_RADII_A_SECOND) or 1
            self.stalled = self.stalled
              + stuck.seconds * briskness * (stuck.queueing and (stuck.jammed and 0.1 or 0.02) or 1)
            local path = agent:path_to(self.target, path_options(self))
            self.path, self.is_queued = path or { self.path[#self.path] }, path == false or nil
          end,
          to = "follow",
        },
        {
          on = "@planned",
          after = function(self)
            return self.is_queued and 0 or math.huge
          end,
          to = "plan",
        },
      },
    },
  },
}
