-- Walks up to a gate, through it, and on to its target.

local function beside_gate(side)
  return function(self)
    return { "go_to", target = vec(20 + side * self.way * 1.6, self.gate), within = 0.5 }
  end
end

return machine {
  args = { "first_gate", "way", "target" },
  enter = function(self)
    self.gate = self.first_gate + 1.4 * math.random(0, 2)
  end,
  start = "approach",
  states = {
    approach = { run = beside_gate(-1), transitions = { { on = "done", to = "pass" } } },
    pass = { run = beside_gate(1), transitions = { { on = "done", to = "leave" } } },
    leave = {
      run = function(self)
        return { "go_to", target = self.target }
      end,
      transitions = { { on = "done", to = "done" } },
    },
  },
  exit = function(_, agent, reason)
    agent:emit(reason == "done" and "through" or "gave_up")
  end,
}
