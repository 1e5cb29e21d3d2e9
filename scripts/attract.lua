-- Turns toward the target, then walks straight at it, wherever it moves. It plans no way round walls: `go_to` does.

return machine {
  args = { "target", "within?" },
  params = {
    weight = param(1, { min = 0, max = 10 }),
    turn_first = param(0.5, { min = 0, max = 3.2 }), -- radians off course at which it turns before it walks
    patience = param(4, { min = 2, max = 600 }), -- seconds without progress before it gives up
  },
  enter = function(self, agent)
    self.target = agent:resolve(self.target)
  end,
  start = function(self, agent)
    local _, angle = agent:sense(self.target)
    return (math.abs(angle) <= self.turn_first or agent:reached(self.target, self.within)) and "walk" or "turn"
  end,
  states = {
    turn = {
      run = function(self)
        return { "turn", target = self.target, finish = false }
      end,
      transitions = { { on = "done", to = "walk" } },
    },
    walk = {
      enter = function(self, agent)
        agent:attract(self.target, { within = self.within, weight = self.weight })
      end,
      transitions = {
        { on = "@arrived", to = "done", result = "arrived" },
        { on = "@gone", to = "failed", result = "the target is gone" },
        {
          on = "@stuck",
          when = function(self, _, stuck)
            return stuck.seconds >= self.patience and not stuck.queueing
          end,
          action = function(_, _, stuck)
            debug.explain(stuck.why)
          end,
          to = "failed",
          result = "stuck",
        },
      },
    },
  },
}
