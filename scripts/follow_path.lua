-- Plans the shortest path once, then is attracted to each corner in turn, so other drives can still pull it aside.
-- It neither replans nor opens doors: `go_to` does.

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
        self.target, self.corner, self.stalled = agent:resolve(self.target), 0, 0
        self.path = agent:path_to(self.target, { clearance = self.clearance, within = self.within, open_doors = false })
      end,
      transitions = {
        {
          when = function(self)
            return self.path
          end,
          to = "follow",
        },
        { to = "failed", result = "no path" },
      },
    },
    follow = {
      enter = function(self, agent)
        local near = 1.5 * agent.radius
        repeat
          self.corner = self.corner + 1
        until self.corner >= #self.path or not agent:reached(self.path[self.corner], near)
        if self.corner < #self.path then
          agent:attract(self.path[self.corner], { within = near, brake = false, weight = self.weight })
        else
          agent:attract(self.target, { within = self.within, weight = self.weight })
        end
      end,
      transitions = {
        {
          on = "@arrived",
          when = function(self)
            return self.corner < #self.path
          end,
          to = "follow",
        },
        { on = "@arrived", to = "done", result = "arrived" },
        { on = "@gone", to = "failed", result = "the target is gone" },
        {
          on = "@stuck",
          when = function(self)
            return self.stalled >= self.patience
          end,
          to = "failed",
          result = "stuck",
        },
        {
          -- It may have been pushed behind a wall, so it goes back to the last corner that it can see.
          on = "@stuck",
          action = function(self, agent, stuck)
            self.stalled = self.stalled + (stuck.queueing and 0.1 or 1) * stuck.seconds
            while self.corner > 1 and not world:line_of_sight(agent, self.path[self.corner]) do
              self.corner = self.corner - 1
            end
            self.corner = self.corner - 1
          end,
          to = "follow",
        },
      },
    },
  },
}
