-- Gets to the target: it plans a path, opens the doors on it, and plans again when pushed off it or held up.

local QUEUE_DISCOUNT = 0.1 -- time spent in a queue tries its patience this much less

return machine {
  args = { "target", "within?" },
  params = {
    clearance = param(0, { min = 0, max = 20 }), -- metres from walls; never less than the agent's radius
    weight = param(1, { min = 0, max = 10 }),
    known = false, -- true keeps to the regions that the agent has seen for itself
    patience = param(20, { min = 0, max = 600 }), -- seconds stuck, without getting nearer, before it gives up
  },
  enter = function(self, agent)
    self.target, self.stalled = agent:resolve(self.target), 0
  end,
  start = "walk",
  states = {
    walk = {
      enter = function(self, agent)
        local options = { clearance = self.clearance, within = self.within, known = self.known }
        local path, length = agent:path_to(self.target, options)
        self.trouble = self.stalled > self.patience and "stuck" or nil
        if path and length then
          agent:follow(path, { target = self.target, within = self.within, weight = self.weight })
          if length < (self.nearest or math.huge) - 0.5 then
            self.nearest, self.stalled, self.trouble = length, 0, nil
          end
        elseif agent:reached(self.target, self.within) then
          agent:attract(self.target, { within = self.within })
        else
          self.trouble = "no path"
        end
      end,
      transitions = {
        { on = "@arrived", to = "done", result = "arrived" },
        { on = "@gone", to = "failed", result = "the target is gone" },
        {
          -- Unlike `when`, this is asked only once, so a walk costs no script time.
          after = function(self)
            return self.trouble and 0 or math.huge
          end,
          to = "failed",
          result = function(self)
            return self.trouble
          end,
        },
        {
          on = "@door",
          action = function(self, _, door)
            self.door = door
          end,
          to = "door",
        },
        {
          on = "@stuck",
          action = function(self, _, stuck)
            self.stalled = self.stalled + stuck.seconds * (stuck.queueing and QUEUE_DISCOUNT or 1)
          end,
          to = "walk",
        },
        {
          on = "@strayed",
          after = 0.3,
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
          action = function(self, _, why)
            self.stalled = self.stalled + (why == "locked" and 1 or 8)
          end,
          to = "walk",
        },
      },
    },
  },
}
